"""The GM's app."""
