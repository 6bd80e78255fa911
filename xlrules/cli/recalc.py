from argparse import Namespace
from collections.abc import Sequence

from xlrules.cli.disclosure import print_disclosure
from xlrules.cli.findings import print_findings, print_not_copied
from xlrules.cli.output import print_json, say
from xlrules.cli.reports import print_tables, print_tally
from xlrules.cli.revisions import print_revision, revision_json
from xlrules.cli.rule_changes import print_rule_changes, rule_changes_json
from xlrules.cli.running import as_committed, counting, exit_status, print_backups, run_job
from xlrules.cli.sheets_json import Json, disclosure_json, refused_master_in_json
from xlrules.jobs.common.report import Report, findings_of
from xlrules.jobs.common.revision import Revision
from xlrules.jobs.common.terms import Campaign
from xlrules.jobs.recalc import RecalcRequest, plan_recalc
from xlrules.locale import tr_count


def _print_older_formats(reports: Sequence[Report[Revision]]) -> None:
    if older := sum(report.summary.has_older_format for report in reports):
        say(
            tr_count(
                "{count} sheet has an older format. It works as it is; xlrules update brings it up to date.",
                "{count} sheets have an older format. They work as they are; xlrules update brings them up to date.",
                count=older,
            )
        )


def run(options: Namespace) -> int:
    campaign = Campaign(options.paths, options.out)
    request = RecalcRequest(options.rules, options.jobs, share_hidden=options.share_hidden)
    with refused_master_in_json(options.json), counting() as progress:
        outcome = run_job(options, campaign, lambda: plan_recalc(campaign, request, progress), not options.check)
    result = outcome.proposal.result
    reports = as_committed(result.reports, outcome)
    if options.json:
        printed: Json = {"sheets": list(map(revision_json, reports))}
        if options.rules:
            printed |= {
                "rule_changes": rule_changes_json(reports),
                "not_copied": result.not_copied,
                "master": disclosure_json(result.disclosure),
            }
        print_json(printed)
    else:
        print_tables(reports, options.check)
        print_rule_changes(reports, result.master_games)
        print_disclosure(options.rules, result.disclosure)
        print_not_copied(result.not_copied)
        for report in reports:
            print_revision(report, options.check)
        print_findings(findings_of(reports))
        _print_older_formats(reports)
        print_backups(campaign, outcome)
        print_tally(reports, options.check, options.out)
    return exit_status(outcome, reports, options.check)
