"""Serves the app on this computer, to its own user alone, for as long as its page is open."""
