"""Finds the format of a returned sheet, and the number to give a new one.

Each format is frozen as data beside its game. While today's layout gives a frozen format, new sheets have its number.
Once the layout changes they have the next, and `python -m tests.tools.regenerate` freezes that.
"""

from functools import cache
from pathlib import Path

from xlrules import games
from xlrules.games import GAMES, RULESET
from xlrules.layout.format import Design, Format
from xlrules.layout.format_data import Data, as_data, editions_from, from_data
from xlrules.layout.plan import Plan
from xlrules.locale import SHEET_LANGUAGE
from xlrules.rules.arguments import Kind

# The newest format that players may hold. Its files, and those of the formats before it, are never changed.
RELEASED = 3
UPCOMING = RELEASED + 1


def frozen_file(number: int, design: Design) -> Path:
    """Returns the path of the file in which a format is frozen, with every edition of the design."""
    folder = GAMES[design.game].folder if design.game in GAMES else Path(games.__file__).parent
    return folder / "formats" / f"{number}-{'attached-' if design.attached else ''}{design.lang}.json"


@cache
def _editions_in(file: Path) -> dict[str, Data]:
    return editions_from(file.read_text(encoding="utf-8")) if file.exists() else {}


def _frozen(number: int, design: Design) -> Data | None:
    return _editions_in(frozen_file(number, design)).get(design.edition)


def planned_format(plan: Plan) -> Format:
    """Returns the format of a sheet that is drawn from a plan, with the LAMBDAs that its edition has."""
    from xlrules.hosts.lambdas import lambda_formulas

    return plan.as_format(lambda_formulas(plan.lang) if plan.edition == "lambda" else {})


@cache
def todays(design: Design) -> Data:
    # Only a new sheet, or one of a format that is not frozen yet, needs the layout.
    from xlrules.games.plans import plan_of

    return as_data(planned_format(plan_of(design)))


def number_of(data: Data, design: Design) -> int:
    """Returns the number of the released format that is this one, or else that of the next."""
    return next((number for number in range(RELEASED, 0, -1) if _frozen(number, design) == data), UPCOMING)


def todays_number(design: Design) -> int:
    return number_of(todays(design), design)


@cache
def format_of(number: int, design: Design) -> Format | None:
    """Returns a design's format of this number, or None if this version does not know it."""
    data = _frozen(number, design) if 0 < number <= UPCOMING else None
    if data is None and number == UPCOMING == todays_number(design):
        data = todays(design)
    return from_data(data, RULESET.vocabularies) if data else None


def every_format(design: Design) -> list[Format]:
    """Returns a design's frozen formats, the oldest first. A game that has none yet has only today's layout."""
    numbers = [number for number in range(1, UPCOMING + 1) if _frozen(number, design)] or [UPCOMING]
    return [format for number in numbers if (format := format_of(number, design))]


def bindable_inputs(game: str) -> dict[str, Kind | None]:
    """Returns the inputs that today's results tab reads, each with its kind. One that takes anything has none."""
    format = from_data(todays(Design(game, SHEET_LANGUAGE, "portable", attached=True)), RULESET.vocabularies)
    return {name: named.kind for name, named in format.bindable.items()}


@cache
def has_newer(number: int, design: Design) -> bool:
    """Whether a design has a later format than this one. It goes by the frozen files alone, which is quick."""
    return any(frozen_file(later, design).exists() for later in range(number + 1, UPCOMING + 1))
