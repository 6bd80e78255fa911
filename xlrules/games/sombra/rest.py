"""A night's rest in Sombra: it counts the nights in armour, and the last of them decides who is fatigued."""

from collections.abc import Iterator
from typing import NamedTuple

from xlrules.formula.readers import UNREADABLE
from xlrules.games.filled import FilledSheet
from xlrules.games.rest import Bedtime, Increase, NightCheck, Replacement, Waking
from xlrules.games.sombra.results import ARMOUR, FATIGUED, NIGHTS, SLEEP_CHECK
from xlrules.games.sombra.sleep import sleep_dc, sleep_result
from xlrules.games.sombra.words import Sleep
from xlrules.layout.format import box_of
from xlrules.locale import Message, first_few, tr
from xlrules.locale.remedies import NameCell, SetBox, Update
from xlrules.rules.values import is_blank, show
from xlrules.workbook.limits import Refused

_CHECKS_SHOWN = 7
_NO_FATIGUE = tr("this older sheet has no cell for being fatigued, so its figures cannot count it: {fix}", fix=Update())


class ArmouredNight(NamedTuple):
    # Which night in a row it is in armour, or 0 without.
    number: int
    # None if the armour is given by its penalty, which does not tell its class.
    result: Sleep | None
    dc: float = 0


def _armour(sheet: FilledSheet) -> str | float:
    """Gives the armour's name or its penalty, or an empty text for none.

    The sheet takes one that it cannot read for none, which here would wipe out the count of nights.
    """
    if sheet.named("read_armour") == UNREADABLE:
        problem = tr(
            "{armour} is no armour that the sheet knows, so the night cannot be counted: pick one from its list",
            armour=show(sheet.named(ARMOUR.name)),
        )
        raise Refused(problem, sheet.book.label(sheet.book.areas[ARMOUR.name].first))
    armour: str | float = sheet.named("calc_armour")
    return armour


def nights_of(sheet: FilledSheet, bedtime: Bedtime) -> list[ArmouredNight]:
    """Lists the nights that pass in armour; or else the one that the sheet has already, or one without armour."""
    armour = "" if bedtime.is_unarmoured else _armour(sheet)
    rules, before, aguante = sheet.rules, int(sheet.number("calc_nights")), sheet.named("calc_aguante") is True
    if armour == "" or before + bedtime.nights == 0:
        return [ArmouredNight(0, Sleep.RESTED)]
    numbers = range(before + 1, before + bedtime.nights + 1) or [before]
    if not isinstance(armour, str):
        return [ArmouredNight(number, None) for number in numbers]
    return [
        ArmouredNight(n, sleep_result(rules, armour, n, aguante), sleep_dc(rules, armour, n, aguante)) for n in numbers
    ]


def _entries(sheet: FilledSheet, bedtime: Bedtime, last: ArmouredNight) -> Iterator[Replacement | Increase]:
    if last.number:
        yield Increase(NIGHTS, bedtime.nights)
    elif sheet.named(NIGHTS.name):
        yield Replacement(NIGHTS, 0)
    # Both boxes are about one night, and would otherwise decide the next one too.
    is_new = bedtime.nights > 0 or bedtime.is_unarmoured
    total = sheet.number("calc_sleep_check")
    is_overruled = bedtime.has_failed and total is not None and total >= last.dc
    if (is_new or is_overruled) and not is_blank(sheet.named(SLEEP_CHECK.name)):
        yield Replacement(SLEEP_CHECK, None)
    if bedtime.has_failed:
        yield Replacement(FATIGUED, True)
    elif is_new and not is_blank(sheet.named(FATIGUED.name)):
        yield Replacement(FATIGUED, None)


def _outcome(sheet: FilledSheet, last: ArmouredNight, has_failed: bool) -> Message:
    if last.result is Sleep.RESTED:
        return tr("wakes rested")
    if last.result is Sleep.FATIGUED:
        return tr("wakes fatigued, with no check")
    if has_failed:
        return tr("failed the check, and wakes fatigued")
    if last.result is None:
        return tr("the sheet cannot tell how it goes")
    return tr("must check Fortitude ({bonus:+}) against DC {dc}", bonus=sheet.number("out_fortitude") or 0, dc=last.dc)


def _news(sheet: FilledSheet, nights: list[ArmouredNight], has_failed: bool) -> Iterator[Message]:
    *earlier, last = nights
    outcome = _outcome(sheet, last, has_failed)
    if last.number:
        yield tr("night {night} in armour: {outcome}", night=last.number, outcome=outcome)
    else:
        yield tr("no armour: {outcome}", outcome=outcome)
    checks = [tr("DC {dc} on night {night}", dc=n.dc, night=n.number) for n in earlier if n.result is Sleep.CHECK]
    if checks:
        yield tr("earlier checks, each for the next day alone: {checks}", checks=first_few(checks, _CHECKS_SHOWN))


def _notes(sheet: FilledSheet, bedtime: Bedtime, last: ArmouredNight) -> Iterator[Message]:
    areas = sheet.book.areas
    if last.result is None:
        yield tr(
            "its armour is a penalty, which does not tell how heavy it is: {remedy}",
            remedy=SetBox(ARMOUR.word, tr("NAME")),
        )
    elif last.result is not Sleep.RESTED and FATIGUED.name not in areas:
        yield _NO_FATIGUE
    has_no_cell = areas.get(box_of(ARMOUR.name)) == areas[ARMOUR.name] and is_blank(sheet.named(ARMOUR.name))
    if has_no_cell and not bedtime.is_unarmoured:
        yield tr("it does not say what armour is worn, so none counts: {remedy}", remedy=NameCell(ARMOUR.word))


def rest(sheet: FilledSheet, bedtime: Bedtime) -> Waking:
    nights = nights_of(sheet, bedtime)
    last = nights[-1]
    may_fail = last.result is not Sleep.RESTED
    if bedtime.has_failed and may_fail and FATIGUED.name not in sheet.book.areas:
        raise Refused(_NO_FATIGUE)
    return Waking(
        entries=list(_entries(sheet, bedtime, last)),
        news=list(_news(sheet, nights, bedtime.has_failed)),
        checks=[NightCheck(night.number, night.dc) for night in nights if night.result is Sleep.CHECK],
        may_fail=may_fail,
        must_roll=last.result is Sleep.CHECK and not bedtime.has_failed,
        notes=list(_notes(sheet, bedtime, last)),
        facts={
            "nights": last.number,
            "sleep": last.result and last.result.text("en"),
            "sleep_dc": last.dc,
            "fatigued": bedtime.has_failed or last.result is Sleep.FATIGUED,
        },
    )
