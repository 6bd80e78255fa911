from argparse import Namespace
from pathlib import Path
from typing import Any

from xlrules.campaign.discover import discover
from xlrules.campaign.party import Party, read_party
from xlrules.cli.output import Failure, about, print_json, say, table, whole
from xlrules.cli.reports import print_trouble
from xlrules.games.sombra.words import Water
from xlrules.layout.chart import draw_screen
from xlrules.layout.plan import REPORT_NAME
from xlrules.layout.screen import Screen, Swimmer
from xlrules.workbook.book import Book
from xlrules.workbook.files import clear_leftovers, read_file, write_file
from xlrules.workbook.limits import Refused


def write_screen(screen: Screen, path: Path, lang: str) -> None:
    clear_leftovers(path.parent)
    with about(path):
        if path.exists() and REPORT_NAME not in Book(read_file(path)).areas:
            raise Refused("it exists and is not a party report: choose another name with -o")
        write_file(path, draw_screen(screen, lang))


def _percent(chance: float | None) -> str | None:
    return None if chance is None else f"{chance:.0%}"


def print_screen(screen: Screen) -> None:
    if screen.walkers:
        rows = [
            [w.label, w.weight, w.load, f"{w.running}' ({w.encounter}')", w.spare, w.rounds, w.chase_feet]
            for w in screen.walkers
        ]
        table(["Cyclopedia", "Weight", "Load", "Speed", "Room (cn)", "Rounds", "Chase (ft)"], rows)
        for line in [*screen.pace("en"), ""]:
            say(line)
    if screen.swimmers:
        rows = [[s.label, s.armour["en"], s.load and s.load.text("en"), *s.penalties] for s in screen.swimmers]
        table(["Sombra", "Armour", "Load", "To attack", "To skills", "To swim"], rows)
        chances = [
            [
                s.label,
                *(f"{_percent(a) or '-'} / {_percent(b) or '-'}" for a, b in zip(s.equipped, s.stripped, strict=True)),
            ]
            for s in screen.swimmers
        ]
        table(["Equipped / stripped", *(f"{water.text('en').capitalize()} water" for water in Water)], chances)
        for line in [*screen.tonight("en"), ""]:
            say(line)


def _swimmer_json(s: Swimmer) -> dict[str, Any]:
    waters = Water.texts("en")
    return {
        "file": s.file,
        "name": s.name,
        "armour": s.armour["en"],
        "weight": s.weight,
        "load": s.load and s.load.text("en"),
        **dict(zip(("combat_penalty", "skill_penalty", "swim_penalty"), s.penalties, strict=True)),
        "chance_equipped": dict(zip(waters, s.equipped, strict=True)),
        "chance_stripped": dict(zip(waters, s.stripped, strict=True)),
        "sleep": s.sleep and s.sleep.text("en"),
        "sleep_dc": s.sleep_dc,
        "sleep_chance": s.sleep_chance,
    }


def _as_json(party: Party) -> dict[str, Any]:
    screen = party.screen
    return {
        "party_speed": screen.slowest[0].running if screen.walkers else None,
        "slowest": [{"file": w.file, "name": w.name, "shed": w.shed} for w in screen.slowest],
        "cyclopedia": [{k: v for k, v in vars(w).items() if k not in ("bands", "label")} for w in screen.walkers],
        "sombra": [_swimmer_json(swimmer) for swimmer in screen.swimmers],
        "sheets": [report.as_json() for report in party.reports],
    }


def run(options: Namespace) -> int:
    if options.out.suffix.lower() != ".xlsx":
        raise Failure(f"{whole(options.out)}: give -o a name that ends in .xlsx", status=2)
    party = read_party(discover(options.paths))
    if options.json:
        print_json(_as_json(party))
    else:
        print_screen(party.screen)
        print_trouble(party.reports)
    write_screen(party.screen, options.out, options.lang)
    if not options.json:
        say(f"Wrote {whole(options.out)}")
    return int(any(report.problems for report in party.reports))
