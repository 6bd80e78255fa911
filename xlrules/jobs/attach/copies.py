"""Plans one sheet's attaching: in a copy if it is home-made, and in place once it is attached."""

import contextlib
import os
from dataclasses import dataclass
from pathlib import Path

from xlrules.character.stamp import read_stamp
from xlrules.disk.files import read_file
from xlrules.disk.paths import identity
from xlrules.jobs.attach.attaching import AttachOptions, attached, design_for
from xlrules.jobs.common.describing import is_party_screen
from xlrules.jobs.common.report import Planned, Report, Status
from xlrules.layout.format import Design
from xlrules.locale import tr
from xlrules.locale.remedies import ChangeEdition, Replace, WriteElsewhere
from xlrules.store.changes import copying, not_written, replacing
from xlrules.store.discover import Found
from xlrules.store.proposal import FileChange
from xlrules.workbook.limits import Refused
from xlrules.workbook.read.book import Book


@dataclass(frozen=True)
class Attachment:
    """The account of one sheet. Without a design, nothing can be attached until its cells are named."""

    design: Design | None
    original: bytes
    # Where the attached sheet is, and all that it holds.
    target: Path
    data: bytes
    has_new_tabs: bool = False
    # Whether it is still no character, for want of cells.
    lacks_cells: bool = False


def _has_the_same_cells(original: Book, copy: Book) -> bool:
    """Tells whether nobody has typed on the sheet's own tabs, in either, since the copy was made."""

    def typed(book: Book) -> list[object]:
        return [(tab.title, {**tab.values, **tab.cells.formulas}) for tab in book.tabs[: len(original.tabs)]]

    return read_stamp(copy) is not None and typed(original) == typed(copy)


@dataclass(frozen=True)
class Attaching:
    wanted: AttachOptions
    force: bool
    # The folder of copies, or for one sheet the copy's own path.
    out_folder: Path | None
    out_file: Path | None
    is_one_file: bool

    def _target(self, found: Found, is_attached: bool) -> Path:
        if self.out_file:
            return self.out_file
        if self.out_folder:
            return self.out_folder / found.copy
        return found.path if is_attached and not found.is_ods else found.attached_copy

    def _for_the_copy(self, book: Book, data: bytes, target: Path) -> bytes:
        """Gives what the copy should hold. An earlier copy that nobody has played with is attached again."""
        if self.force or not os.path.lexists(target) or (held := read_file(target)) == data:
            return data
        with contextlib.suppress(Refused):
            copy = Book(held, large_tabs=False)
            design = design_for(copy, self.wanted)
            if design and not copy.has_unread_tabs and _has_the_same_cells(book, copy):
                return attached(copy, design, self.wanted).data
        problem = tr(
            "it exists already, and differs: attach that file itself, {elsewhere}, or {replace}",
            elsewhere=WriteElsewhere(),
            replace=Replace(),
        )
        raise Refused(not_written(target, problem))

    def _writing(self, found: Found, book: Book, data: bytes, target: Path) -> tuple[bytes, list[FileChange]]:
        if identity(target) == identity(found.path):
            if read_stamp(book) is None:
                raise Refused(
                    tr("the rules go into a copy, never into the original: {remedy}", remedy=WriteElsewhere())
                )
            return data, replacing(found.path, book.data, data)
        data = self._for_the_copy(book, data, target)
        return data, copying(found.path, target, data, is_undoable=True)

    def plan_sheet(self, found: Found) -> Planned[Attachment] | None:
        book, report = Book(found.read(), large_tabs=False), Report[Attachment](str(found.path))
        if is_party_screen(book):
            return None
        if (stamp := read_stamp(book)) and stamp.is_whole_sheet:
            if self.is_one_file and (self.wanted.cells or self.wanted.edition not in (None, stamp.edition)):
                raise Refused(
                    tr("it is an xlrules sheet already: to change its edition, {remedy}", remedy=ChangeEdition())
                )
            report.notes.append(tr("it has the rules already"))
            return Planned(report)
        if (design := design_for(book, self.wanted)) is None:
            report.detail = Attachment(None, book.data, found.path, book.data, lacks_cells=True)
            return Planned(report)
        data, notes = attached(book, design, self.wanted)
        report.notes += notes
        target = self._target(found, stamp is not None)
        if data is book.data and target == found.path:
            report.notes.append(tr("it has the rules already, with those cells and that edition"))
            return Planned(report)
        data, changes = self._writing(found, book, data, target)
        has_new_tabs = stamp is None or stamp.attached != design.attached
        report.status = Status.UPDATED
        report.detail = Attachment(
            design, book.data, target, data, has_new_tabs, lacks_cells=not (design.attached or stamp)
        )
        return Planned(report, changes)
