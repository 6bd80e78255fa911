"""Shows the cells that `attach` would use, and the command that would use them."""

import shlex
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from xlrules.character.character import Character
from xlrules.character.labels import Guess, guess_cells
from xlrules.character.opening import open_character
from xlrules.character.own_cells import first_tab
from xlrules.cli.output import safe, say, table, whole, write
from xlrules.formula.address import area_of
from xlrules.games import GAMES
from xlrules.games.keys import NAME, STRENGTH, WEIGHT
from xlrules.locale import tr
from xlrules.rules.values import show
from xlrules.workbook.files import read_file
from xlrules.workbook.limits import Refused

_FILES_TRIED = 12
_ESSENTIAL = (NAME, STRENGTH, WEIGHT)


class Proposal(NamedTuple):
    path: Path
    character: Character
    game: str
    guesses: list[Guess]


def propose(paths: Sequence[Path], game: str) -> Proposal | None:
    """From the sheet in which most is found, since a blank copy shows nothing."""
    proposals = []
    for path in paths[:_FILES_TRIED]:
        try:
            character = open_character(read_file(path))
        except Refused:
            continue
        proposals.append(Proposal(path, character, game, guess_cells(character, game)))
    return max(proposals, key=lambda each: len(each.guesses), default=None)


def _address(character: Character, guess: Guess) -> str:
    is_first = guess.cell[0] == first_tab(character.book)
    return area_of(guess.cell).a1() if is_first else character.book.label(guess.cell)


def print_command(proposal: Proposal, before: Sequence[str], after: Sequence[str] = ()) -> None:
    """On one line, so that it can be copied. What was not found is left for the GM to fill in."""
    cells = {each.key: _address(proposal.character, each) for each in proposal.guesses}
    cells |= {key: str(tr("CELL")) for key in _ESSENTIAL if key not in cells}
    words = ["xlrules", "attach", *before, "--game", proposal.game]
    for key, address in cells.items():
        words += ["--cell", f"{key.word}={address}"]
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    write("  " + safe(join([*words, *after])))


def print_proposal(proposal: Proposal, before: Sequence[str], after: Sequence[str]) -> None:
    path, character, game, guesses = proposal
    if guesses:
        say(tr("Going by its labels, {file} has:", file=whole(path)))
        rows = [(g.key.word, character.book.label(g.cell), g.label, show(character.value(g.cell))) for g in guesses]
        table([tr("Key"), tr("Cell"), tr("Label"), tr("Value")], rows)
    if missing := [key.word for key in _ESSENTIAL if key not in (each.key for each in guesses)]:
        say(
            tr(
                "No filled cell was found for: {keys}. Put its address, such as B6, in place of CELL, or leave it out.",
                keys=missing,
            )
        )
    say(tr("No cell was bound. Check them, and then run:"))
    print_command(proposal, before, after)
    for other in (each for each in GAMES.values() if each.id != game and each.play.keys):
        say(tr("If it is a sheet for {game}, ask again with --game {id}.", game=other.name, id=other.id))
