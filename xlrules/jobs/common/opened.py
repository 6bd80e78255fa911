"""Opens a campaign's sheets through its shelf, and names the stages in which jobs go through them."""

from functools import partial
from pathlib import Path

from xlrules.character.character import Character
from xlrules.character.opening import open_character
from xlrules.locale import tr
from xlrules.store.campaign import Campaign

READING = tr("Reading the sheets")
PLANNING = tr("Working out the changes")


def open_sheet(campaign: Campaign, path: Path, data: bytes) -> Character:
    """Opens the workbook that was read from a path. Later jobs may get the same one, so it is never to be changed."""
    return campaign.kept(path, "character", data, partial(open_character, data))
