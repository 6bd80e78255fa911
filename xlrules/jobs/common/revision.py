"""The account of a sheet that was calculated, and perhaps patched first, as `recalc` and `repair` give it."""

from collections.abc import Sequence
from dataclasses import dataclass

from xlrules.character.changes import CellChange
from xlrules.character.character import Character
from xlrules.character.saved_values import save_values
from xlrules.jobs.common.news import headline_changes
from xlrules.locale import Message
from xlrules.repair.flaws import Flaw
from xlrules.store.discover import Found
from xlrules.store.proposal import Finding
from xlrules.template.overwritten import overwritten

_REPLACED_LISTED = 1000


@dataclass(frozen=True)
class Revision:
    # How many saved values change, and whether those that were left as saved may be out of date.
    changed_cells: int
    stale: bool
    # Which of the main results move.
    headlines: Sequence[Message]
    # How many saved values of the workbook's own formulas are replaced, and the first of them.
    replaced_cells: int
    replaced: Sequence[CellChange]
    mended: Sequence[Finding]
    # The player's cells that a patch writes over.
    overwritten: Sequence[CellChange]
    # The rules that change: by their defined names, and by the labels in the master.
    rule_changes: Sequence[str] = ()
    labelled_rule_changes: Sequence[Message] = ()


def revised(found: Found, first: Character, last: Character, mended: Sequence[Flaw]) -> tuple[bytes, Revision]:
    """Gives the file with its values saved, and the account of how it differs from the sheet as it came."""
    is_patched, book = last is not first, last.book
    saved = save_values(last, edited=is_patched)
    # The values that were saved in an .ods cannot be trusted, so a difference from them says nothing.
    replaced = [] if found.converted else saved.replaced
    return saved.data, Revision(
        changed_cells=saved.changed_cells,
        stale=saved.stale,
        headlines=list(headline_changes(first, last)) if is_patched or not found.converted else [],
        replaced_cells=len(replaced),
        replaced=[CellChange(book.label(at), book.value(at), last.value(at)) for at in replaced[:_REPLACED_LISTED]],
        mended=[Finding.note(found.path, flaw.mended_message, flaw.cell) for flaw in mended],
        overwritten=overwritten(first, last),
    )
