"""The framework for a game's rules and tables. It knows no game, and uses only the standard library."""
