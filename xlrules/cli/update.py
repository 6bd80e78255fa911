from argparse import Namespace
from dataclasses import replace

from xlrules.cli.disclosure import print_disclosure
from xlrules.cli.findings import print_findings, print_some
from xlrules.cli.output import located, print_json, say, whole
from xlrules.cli.reports import old_and_new, print_tables, print_tally, print_uncomputed
from xlrules.cli.rule_changes import print_rule_changes, rule_changes_json
from xlrules.cli.running import as_committed, counting, exit_status, print_backups, run_job
from xlrules.cli.sheets_json import Json, disclosure_json, old_and_new_json, refused_master_in_json, sheet_json
from xlrules.jobs.common.master.given import NotAgreed
from xlrules.jobs.common.report import Report, findings_of
from xlrules.jobs.common.terms import Campaign
from xlrules.jobs.update import Migration, UpdateRequest, plan_update
from xlrules.locale import tr


def _as_json(report: Report[Migration]) -> Json:
    if (migration := report.detail) is None:
        return sheet_json(report)
    details = {
        "recovered": [
            {"cell": each.cell, "label": each.label, "held": each.held, "now": each.kept_in}
            for each in migration.recovered
        ],
        "moved": old_and_new_json(migration.moved),
        "renamed": migration.renamed and str(migration.renamed),
        "rule_changes": migration.rule_changes,
        "stale": migration.stale,
        "changed_cells": migration.changed_cells,
    }
    return sheet_json(report, details)


def _print_migration(report: Report[Migration], check: bool) -> None:
    if migration := report.detail:
        moved = tr("results that would change:") if check else tr("results that changed:")
        print_some(report.file, moved, list(map(old_and_new, migration.moved)))
        recovered = tr("cells with no place on the template, kept on a tab of their own:")
        print_some(report.file, recovered, [each.what_it_held for each in migration.recovered])
        if migration.renamed:
            renamed = tr(
                "with the template's macros, or without them, its name is {file}", file=whole(migration.renamed)
            )
            say(located(report.file, "", renamed))
    print_uncomputed(report, bool(migration and migration.stale), check)


def run(options: Namespace) -> int:
    campaign = Campaign(options.paths, options.out)
    request = UpdateRequest(options.to, options.lang, options.edition, options.jobs, options.share_hidden)
    try:
        with refused_master_in_json(options.json), counting() as progress:
            outcome = run_job(options, campaign, lambda: plan_update(campaign, request, progress), not options.check)
    except NotAgreed as refusal:
        if options.check and not options.json:  # the refusal itself lists what is hidden
            print_disclosure(options.to, replace(refusal.disclosure, hidden=()))
        raise
    reports = as_committed(outcome.proposal.result.reports, outcome)
    disclosure = outcome.proposal.result.disclosure
    if options.json:
        printed: Json = {"sheets": list(map(_as_json, reports))}
        if options.to:
            printed |= {"rule_changes": rule_changes_json(reports), "master": disclosure_json(disclosure)}
        print_json(printed)
    else:
        print_disclosure(options.to, disclosure)
        print_findings(outcome.proposal.result.about_the_master)
        print_tables(reports, options.check)
        print_rule_changes(reports, outcome.proposal.result.master_games)
        for report in reports:
            _print_migration(report, options.check)
        print_findings(findings_of(reports))
        print_backups(campaign, outcome)
        print_tally(reports, options.check, options.out)
    return exit_status(outcome, reports, options.check)
