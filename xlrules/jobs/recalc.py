"""`recalc`: calculates each workbook and saves its values, after giving it a master's rules if that is asked for."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from xlrules.character.opening import open_character
from xlrules.jobs.common.changed_rules import changed_rules_in_short
from xlrules.jobs.common.describing import describe, is_party_screen, states_of
from xlrules.jobs.common.each_sheet import Progress, destination, no_progress, plan_each, saving
from xlrules.jobs.common.master.given import load_master
from xlrules.jobs.common.master.loading import read_master
from xlrules.jobs.common.master.push import Pushed, push
from xlrules.jobs.common.report import Planned, Report, Status
from xlrules.jobs.common.revision import Revision, revised
from xlrules.locale import SHEET_LANGUAGE, Message, tr
from xlrules.locale.remedies import WriteCopies
from xlrules.repair.mending import diagnose
from xlrules.store.campaign import Campaign
from xlrules.store.discover import Found
from xlrules.store.proposal import Proposal
from xlrules.template.handout.disclosure import Disclosure
from xlrules.template.master import Master

_NEVER_WRITTEN = tr(
    "an .ods is never written, so it keeps its own rules: {remedy} for an .xlsx with the master's", remedy=WriteCopies()
)


@dataclass(frozen=True)
class RecalcRequest:
    # The master whose tables and settings go into each sheet first.
    rules: Path | None = None
    # By default, as many as pay.
    processes: int | None = None
    # Whether the GM agrees to give out the master's hidden cells that the sheets need.
    share_hidden: bool = False


@dataclass(frozen=True)
class Recalculation:
    reports: list[Report[Revision]]
    # The games that the master has rules for, and what else it holds, which reaches no sheet.
    master_games: Sequence[str] = ()
    not_copied: Sequence[Message] = ()
    disclosure: Disclosure = field(default_factory=Disclosure)


def _plan_sheet(master: bytes | None, out: Path | None, found: Found) -> Planned[Revision] | None:
    first = open_character(found.read())
    if is_party_screen(first.book):
        return None
    is_read_only = found.converted and not out
    pushed = push(first, read_master(master)) if master and not is_read_only else Pushed(first)
    report: Report[Revision] = describe(str(found.path), pushed.character, diagnose(pushed.character))
    report.notes[:0] = pushed.notes
    if is_read_only:
        if master:
            report.add_problem(_NEVER_WRITTEN)
        return Planned(report)
    data, revision = revised(found, first, pushed.character, pushed.mended)
    report.detail = replace(revision, rule_changes=pushed.changes, labelled_rule_changes=pushed.labelled_changes)
    if data != first.book.data or found.converted:
        report.status = Status.UPDATED
    # A plain calculation changes only saved values, so there is nothing to back up.
    target = destination(found, out)
    changes = saving(found, first.book.data, target, data, revision.overwritten, bool(master))
    is_changed = pushed.character is not first and target == found.path
    return Planned(report, changes, states_of(first, pushed.character) if is_changed else None)


def recalculation(
    campaign: Campaign, master: Master | None, processes: int | None = None, progress: Progress = no_progress
) -> Proposal[Recalculation]:
    """Plans the job with a master that has been read already, or with none."""
    games = master.games if master else ()
    files = campaign.readable_files()
    work = partial(_plan_sheet, master.file if master else None, campaign.out)
    about = partial(changed_rules_in_short, master.rules.lang if master else SHEET_LANGUAGE)
    each = plan_each("rules", work, campaign, files, processes, progress, master, about)
    additions, disclosure = (master.additions, master.disclosure) if master else ((), Disclosure())
    return each.with_result(Recalculation(each.result, games, additions, disclosure))


def plan_recalc(
    campaign: Campaign, request: RecalcRequest, progress: Progress = no_progress
) -> Proposal[Recalculation]:
    master = load_master(request.rules, request.share_hidden) if request.rules else None
    return recalculation(campaign, master, request.processes, progress)
