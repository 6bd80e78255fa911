"""What happened to one file, in plain data that can cross between processes."""

from dataclasses import dataclass, field
from typing import Any

from xlrules.campaign.house_rules.drift import Listing
from xlrules.rules.values import show

UPDATED, UNCHANGED, REFUSED = "updated", "unchanged", "refused"


@dataclass
class Report:
    file: str
    status: str = UNCHANGED
    name: str = ""
    game: str = ""
    results: dict[str, Any] = field(default_factory=dict)
    # Each has a `cell` and a `message`.
    problems: list[dict[str, str]] = field(default_factory=list)
    mended: list[dict[str, str]] = field(default_factory=list)
    # The player's cells that now hold something else: `cell` and `held`.
    overwritten: list[dict[str, Any]] = field(default_factory=list)
    # Each has a `message` (why), a `count` and the first `cells`.
    uncomputed: list[dict[str, Any]] = field(default_factory=list)
    stale: bool = False
    changed_cells: int = 0
    # How many saved values of the workbook's own formulas were replaced, and the first: `cell`, `old` and `new`.
    replaced_cells: int = 0
    replaced: list[dict[str, Any]] = field(default_factory=list)
    changes: list[str] = field(default_factory=list)
    rule_changes: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    backup: str | None = None
    # These are compared over the whole party, and reported once.
    labelled_changes: list[str] = field(default_factory=list)
    house_rules: dict[str, Listing] = field(default_factory=dict)

    @property
    def overwritten_lines(self) -> list[str]:
        """With each text whole."""
        held = ((each["cell"], each["held"]) for each in self.overwritten)
        return [
            f'{cell} held "{value}"' if isinstance(value, str) else f"{cell} held {show(value)}" for cell, value in held
        ]

    def as_json(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if key not in ("labelled_changes", "house_rules")}


def at_cell(cell: str, message: str) -> dict[str, str]:
    return {"cell": cell, "message": message}


def refused(file: str, message: str, cell: str = "") -> Report:
    return Report(file, REFUSED, problems=[at_cell(cell, message)])
