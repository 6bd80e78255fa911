from argparse import Namespace
from collections.abc import Sequence

from xlrules.cli.findings import print_findings
from xlrules.cli.output import print_json, say, whole
from xlrules.cli.running import as_committed, exit_status, run_job, tell_taken_back
from xlrules.cli.sheets_json import sheet_json
from xlrules.jobs.common.errors import Rejected
from xlrules.jobs.common.report import Report, Status, findings_of
from xlrules.jobs.common.running import Outcome
from xlrules.jobs.common.terms import Campaign
from xlrules.jobs.undo import (
    RULES_GO_BACK,
    Reversal,
    Undoing,
    UndoRequest,
    carry_out_undo,
    going_back,
    is_skipped,
    plan_undo,
)
from xlrules.locale import Message, tr


def _what_became_of(report: Report[Reversal], check: bool) -> Message:
    file = whole(report.file)
    if report.status == Status.UNCHANGED:
        return tr("{file} is as it was already.", file=file)
    if report.detail and report.detail.is_removed:
        return tr("Would remove {file}", file=file) if check else tr("Removed {file}", file=file)
    return tr("Would restore {file}", file=file) if check else tr("Restored {file}", file=file)


def _print(undoing: Undoing, reports: Sequence[Report[Reversal]], check: bool) -> None:
    left = [each for each in reports if each.status == Status.REFUSED or is_skipped(each)]
    for report in going_back(reports):
        say(_what_became_of(report, check))
    if undoing.restores_rules:
        say(RULES_GO_BACK)
    print_findings([*findings_of(reports), *undoing.elsewhere])
    if left and not check and undoing.run and undoing.run.job not in ("new", "attach"):
        say(
            tr(
                "Mind that these still have what that run wrote, and would get it twice if you ran it again: {files}",
                files=[whole(report.file) for report in left],
            )
        )
    for folder in dict.fromkeys(report.backup.parent for report in reports if report.backup):
        say(tr("What was undone is kept in {folder}", folder=whole(folder)))
    if check:
        say(tr("Nothing was written."))


def _undo(options: Namespace) -> Outcome[Undoing]:
    campaign, request = Campaign([str(options.folder)]), UndoRequest(options.force, options.skip)
    if options.check:
        return run_job(options, campaign, lambda: plan_undo(campaign, request), writes=False)
    return carry_out_undo(campaign, request, options.invocation, tell_taken_back)


def run(options: Namespace) -> int:
    outcome = _undo(options)
    last, reports = outcome.proposal.result.run, as_committed(outcome.proposal.result.reports, outcome)
    if options.json:
        described = last and {"command": last.command, "started": last.local_time()}
        print_json({"run": described, "sheets": list(map(sheet_json, reports))})
    if last is None:
        raise Rejected(findings=outcome.proposal.findings)
    if not options.json:
        say(tr("The last change was xlrules {command}, on {when}.", command=last.command, when=last.local_time()))
        _print(outcome.proposal.result, reports, options.check)
    return exit_status(outcome, reports, options.check)
