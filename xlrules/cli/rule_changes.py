"""Shows the rules that a master changes, in words or as JSON."""

from collections.abc import Sequence

from xlrules.cli.output import say, whole
from xlrules.cli.sheets_json import Json
from xlrules.jobs.common.changed_rules import Account, changed_rules
from xlrules.jobs.common.report import Report
from xlrules.locale import tr

_FILES_NAMED = 3


def print_rule_changes(reports: Sequence[Report[Account]], games: Sequence[str]) -> None:
    party = [report for report in reports if report.summary.rules.keys() & games]
    if changes := changed_rules(reports):
        say(tr("Rules that change:"))
    for change, files in changes.items():
        line = change
        if _FILES_NAMED < len(files) < len(party):
            line = tr("{change} (in {count} of the {all} sheets)", change=change, count=len(files), all=len(party))
        elif len(files) < len(party):
            line = tr("{change} (in {files})", change=change, files=list(map(whole, files)))
        say(line, indent=2)


def rule_changes_json(reports: Sequence[Report[Account]]) -> list[Json]:
    return [{"message": change, "files": files} for change, files in changed_rules(reports).items()]
