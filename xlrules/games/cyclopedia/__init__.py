"""The D&D Rules Cyclopedia, with the house rules of the Karameikos blog."""

from pathlib import Path
from typing import TYPE_CHECKING

from xlrules.games.cyclopedia import classes, combat, goods, movement, traits, words
from xlrules.games.cyclopedia.explanations import EXPLANATIONS
from xlrules.games.game import Game
from xlrules.rules.ruleset import gather

if TYPE_CHECKING:
    from xlrules.games.play import Play


def _load_play() -> "Play":
    from xlrules.games.cyclopedia import chase, checks, class_panel, migration, party, rest, results, sheet
    from xlrules.games.play import Play

    return Play(
        sheet.lay_out,
        sheet.HELP,
        party.CyclopediaParty(),
        checks.find_problems,
        results.lay_out,
        results.KEYS,
        results.TABLE_KEYS,
        class_panel.OVERRIDES,
        amend=migration.count_class_bonus_once,
        listed_results=("attack_melee", "attack_missile", "attack_damage"),
        rest=rest.rest,
        scenes=(chase.CHASE,),
    )


_FOLDER = Path(__file__).parent
GAME = Game(_FOLDER, gather(_FOLDER, [movement, combat, classes, traits, goods, words], EXPLANATIONS), _load_play)
