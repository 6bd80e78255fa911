"""Prints what a job changed: in each file, and in the rules of the whole party."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import takewhile
from operator import eq
from pathlib import Path

from xlrules.campaign.house_rules.master import Master
from xlrules.campaign.report import Report
from xlrules.cli.output import located, say, whole
from xlrules.rules.values import show

_REASONS_SHOWN = _REPLACED_SHOWN = 5
_FILES_NAMED = 3


def _old_and_new(old: object, new: object) -> str:
    """Long texts are shown from shortly before they part."""
    if isinstance(old, str) and isinstance(new, str):
        alike = len(list(takewhile(bool, map(eq, old, new))))
        if (start := alike - 20) > 0:
            old, new = f"...{old[start:]}", f"...{new[start:]}"
    return f"{show(old)} -> {show(new)}"


def print_details(report: Report, check: bool) -> None:
    if report.changes:
        say(f"{report.name or Path(report.file).stem}: {', '.join(report.changes)}")
    mends = defaultdict(list)
    for mend in report.mended:
        mends[mend["message"]].append(mend["cell"])
    for message, cells in mends.items():
        say(located(report.file, cells[0] + f" and {len(cells) - 1} more" * (len(cells) > 1), message))
    if report.overwritten:
        say(f"{whole(report.file)}: cells that {'would be' if check else 'were'} overwritten:")
    for line in report.overwritten_lines:
        say(line, indent=2)
    marked = f"the file {'would be' if check else 'is'} marked to calculate on opening"
    if report.replaced:
        say(f"{whole(report.file)}: its own formulas give other values than were saved, so {marked}:")
        for each in report.replaced[:_REPLACED_SHOWN]:
            say(f"{whole(each['cell'])}: {_old_and_new(each['old'], each['new'])}", indent=2)
        if report.replaced_cells > _REPLACED_SHOWN:
            say(f"and {report.replaced_cells - _REPLACED_SHOWN} more", indent=2)
    if report.uncomputed:
        count = sum(reason["count"] for reason in report.uncomputed)
        stale = f" They may be stale; {marked}." if report.stale else ""
        say(f"{whole(report.file)}: formulas left as saved: {count}.{stale}")
        for reason in report.uncomputed[:_REASONS_SHOWN]:
            more = reason["count"] - len(reason["cells"])
            say(f"{', '.join(reason['cells'])}{f' and {more} more' if more else ''}: {reason['message']}", indent=2)
        if len(report.uncomputed) > _REASONS_SHOWN:
            say("--json lists the other reasons.", indent=2)


def rule_changes(reports: Sequence[Report]) -> dict[str, list[str]]:
    """Each change, and the files that it reaches."""
    files = defaultdict(list)
    for report in reports:
        for change in report.labelled_changes:
            files[change].append(report.file)
    return files


def print_rule_changes(reports: Sequence[Report], master: Master) -> None:
    party = [report for report in reports if report.house_rules.keys() & master.games]
    if changes := rule_changes(reports):
        say("Rules that change:")
    for change, files in changes.items():
        if len(files) == len(party):
            say(change, indent=2)
        elif len(files) > _FILES_NAMED:
            say(f"{change} (in {len(files)} of the {len(party)} sheets)", indent=2)
        else:
            say(f"{change} (in {', '.join(map(whole, files))})", indent=2)
