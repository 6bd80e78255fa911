"""What a game shows of one character at a glance: the main figures, the sheet's reasons for them, and its lists."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from xlrules.games.filled import FilledSheet
from xlrules.games.possessions import list_rows, one_line
from xlrules.locale import FieldValue, Message, tr, verbatim
from xlrules.rules.values import Value, is_blank


class MainFigure(NamedTuple):
    label: Message
    # None where the sheet does not tell.
    value: "FieldValue | None"
    # Its marks, if it was typed by hand or rests on a stand-in.
    sign: str = ""
    # The name of the box in which it is typed, if it is not worked out.
    box: str = ""


class FigureGroup(NamedTuple):
    """Some figures that belong together."""

    title: Message
    figures: Sequence[MainFigure]
    # The names of the cells in which a sheet explains them. An older or a home-made sheet may lack any.
    reasons: Sequence[str] = ()
    # Whether it is the one about the load, beside which a view may draw that.
    is_about_load: bool = False


class ShownList(NamedTuple):
    """A list such as the weapons or the spells, with the columns in which any row has something."""

    title: Message
    headers: Sequence[Message]
    rows: Sequence[Sequence[FieldValue]]


class Portrayal(NamedTuple):
    groups: Sequence[FigureGroup] = ()
    lists: Sequence[ShownList] = ()


def signed(bonus: float | None) -> Message | None:
    if not bonus:
        return None if bonus is None else verbatim(0)
    return tr("{bonus:+g}", bonus=bonus)


def _shown(value: Value, is_signed: bool) -> FieldValue:
    if isinstance(value, float):
        return (is_signed and signed(value)) or value
    return one_line(value)


def shown_list(
    sheet: FilledSheet, title: Message, columns: Mapping[str, Message], bonuses: Collection[str] = ()
) -> ShownList:
    """Reads a list by the names of its columns, the item's first. Those among `bonuses` are shown with a sign."""
    rows = list_rows(sheet, *columns)
    used = [name for name in columns if not all(is_blank(row.get(name)) for row in rows)]
    cells = [[_shown(row[name], name in bonuses) for name in used] for row in rows]
    return ShownList(title, [columns[name] for name in used], cells)
