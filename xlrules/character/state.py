"""What is typed in a sheet, apart from where it stands: the state that the history keeps, and that copies merge."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from xlrules.character.character import Character
from xlrules.character.inputs import Box, InputList, Inputs
from xlrules.character.own_lists import own_lists
from xlrules.rules.values import CellError, Value, as_text, is_blank, tidy

# A state as JSON holds it. A box goes by its name, and the rows of one item by "list/item".
Facts = Mapping[str, Any]
# In a row, the column that says what the row is about.
ITEM = "item"


class Content(NamedTuple):
    """What one cell holds: a constant, or a formula and what it gives."""

    value: Value = None
    # It begins with =.
    formula: str | None = None

    @classmethod
    def of(cls, box: Box) -> "Content":
        value = box.value.code if isinstance(box.value, CellError) else box.value
        return cls(None if is_blank(value) else tidy(value) if type(value) is float else value, box.formula)

    @classmethod
    def from_fact(cls, fact: Any) -> "Content":
        value, formula = (fact["value"], str(fact["formula"])) if isinstance(fact, dict) else (fact, None)
        if not isinstance(value, str | int | float | None):
            raise TypeError(fact)
        return cls(value, formula)

    def as_fact(self) -> Any:
        return self.value if self.formula is None else self._asdict()


EMPTY = Content()
# The filled cells of one row of a list, by their columns.
Entries = Mapping[str, Content]


def item_of(row: Entries) -> str:
    item = row.get(ITEM, EMPTY).value
    return "" if item is None else as_text(item).strip()


def is_gear(list_name: str) -> bool:
    """Whether a list is of things carried: our inventory, or one that a home-made weight adds up."""
    return list_name == "inventory" or list_name.startswith("gear_")


@dataclass(frozen=True)
class SheetState:
    # The boxes that are filled, by name.
    boxes: Mapping[str, Content] = field(default_factory=dict)
    lists: Mapping[str, list[Entries]] = field(default_factory=dict)

    @classmethod
    def from_facts(cls, facts: Facts) -> "SheetState":
        """Reads a state from JSON. Facts that no state gave raise KeyError, TypeError or AttributeError."""
        boxes, lists = {}, dict[str, list[Entries]]()
        for key, fact in facts.items():
            name, is_item, _ = key.partition("/")
            if is_item:
                rows = ({column: Content.from_fact(each) for column, each in row.items()} for row in fact)
                lists.setdefault(name, []).extend(rows)
            else:
                boxes[name] = Content.from_fact(fact)
        return cls(boxes, lists)

    def as_facts(self) -> Facts:
        facts = {name: content.as_fact() for name, content in self.boxes.items()}
        for name, rows in self.lists.items():
            for row in rows:
                own = {column: content.as_fact() for column, content in row.items()}
                facts.setdefault(f"{name}/{item_of(row)}", []).append(own)
        return facts


def lists_of(character: Character) -> dict[str, InputList]:
    """Gives all of a sheet's lists: ours, the GM's, and home-made ones."""
    inputs = Inputs(character)
    return inputs.lists | own_lists(character, inputs)


def columns_of(rows: InputList) -> dict[str, str]:
    """Gives the name of each of a list's columns, by its key in a row of a state."""
    return {ITEM if at == 0 else name: name for at, name in enumerate(rows.columns)}


def entries_in(rows: InputList) -> list[Entries]:
    keys = columns_of(rows)
    return [
        {key: Content.of(row.boxes[name]) for key, name in keys.items() if row.boxes[name].is_filled}
        for row in rows.rows
    ]


def state_of(character: Character) -> SheetState:
    boxes = {name: Content.of(box) for name, box in Inputs(character).boxes.items() if box.is_filled}
    return SheetState(boxes, {name: entries_in(rows) for name, rows in lists_of(character).items()})
