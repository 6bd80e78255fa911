"""El Reino de la Sombra, with the house rules of the Isla de Nippur blog."""

from pathlib import Path
from typing import TYPE_CHECKING

from xlrules.games.game import Game
from xlrules.games.sombra import armour, goods, objects, skills, sleep, weapons, words
from xlrules.games.sombra.explanations import EXPLANATIONS
from xlrules.rules.ruleset import gather

if TYPE_CHECKING:
    from xlrules.games.play import Play


def _load_play() -> "Play":
    from xlrules.games.play import Play
    from xlrules.games.sombra import camp, checks, door, migration, party, rest, results, river, sheet

    return Play(
        sheet.lay_out,
        sheet.HELP,
        party.SombraParty(),
        checks.find_problems,
        results.lay_out,
        results.KEYS,
        results.TABLE_KEYS,
        amend=migration.amend,
        listed_results=("attack_total", "attack_damage", "skill_total"),
        lapses={"pc_sleep_check": "pc_nights", "pc_fatigued": "pc_nights"},
        rest=rest.rest,
        scenes=(river.RIVER, camp.CAMP, door.DOOR),
    )


_FOLDER = Path(__file__).parent
_MODULES = [armour, objects, skills, sleep, weapons, goods, words]
GAME = Game(_FOLDER, gather(_FOLDER, _MODULES, EXPLANATIONS), _load_play)
