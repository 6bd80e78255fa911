"""The smallest game that has it all: a function, a table, a setting, a sheet and a party view."""

from pathlib import Path

from xlrules.games.game import Game
from xlrules.rules.ruleset import gather

from . import light


def _load_play():
    from xlrules.games.play import Play

    from . import party, sheet

    return Play(sheet.lay_out, [], party.View())


GAME = Game(Path(__file__).parent, gather(Path(__file__).parent, [light]), _load_play)
