"""Opens the copies that `collect` works on: those in the campaign's folder, and those that were handed in."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path

from xlrules.character.character import Character
from xlrules.character.opening import open_character
from xlrules.character.stamp import read_stamp
from xlrules.character.state import SheetState, state_of
from xlrules.character.unfilled import entries_of, handed_out_with
from xlrules.disk.files import fingerprint
from xlrules.disk.paths import identity
from xlrules.jobs.collect.catching_up import attached_like, is_original_of
from xlrules.jobs.common.describing import guarded
from xlrules.jobs.common.master.moving import in_order
from xlrules.jobs.common.opened import READING, open_sheet
from xlrules.jobs.common.report import Planned
from xlrules.jobs.common.roll_call import Sighting
from xlrules.layout.format import input_areas
from xlrules.locale import tr
from xlrules.store.campaign import Campaign
from xlrules.store.discover import Found
from xlrules.store.inbox import NO_SHEET, Arrival, arrival_at, read_inbox, with_workbooks
from xlrules.store.proposal import Finding
from xlrules.workbook.limits import Refused
from xlrules.workbook.read.book import Book

_NOBODYS = tr("it is a master or a blank sheet, and nobody's character, so it was left")


@dataclass(frozen=True, eq=False)
class Copy:
    """One file of a character's sheet."""

    arrival: Arrival
    sheet: Character
    sighting: Sighting
    is_in_folder: bool
    is_handed_in: bool

    @property
    def path(self) -> Path:
        return self.arrival.path

    @cached_property
    def fingerprint(self) -> str:
        return fingerprint(self.arrival.data)

    @cached_property
    def tidy(self) -> Character:
        """The sheet with its lists taking in the rows that were typed below them."""
        return in_order(self.sheet)

    @cached_property
    def state(self) -> SheetState:
        return state_of(self.tidy)


@dataclass
class Copies:
    in_folder: list[Copy] = field(default_factory=list)
    from_outside: list[Copy] = field(default_factory=list)
    # The files in the folder that cannot be read, any of which may be somebody's sheet.
    unreadable: list[Finding] = field(default_factory=list)
    # What is to be said of the files that were handed in, and are no character's.
    left: list[Finding] = field(default_factory=list)

    def add(self, other: "Copies") -> None:
        self.in_folder += other.in_folder
        self.from_outside += other.from_outside
        self.unreadable += other.unreadable
        self.left += other.left


def _is_a_sheet(book: Book) -> bool:
    return read_stamp(book) is not None or bool(input_areas(book.areas, None))


def _open_in_folder(campaign: Campaign, copies: Copies, arrival: Arrival, is_handed_in: bool, _: Found) -> None:
    if _is_a_sheet(Book(arrival.workbook, large_tabs=False)):
        sheet = open_sheet(campaign, arrival.path, arrival.workbook)
        if sighting := Sighting.of(sheet, arrival.path):
            copies.in_folder.append(Copy(arrival, sheet, sighting, is_in_folder=True, is_handed_in=is_handed_in))


def _open_from_outside(in_folder: Sequence[Copy], copies: Copies, arrival: Arrival, _: Found) -> None:
    book = Book(arrival.workbook, large_tabs=False)
    if read_stamp(book) is None:
        # A player may have gone on with their own workbook, as it was before it was attached.
        attached = next((each.sheet for each in in_folder if is_original_of(book, each.sheet)), None)
        book = Book(attached_like(book, attached), large_tabs=False) if attached else book
    if not _is_a_sheet(book):
        copies.left.append(Finding.note(arrival.path, NO_SHEET))
        return
    sheet = open_character(book.data)
    sighting = Sighting.of(sheet, arrival.path)
    if sighting and (sighting.name or sighting.passport or entries_of(sheet) != handed_out_with(sheet)):
        copies.from_outside.append(Copy(arrival, sheet, sighting, is_in_folder=False, is_handed_in=True))
    else:
        copies.left.append(Finding.note(arrival.path, _NOBODYS if sheet.play else NO_SHEET))


def _folders_files(campaign: Campaign, copies: Copies) -> list[Arrival]:
    arrivals = []
    # An empty folder is reported under its own path, and is no trouble here: everyone may be a newcomer.
    for found in (found for found in campaign.files() if found.path != campaign.folder):
        try:
            if found.problem:
                raise Refused(found.problem)
            arrivals.append(arrival_at(found.path))
        except Refused as refusal:
            copies.unreadable.append(Finding.of(found.path, refusal))
    return arrivals


def open_copies(campaign: Campaign, handed_in: Sequence[str]) -> Copies:
    copies = Copies()
    own, (handed, copies.left) = _folders_files(campaign, copies), read_inbox(handed_in, campaign.folder)
    own_paths, handed_paths = ({identity(each.path) for each in files} for files in (own, handed))
    outside = [each for each in handed if identity(each.path) not in own_paths]
    source = [(each.path, each.data) for each in outside]
    # One step, since LibreOffice converts them all in one start.
    [arrivals] = campaign.in_steps(READING, [[*own, *outside]], with_workbooks, source)

    def open_one(number: int) -> Copies:
        arrival, is_own, opened = arrivals[number], number < len(own), Copies()
        troubles = opened.unreadable if is_own else opened.left
        if isinstance(arrival, Finding):
            troubles += [arrival] if arrival.is_problem or not is_own else []
            return opened
        if is_own:
            work = partial(_open_in_folder, campaign, opened, arrival, identity(arrival.path) in handed_paths)
        else:
            work = partial(_open_from_outside, copies.in_folder, opened, arrival)
        refused: Planned[None] | None = guarded(work, Found(arrival.path, arrival.path))
        troubles += refused.report.problems if refused else []
        return opened

    for opened in campaign.in_steps(READING, range(len(arrivals)), open_one):
        copies.add(opened)
    return copies
