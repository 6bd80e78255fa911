"""A Sombra party: its figures for a fight, its penalties, how it would cross a river, and how it sleeps tonight."""

from typing import Any

from xlrules.games.filled import FilledSheet
from xlrules.games.kit import Kit
from xlrules.games.marks import Marks, legend
from xlrules.games.party import (
    NOBODY_PLAYS,
    Condition,
    FigureTable,
    Glance,
    Headline,
    PartyView,
    ScreenPage,
    down_lines,
    slashed,
)
from xlrules.games.person import Person, entry_in
from xlrules.games.profile import Portrayal
from xlrules.games.sombra import carrier, screen
from xlrules.games.sombra.hero import ROLLS, Hero, Worn, weapon_lines
from xlrules.games.sombra.marks import STAND_IN_WEIGHT, chance_key, marks_of
from xlrules.games.sombra.profile import portray
from xlrules.games.sombra.words import Load, Sleep, Water
from xlrules.locale import FieldValue, Message, spelled, tr

_PENALTIES = ("combat_penalty", "skill_penalty", "swim_penalty")
_TYPED = ("level", "defence", "initiative", "rd", "threshold")
_LOOT = carrier.SombraLoot()


def tonight(members: list[Hero]) -> list[Message]:
    lines = []
    # The worst first, since that line heads the screen.
    for who in sorted(members, key=lambda who: (who.sleep is not Sleep.FATIGUED, -who.sleep_dc)):
        if who.sleep is Sleep.CHECK:
            night, dc = who.nights, who.sleep_dc
            lines.append(tr("{name} checks Fortitude on night {night}, DC {dc}.", name=who.label, night=night, dc=dc))
        elif who.sleep is Sleep.FATIGUED:
            lines.append(tr("{name} wakes fatigued.", name=who.label))
        elif who.sleep is None and who.nights:
            lines.append(tr("{name}: the sheet cannot tell how the night goes.", name=who.label))
    return lines or [tr("Nobody checks or wakes fatigued tonight.")]


def _news(members: list[Hero]) -> list[Message]:
    played = [who for who in members if who.is_played]
    fatigued = [
        tr("{name} is fatigued, and the figures count it.", name=who.label) for who in played if who.is_fatigued
    ]
    return [*tonight(played), *fatigued, *down_lines(played)] if played else [NOBODY_PLAYS]


def _both_chances(who: Hero, water: Water) -> str:
    chances = {"equipped": who.equipped[water], "stripped": who.stripped[water]}
    return " / ".join(
        "-" if chance is None else f"{chance:.0%}{who.marks.sign(chance_key(way, water))}"
        for way, chance in chances.items()
    )


def _as_json(who: Hero) -> dict[str, Any]:
    return {
        "file": who.file,
        "name": who.name,
        "counts": who.counts,
        "exclusion": who.exclusion,
        **who.person.as_json(),
        **who.typed,
        **who.rolls,
        "armour": who.worn.text("en"),
        "weight": who.weight,
        "load": who.load and who.load.text("en"),
        **who.penalties,
        "chance_equipped": {water.text("en"): chance for water, chance in who.equipped.items()},
        "chance_stripped": {water.text("en"): chance for water, chance in who.stripped.items()},
        "sleep": who.sleep and who.sleep.text("en"),
        "sleep_dc": who.sleep_dc,
        "sleep_chance": who.sleep_chance,
        "fatigued": who.is_fatigued,
        **who.kit.as_json(),
        **who.marks.as_json(),
        "owed": who.owed,
    }


def _fight_row(who: Hero) -> "list[FieldValue | None]":
    person, marked, (attack, *saves) = who.person, who.marks.on, who.rolls.values()
    rolls = marked(slashed([attack], "+"), "attack"), marked(slashed(saves, "+"), "reflexes", "fortitude", "will")
    figures = who.typed["level"], who.typed["defence"], person.hit_points, *rolls
    return [who.label, person.character_class, *figures, person.experience, marked(person.gold, "gold")]


def _penalties_row(who: Hero) -> "list[FieldValue | None]":
    penalties = (who.marks.on(penalty, key) for key, penalty in who.penalties.items())
    return [who.label, who.worn, who.marks.on(who.load, "load"), *penalties]


def _sleep_dc_change(old: FieldValue, new: FieldValue) -> Message:
    """Tells of a change in the sleep DC, in which 0 stands for no check."""
    old, new = ("-" if spelled(each, "en") == "0" else each for each in (old, new))
    return tr("sleep DC {old} -> {new}", old=old, new=new)


class SombraParty(PartyView[Hero]):
    headlines = (
        Headline("out_load_grade", tr("Load"), lambda old, new: tr("load {old} -> {new}", old=old, new=new), Load),
        Headline("out_skill_penalty", tr("Skills"), lambda old, new: tr("skills {old} -> {new}", old=old, new=new)),
        Headline("out_swim_penalty", tr("Swim"), lambda old, new: tr("swimming {old} -> {new}", old=old, new=new)),
        Headline("out_sleep_result", None, lambda old, new: tr("tonight {old} -> {new}", old=old, new=new), Sleep),
        Headline("out_sleep_dc", change=_sleep_dc_change),
    )
    loot = _LOOT
    has_night_check = True
    stand_in_sources = STAND_IN_WEIGHT
    needed = ("out_weight", "out_sleep_dc", "calc_nights")

    def marks(self, sheet: FilledSheet) -> Marks:
        return marks_of(sheet)

    def portray(self, sheet: FilledSheet, who: Hero) -> Portrayal:
        return portray(sheet, who)

    def member(self, sheet: FilledSheet, file: str, name: str) -> Hero:
        pieces = (sheet.named("calc_armour"), sheet.named("calc_shield"))
        return Hero(
            file,
            name,
            person=Person.of(sheet, _LOOT.worths(sheet.rules)),
            typed={stem: entry_in(sheet, f"pc_{stem}") for stem in _TYPED},
            rolls={stem: sheet.number(f"out_{stem}") for stem in ROLLS},
            worn=Worn(sheet.rules, [str(piece) for piece in pieces if piece not in ("", None)]),
            weight=sheet.named("out_weight"),
            load=Load.find(str(sheet.named("out_load_grade"))),
            penalties={penalty: sheet.number(f"out_{penalty}") for penalty in _PENALTIES},
            equipped={water: sheet.number(f"out_chance_equipped_{water.id}") for water in Water},
            stripped={water: sheet.number(f"out_chance_stripped_{water.id}") for water in Water},
            nights=sheet.named("calc_nights"),
            sleep=Sleep.find(str(sheet.named("out_sleep_result"))),
            sleep_dc=sheet.named("out_sleep_dc"),
            sleep_chance=sheet.number("out_sleep_chance"),
            is_fatigued=sheet.named("out_fatigued") is True,
            kit=Kit.of(sheet, _LOOT.stock, weapon_lines(sheet)),
        )

    def summary(self, members: list[Hero]) -> list[FigureTable | Message]:
        figures = tr("Lv"), tr("Def"), tr("PR"), tr("Att"), tr("Ref/For/Will"), tr("XP"), tr("Gold")
        fight = FigureTable(["Sombra", tr("Occupation"), *figures], list(map(_fight_row, members)))
        penalties = FigureTable(
            [tr("Character"), tr("Armour"), tr("Load"), tr("To attack"), tr("To skills"), tr("To swim")],
            list(map(_penalties_row, members)),
        )
        chances = FigureTable(
            [tr("Swims equipped / stripped"), tr("Calm water"), tr("Rough water"), tr("Stormy water")],
            [(who.label, *(_both_chances(who, water) for water in Water)) for who in members],
        )
        return [fight, penalties, chances, *legend(who.marks for who in members), *_news(members)]

    def as_json(self, members: list[Hero]) -> dict[str, Any]:
        return {"sombra": list(map(_as_json, members))}

    def page(self, members: list[Hero]) -> ScreenPage:
        return screen.page_of(members)

    def news(self, members: list[Hero]) -> list[Message]:
        return _news(members)

    def glance(self, who: Hero, members: list[Hero]) -> Glance:
        fatigued = Condition("pc_fatigued", tr("fatigued", context="state"), who.is_fatigued)
        load = who.marks.on(who.load, "load")
        calling = who.person.character_class, who.typed["level"]
        return Glance(*calling, load, conditions=[fatigued], health_label=tr("Hit points (PR)"))
