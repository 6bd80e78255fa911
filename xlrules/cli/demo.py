from argparse import Namespace

from xlrules.campaign.demo import build_demo
from xlrules.campaign.discover import discover
from xlrules.campaign.party import read_party
from xlrules.campaign.recalc import Job
from xlrules.cli.loot import sharing_of
from xlrules.cli.output import about, say, whole
from xlrules.cli.party import write_screen
from xlrules.cli.reports import print_reports, run_job
from xlrules.cli.shares import print_sharing
from xlrules.locale import SHEET_LANGUAGE, tr
from xlrules.rules.words import Coin

_HAUL = 1200


def run(options: Namespace) -> int:
    with about(options.folder):
        sheets = [str(path) for path in build_demo(options.folder)]
    say(f"$ xlrules recalc {whole(options.folder)}")
    reports = run_job(Job(), sheets)
    for report in reports:
        report.changes = []  # from a blank sheet's results, which nobody has seen
    status = print_reports(reports, Job())
    party = read_party(discover(sheets))
    if party.everyone:
        say()
        say(f"$ xlrules loot {whole(options.folder)} {_HAUL}")
        print_sharing(sharing_of(party, {Coin.GOLD: _HAUL}))
    screen = options.folder / "party.xlsx"
    if not screen.exists():
        write_screen(party, screen, SHEET_LANGUAGE)
    say()
    say(tr("Gorp-lambda needs Excel 365 or 2024; Gorp-xlwings, Excel for Windows and xlrules addin install."))
    say(tr("Aldric has a home-made sheet, brought in with xlrules attach."))
    say(tr("The GM's screen is {file}", file=whole(screen)))
    say(tr("Open {file} and give him 41 gold coins.", file=whole(sheets[0])))
    return status
