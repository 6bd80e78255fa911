"""A Cyclopedia party: the figures that a fight needs, how fast it moves, and who holds it back."""

from typing import Any

from xlrules.games.cyclopedia import career, carrier, screen
from xlrules.games.cyclopedia.adventurer import Adventurer, prepared_spells, weapon_lines
from xlrules.games.cyclopedia.marks import STAND_IN, marks_of, save_key
from xlrules.games.cyclopedia.pace import Mount, hindrance_lines, pace_lines, slowest
from xlrules.games.cyclopedia.profile import portray
from xlrules.games.cyclopedia.words import Save
from xlrules.games.filled import FilledSheet
from xlrules.games.kit import Kit
from xlrules.games.marks import Marks, legend
from xlrules.games.party import Condition, FigureTable, Glance, Headline, PartyView, ScreenPage, Standing, slashed
from xlrules.games.person import Person
from xlrules.games.profile import Portrayal
from xlrules.locale import FieldValue, Message, tr

_FIGURES = ("weight", "load", "running", "encounter", "spare", "shed")
_LOOT = carrier.CyclopediaLoot()


def _news(members: list[Adventurer]) -> list[Message]:
    due = [
        tr("{name} is due level {level}.", name=who.label, level=who.standing.earned)
        for who in members
        if who.is_played and who.standing and who.standing.is_due
    ]
    return [*pace_lines(members), *due]


def _as_json(who: Adventurer) -> dict[str, Any]:
    keys = (
        "file",
        "name",
        *_FIGURES,
        "rounds",
        "chase_feet",
        "exhausted",
        "speed",
        "counts",
        "exclusion",
        "armour_class",
        "thac0",
    )
    return {
        **{key: getattr(who, key) for key in keys},
        **who.person.as_json(),
        "level": who.standing and who.standing.level,
        "level_due": who.standing.earned if who.standing and who.standing.is_due else None,
        "saves": {save.id: roll for save, roll in who.saves.items()},
        "mount": who.mount and who.mount._asdict(),
        **who.kit.as_json(),
        "spells": who.spells and [spell._asdict() for spell in who.spells],
        **who.marks.as_json(),
        "owed": who.owed,
    }


def _mount_change(old: FieldValue, new: FieldValue) -> Message:
    """Tells of a change in the mount's speed. Without a mount, the sheet shows a dash in its place."""
    old, new = (each if isinstance(each, str) else tr("{speed}'", speed=each) for each in (old, new))
    return tr("mount {old} -> {new}", old=old, new=new)


class CyclopediaParty(PartyView[Adventurer]):
    headlines = (
        Headline("out_running", change=lambda old, new: tr("{old}' -> {new}'", old=old, new=new)),
        Headline("out_load", tr("Load (cn)"), lambda old, new: tr("load {old} -> {new} cn", old=old, new=new)),
        Headline("out_mount_speed", change=_mount_change),
        Headline("out_armour_class", change=lambda old, new: tr("AC {old} -> {new}", old=old, new=new)),
        Headline("out_speed_text", tr("Speed")),
    )
    loot = _LOOT
    stand_in_sources = STAND_IN
    needed = (*(f"out_{figure}" for figure in _FIGURES), "calc_strength")

    def standing(self, sheet: FilledSheet) -> Standing | None:
        return career.standing(sheet)

    def condition_news(self, before: FilledSheet, after: FilledSheet) -> list[Message]:
        was, now = carrier.is_exhausted(before), carrier.is_exhausted(after)
        running, encounter = after.number("out_running"), after.number("out_encounter")
        if was == now or not running or encounter is None:
            return []
        if now:
            return [tr("on foot, moves at {slow}' instead of {fast}' until rested", slow=encounter, fast=running)]
        return [tr("on foot, moves at {fast}' again", fast=running)]

    def hindrances(self, members: list[Adventurer]) -> list[Message]:
        return hindrance_lines(members)

    def marks(self, sheet: FilledSheet) -> Marks:
        return marks_of(sheet)

    def portray(self, sheet: FilledSheet, who: Adventurer) -> Portrayal:
        return portray(sheet, who)

    def member(self, sheet: FilledSheet, file: str, name: str) -> Adventurer:
        exhausted = carrier.is_exhausted(sheet)
        return Adventurer(
            file,
            name,
            **{figure: sheet.named(f"out_{figure}") for figure in _FIGURES},
            rounds=0 if exhausted else sheet.number("out_run_rounds"),
            exhausted=exhausted,
            mount=Mount.of(sheet),
            person=Person.of(sheet, _LOOT.worths(sheet.rules)),
            standing=career.standing(sheet),
            armour_class=career.armour_class(sheet),
            thac0=career.thac0(sheet),
            saves=career.saves(sheet),
            kit=Kit.of(sheet, _LOOT.stock, weapon_lines(sheet)),
            spells=prepared_spells(sheet),
        )

    def summary(self, members: list[Adventurer]) -> list[FigureTable | Message]:
        fight = FigureTable(
            ["Cyclopedia", tr("Class"), tr("Lv"), tr("AC"), tr("HP"), tr("THAC0"), tr("Saves"), tr("XP"), tr("Gold")],
            [
                (
                    who.label,
                    who.person.character_class,
                    who.level,
                    who.marks.on(who.armour_class, "armour_class"),
                    who.person.hit_points,
                    who.marks.on(who.thac0, "thac0"),
                    who.marks.on(slashed(who.saves.values()), *map(save_key, Save)),
                    who.person.experience,
                    who.person.gold,
                )
                for who in members
            ],
        )
        moving = FigureTable(
            [tr("Character"), tr("Weight"), tr("Load"), tr("Speed"), tr("Room (cn)"), tr("Rounds"), tr("Chase (ft)")],
            [
                (
                    who.label,
                    who.marks.on(who.weight, "weight"),
                    who.marks.on(who.load, "load"),
                    who.marks.on(f"{who.on_foot}' ({who.encounter}')", "running"),
                    who.marks.on(who.spare, "spare"),
                    who.rounds,
                    who.marks.on(who.chase_feet, "chase_feet"),
                )
                for who in members
            ],
        )
        return [fight, moving, *legend(who.marks for who in members), *_news(members)]

    def as_json(self, members: list[Adventurer]) -> dict[str, Any]:
        last = slowest(members)
        return {
            "party_speed": last[0].speed if last else None,
            "slowest": [{"file": who.file, "name": who.name, "shed": who.to_shed} for who in last],
            "cyclopedia": list(map(_as_json, members)),
        }

    def page(self, members: list[Adventurer]) -> ScreenPage:
        return screen.page_of(members)

    def news(self, members: list[Adventurer]) -> list[Message]:
        return _news(members)

    def glance(self, who: Adventurer, members: list[Adventurer]) -> Glance:
        last = slowest(members)
        holds_back = who in last and len(last) < sum(each.counts for each in members)
        pace = who.marks.on(tr("{speed}'", speed=who.speed), "mount.speed" if who.pacing_mount else "running")
        exhausted = Condition("pc_exhausted", tr("exhausted", context="state"), who.exhausted)
        return Glance(who.person.character_class, who.level, pace, holds_back, [exhausted])
