"""The GM's master: its rules, checked, and what else the GM added to it."""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache

from xlrules.character.opening import Character, open_character
from xlrules.formula.address import Cell
from xlrules.hosts.lambdas import lambda_names
from xlrules.layout.plan import Plan
from xlrules.layout.rules_tab import STAMP
from xlrules.repair.formulas import wrong_formulas
from xlrules.repair.inputs import rule_faults
from xlrules.repair.locate import own_tabs, tab_of
from xlrules.repair.mending import with_whole_rules
from xlrules.rules.rulebook import Rulebook
from xlrules.rules.values import is_blank, show
from xlrules.workbook.limits import Refused

_LISTED = 6


@dataclass(frozen=True)
class Master:
    rules: Rulebook
    games: tuple[str, ...]
    # What it holds besides rules, none of which reaches the sheets.
    additions: list[str]


class BadMaster(Exception):
    """Holds a cell and a message for each thing to correct."""

    def __init__(self, problems: list[tuple[str, str]]) -> None:
        super().__init__(problems)
        self.problems = problems


def _own_cells(character: Character, plan: Plan) -> list[Cell]:
    """On our tabs: whatever is neither one of our labels nor in one of our boxes, lists and tables."""
    book, found = character.book, []
    boxes = defaultdict(list)
    for name, named in plan.names.items():
        if named.is_typed_in or named.formula or name in STAMP:
            boxes[book.areas[name].tab].append(book.areas[name])
    for page in plan.pages:
        if (tab := tab_of(book, plan, page)) is not None:
            labels = {content.value for content in page.cells.values() if isinstance(content.value, str)}
            for at in sorted({*book.tabs[tab].values, *book.tabs[tab].cells.formulas}):
                cell = (tab, *at)
                is_label = book.formula(cell) is None and (book.value(cell) in labels or is_blank(book.value(cell)))
                if not is_label and not any(area.holds(cell) for area in boxes[tab]):
                    found.append(cell)
    return found


def _additions(character: Character, plan: Plan) -> list[str]:
    book = character.book
    ours = {*plan.names, *map(str.lower, lambda_names(plan.lang))}
    figures = [book.areas[name] for name, named in plan.names.items() if named.is_rule]
    found = {
        "its own tabs": [str(show(book.tabs[tab].title)) for tab in own_tabs(book, plan)],
        "its own names": sorted({name for _, name in book.names if name not in ours and not name.startswith("_xl")}),
        "its own cells and labels": [book.label(cell) for cell in _own_cells(character, plan)],
        "its changes to the sheet's formulas": [each.cell for each in wrong_formulas(book, plan) if not each.quiet],
        "the formulas in its rules (their values are)": [
            book.label(cell) for area in figures for cell in character.formula_cells(area)
        ],
    }
    return [f"{what}: {_listing(items)}" for what, items in found.items() if items]


def _listing(items: list[str]) -> str:
    more = f" and {len(items) - _LISTED} more" if len(items) > _LISTED else ""
    return ", ".join(items[:_LISTED]) + more


@lru_cache(maxsize=1)
def read_master(data: bytes) -> Master:
    try:
        character = open_character(data)
        stamp, plan = character.stamp, character.plan
        if stamp is None or plan is None:
            raise Refused("it has no xlrules rules tab: use a sheet made by xlrules new or attach")
        character = with_whole_rules(character, plan, new_rules=False, mended=[])
    except Refused as refusal:
        raise BadMaster([(refusal.cell, str(refusal))]) from None
    if findings := list(rule_faults(character, harmless_too=True)):
        raise BadMaster([(finding.cell, finding.message) for finding in findings])
    return Master(character.rules, stamp.games, _additions(character, plan))
