"""Plays the demo's campaign up to today, with the jobs that a GM would use."""

import os
import zipfile
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import Any

from xlrules.character.create import Entries, blank_sheet, fill
from xlrules.character.opening import open_character
from xlrules.character.saved_values import save_values
from xlrules.disk.files import read_file
from xlrules.jobs.attach.attaching import AttachOptions, attached
from xlrules.jobs.demo import home_made
from xlrules.jobs.demo.characters import CHARACTERS, SUPERMAZAS_AT_HOME
from xlrules.jobs.loot.job import LootRequest, plan_loot
from xlrules.jobs.trade.job import plan_trade
from xlrules.jobs.trade.request import TradeRequest
from xlrules.layout.format import Design
from xlrules.locale import SHEET_LANGUAGE
from xlrules.store.campaign import Campaign
from xlrules.store.changes import creating
from xlrules.store.proposal import Proposal
from xlrules.store.shelf import Shelf
from xlrules.workbook.read.book import Book

_NAMES = [*(str(entries["pc_name"]) for party in CHARACTERS.values() for entries in party), "Aldric"]
# The copy that came back late is in a zip, where no job takes it for a second sheet.
LATE_MAIL = "devueltas.zip"
_SHOPPING = TradeRequest(buy=["6 antorchas"], name="Supermazas")
_HAUL = LootRequest(
    "240 mo", ["espada normal +1", "gema de 100 mo"], gifts=["espada normal +1=Supermazas"], apply=True, experience=True
)


def _filled_in(sheet: bytes, entries: Entries) -> bytes:
    return save_values(open_character(fill(sheet, entries))).data


def aldrics_sheet() -> bytes:
    """Gives the home-made sheet, with our tabs attached."""
    design = Design("cyclopedia", SHEET_LANGUAGE, "portable", attached=True)
    own = _filled_in(home_made.home_made_sheet(), {})
    return attached(Book(own), design, AttachOptions(None, None, None, home_made.CELLS)).data


def _first_sheets() -> Iterator[bytes]:
    """Yields a sheet for each of `_NAMES`, in that order."""
    for game, party in CHARACTERS.items():
        yield from (_filled_in(blank_sheet(game, SHEET_LANGUAGE, "portable"), entries) for entries in party)
    yield aldrics_sheet()


def _zipped(name: str, data: bytes) -> bytes:
    with zipfile.ZipFile(buffer := BytesIO(), "w") as archive:
        archive.writestr(name, data)
    return buffer.getvalue()


def demo_chapters(folder: Path, shelf: Shelf | None = None) -> Iterator[Proposal[Any]]:
    """Yields what happened in the campaign, in order. Each must be committed before the next is asked for.

    There is nothing for a folder that has one of the sheets already, since someone may have played on with them.
    Only the demo's own files are named to the jobs, so any other sheet in the folder takes no part.
    """
    paths = {name: folder / f"{name}.xlsx" for name in _NAMES}
    if any(map(os.path.lexists, [*paths.values(), folder / LATE_MAIL])):
        return
    sheets = zip(paths.values(), _first_sheets(), strict=True)
    yield Proposal(None, [change for path, data in sheets for change in creating(path, data, is_undoable=False)])
    campaign = Campaign(list(map(str, paths.values())), shelf=shelf)
    yield plan_trade(campaign, _SHOPPING)
    taken_home = read_file(paths["Supermazas"])
    yield plan_loot(campaign, _HAUL)
    mail = _zipped("Supermazas.xlsx", _filled_in(taken_home, SUPERMAZAS_AT_HOME))
    yield Proposal(None, creating(folder / LATE_MAIL, mail, is_undoable=False))
