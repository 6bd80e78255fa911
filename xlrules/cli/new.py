import os
import re
from argparse import Namespace
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from xlrules.campaign.saving import ending_for
from xlrules.campaign.update.update import Wanted
from xlrules.character.create import ending_of, file_stem, fill, new_sheet
from xlrules.character.opening import open_character
from xlrules.character.store import store
from xlrules.cli.master import load_master, load_template, print_additions
from xlrules.cli.output import Failure, about, complain, located, say, whole, wrote
from xlrules.games import DEFAULT_GAME
from xlrules.locale import SHEET_LANGUAGE, tr
from xlrules.workbook.files import clear_leftovers, folded_path, write_file
from xlrules.workbook.limits import Refused

_LONGEST_NAME = 200


class _Maker(NamedTuple):
    ending: str
    make: Callable[[str], bytes]
    print_notes: Callable[[], None]


def _built_in(options: Namespace) -> _Maker:
    master = load_master(options.rules)[1] if options.rules else None
    game = options.game or (DEFAULT_GAME if not master or DEFAULT_GAME in master.games else master.games[0])
    if master and game not in master.games:
        raise _other_game(options.rules, master.games[0], game)
    lang, edition = options.lang or SHEET_LANGUAGE, options.edition or "portable"
    make = partial(new_sheet, game=game, lang=lang, edition=edition, rules=master.rules if master else None)
    return _Maker(ending_of(edition), make, lambda: print_additions(master) if master else None)


def _other_game(master: Path, own: str, wanted: str) -> Failure:
    problem = tr(
        "{file} has the rules of {own}, not {wanted}: leave out --game", file=whole(master), own=own, wanted=wanted
    )
    return Failure(problem, status=2)


def _from_template(options: Namespace) -> _Maker:
    if options.rules:
        raise Failure(tr("--template brings its own rules: leave out --rules"), status=2)
    template = load_template(options.template, Wanted(None, options.lang, options.edition))[1]
    book, stamp, notes = template.book, template.character.stamp, list(template.notes)
    if options.game and stamp and options.game not in stamp.games:
        raise _other_game(options.template, stamp.game, options.game)
    if "pc_name" not in book.areas:
        notes.append(tr("it has no cell named pc_name, so only the files have the characters' names"))

    def make(name: str) -> bytes:
        named = fill(book.data, {"pc_name": name}) if "pc_name" in book.areas else book.data
        return store(open_character(named), edited=True).data

    def print_notes() -> None:
        for note in notes:
            say(located(options.template, "", note))

    return _Maker(ending_for(book, ".xlsx"), make, print_notes)


def run(options: Namespace) -> int:
    names = [re.sub(r"(?i)\.xls[xm]$", "", name.strip()) for name in options.names]
    if not all(0 < len(name) <= _LONGEST_NAME for name in names):
        raise Failure(tr("give each character a name of 1 to {most} letters", most=_LONGEST_NAME), status=2)
    stems = list(map(file_stem, names))
    if len(set(map(folded_path, stems))) < len(stems):
        raise Failure(tr("two of those names would share a file: make them differ"), status=2)
    maker = _from_template(options) if options.template else _built_in(options)
    clear_leftovers(options.out)
    status = 0
    for name, stem in zip(names, stems, strict=True):
        path = options.out / (stem + maker.ending)
        try:
            with about(path):
                if os.path.lexists(path) and not options.force:
                    raise Refused(tr("it exists already: choose another name, or replace it with --force"))
                write_file(path, maker.make(name))
            wrote(path)
        except Failure as failure:
            complain(failure.lines[0])
            status = 1
    maker.print_notes()
    return status
