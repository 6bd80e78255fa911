"""What can be wrong with a returned sheet. Each check stands beside its fix, and `mending` runs them all."""
