import shutil
import sys
from argparse import Namespace
from pathlib import Path

from xlrules.cli.findings import print_findings
from xlrules.cli.output import command_line, print_parts, say, whole
from xlrules.cli.shares import print_loads
from xlrules.jobs.common.running import write_apart
from xlrules.jobs.common.terms import Campaign, Shelf
from xlrules.jobs.demo.story import demo_chapters
from xlrules.jobs.demo.tour import plan_tour
from xlrules.locale import tr


def _program() -> str:
    """Names xlrules in a way that this terminal will find, though its environment may not be activated."""
    started_as = Path(sys.argv[0])
    return str(started_as) if started_as.stem == "xlrules" and not shutil.which("xlrules") else "xlrules"


def _command(*words: str) -> str:
    return whole(command_line([_program(), *words]))


def run(options: Namespace) -> int:
    folder = str(options.folder)
    campaign = Campaign([folder], shelf=Shelf())
    for chapter in demo_chapters(options.folder, campaign.shelf):
        write_apart(chapter, options.invocation)
    proposal = plan_tour(campaign)
    tour = proposal.result
    say(tr("The party, calculated with no spreadsheet program (xlrules party):"))
    print_parts(tour.highlights)
    if tour.sharing:
        say(tr("{coins} gold coins, shared so as to slow it least (xlrules loot):", coins=tour.gold))
        print_loads(tour.sharing)
        say(tour.sharing.view.if_split_evenly(tour.sharing.party_paces[-1]))
    print_findings(proposal.findings)
    write_apart(proposal, options.invocation)
    say(tr("Aldric has a home-made sheet, and the GM's screen is {file}", file=whole(tour.screen)))
    if tour.late_mail:
        say(tr("A sheet came back late: {command}", command=_command("collect", folder, str(tour.late_mail))))
    say(tr("To see it all in the app: {command}", command=_command("app", folder)))
    return int(proposal.has_problems)
