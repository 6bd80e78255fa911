"""Tells an undoing by its characters and their figures, for a GM who typed no command to know the run by."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from xlrules.character.opening import open_character
from xlrules.character.state import state_of
from xlrules.jobs.common.change_lines import change_line
from xlrules.jobs.common.differences import changes_between
from xlrules.jobs.common.opened import PLANNING, open_sheet
from xlrules.jobs.common.report import Report, Status
from xlrules.jobs.common.running import rejecting
from xlrules.jobs.log import Annals, Episode, LogRequest, Part, debt_line
from xlrules.jobs.undo import Reversal, Undoing, going_back
from xlrules.locale import Message, tr
from xlrules.store.campaign import Campaign
from xlrules.store.proposal import Finding
from xlrules.store.recovery import recover
from xlrules.workbook.limits import Refused


class RevertedSheet(NamedTuple):
    name: str
    lines: Sequence[Message]


class Reverting(NamedTuple):
    episode: Episode
    # Those that go back.
    sheets: Sequence[RevertedSheet]


def _changes(campaign: Campaign, path: Path, files: tuple[bytes, bytes], lang: str) -> list[Message]:
    """Compares the files themselves, since the history's account differs where an old copy was saved over a sheet."""
    try:
        now, old = open_sheet(campaign, path, files[0]), open_character(files[1])
    except Refused:
        return []
    if now.stamp is None or old.stamp is None:
        return []
    changes = changes_between(state_of(now).as_facts(), state_of(old).as_facts(), now.stamp.game, lang)
    return [change_line(each.label, each.old, each.new, each.is_count) for each in changes]


def _lines(campaign: Campaign, report: Report[Reversal], part: Part | None, lang: str) -> list[Message]:
    if report.status == Status.UNCHANGED:
        return [tr("The sheet is as it was already.")]
    if report.detail and report.detail.is_removed:
        return [tr("The sheet leaves the campaign's folder.")]
    files = report.detail and report.detail.files
    lines = _changes(campaign, Path(report.file), files, lang) if files else []
    lines += [debt_line(*reversed(part.balances))] if part and part.owed else []
    return lines or [tr("The file goes back to how it was before.")]


def reverting_of(campaign: Campaign, undoing: Undoing, lang: str) -> Reverting | None:
    """Gives None if there is nothing to undo."""
    if (run := undoing.run) is None:
        return None
    [episode] = Annals(campaign, LogRequest(lang=lang)).episodes([run.started]) or [Episode(run, run.job, "")]
    # Without the ending, which the run may have changed.
    parts = {(part.folder / part.file).with_suffix(""): part for part in episode.parts if part.folder}

    def reverted(report: Report[Reversal]) -> RevertedSheet:
        part = parts.get(Path(report.file).with_suffix(""))
        return RevertedSheet(part.name if part else Path(report.file).name, _lines(campaign, report, part, lang))

    return Reverting(episode, list(campaign.in_steps(PLANNING, going_back(undoing.reports), reverted, run)))


def take_back_what_was_stopped(campaign: Campaign) -> list[Finding]:
    """Takes killed runs back, and does no more. Gives a problem for each sheet that could not be put back."""
    with rejecting():
        outcomes = recover(campaign.folders_to_write(), "undo")
    return [finding for each in outcomes for finding in (*each.left, *each.stuck)]
