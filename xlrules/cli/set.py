import os
from argparse import Namespace

from xlrules.cli.entries import print_entries, typing_json
from xlrules.cli.output import print_json
from xlrules.cli.running import as_committed, exit_status, run_job
from xlrules.jobs.common.errors import BadRequest
from xlrules.jobs.common.terms import Campaign, repaired_text
from xlrules.jobs.set import Assignment, SetRequest, plan_set
from xlrules.locale import tr


def _sorted_out(words: list[str]) -> tuple[list[str], list[Assignment]]:
    paths, assignments = [], []
    for word in words:
        # A file's name may have = in it too.
        if not os.path.lexists(word) and (assignment := Assignment.read(repaired_text(word))):
            assignments.append(assignment)
        elif assignments and not os.path.lexists(word):
            raise BadRequest(
                tr(
                    '{text} is no KEY=VALUE: put quotation marks around one that has spaces, as "armour=scale mail"',
                    text=f'"{word}"',
                )
            )
        else:
            paths.append(word)
    if not paths or not assignments:
        raise BadRequest(tr("give the sheets and what to change, as in: xlrules set party experience+=250"))
    return paths, assignments


def run(options: Namespace) -> int:
    paths, assignments = _sorted_out([*options.paths, *options.assignments])
    campaign, request = Campaign(paths), SetRequest(assignments, options.game, options.without, options.name)
    outcome = run_job(options, campaign, lambda: plan_set(campaign, request), not options.check)
    reports = as_committed(outcome.proposal.result, outcome)
    if options.json:
        print_json({"sheets": list(map(typing_json, reports))})
    else:
        print_entries(campaign, outcome, reports, options.check)
    return exit_status(outcome, reports, options.check) if reports else 1
