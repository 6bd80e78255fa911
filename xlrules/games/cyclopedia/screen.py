"""The Cyclopedia page of the GM's screen."""

from collections.abc import Iterator
from functools import partial

from xlrules.games.cyclopedia.adventurer import Adventurer
from xlrules.games.cyclopedia.class_panel import SAVES
from xlrules.games.cyclopedia.marks import save_key
from xlrules.games.cyclopedia.pace import pace_lines, slowest
from xlrules.games.cyclopedia.words import Save
from xlrules.games.party import ScreenPage
from xlrules.games.screen import OVERLOADED, Columns, listing
from xlrules.layout.screen_table import Figure, Listing, ScreenColumn
from xlrules.locale import Message, joined, tr, tr_count, verbatim


def _news(members: list[Adventurer]) -> list[Message]:
    """Tells the party's speed, and who sets it if anyone is faster. The rest of the terminal's lines are columns."""
    speed, last = pace_lines(members)[0], [who.label for who in slowest(members)]
    if len(last) == sum(who.counts for who in members):
        return [speed]
    return [
        joined([speed, tr_count("{names} sets the pace.", "{names} set the pace.", count=len(last), names=last)], " ")
    ]


def _states(who: Adventurer) -> list[Message]:
    states = {tr("exhausted", context="state"): who.exhausted, OVERLOADED: who.running == 0}
    return [state for state, holds in states.items() if holds]


def _save(save: Save, who: Adventurer) -> Figure:
    return Figure(who.saves[save], "echo", who.marks.sign(save_key(save)))


def _spells(who: Adventurer) -> Listing:
    return listing(None if who.spells is None else [spell.shown for spell in who.spells], 24)


def _level(who: Adventurer) -> Figure:
    """Shows the level, and after it any that is due."""
    if who.standing and who.standing.is_due:
        return Figure(f"{who.standing.level} > {who.standing.earned}", "screen_bold")
    return Figure(who.standing and who.standing.level, sign=who.marks.sign("level"))


def _mount(who: Adventurer) -> Listing:
    if (mount := who.mount) is None:
        return Listing([], 18)
    sign = who.marks.sign("mount.speed")
    entries = [tr("{mount}, {speed}'{sign}", mount=mount.name, speed=mount.speed, sign=sign)]
    entries += [tr("ridden")] if mount.ridden else []
    entries += [tr("must shed {cn} cn", cn=mount.shed)] if mount.shed else []
    return Listing(entries, 18, sign)


def _fight(columns: Columns[Adventurer]) -> Iterator[ScreenColumn]:
    yield columns.states(_states)
    yield columns.of(tr("AC"), lambda who: Figure(who.armour_class, "screen_large", who.marks.sign("armour_class")))
    yield columns.hit_points(tr("HP"))
    yield columns.of(tr("THAC0"), lambda who: Figure(who.thac0, "screen_large", who.marks.sign("thac0")))
    yield columns.of(tr("Encounter"), lambda who: Figure(who.encounter, "echo_feet", who.marks.sign("encounter")))
    yield from (columns.of(header, partial(_save, save)) for save, header in SAVES.items())
    yield columns.weapons(tr("Weapons: to hit, damage"))
    yield columns.of(tr("Spells prepared"), _spells)


def _road(columns: Columns[Adventurer]) -> Iterator[ScreenColumn]:
    yield columns.of(tr("Class"), lambda who: Figure(who.person.character_class))
    yield columns.of(tr("Level"), _level)
    yield from columns.supplies()
    yield columns.of(tr("Running"), lambda who: Figure(who.on_foot, "screen_bold_feet", who.marks.sign("running")))
    yield columns.of(tr("Rounds of running"), lambda who: Figure(who.rounds))
    yield columns.of(tr("Room left (cn)"), lambda who: Figure(who.spare, sign=who.marks.sign("spare")))
    yield columns.of(tr("To speed up, shed (cn)"), lambda who: Figure(who.shed or None, sign=who.marks.sign("shed")))
    yield columns.of(tr("Mount"), _mount)
    yield from columns.earnings()


def page_of(members: list[Adventurer]) -> ScreenPage:
    columns, title = Columns(members), tr("The party: Cyclopedia")
    return columns.page(verbatim("Cyclopedia"), title, _news(members), [*_fight(columns)], [*_road(columns)])
