"""Reads a party afresh, and works out what the GM wants to know about it. No sheet is changed."""

from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from xlrules.campaign.discover import Found
from xlrules.campaign.recalc import describe, guarded, note_drift
from xlrules.campaign.report import Report, at_cell
from xlrules.character.opening import Character, open_character
from xlrules.games.cyclopedia import movement
from xlrules.games.sombra.words import Load, Sleep, Water
from xlrules.layout.plan import REPORT_NAME
from xlrules.layout.screen import Screen, Swimmer, Trouble, Walker
from xlrules.repair.mending import diagnose
from xlrules.rules.rulebook import Rulebook
from xlrules.rules.values import RuleError, repaired_text
from xlrules.workbook.files import read_file

_NEEDED = {
    "cyclopedia": ["out_weight", "out_load", "out_running", "out_encounter", "out_spare", "out_shed", "calc_strength"],
    "sombra": ["out_weight", "out_sleep_dc", "calc_nights"],
}


@dataclass
class Party:
    screen: Screen = field(default_factory=Screen)
    reports: list[Report] = field(default_factory=list)
    # Each walker's own rules and Strength, in the order of the screen's.
    rules: list[tuple[Rulebook, float]] = field(default_factory=list)

    @property
    def files(self) -> set[str]:
        """Of the characters who count."""
        return {walker.file for walker in self.screen.walkers} | {swimmer.file for swimmer in self.screen.swimmers}


def _number(character: Character, name: str) -> Any:
    value = character.named(name)
    return value if type(value) in (int, float) else None


def _is_known(character: Character, name: str) -> bool:
    return _number(character, name) is not None and character.book.areas[name].first not in character.calculation.doubts


def _walker(character: Character, file: str, name: str) -> Walker:
    weight, load, running, encounter, spare, shed, _ = (character.named(cell) for cell in _NEEDED["cyclopedia"])
    exhausted, rounds = character.named("calc_exhausted") is True, _number(character, "out_run_rounds")
    rounds = 0 if exhausted else rounds
    bands = sorted(zip(character.rules.speed.limit, character.rules.speed.running, strict=True))
    chase = None if rounds is None else rounds * running
    return Walker(file, name, weight, load, running, encounter, spare, shed, rounds, chase, exhausted, bands)


def _swimmer(character: Character, file: str, name: str) -> Swimmer:
    worn = [
        str(piece)
        for piece in (character.named("calc_armour"), character.named("calc_shield"))
        if piece not in ("", None)
    ]
    table = character.rules.armour
    # In both languages, since the screen's need not be the sheet's.
    rows = [(piece, table.find(piece)) for piece in worn]
    other = [piece if row is None else str(table.rows[row][1] or piece) for piece, row in rows]
    names = {character.rules.lang: " + ".join(worn), "en" if character.rules.lang == "es" else "es": " + ".join(other)}
    equipped, stripped = (
        [_number(character, f"out_chance_{way}_{water.name.lower()}") for water in Water]
        for way in ("equipped", "stripped")
    )
    penalties = [_number(character, f"out_{kind}_penalty") for kind in ("combat", "skill", "swim")]
    load, sleep = (
        Load.find(str(character.named("out_load_grade"))),
        Sleep.find(str(character.named("out_sleep_result"))),
    )
    nights = (
        character.named("calc_nights"),
        sleep,
        character.named("out_sleep_dc"),
        _number(character, "out_sleep_chance"),
    )
    return Swimmer(file, name, names, character.named("out_weight"), load, penalties, equipped, stripped, *nights)


def _read(found: Found, party: Party) -> Report | None:
    character = open_character(read_file(found.path))
    if REPORT_NAME in character.book.areas:
        return None
    findings = diagnose(character)
    report = describe(str(found.path), character, findings)
    name = character.name or repaired_text(found.path.stem)
    try:
        if report.game not in _NEEDED:
            report.notes.append("it is not an xlrules character sheet, so it is not in the party")
        elif any(f.fatal for f in findings) or not all(_is_known(character, n) for n in _NEEDED[report.game]):
            report.problems.append(at_cell("", "its results cannot be calculated, so it is not in the party"))
        elif report.game == "cyclopedia":
            movement.speed(character.rules, 0, character.named("calc_strength"))  # fails if the tables are unusable
            party.screen.walkers.append(_walker(character, report.file, name))
            party.rules.append((character.rules, character.named("calc_strength")))
        else:
            party.screen.swimmers.append(_swimmer(character, report.file, name))
    except RuleError as error:
        report.problems.append(at_cell("", f"its rules cannot be used, so it is not in the party: {error}"))
    if report.file in party.files:
        _note_doubtful_member(character, report, party)
    return report


def _note_doubtful_member(character: Character, report: Report, party: Party) -> None:
    if character.named("read_strength") == "":
        report.notes.append("it has no Strength, and counts as 10: if it is nobody's sheet, move it away")
    members = party.files
    if namesakes := [other for other in party.reports if character.name == other.name != "" and other.file in members]:
        report.notes.append(
            f'it has the same name as "{namesakes[0].file}", and both count: if it is a copy, move it away'
        )


def read_party(files: list[Found]) -> Party:
    party = Party()
    for found in files:
        if report := guarded(found, partial(_read, found, party)):
            party.reports.append(report)
    note_drift(party.reports)
    members: list[Walker | Swimmer] = [*party.screen.walkers, *party.screen.swimmers]
    names = [member.name for member in members]
    stems = [(member.name, Path(member.file).name) for member in members]
    for member, stem in zip(members, stems, strict=True):
        shared = stem[1] if stems.count(stem) == 1 else member.file
        member.label = member.name if names.count(member.name) == 1 else f"{member.name} ({repaired_text(shared)})"
    counted = party.files
    for report in party.reports:
        problems = [f"{p['cell']}: {p['message']}".removeprefix(": ") for p in report.problems]
        if details := [repaired_text(text) for text in (*problems, *report.notes)]:
            file = repaired_text(Path(report.file).name)
            party.screen.troubles.append(Trouble(file, report.game, report.file in counted, details))
    return party
