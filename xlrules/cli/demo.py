import shutil
import sys
from argparse import Namespace
from pathlib import Path

from xlrules.cli.findings import print_findings
from xlrules.cli.output import command_line, print_parts, say, whole
from xlrules.cli.running import as_committed, run_job
from xlrules.cli.shares import print_loads
from xlrules.jobs.common.report import findings_of
from xlrules.jobs.common.running import write_apart
from xlrules.jobs.common.terms import Campaign
from xlrules.jobs.demo import plan_demo_sheets, plan_tour
from xlrules.jobs.recalc import RecalcRequest, plan_recalc
from xlrules.locale import tr


def _program() -> str:
    """Names xlrules in a way that this terminal will find, though its environment may not be activated."""
    started_as = Path(sys.argv[0])
    return str(started_as) if started_as.stem == "xlrules" and not shutil.which("xlrules") else "xlrules"


def run(options: Namespace) -> int:
    sheets = plan_demo_sheets(options.folder)
    write_apart(sheets, options.invocation)
    campaign = Campaign(list(map(str, sheets.result)))
    # The user may have edited the sheets since an earlier run.
    recalculated = run_job(options, campaign, lambda: plan_recalc(campaign, RecalcRequest()), writes=True)
    proposal = plan_tour(campaign)
    tour = proposal.result
    say(tr("The party, calculated with no spreadsheet program (xlrules party):"))
    print_parts(tour.highlights)
    if tour.sharing:
        say(tr("{coins} gold coins, shared so as to slow it least (xlrules loot):", coins=tour.gold))
        print_loads(tour.sharing)
        say(tour.sharing.view.if_split_evenly(tour.sharing.party_paces[-1]))
    print_findings(findings_of(as_committed(recalculated.proposal.result.reports, recalculated)))
    write_apart(proposal, options.invocation)
    say(tr("Aldric has a home-made sheet, brought in with xlrules attach."))
    say(tr("The GM's screen is {file}", file=whole(tour.screen)))
    say(tr("Open {file} and give him 41 gold coins.", file=whole(sheets.result[0])))
    say(
        tr("To see it all in the app: {command}", command=whole(command_line([_program(), "app", str(options.folder)])))
    )
    return int(recalculated.has_problems)
