"""Shows the rules that a campaign plays by, changes them, and sends them or a master to every sheet."""
