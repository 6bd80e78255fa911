"""Finds the rules of a campaign, keeps those that a job gives it, and says which sheets have left them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from xlrules.character.stamp import read_stamp
from xlrules.disk.paths import identity
from xlrules.games import GAMES
from xlrules.jobs.common.describing import guarded, summary_of
from xlrules.jobs.common.opened import open_sheet
from xlrules.jobs.common.report import Detail, Planned, Report, Summary
from xlrules.locale import Message, joined, tr, tr_count
from xlrules.locale.remedies import GiveRules
from xlrules.store.backups import kept_rules_in
from xlrules.store.campaign import Campaign
from xlrules.store.discover import Found
from xlrules.store.kept_rules import KeptRules, as_given_now, copies_in, keeping, last_given
from xlrules.store.proposal import FileChange, Finding
from xlrules.template.drift import CampaignRules, Difference, SheetRules, by_vote, house_rules
from xlrules.template.master import Master
from xlrules.template.rule_changes import shown_figures
from xlrules.workbook.limits import Refused
from xlrules.workbook.read.book import Book

_DRIFT_SHOWN = 3


def _voting_summary(campaign: Campaign, path: Path, data: bytes) -> Summary | None:
    if read_stamp(Book(data, large_tabs=False)) is None:
        return None
    return summary_of(open_sheet(campaign, path, data), path)


def _read_for_its_vote(campaign: Campaign, found: Found) -> Planned[None] | None:
    data = found.read()
    summary = campaign.kept(found.path, "vote", data, partial(_voting_summary, campaign, found.path, data))
    return Planned(Report(str(found.path), summary=summary)) if summary else None


def _neighbours(campaign: Campaign) -> list[Summary]:
    """Reads the sheets that stand beside those that were named. Any that cannot be read has no say."""
    plans = (guarded(partial(_read_for_its_vote, campaign), found) for found in campaign.files_beside())
    return [planned.report.summary for planned in plans if planned]


def _voters(summaries: Iterable[Summary], game: str) -> list[SheetRules]:
    """Gives a vote to each sheet but a character's copy, and a master, in which the GM may be trying a rule out."""
    sheets, voters = [each for each in summaries if game in each.rules], []
    by_name: dict[str, list[SheetRules]] = {}
    for summary in [each for each in sheets if not each.is_master] or sheets:
        rules, namesakes = summary.rules[game], by_name.setdefault(summary.name, [])
        if rules not in namesakes:
            voters.append(rules)
            namesakes += [rules] if summary.name else []
    return voters


def _kept_rules(folders: set[Path], game: str, given: Master | None) -> tuple[KeptRules | None, list[Path]]:
    """Gives the rules that a game was last given, or is being given now, and the copies of them that are damaged."""
    if given and game in given.games:
        return KeptRules.of(given, game), []
    copies = copies_in(folders, game)
    return last_given(copies.values()), [path for path, copy in copies.items() if copy is None]


def _rules_of(
    campaign: Campaign, reports: Sequence[Report[Detail]], given: Master | None, whole_folders: bool
) -> tuple[dict[str, CampaignRules], list[Finding]]:
    """Tells the rules of each game that these sheets play, and notes any copy of them that is damaged."""
    rules, notes, summaries = {}, list[Finding](), [report.summary for report in reports]
    folders = {campaign.folder, *campaign.named_folders(), *(Path(report.file).parent for report in reports)}
    for game in GAMES:
        if not (first := next((report.file for report in reports if game in report.summary.rules), None)):
            continue
        kept, damaged = _kept_rules(folders, game, given)
        notes += (Finding.note(first, _damaged(path)) for path in damaged)
        if whole_folders and not kept:
            summaries += _neighbours(campaign)
            whole_folders = False
        voted = by_vote(_voters(summaries, game), game, kept.cells if kept else (), needs_all=bool(damaged))
        rules[game] = replace(voted, rules={**(house_rules(kept.rulebook(), game) if kept else {}), **voted.rules})
    return rules, notes


def _damaged(path: Path) -> Message:
    return tr(
        'the copy of the campaign\'s rules, "{file}", is damaged, and was passed over: to make it anew, {remedy}',
        file=str(path),
        remedy=GiveRules(),
    )


def worded_difference(difference: Difference, is_tie: bool) -> Message:
    rule, own, usual = difference.own.title, *(shown_figures(each.figures) for each in difference[1:])
    if is_tie:
        return tr(
            "{rule} is {own} here and {usual} elsewhere, and nothing tells which is right",
            rule=rule,
            own=own,
            usual=usual,
        )
    return tr("{rule} is {own} here and {usual} in the rest", rule=rule, own=own, usual=usual)


def _drift(rules: CampaignRules, sheet: SheetRules) -> Message | None:
    odd = [worded_difference(each, each.key in rules.ties) for each in rules.differences(sheet)]
    shown, more = odd[:_DRIFT_SHOWN], len(odd) - _DRIFT_SHOWN
    if more > 0:
        shown.append(tr_count("and {count} more difference", "and {count} more differences", count=more))
    if not shown:
        return None
    return tr(
        "its rules differ from the party's: {rules}. To make them alike, {remedy}",
        rules=joined(shown, "; "),
        remedy=GiveRules(),
    )


def _departures(report: Report[Detail], rules: Mapping[str, CampaignRules], given: Master | None) -> Iterator[Finding]:
    """Yields a problem for each row of a sheet that takes another's name, and a note on the rules that it has changed.

    A sheet that is being `given` a master differs from it only where its format must, which the job says itself.
    """
    # A name that is there twice to the letter is a problem already.
    summary, reported = report.summary, {problem.cell for problem in report.problems}
    for game, sheet in summary.rules.items():
        for key, _, flaw in () if summary.is_master else summary.shadows:
            if key in sheet.shadowing and flaw.cell not in reported and not rules[game].has(key, sheet.held.get(key)):
                yield Finding(report.file, flaw.message, flaw.cell)
        if not (given and game in given.games) and (note := _drift(rules[game], sheet)):
            yield Finding.note(report.file, note)


def compare(
    campaign: Campaign, reports: Sequence[Report[Detail]], given: Master | None = None, whole_folders: bool = False
) -> tuple[dict[str, CampaignRules], list[Finding]]:
    """Gives the rules of each game that these sheets play, and how the sheets differ, which it adds to their reports.

    `given` is a master that they are being given now. With `whole_folders`, the sheets beside them vote too.
    """
    rules, findings = _rules_of(campaign, reports, given, whole_folders)
    findings += (finding for report in reports for finding in _departures(report, rules, given))
    by_file = {report.file: report for report in reports}
    for finding in findings:
        by_file[finding.file].add(finding)
    return rules, findings


def keep_rules(master: Master, sheets: Iterable[tuple[Path, Iterable[str]]]) -> tuple[list[FileChange], list[Finding]]:
    """Plans a copy of a master's rules for each folder whose sheets are given it, and says where none can be kept.

    Each of `sheets` is a path, and the games of the sheet there.
    """
    changes, problems, places = [], [], [(path.parent, game) for path, games in sheets for game in games]
    for game in master.games:
        folders = {identity(folder): folder for folder, own in places if own == game}.values()
        rules = as_given_now(KeptRules.of(master, game), folders, game)
        for path in (kept_rules_in(folder, game) for folder in folders):
            try:
                changes += keeping(rules, path)
            except Refused as refusal:
                problems.append(Finding.of(path, refusal))
    return changes, problems
