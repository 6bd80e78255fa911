"""The Sombra page of the GM's screen."""

from collections.abc import Iterator
from functools import partial

from xlrules.games.party import NOBODY_PLAYS, ScreenPage
from xlrules.games.screen import OVERLOADED, Columns
from xlrules.games.sombra.hero import ROLLS, Hero
from xlrules.games.sombra.marks import chance_key
from xlrules.games.sombra.words import Load, Sleep, Water
from xlrules.layout.screen_table import Figure, Listing, ScreenColumn
from xlrules.locale import Message, tr, verbatim

_TYPED = {
    "defence": tr("Defensa"),
    "initiative": tr("Iniciativa"),
    "rd": tr("RD"),
    "threshold": tr("Umbral", context="short"),
}
_WATERS = {Water.CALM: tr("Calm water"), Water.ROUGH: tr("Rough water"), Water.STORMY: tr("Stormy water")}


def _states(who: Hero) -> list[Message]:
    states = {tr("fatigued", context="state"): who.is_fatigued, OVERLOADED: who.load is Load.OVERLOADED}
    return [state for state, holds in states.items() if holds]


def _typed(key: str, who: Hero) -> Figure:
    return Figure(who.typed[key], "screen_large" if key == "defence" else "echo")


def _roll(key: str, who: Hero) -> Figure:
    return Figure(who.rolls[key], "echo_signed", who.marks.sign(key))


def _penalty(key: str, who: Hero) -> Figure:
    return Figure(who.penalties[key] or None, "screen_bold_signed", who.marks.sign(key))


def _swimming(water: Water, who: Hero) -> Figure:
    sign = who.marks.sign(chance_key("equipped", water), chance_key("stripped", water))
    chances = who.equipped[water], who.stripped[water]
    both = "/".join("–" if chance is None else str(round(100 * chance)) for chance in chances)
    return Figure(None if chances == (None, None) else both, sign=sign)


def _tonight(who: Hero) -> Figure:
    """Shows the night of someone who will not simply rest."""
    if who.sleep is Sleep.CHECK:
        return Figure(tr("Fort. DC {dc}", dc=who.sleep_dc), "screen_bold", who.marks.sign("sleep_dc"))
    if who.sleep is Sleep.FATIGUED:
        return Figure(who.sleep, "screen_bold", who.marks.sign("sleep"))
    return Figure("?" if who.sleep is None and who.nights else None, "screen_bold")


def _fight(columns: Columns[Hero]) -> Iterator[ScreenColumn]:
    yield columns.of(tr("Occupation"), lambda who: Figure(who.person.character_class))
    yield columns.of(tr("Level"), lambda who: Figure(who.typed["level"]))
    yield columns.states(_states)
    yield columns.hit_points(tr("PR"))
    yield from (columns.of(header, partial(_typed, key)) for key, header in _TYPED.items())
    yield from (columns.of(header, partial(_roll, key)) for key, header in ROLLS.items())
    yield columns.weapons(tr("Weapons: to hit, damage, critical"))


def _road(columns: Columns[Hero]) -> Iterator[ScreenColumn]:
    yield from columns.supplies()
    yield columns.of(tr("Armour"), lambda who: Listing([who.worn] if who.worn.pieces else [], 20))
    yield columns.of(
        tr("Load"), lambda who: Figure(None if who.load is Load.NONE else who.load, sign=who.marks.sign("load"))
    )
    yield columns.of(tr("To skills"), partial(_penalty, "skill_penalty"))
    yield columns.of(tr("To swimming"), partial(_penalty, "swim_penalty"))
    yield from (columns.of(header, partial(_swimming, water)) for water, header in _WATERS.items())
    yield columns.of(tr("Tonight"), _tonight)
    yield from columns.earnings()


def page_of(members: list[Hero]) -> ScreenPage:
    columns, title = Columns(members), tr("The party: El Reino de la Sombra")
    news = [] if any(who.is_played for who in members) else [NOBODY_PLAYS]
    notes = [tr("Water: the chance of swimming in %, equipped/stripped.")]
    return columns.page(verbatim("Sombra"), title, news, [*_fight(columns)], [*_road(columns)], notes)
