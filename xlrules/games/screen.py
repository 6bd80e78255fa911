"""The columns of the GM's screen that every game has, and the page that holds a game's two tables."""

from collections.abc import Callable, Iterator, Sequence
from typing import Generic, Protocol, TypeVar

from xlrules.games.kit import Kit
from xlrules.games.marks import Marks, legend_of
from xlrules.games.party import Exclusion, ScreenPage
from xlrules.games.person import Person
from xlrules.layout.screen_table import Figure, Listing, ScreenColumn, ScreenTable
from xlrules.locale import FieldValue, Message, tr
from xlrules.rules.digits import rounded
from xlrules.rules.values import tidy

_EXCLUSIONS = {
    Exclusion.DOWN: tr("down", context="state"),
    Exclusion.MASTER: tr("master", context="state"),
    Exclusion.UNFILLED: tr("not filled in", context="state"),
}
OVERLOADED = tr("overloaded", context="state")


class Shown(Protocol):
    """A member of a party, as far as every game's screen shows one."""

    label: str
    exclusion: Exclusion | None
    marks: Marks
    owed: float
    person: Person
    kit: Kit


S = TypeVar("S", bound=Shown)


def listing(entries: Sequence[FieldValue] | None, room: int, sign: str = "") -> Listing:
    """Makes the cell for a list, which is None on a sheet that does not tell. That must not pass for having nothing."""
    return Listing(entries or [], room, sign, "?" if entries is None else "–")


def _gold(worth: float | None, sign: str = "") -> Figure:
    return Figure(tidy(rounded(worth or 0, 2)) or None, sign=sign, blank="?" if worth is None else "–")


def _weapons(who: Shown) -> Listing:
    weapons, sign = who.kit.weapons, who.marks.sign("attack")
    return listing(None if weapons is None else [weapon.shown(sign) for weapon in weapons], 32, sign)


class Columns(Generic[S]):
    """Makes the columns of one party."""

    def __init__(self, members: Sequence[S]) -> None:
        self._members = members

    def of(self, header: Message, cell: Callable[[S], Figure | Listing]) -> ScreenColumn:
        cells = list(map(cell, self._members))
        return (
            ScreenColumn(header, cells, "screen_list_header", 5)
            if isinstance(cells[0], Listing)
            else ScreenColumn(header, cells)
        )

    def states(self, own: Callable[[S], list[Message]]) -> ScreenColumn:
        """Makes the column of states. `own` gives those that the game has."""

        def cell(who: S) -> Listing:
            excluded = [_EXCLUSIONS[who.exclusion]] if who.exclusion in _EXCLUSIONS else []
            return Listing([*excluded, *own(who)], 14, blank="", style="screen_state")

        return self.of(tr("State"), cell)._replace(share=1)

    def hit_points(self, header: Message) -> ScreenColumn:
        return self.of(header, lambda who: Figure(who.person.hit_points, "screen_large"))

    def weapons(self, header: Message) -> ScreenColumn:
        return self.of(header, _weapons)

    def supplies(self) -> Iterator[ScreenColumn]:
        yield self.of(tr("Light", context="supply"), lambda who: listing(who.kit.light and who.kit.light.entries, 22))
        yield self.of(tr("Rations"), lambda who: listing(who.kit.rations and who.kit.rations.entries, 17))

    def earnings(self) -> Iterator[ScreenColumn]:
        yield self.of(tr("XP"), lambda who: Figure(who.person.experience or None))
        yield self.of(tr("Gold (gp)"), lambda who: _gold(who.person.gold, who.marks.sign("gold")))
        yield self.of(tr("Valuables (gp)"), lambda who: _gold(who.person.valuables))
        yield self.of(tr("Is owed (gp)"), lambda who: _gold(max(0, who.owed))._replace(style="screen_bold"))
        yield self.of(tr("Owes (gp)"), lambda who: _gold(max(0, -who.owed))._replace(style="screen_bold"))

    def _notes(self) -> Iterator[Message]:
        """Explains those ways of writing that the party's lists have."""
        kits = [who.kit for who in self._members]
        if any(weapon.at_hand and len(weapon.bonuses) > 1 for kit in kits for weapon in kit.weapons or []):
            yield tr("Two bonuses: in melee/at a distance.")
        if any(reserve and reserve.has_quotes for kit in kits for reserve in (kit.light, kit.rations)):
            yield tr("In quotes: as the player wrote it, since the amount is not clear.")

    def page(
        self,
        tab: Message,
        title: Message,
        news: Sequence[Message],
        fight: Sequence[ScreenColumn],
        road: Sequence[ScreenColumn],
        notes: Sequence[Message] = (),
    ) -> ScreenPage:
        """Makes a game's page, with the names before each of its two tables, and the notes under them."""
        labels = [Listing([who.label], 28, style="screen_name") for who in self._members]
        names = ScreenColumn(tr("Character"), labels, "screen_name_header", share=0)
        tables = [ScreenTable(tr("In a fight"), [names, *fight], 8), ScreenTable(tr("On the road"), [names, *road], 6)]
        cells = (cell for table in tables for row in table.without_empty_columns().rows for cell in row)
        unknown = [tr("? the sheet does not tell")] if any(cell.texts("en") == ["?"] for cell in cells) else []
        footnotes = [*self._notes(), *notes, *unknown, *legend_of("".join(table.signs for table in tables))]
        return ScreenPage(tab, title, news, tables, footnotes)
