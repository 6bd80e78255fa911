"""The D&D Rules Cyclopedia, with the house rules of the Karameikos blog."""

from pathlib import Path

from xlrules.games.cyclopedia import combat, movement, words
from xlrules.games.cyclopedia.explanations import EXPLANATIONS
from xlrules.games.game import Game
from xlrules.rules.ruleset import gather

_FOLDER = Path(__file__).parent
GAME = Game(_FOLDER, gather(_FOLDER, [movement, combat, words], EXPLANATIONS))
