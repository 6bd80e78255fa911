"""What the command line promises in docs/format.md."""

COMMANDS = ["demo", "new", "recalc", "update", "calc", "attach", "addin", "repair", "party", "loot", "set", "undo"]
COMMANDS += ["collect", "log", "award", "trade", "rest", "app"]
# The keys of each sheet in the JSON of any command.
SHEET_KEYS = {
    "file", "name", "game", "status", "results", "problems", "mended", "overwritten", "entered", "replaced_cells",
    "replaced", "recovered", "moved", "renamed", "uncomputed", "stale", "changed_cells", "changes", "rule_changes",
    "notes", "backup",
}  # fmt: skip
