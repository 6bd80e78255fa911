"""El Reino de la Sombra, with the house rules of the Isla de Nippur blog."""

from pathlib import Path

from xlrules.games.game import Game
from xlrules.games.sombra import armour, objects, sleep, words
from xlrules.games.sombra.explanations import EXPLANATIONS
from xlrules.rules.ruleset import gather

_FOLDER = Path(__file__).parent
GAME = Game(_FOLDER, gather(_FOLDER, [armour, objects, sleep, words], EXPLANATIONS))
