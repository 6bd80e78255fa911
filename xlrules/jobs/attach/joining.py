"""Brings chosen workbooks into a campaign, from its folder or from anywhere, with the rules that it plays by."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

from xlrules.character.character import Character
from xlrules.character.opening import open_character
from xlrules.character.own_cells import named_cells
from xlrules.character.own_weight import column_of_items, gear_lists
from xlrules.character.unweighed import weight_not_counted
from xlrules.character.workings import is_left_blank
from xlrules.disk.files import fingerprint_of
from xlrules.disk.paths import folded_path, identity
from xlrules.games.keys import NAME, STRENGTH, WEIGHT
from xlrules.jobs.attach.attaching import AttachOptions, attached
from xlrules.jobs.attach.copies import Attaching, Attachment
from xlrules.jobs.attach.job import as_changes, calculated
from xlrules.jobs.attach.picking import OwnWorkbook
from xlrules.jobs.attach.readings import cells_read, odd_labels
from xlrules.jobs.common.describing import describe, guarded, summary_of
from xlrules.jobs.common.errors import BadRequest
from xlrules.jobs.common.master.standing import StandingRules, standing_rules
from xlrules.jobs.common.opened import PLANNING
from xlrules.jobs.common.report import Planned, findings_of
from xlrules.jobs.party.reading import Party, read_party
from xlrules.layout.format import Design
from xlrules.layout.play_tab import AVERAGE_SCORE
from xlrules.locale import SHEET_LANGUAGE, FieldValue, Message, tr
from xlrules.locale.remedies import Replace
from xlrules.repair.mending import diagnose
from xlrules.store.campaign import Campaign
from xlrules.store.discover import Found, namesakes
from xlrules.store.proposal import Finding, Proposal
from xlrules.workbook.limits import Refused

_NO_CELLS = tr("no cell is chosen yet: choose at least the one with the character's name")
_WITHOUT_A_CELL = {
    NAME: tr("no cell is chosen for the name, so the character will go by the file's"),
    STRENGTH: tr("no cell is chosen for Strength, so it will count as {score}", score=AVERAGE_SCORE),
    WEIGHT: tr("no cell is chosen for the weight, so the character will count as carrying nothing"),
}


@dataclass(frozen=True)
class JoinRequest:
    """Workbooks of one design, and the cells in which they hold the character."""

    files: Sequence[Path]
    game: str
    # The address of each input, by its name. An empty one means that it has no cell.
    cells: Mapping[str, str]
    # The language of the tabs that are added. A sheet that has them already keeps its own.
    lang: str = SHEET_LANGUAGE
    unit: str | None = None
    # Whether a file that is in the way of a copy is replaced.
    force: bool = False
    share_hidden: bool = False


class Newcomer(NamedTuple):
    """What an attached workbook comes to."""

    name: str
    # The few results that its game shows in a table of the party, each under its heading.
    figures: Sequence[tuple[Message, FieldValue]]
    # How its cells were taken, such as the unit of the weight.
    remarks: Sequence[Message]
    # What it lacks for its figures to be right.
    gaps: Sequence[Message] = ()


@dataclass(frozen=True)
class Joined:
    # By the path that each sheet will have. One that is too large to calculate has no name and no figures.
    sheets: dict[Path, Newcomer]
    inherited: Sequence[Message]
    # Those of the paths whose sheet was attached already, and those at which another file gives way.
    changed_in_place: Sequence[Path]
    replaced: Sequence[Path]


def waiting_in(party: Party) -> list[Path]:
    """Lists the workbooks in a campaign that are no character yet, and have no attached copy."""
    return [found.path for found, _ in party.strangers if not found.why_superseded()]


def attached_in(party: Party) -> list[Path]:
    """Lists the group's own sheets that are attached, even those whose cells are so wrong that they do not count."""
    return [Path(report.file) for report in party.reports if report.summary.is_attached]


def _gaps(character: Character) -> list[Message]:
    cells = named_cells(character.book)
    gaps = [gap for key, gap in _WITHOUT_A_CELL.items() if key.name not in cells and is_left_blank(character, key.name)]
    return [*gaps, *(weight_not_counted(character) if WEIGHT.name in cells else ())]


def _newcomer(path: Path, character: Character) -> Newcomer:
    book = character.book
    lists = [
        tr("its things are read from the list in {cells}", cells=f"{book.tabs[area.tab].title}!{area.a1()}")
        for area in gear_lists(book)[:1]
        if column_of_items(book, area)
    ]
    remarks = [*cells_read(path, character).remarks, *lists]
    return Newcomer(character.name, summary_of(character, path).figures, remarks, _gaps(character))


def _options(request: JoinRequest, rules: StandingRules | None, is_attached: bool) -> AttachOptions:
    """Gives a workbook that joins the campaign's language and rules. One that has our tabs keeps its own."""
    cells = {name: address for name, address in request.cells.items() if address}
    lang, master = (None, None) if is_attached else (request.lang, rules.master if rules else None)
    cleared = request.cells.keys() - cells.keys()
    return AttachOptions(request.game, lang, None, cells, master, unit=request.unit, cleared=cleared)


def tried_on(workbook: OwnWorkbook, party: Party, folder: Path, request: JoinRequest) -> Newcomer | Message:
    """Gives the figures of one workbook with the cells that are picked so far, or says why there are none."""
    if not any(request.cells.values()):
        return _NO_CELLS
    if workbook.is_large:
        return tr("it is large, so its figures are worked out only for the preview")
    rules = standing_rules(party, folder, request.game, share_hidden=True)  # nothing is handed out yet
    cells = tuple(request.cells.items())
    return _tried(workbook, request.game, request.lang, cells, request.unit, rules)


@lru_cache(maxsize=4)
def _tried(
    workbook: OwnWorkbook,
    game: str,
    lang: str,
    cells: tuple[tuple[str, str], ...],
    unit: str | None,
    rules: StandingRules | None,
) -> Newcomer | Message:
    """It is remembered, since most clicks change only what the GM is looking at."""
    book, stamp = workbook.character.book, workbook.character.stamp
    design = Design(game, *((stamp.lang, stamp.edition) if stamp else (lang, "portable")), attached=True)
    options = _options(JoinRequest((), game, dict(cells), lang, unit), rules, stamp is not None)
    try:
        return _newcomer(Path(), open_character(attached(book, design, options).data))
    except Refused as refusal:
        return refusal.reason


class _Joining:
    """Plans the workbooks of one request, each to a path of its own."""

    def __init__(self, campaign: Campaign, request: JoinRequest) -> None:
        party = read_party(campaign)
        self._folder, self._request = campaign.folder, request
        self._attached, self._taken = set(map(identity, attached_in(party))), set[str]()
        self.rules = standing_rules(party, campaign.folder, request.game, request.share_hidden)

    def _place_for(self, found: Found) -> Path | None:
        """Gives the path in the campaign of a workbook from elsewhere. One that is there has its copy beside it."""
        return None if found.path.resolve().is_relative_to(self._folder.resolve()) else self._folder / found.copy

    def placed(self, found: Found) -> Found:
        """Marks a workbook as refused if its path in the campaign is taken."""
        if found.problem or (target := self._place_for(found)) is None:
            return found
        if (stem := folded_path(target.stem)) in self._taken:
            return found._replace(problem=tr("another of these files has the same name: rename one"))
        self._taken.add(stem)
        if not self._request.force and (others := [target] if os.path.lexists(target) else namesakes(target)):
            problem = tr(
                'the campaign has "{file}" already. If this is a later copy of that sheet, hand it in as a returned '
                "sheet; if it is somebody else's, rename it; or else {remedy}",
                file=others[0].name,
                remedy=Replace(),
            )
            return found._replace(problem=problem)
        return found

    def plan_sheet(self, found: Found) -> Planned[Attachment] | None:
        options = _options(self._request, self.rules, identity(found.path) in self._attached)
        return Attaching(options, self._request.force, None, self._place_for(found), is_one_file=True).plan_sheet(found)


def plan_joining(campaign: Campaign, request: JoinRequest) -> Proposal[Joined]:
    """Attaches workbooks, and changes none of those that are not attached yet: the campaign gets a copy of each."""
    if not any(request.cells.values()):
        raise BadRequest(_NO_CELLS)
    joining = _Joining(campaign, request)
    found = Campaign([str(path) for path in request.files]).readable_files()
    files = list(map(joining.placed, found))
    contents = [fingerprint_of(each.path) for each in files if not each.problem]
    plans = list(filter(None, campaign.in_steps(PLANNING, files, partial(guarded, joining.plan_sheet), contents)))
    # By the file that the GM chose, since its copy does not exist yet.
    written = {Path(planned.report.file): each for planned in plans if (each := planned.report.detail)}
    characters = dict(calculated((path, each.data) for path, each in written.items()))
    sheets = {
        each.target: _newcomer(path, characters[path]) if path in characters else Newcomer("", (), ())
        for path, each in written.items()
    }
    checked = (describe(str(path), character, diagnose(character)) for path, character in characters.items())
    findings: list[Finding] = [*findings_of(planned.report for planned in plans), *findings_of(checked)]
    inherited = [joining.rules.note] if joining.rules and any(each.has_new_tabs for each in written.values()) else []
    changes = as_changes(plans)
    in_place = [change.path for change in changes if change.path == change.sheet]
    replaced = [change.path for change in changes if change.before and change.path != change.sheet]
    return Proposal(Joined(sheets, inherited, in_place, replaced), changes, [*findings, *odd_labels(characters)])
