"""The signs by which the GM is told that a figure was typed by hand, or rests on a stand-in."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from xlrules.locale import FieldValue, Message, joined, tr

_LEGEND = {"*": tr("* typed, and not as worked out"), "~": tr("~ rests on a stand-in or a blank score")}


class Marks(NamedTuple):
    """One character's figures that take a sign. Each goes by its key in the JSON."""

    # The figures that were typed otherwise than the rules work them out, each with what the rules give.
    worked_out: Mapping[str, float] = {}
    stand_ins: Collection[str] = ()
    # The stand-ins and the blank scores that those figures rest on.
    causes: Sequence[Message] = ()

    def sign(self, *figures: str) -> str:
        """Returns the signs of one figure, or of several that are shown together."""
        is_typed = any(figure in self.worked_out for figure in figures)
        is_stand_in = any(figure in self.stand_ins for figure in figures)
        return ("*" if is_typed else "") + ("~" if is_stand_in else "")

    def on(self, value: "FieldValue | None", *figures: str) -> "FieldValue | None":
        """Returns a value as a table shows it: followed by the signs of these figures, if they have any."""
        sign = self.sign(*figures)
        return joined([value, sign], "") if sign and value is not None else value

    def legend(self, signs: str) -> list[Message]:
        """Explains the signs that this one character's figures have, and names what stands in."""
        causes = [tr("Here that is: {causes}.", causes=joined(self.causes, "; "))]
        return legend_of(signs) + (causes if "~" in signs and self.causes else [])

    def as_json(self) -> dict[str, Any]:
        return {"worked_out": dict(self.worked_out), "stand_ins": sorted(self.stand_ins)}


def legend_of(signs: str) -> list[Message]:
    """Returns the one line that explains these signs, or no line."""
    meanings = [meaning for sign, meaning in _LEGEND.items() if sign in signs]
    return [joined(meanings, "; ")] if meanings else []


def legend(party: Iterable[Marks]) -> list[Message]:
    """Returns the one line that explains the signs that a party's figures have, or no line."""
    return legend_of("".join(marks.sign(*marks.worked_out, *marks.stand_ins) for marks in party))
