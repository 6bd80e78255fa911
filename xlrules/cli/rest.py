from argparse import Namespace
from typing import Any

from xlrules.cli.entries import is_refused, print_entries, remarks_json, typing_json
from xlrules.cli.findings import print_findings
from xlrules.cli.output import command_line, print_json, say, whole
from xlrules.cli.running import as_committed, exit_status, run_job
from xlrules.jobs.common.terms import Campaign
from xlrules.jobs.rest import Resting, RestRequest, Sleeper, nights_line, plan_rest
from xlrules.locale import Message, joined, tr


def _sleeper_json(sleeper: Sleeper) -> dict[str, Any]:
    game, member, waking = sleeper
    checks = [check._asdict() for check in waking.checks]
    who = {"file": member.file, "name": member.name, "game": game}
    return {**who, "must_roll": waking.must_roll, "checks": checks, **waking.facts}


def _heading(nights: int, check: bool) -> Message:
    if not nights:
        return tr("No further night passes: this is about the last one. For a new night, give --nights 1.")
    return nights_line(nights, have_passed=not check)


def _print_night(resting: Resting, options: Namespace) -> None:
    say(_heading(resting.nights, options.check))
    for _, member, waking in resting.sleepers:
        say(tr("{place}: {message}", place=member.label, message=joined(waking.news, "; ")), indent=2)
    if not resting.awaits_rolls:
        return
    if options.check:
        say(tr("Run this again without --check to pass the night, and then name who failed."))
    else:
        say(tr("If anyone fails, name them like this, which passes no further night:"))
        say(whole(command_line(["xlrules", "rest", *options.paths, "--failed", str(tr("NAME"))])), indent=2)


def run(options: Namespace) -> int:
    campaign = Campaign(options.paths)
    request = RestRequest(options.nights, options.failed, options.unarmoured, options.game, options.without)
    outcome = run_job(options, campaign, lambda: plan_rest(campaign, request), not options.check)
    resting = outcome.proposal.result
    reports = as_committed(resting.reports, outcome)
    if options.json:
        nights, sleepers = (0, ()) if is_refused(reports) else (resting.nights, resting.sleepers)
        night = {"nights": nights, "sleepers": list(map(_sleeper_json, sleepers))}
        print_json({**night, **remarks_json(resting.remarks), "sheets": list(map(typing_json, reports))})
    elif is_refused(reports):
        print_entries(campaign, outcome, reports, options.check)
    else:
        print_findings(resting.remarks)
        print_entries(campaign, outcome, reports, options.check)
        say()
        _print_night(resting, options)
    return exit_status(outcome, reports, options.check)
