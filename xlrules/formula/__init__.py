"""The one formula syntax (tokens, tree, parser, printing), and the formulas that are made from the rules."""
