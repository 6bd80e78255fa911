"""`demo`: a small campaign to look at, with its characters, its past, and a copy that has come back late."""
