"""Finds the format of a returned sheet, and the number to give a new one.

Each format is frozen as data beside its game. While today's layout gives a frozen format, new sheets have its number.
Once the layout changes they have the next, and `python -m tests.tools.regenerate` freezes that.
"""

from functools import cache
from pathlib import Path

from xlrules import games
from xlrules.games import GAMES, RULESET
from xlrules.layout.format import Format
from xlrules.layout.format_data import Data, as_data, editions_from, from_data

# The newest format that players may hold. Its files, and those of the formats before it, are never changed.
RELEASED = 1
UPCOMING = RELEASED + 1


def frozen_file(number: int, game: str, lang: str) -> Path:
    folder = GAMES[game].folder if game in GAMES else Path(games.__file__).parent
    return folder / "formats" / f"{number}-{lang}.json"


@cache
def _frozen(number: int, game: str, lang: str) -> dict[str, Data]:
    """By edition."""
    file = frozen_file(number, game, lang)
    return editions_from(file.read_text(encoding="utf-8")) if file.exists() else {}


@cache
def todays(game: str, lang: str, edition: str) -> Data:
    # Only a new sheet, or one of a format that is not frozen yet, needs the layout.
    from xlrules.games.plans import plan_of
    from xlrules.hosts.lambdas import lambda_formulas

    return as_data(plan_of(game, lang, edition).as_format(lambda_formulas(lang) if edition == "lambda" else {}))


def todays_number(game: str, lang: str, edition: str) -> int:
    numbers = range(RELEASED, 0, -1)
    return next((n for n in numbers if _frozen(n, game, lang).get(edition) == todays(game, lang, edition)), UPCOMING)


@cache
def format_of(number: int, game: str, lang: str, edition: str) -> Format | None:
    """None for a format that this version does not know."""
    data = _frozen(number, game, lang).get(edition) if 0 < number <= UPCOMING else None
    if data is None and number == UPCOMING == todays_number(game, lang, edition):
        data = todays(game, lang, edition)
    return from_data(data, RULESET.vocabularies) if data else None
