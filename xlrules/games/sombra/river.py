"""A river: each one's chance of swimming, with and without their armour and their load."""

from collections.abc import Iterator

from xlrules.games.filled import FilledSheet
from xlrules.games.marks import legend_of
from xlrules.games.outcome import OddsBar, OddsChart, OddsGroup, Omen, SceneOutcome, named
from xlrules.games.scenes import Scene, Stage
from xlrules.games.sombra.hero import Hero
from xlrules.games.sombra.marks import chance_key
from xlrules.games.sombra.words import Water
from xlrules.locale import Message, joined, tr, tr_count
from xlrules.rules.lookup import row_of

_WAYS = {
    "equipped": tr("With everything"),
    "unloaded": tr("Without the load"),
    "unarmoured": tr("Without armour"),
    "stripped": tr("With neither"),
}


def _bars(who: Hero, sheet: FilledSheet, water: Water) -> Iterator[OddsBar]:
    # With only one of the two to shed, the ways between repeat the first and the last.
    has_both = who.worn.pieces and sheet.number("calc_gear_kg")
    for way in _WAYS if has_both else ("equipped", "stripped"):
        total = sheet.number(f"out_swim_{way}")
        label = _WAYS[way] if total is None else tr("{way}: d20{total:+}", way=_WAYS[way], total=total)
        sign = who.marks.sign(chance_key("stripped" if way == "stripped" else "equipped", water))
        yield OddsBar(label, sheet.number(f"out_chance_{way}_{water.id}") or 0, sign)


def _working(who: Hero, sheet: FilledSheet) -> Iterator[Message]:
    if (penalty := who.penalties["swim_penalty"]) is None:
        yield tr("Carries too much to move, let alone to swim.")
    elif penalty:
        yield tr(
            "Athletics {athletics:+}, with a penalty of {penalty}: armour counts {armour} in the water, and the load "
            "{load}.",
            athletics=sheet.number("out_swim_stripped") or 0,
            penalty=joined([penalty, who.marks.sign("swim_penalty")], ""),
            armour=sheet.number("calc_armour_swim") or 0,
            load=sheet.number("calc_load_swim") or 0,
        )
    if who.is_fatigued:
        yield tr("{name} is fatigued, and the figures count it.", name=who.label)


def _swimmer(who: Hero, sheet: FilledSheet, water: Water) -> OddsGroup:
    bars, working = list(_bars(who, sheet, water)), list(_working(who, sheet))
    if bars[0].chance == 0:
        return OddsGroup(who.label, bars, tr("Cannot swim as equipped"), Omen.BAD, working)
    if bars[0].chance == 1:
        return OddsGroup(who.label, bars, tr("Cannot fail"), Omen.GOOD, working)
    return OddsGroup(who.label, bars, working=working)


def _play(stage: Stage[Hero]) -> SceneOutcome:
    table = stage.rules.water
    dcs = {water: table.dc[row_of(table.words.water, water)] for water in Water}
    options = {water.id: (tr("{water} (DC {dc})", water=water, dc=dc), water) for water, dc in dcs.items()}
    stage.heading(tr("The river"))
    water = stage.choice("water", tr("Water"), options)
    swimmers = [_swimmer(who, stage.sheet_of(who), water) for who in stage.cast]
    swimmers.sort(key=lambda swimmer: swimmer.bars[0].chance)
    worst = swimmers[0].bars[0]
    names = [swimmer.name for swimmer in swimmers if swimmer.bars[0].chance == worst.chance]
    verdict = tr_count(
        "{names} has the worst odds as equipped: {chance}.",
        "{names} have the worst odds as equipped: {chance}.",
        count=len(names),
        names=named(names),
        chance=worst.figure,
    )
    chart = OddsChart(tr("The chance of swimming, against DC {dc}", dc=dcs[water]), swimmers)
    signs = "".join(bar.sign for swimmer in swimmers for bar in swimmer.bars)
    return SceneOutcome([tr("Everyone swims across.") if worst.chance == 1 else verdict], [chart], legend_of(signs))


RIVER = Scene("river", tr("A river"), tr("See each one's odds in the water, and what is worth taking off."), _play)
