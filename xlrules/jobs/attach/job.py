"""The request and the result of `attach`."""

import contextlib
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from xlrules.character.character import Character
from xlrules.character.opening import open_character
from xlrules.character.own_cells import input_for, known_input
from xlrules.games import DEFAULT_GAME, GAMES
from xlrules.jobs.attach.attaching import AttachOptions
from xlrules.jobs.attach.copies import Attaching, Attachment
from xlrules.jobs.attach.readings import CellsRead, cells_read, odd_labels
from xlrules.jobs.attach.suggestion import Suggestion, suggest
from xlrules.jobs.common.campaign_rules import keep_rules
from xlrules.jobs.common.describing import describe, guarded
from xlrules.jobs.common.errors import BadRequest
from xlrules.jobs.common.master.given import load_master
from xlrules.jobs.common.opened import PLANNING
from xlrules.jobs.common.report import Planned, Report, findings_of
from xlrules.layout.format import EVERY_GAME
from xlrules.locale import Message, tr
from xlrules.locale.remedies import ChooseGame
from xlrules.repair.mending import diagnose
from xlrules.store.campaign import Campaign
from xlrules.store.discover import Found, with_clashes_refused
from xlrules.store.proposal import FileChange, Finding, Proposal
from xlrules.template.handout.disclosure import Disclosure
from xlrules.workbook.limits import Refused


@dataclass(frozen=True)
class AttachRequest:
    """What is left out stays as each workbook has it, or takes its default."""

    # Each key and its cell, as they were typed.
    cells: Sequence[tuple[str, str]] = ()
    game: str | None = None
    lang: str | None = None
    edition: str | None = None
    rules: Path | None = None
    # For a campaign of one sheet: the path of its copy.
    copy: Path | None = None
    # Whether a copy that exists is replaced.
    force: bool = False
    # The unit of the weight, whatever the sheets say.
    unit: str | None = None
    # Whether the GM agrees to give out the master's hidden cells that the sheets need.
    share_hidden: bool = False


@dataclass(frozen=True)
class Attachments:
    reports: list[Report[Attachment]]
    # How the keys were taken.
    about_the_keys: Sequence[Message]
    read: Sequence[CellsRead]
    # The problems of the attached sheets, and cells that may be the wrong ones.
    review: Sequence[Finding]
    # For the sheets whose cells have not been named.
    suggestion: Suggestion | None
    # What the master of the rules holds besides, which reaches no sheet.
    not_copied: Sequence[Message]
    disclosure: Disclosure


class BadKey(BadRequest):
    """One of the keys that name the cells cannot be taken."""


def names_one_file(paths: Sequence[str]) -> bool:
    return len(paths) == 1 and os.path.isfile(paths[0])  # noqa: PTH113 (it raises on a name that Windows forbids)


def _game_of(keys: list[str]) -> str | None:
    """Finds the one game that reads one of these keys, if the default game does not."""
    read = {game.id: {key.name for key in game.play.keys} for game in GAMES.values()}
    foreign = [key for key in keys if known_input(key, DEFAULT_GAME) is None]
    return next((game for game in GAMES for key in foreign if known_input(key, game) in read[game]), None)


def _taking_the_keys(request: AttachRequest) -> tuple[str, list[Message]]:
    """Gives the game that the keys are for, and what the GM should know of how they are taken."""
    keys, notes = [key for key, _ in request.cells], []
    game = request.game or _game_of(keys) or DEFAULT_GAME
    if not request.game and game != DEFAULT_GAME:
        notes.append(
            tr(
                "Some of those keys are {game}'s, so that is the game. If it is not, {remedy}.",
                game=GAMES[game].name,
                remedy=ChooseGame(),
            )
        )
    try:
        names = [input_for(key, game) for key in keys]
    except Refused as refusal:
        raise BadKey(refusal.reason) from None
    if len(set(names)) < len(names):
        raise BadKey(tr("a key is given twice: leave one out"))
    read = {key.name for each in GAMES.values() for key in each.play.all_keys}
    if unread := [name for name in names if name not in read]:
        notes.append(tr("No result reads these, which get their name for set and update: {names}", names=unread))
    return game, notes


def _check_ending(copy: Path, original: Found) -> None:
    if copy.suffix.lower() != original.copy.suffix.lower():
        problem = tr(
            "the copy must end in {suffix}, like the original, or Excel will refuse it", suffix=original.copy.suffix
        )
        raise BadRequest(findings=[Finding(str(copy), problem)])


def _plans(campaign: Campaign, attaching: Attaching, files: list[Found]) -> Iterator[Planned[Attachment]]:
    paths, master = {found.path for found in files}, attaching.wanted.master

    def plan_sheet(found: Found) -> Planned[Attachment] | None:
        # A sheet that has its attached copy beside it is no longer the one in use.
        if found.attached_copy in paths and (reason := found.why_superseded()):
            return Planned(Report(str(found.path), notes=[reason]))
        return guarded(attaching.plan_sheet, found)

    return filter(None, campaign.in_steps(PLANNING, files, plan_sheet, master and master.file))


def calculated(sheets: Iterable[tuple[Path, bytes]]) -> Iterator[tuple[Path, Character]]:
    """Leaves out any workbook that is too large to calculate, which can be attached all the same."""
    for path, data in sheets:
        with contextlib.suppress(Refused):
            yield path, open_character(data)


def as_changes(plans: Iterable[Planned[Attachment]]) -> list[FileChange]:
    """Has a copy kept of each sheet, since until a job types into it, only its backups tell what it began as."""
    return [replace(each, copies=[each.data]) for planned in plans for each in planned.changes if each.data]


def plan_attach(campaign: Campaign, request: AttachRequest) -> Proposal[Attachments]:
    master = load_master(request.rules, request.share_hidden) if request.rules else None
    game, about_the_keys = _taking_the_keys(request)
    wanted = AttachOptions(request.game, request.lang, request.edition, dict(request.cells), master, game, request.unit)
    is_one_file = names_one_file(campaign.paths)
    attaching = Attaching(wanted, request.force, campaign.out, request.copy, is_one_file)
    files = campaign.readable_files()
    if request.copy and files:
        _check_ending(request.copy, files[0])
    plans = list(_plans(campaign, attaching, with_clashes_refused(files, None if is_one_file else campaign.out)))
    reports = [planned.report for planned in plans]
    details = [(Path(report.file), report.detail) for report in reports if report.detail]
    characters = dict(
        calculated((each.target, each.data) for _, each in details if each.design and each.design.attached)
    )
    checked = (describe(str(path), character, diagnose(character)) for path, character in characters.items())
    review = [*odd_labels(characters), *findings_of(checked)]
    given = [
        (each.target, GAMES if each.design.game == EVERY_GAME else [each.design.game])
        for _, each in details
        if each.design
    ]
    kept, unkept = keep_rules(master, given) if master else ([], [])
    review += unkept
    result = Attachments(
        reports,
        about_the_keys,
        [cells_read(path, character) for path, character in characters.items()],
        review,
        suggest(calculated((path, each.original) for path, each in details if each.lacks_cells), request.game),
        master.additions if master else (),
        master.disclosure if master else Disclosure(),
    )
    return Proposal(result, [*as_changes(plans), *kept], [*findings_of(reports), *review])
