"""A night in armour: who must check Fortitude, at what odds, and how the nights after it look."""

from collections.abc import Iterator
from typing import NamedTuple

from xlrules.games.marks import legend_of
from xlrules.games.outcome import NightsToPass, OddsBar, OddsChart, OddsGroup, Omen, SceneOutcome, TitledTable, named
from xlrules.games.party import FigureTable
from xlrules.games.rest import Bedtime
from xlrules.games.scenes import CHECK_TOTAL, Scene, Stage
from xlrules.games.sombra.armour import check_chance
from xlrules.games.sombra.hero import Hero
from xlrules.games.sombra.marks import sleep_stands_in
from xlrules.games.sombra.rest import ArmouredNight, nights_of
from xlrules.games.sombra.words import Sleep
from xlrules.locale import FieldValue, Message, joined, tr, tr_count
from xlrules.rules.arguments import Number
from xlrules.workbook.limits import Refused

_MOST_NIGHTS = 1000
_NIGHTS_AHEAD = 5


class _Camper(NamedTuple):
    who: Hero
    night: ArmouredNight
    ahead: list[ArmouredNight]
    # The sign of their armour's figures.
    sign: str
    # The total of their check, once it is rolled.
    total: float | None = None
    # Whether their sheet says already that they failed this night's check.
    is_recorded: bool = False

    @property
    def has_failed(self) -> bool:
        return self.is_recorded if self.total is None else self.total < self.night.dc

    @property
    def must_roll(self) -> bool:
        return self.night.result is Sleep.CHECK and self.total is None and not self.is_recorded


def _camper(stage: Stage[Hero], who: Hero, further: int) -> _Camper:
    sheet = stage.sheet_of(who)
    night = nights_of(sheet, Bedtime(further))[-1]
    ahead = nights_of(sheet, Bedtime(further + _NIGHTS_AHEAD))[-_NIGHTS_AHEAD:]
    camper = _Camper(who, night, ahead, "~" if sleep_stands_in(sheet) else "")
    if night.result is not Sleep.CHECK:
        return camper
    on_the_sheet = None if further else sheet.number("calc_sleep_check")
    label = tr("Total of {name}'s check (DC {dc})", name=who.label, dc=night.dc)
    total = stage.number(f"check-{who.label}", label, CHECK_TOTAL, on_the_sheet)
    return camper._replace(total=total, is_recorded=who.is_fatigued and not further)


def _check(stage: Stage[Hero], camper: _Camper, which: Message) -> OddsGroup:
    who, dc, total = camper.who, camper.night.dc, camper.total
    bonus, sign = who.rolls["fortitude"] or 0, camper.sign or who.marks.sign("fortitude")
    bars = [OddsBar(tr("Fortitude: d20{bonus:+}", bonus=bonus), check_chance(stage.rules, bonus, dc), sign)]
    if camper.must_roll:
        return OddsGroup(who.label, bars, joined([tr("Checks at DC {dc}", dc=dc), camper.sign], ""), working=[which])
    if total is None:
        return OddsGroup(who.label, bars, tr("Wakes fatigued"), Omen.BAD, [which, tr("The sheet says so already.")])
    if camper.has_failed:
        failed = tr("A total of {total} fails DC {dc}.", total=total, dc=dc)
        return OddsGroup(who.label, bars, tr("Wakes fatigued"), Omen.BAD, [which, failed])
    passed = tr("A total of {total} reaches DC {dc}.", total=total, dc=dc)
    return OddsGroup(who.label, bars, tr("Wakes rested"), Omen.GOOD, [which, passed])


def _odds(stage: Stage[Hero], camper: _Camper) -> OddsGroup:
    name, night = camper.who.label, camper.night
    if not night.number:
        return OddsGroup(name, [], tr("Wakes rested"), Omen.GOOD, [tr("Has spent no night in armour.")])
    which = tr("Night {night} in armour ({armour}).", night=night.number, armour=camper.who.worn)
    if night.result is Sleep.CHECK:
        return _check(stage, camper, which)
    if night.result is Sleep.RESTED:
        return OddsGroup(name, [], joined([tr("Wakes rested"), camper.sign], ""), Omen.GOOD, [which])
    if night.result is Sleep.FATIGUED:
        why = tr("Without Aguante, there is no check in armour this heavy.")
        return OddsGroup(name, [], joined([tr("Wakes fatigued"), camper.sign], ""), Omen.BAD, [which, why])
    why = tr("The sheet gives a penalty for the armour, which does not tell how heavy it is: pick it by name.")
    return OddsGroup(name, [], "?", working=[which, why])


def _verdict(campers: list[_Camper]) -> Iterator[Message]:
    checking = [camper for camper in campers if camper.must_roll]
    fatigued = [each.who.label for each in campers if each.has_failed or each.night.result is Sleep.FATIGUED]
    unknown = [camper.who.label for camper in campers if camper.night.result is None]
    if len(checking) == 1:
        who, night = checking[0].who, checking[0].night
        yield tr("{name} checks Fortitude on night {night}, DC {dc}.", name=who.label, night=night.number, dc=night.dc)
    elif checking:
        yield tr("{names} check Fortitude.", names=named([camper.who.label for camper in checking]))
    if fatigued:
        yield tr_count("{names} wakes fatigued.", "{names} wake fatigued.", count=len(fatigued), names=named(fatigued))
    if unknown:
        yield tr("{name}: the sheet cannot tell how the night goes.", name=named(unknown))
    if not (checking or fatigued or unknown):
        yield tr("Everyone wakes rested.")


def _in_brief(night: ArmouredNight, sign: str) -> Message:
    brief: FieldValue = tr("DC {dc}", dc=night.dc) if night.result is Sleep.CHECK else night.result or "?"
    return joined([brief, sign], "")


def _ahead(campers: list[_Camper]) -> list[TitledTable]:
    rows: list[list[FieldValue]] = [
        [camper.who.label, *(_in_brief(night, camper.sign) for night in camper.ahead)]
        for camper in campers
        if camper.ahead[-1].number
    ]
    headers: list[FieldValue] = [tr("Character"), *(f"+{later}" for later in range(1, _NIGHTS_AHEAD + 1))]
    return [TitledTable(tr("The nights after it, if the armour stays on"), FigureTable(headers, rows))] if rows else []


def _play(stage: Stage[Hero]) -> SceneOutcome:
    stage.heading(tr("The night"))
    further = int(stage.number("nights", tr("Nights beyond those on the sheets"), Number(), 0, _MOST_NIGHTS))
    campers, unknown = [], []
    for who in stage.cast:
        try:
            campers.append(_camper(stage, who, further))
        except Refused as refusal:
            unknown.append(tr("{place}: {message}", place=who.label, message=refusal.reason))
    if not campers:
        return SceneOutcome(unknown)
    groups = [_odds(stage, camper) for camper in campers]
    signs = "".join([*(camper.sign for camper in campers), *(bar.sign for group in groups for bar in group.bars)])
    failed = [camper.who for camper in campers if camper.has_failed and not camper.is_recorded]
    return SceneOutcome(
        [*_verdict(campers), *unknown],
        [OddsChart(tr("The chance of waking rested"), groups), *_ahead(campers)],
        legend_of(signs),
        NightsToPass(further, failed) if further or failed else None,
    )


CAMP = Scene("night", tr("A night in armour"), tr("See who must check Fortitude, and who wakes fatigued."), _play)
