"""The types and the small helpers that a view needs from the layers below, so that it imports none of those."""

from xlrules.character.changes import CellChange
from xlrules.games import DEFAULT_GAME, GAMES
from xlrules.games.gauge import Gauge
from xlrules.games.loot import LootView
from xlrules.games.money import Purse, as_gold, coins_listed
from xlrules.games.party import FigureTable
from xlrules.layout.format import WEIGHT_UNITS
from xlrules.merge.divergence import ChangedBy, Divergence, Verdict
from xlrules.rules.values import CellError, Value, as_text, repaired_text, show, tidy
from xlrules.store.campaign import Campaign
from xlrules.store.commit import Invocation, Receipt
from xlrules.store.proposal import Finding, Proposal
from xlrules.store.recovery import TakenBack
from xlrules.store.shelf import Shelf
from xlrules.store.slices import Paused, Slicer
from xlrules.template.handout.disclosure import Disclosure
from xlrules.workbook.limits import MAX_UNPACKED

__all__ = [
    "DEFAULT_GAME",
    "GAMES",
    "MAX_UNPACKED",
    "WEIGHT_UNITS",
    "Campaign",
    "CellChange",
    "CellError",
    "ChangedBy",
    "Disclosure",
    "Divergence",
    "FigureTable",
    "Finding",
    "Gauge",
    "Invocation",
    "LootView",
    "Paused",
    "Proposal",
    "Purse",
    "Receipt",
    "Shelf",
    "Slicer",
    "TakenBack",
    "Value",
    "Verdict",
    "as_gold",
    "as_text",
    "coins_listed",
    "repaired_text",
    "show",
    "tidy",
]
