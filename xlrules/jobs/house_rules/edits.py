"""What the GM has typed over a game's rules, and has not sent yet."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class RowEdit:
    """What is done to one row of a table. A new row has any key that begins with `NEW_ROW`."""

    # The texts, by their column's id.
    typed: Mapping[str, str] = field(default_factory=dict)
    is_removed: bool = False
    # Whether it starts again from the row that ships, which may be one that the campaign had removed.
    is_restored: bool = False


@dataclass(frozen=True)
class RuleEdits:
    # The texts, by their setting's id. An empty one stands for the shipped value.
    settings: Mapping[str, str] = field(default_factory=dict)
    # By the table's id, and then by the key that the listing gives each row.
    tables: Mapping[str, Mapping[str, RowEdit]] = field(default_factory=dict)
