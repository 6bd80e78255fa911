from argparse import Namespace

from xlrules.cli.entries import is_refused, print_entries, remarks_json, typing_json
from xlrules.cli.findings import print_findings
from xlrules.cli.output import print_json, say
from xlrules.cli.running import as_committed, exit_status, run_job
from xlrules.cli.sheets_json import Json
from xlrules.jobs.common.terms import Campaign
from xlrules.jobs.trade.job import Dealings, plan_trade
from xlrules.jobs.trade.request import TradeRequest


def _as_json(dealings: Dealings) -> Json:
    view = dealings.view
    return {
        "file": dealings.member.file,
        "name": dealings.member.name,
        "deeds": dealings.deeds,
        f"{view.measure}_before": view.as_json(dealings.pace_before),
        f"{view.measure}_after": view.as_json(dealings.pace_after),
        "owed": dealings.owed,
    }


def run(options: Namespace) -> int:
    campaign = Campaign(options.paths)
    asked = ("sell", "buy", "use", "pay", "give", "to", "price", "forgive", "name", "without", "game")
    request = TradeRequest(**{key: vars(options)[key] for key in asked}, lang=options.invocation.lang)
    outcome = run_job(options, campaign, lambda: plan_trade(campaign, request), not options.check)
    trading = outcome.proposal.result
    reports = as_committed(trading.reports, outcome)
    dealings = [] if is_refused(reports) else trading.dealings
    if options.json:
        sheets = list(map(typing_json, reports))
        print_json({"trades": list(map(_as_json, dealings)), **remarks_json(trading.remarks), "sheets": sheets})
    else:
        for line in (line for each in dealings for line in each.news):
            say(line)
        if dealings:
            print_findings(trading.remarks)
            say()
        print_entries(campaign, outcome, reports, options.check)
    return exit_status(outcome, reports, options.check)
