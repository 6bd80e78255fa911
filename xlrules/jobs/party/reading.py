"""Reads a party, and decides who counts in it."""

import copy
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from xlrules.character.character import Character
from xlrules.character.roles import masters_copied_from_a_character
from xlrules.character.unfilled import entries_of, handed_out_with
from xlrules.character.unweighed import weight_not_counted
from xlrules.character.workings import is_left_blank
from xlrules.games import GAMES
from xlrules.games.health import Health
from xlrules.games.marks import Marks
from xlrules.games.money import as_gold
from xlrules.games.party import Exclusion, Member, PartyView
from xlrules.jobs.common.campaign_rules import compare
from xlrules.jobs.common.chronicle import call_roll, is_spare, report_strays
from xlrules.jobs.common.describing import describe, guarded, is_party_screen
from xlrules.jobs.common.opened import READING, open_sheet
from xlrules.jobs.common.overruling import Overruled, masters_among, overruled
from xlrules.jobs.common.report import Planned, Report, Status
from xlrules.jobs.common.roll_call import Roll
from xlrules.jobs.party.absences import LEFT_OUT, Who, absent_files
from xlrules.layout.play_tab import AVERAGE_SCORE
from xlrules.locale import Message, tr
from xlrules.locale.remedies import Attach
from xlrules.repair.mending import diagnose
from xlrules.rules.values import RuleError, repaired_text
from xlrules.store.campaign import Campaign
from xlrules.store.discover import Found
from xlrules.store.history import History
from xlrules.store.proposal import Finding
from xlrules.template.drift import CampaignRules
from xlrules.workbook.limits import Refused

# Those who are down are named with the party's pace, and need no note.
_WHY_EXCLUDED = {
    Exclusion.MASTER: tr("it is named as a master, so it does not count in the party"),
    Exclusion.UNFILLED: tr("nobody has filled it in, so it does not count in the party"),
    Exclusion.ABSENT: LEFT_OUT,
}
_OVERRULING = tr("Checking the rules of each sheet")
_STRANGER = tr(
    "it is not an xlrules character sheet, so it is not in the party; if it is a character's, {remedy}", remedy=Attach()
)
_NO_STRENGTH = tr("it has no Strength, and counts as {score}", score=AVERAGE_SCORE)
_NO_STRENGTH_NOR_NAME = tr(
    "it has no Strength, and counts as {score}: if it is nobody's sheet, move it away", score=AVERAGE_SCORE
)


class Sheet(NamedTuple):
    """A workbook, with the file that it was read from."""

    found: Found
    character: Character


@dataclass
class Party:
    members: dict[str, list[Member]] = field(default_factory=lambda: {game: [] for game in GAMES})
    # Those of the members, by their file.
    sheets: dict[str, Sheet] = field(default_factory=dict)
    # The same sheets as they count: with their own formulas and the campaign's rules. These are never written.
    as_counted: dict[str, Character] = field(default_factory=dict)
    # One for every file.
    reports: list[Report[None]] = field(default_factory=list)
    # Those of the reports' notes that only the whole party shows, such as a name that stands twice.
    comparisons: list[Finding] = field(default_factory=list)
    # The workbooks that are no character of ours, and that `attach` could make one.
    strangers: list[Sheet] = field(default_factory=list)
    # The campaign's rules for each game that has sheets. The members are worked out by these.
    rules: dict[str, CampaignRules] = field(default_factory=dict)
    # The files that do not count, whether or not they could be read.
    exclusions: dict[str, Exclusion] = field(default_factory=dict)
    roll: Roll = field(default_factory=lambda: Roll(History([]), []))

    @property
    def everyone(self) -> list[Member]:
        return [member for members in self.members.values() for member in members]

    @property
    def problems(self) -> list[Finding]:
        return [problem for report in self.reports for problem in report.problems]

    def carriers(self, game: str) -> list[Member]:
        return [member for member in self.members[game] if member.counts and member.carrier]

    def owed_to(self, member: Member) -> Fraction:
        """Gives exactly the gold that the party owes someone, by the history."""
        kin = self.roll.of(Path(member.file))
        return self.roll.history.owed_to(kin.life if kin else None)

    def unread(self, *games: str) -> list[Report[Any]]:
        """Refuses each file that could not be counted, and that may be a character of one of these games."""
        accounted_for = {*self.sheets, *self.exclusions}
        missing = (each for each in self.reports if each.problems and each.file not in accounted_for)
        return [
            replace(each, status=Status.REFUSED)
            for each in missing
            if each.status == Status.REFUSED or each.summary.game in games
        ]

    def remarks_beside(self, reports: Sequence[Report[Any]]) -> list[Finding]:
        """Lists what is to be said of the files, beyond what a job's own reports say of some of them."""
        reported, remarks = {report.file for report in reports}, list[Finding]()
        for report in self.reports:
            comparisons = [each for each in self.comparisons if each.file == report.file]
            remarks += comparisons if report.file in reported else report.findings
        return remarks

    def note(self, report: Report[None], message: Message) -> None:
        report.notes.append(message)
        self.comparisons.append(Finding.note(report.file, message))


def _is_known(character: Character, name: str) -> bool:
    return character.number(name) is not None and character.book.areas[name].first not in character.calculation.doubts


def _member(view: PartyView[Any], character: Character, found: Found) -> Member:
    member: Member = view.member(character, str(found.path), character.name or repaired_text(found.path.stem))
    member.rules, member.marks = character.rules, view.marks(character)
    if view.loot:
        member.carrier, member.experience_bonus = view.loot.carrier(character), view.loot.experience_bonus(character)
        member.gauge, member.mount_gauge = view.loot.gauge(character), view.loot.mount_gauge(character)
        member.loot_doubts = view.loot.doubts(character)
    return member


class _Reading(NamedTuple):
    """What one file tells by itself. It may be kept for later jobs, so they get copies of its report and its member."""

    character: Character
    report: Report[None]
    # None if it cannot be in the party.
    member: Member | None = None


def _reading(campaign: Campaign, found: Found, data: bytes) -> _Reading | None:
    character = open_sheet(campaign, found.path, data)
    if is_party_screen(character.book):
        return None
    flaws, play = diagnose(character), character.play
    report: Report[None] = describe(str(found.path), character, flaws)
    if play is None:
        return _Reading(character, report)
    if any(flaw.fatal for flaw in flaws) or not all(_is_known(character, name) for name in play.party.needed):
        report.add_problem(tr("its results cannot be calculated, so it is not in the party"))
        return _Reading(character, report)
    report.notes += weight_not_counted(character)
    try:
        return _Reading(character, report, _member(play.party, character, found))
    except RuleError as error:
        report.add_problem(tr("its rules cannot be used, so it is not in the party: {reason}", reason=error.reason))
        return _Reading(character, report)


def _read(campaign: Campaign, found: Found) -> Planned[_Reading] | None:
    data = found.read()
    reading = campaign.kept(found.path, "reading", data, partial(_reading, campaign, found, data))
    if reading is None:
        return None
    report = reading.report.with_detail(reading)
    if reading.character.play is None:
        report.notes.append(found.why_superseded() or _STRANGER)
    return Planned(report)


def _take_in(party: Party, found: Found, report: Report[_Reading]) -> None:
    party.reports.append(report.with_detail(None))
    if report.detail is None:
        return
    character, _, member = report.detail
    if character.play is None:
        party.strangers.append(Sheet(found, character))
    elif report.summary.is_master:
        party.exclusions[report.file] = Exclusion.MASTER
    if member:
        party.members[report.summary.game].append(copy.copy(member))
        party.sheets[report.file] = Sheet(found, character)


def _count_each_once(party: Party, campaign: Campaign) -> None:
    party.roll = call_roll(campaign, [report.summary.sighting for report in party.reports])
    party.comparisons += report_strays(party.roll, campaign, party.reports)
    for report in (report for report in party.reports if is_spare(party.roll, Path(report.file))):
        party.exclusions[report.file] = Exclusion.COPY
        if party.sheets.pop(report.file, None):
            members = party.members[report.summary.game]
            members[:] = [member for member in members if member.file != report.file]


def _as_it_counts(
    sheet: Sheet, rules: CampaignRules, everyone: Sequence[Character]
) -> tuple[Overruled, Member | None] | Message:
    """Gives a sheet as the campaign's rules have it, and its member if that changes; or why it cannot have them."""
    try:
        counted = overruled(sheet.character, rules, everyone)
        if counted.character is sheet.character:
            return counted, None
        return counted, _member(GAMES[rules.game].play.party, counted.character, sheet.found)
    except (Refused, RuleError) as error:
        return tr("it cannot be given the campaign's rules, so it is not in the party: {reason}", reason=error.reason)


def _overrule(party: Party, campaign: Campaign) -> None:
    """Works each member out anew whose sheet has left the campaign's rules, or its own formulas."""
    party.rules, departures = compare(campaign, party.reports, whole_folders=True)
    party.comparisons += departures
    everyone = [sheet.character for sheet in party.sheets.values()]
    masters = masters_among(everyone)

    def overrule(report: Report[None]) -> tuple[Overruled, Member | None] | Message:
        sheet, rules = party.sheets[report.file], party.rules[report.summary.game]
        source = sheet.character.book.data, rules, masters
        return campaign.kept(sheet.found.path, "overruled", source, partial(_as_it_counts, sheet, rules, everyone))

    reports = [report for report in party.reports if report.file in party.sheets]
    for report, outcome in zip(reports, campaign.in_steps(_OVERRULING, reports, overrule), strict=True):
        members = party.members[report.summary.game]
        at = [member.file for member in members].index(report.file)
        if isinstance(outcome, Message):
            del members[at], party.sheets[report.file]
            report.add_problem(outcome)
            continue
        (character, note), member = outcome
        party.as_counted[report.file] = character
        if member:
            members[at] = copy.copy(member)
        if note:
            party.note(report, note)


def _unfilled(party: Party) -> set[str]:
    """Finds the sheets that are as they were handed out. If no sheet is filled in, they are all there is, and count."""
    starts = {frozenset(), *(handed_out_with(sheet.character) for sheet in party.sheets.values())}
    sheets = {file: sheet for file, sheet in party.sheets.items() if file not in party.exclusions}
    unfilled = {file for file, sheet in sheets.items() if entries_of(sheet.character) in starts}
    return unfilled if len(unfilled) < len(sheets) else set()


def _exclude(party: Party, without: Sequence[Who]) -> None:
    """Decides who does not count. What is wrong with a sheet that the GM leaves out is no concern of this job."""
    names = {file: sheet.character.name for file, sheet in party.sheets.items()}
    party.exclusions |= dict.fromkeys(masters_copied_from_a_character(names), Exclusion.MASTER)
    party.exclusions |= dict.fromkeys(_unfilled(party), Exclusion.UNFILLED)
    absent = absent_files(without, {report.file: report.summary.name for report in party.reports})
    for report in (report for report in party.reports if report.file in absent):
        party.exclusions.setdefault(report.file, Exclusion.ABSENT)
        report.status, report.problems, report.notes = Status.UNCHANGED, [], []
    party.comparisons = [each for each in party.comparisons if each.file not in absent]
    for member in party.everyone:
        if Health.of(party.sheets[member.file].character).is_down:
            party.exclusions.setdefault(member.file, Exclusion.DOWN)
        member.exclusion = party.exclusions.get(member.file)
        if not member.is_played:  # its scores are blank, and nobody plays by its figures
            member.marks = Marks()


def _note_who_counts(party: Party) -> None:
    """Notes those who count and perhaps should not, and why each of the others does not."""
    counting, first_with_name = {member.file for member in party.everyone if member.counts}, dict[str, str]()
    for report in (report for report in party.reports if report.file in counting):
        character = party.sheets[report.file].character
        if is_left_blank(character, "pc_strength"):
            party.note(report, _NO_STRENGTH if character.name else _NO_STRENGTH_NOR_NAME)
        if character.name and (first := first_with_name.setdefault(character.name, report.file)) != report.file:
            party.note(
                report, tr('it has the same name as "{file}", and is another character, so both count', file=first)
            )
    for report in party.reports:
        if (exclusion := party.exclusions.get(report.file)) and exclusion in _WHY_EXCLUDED:
            party.note(report, _WHY_EXCLUDED[exclusion])


def _below_their_folder(path: Path, paths: Sequence[Path]) -> str:
    """Names one of some files without the folders that they are all in."""
    common = next((folder for folder in path.parents if all(folder in each.parents for each in paths)), None)
    return (path.relative_to(common) if common else path).as_posix()


def _label(members: list[Member]) -> None:
    """Gives each member a name that tells them from any namesake."""
    for member in members:
        path, namesakes = Path(member.file), [Path(each.file) for each in members if each.name == member.name]
        told_apart_by = _below_their_folder(path, [each for each in namesakes if each.name == path.name])
        member.label = member.name if len(namesakes) == 1 else f"{member.name} ({repaired_text(told_apart_by)})"


def read_party(campaign: Campaign, without: Sequence[Who] = ()) -> Party:
    """Reads every file. `without` has the names of the characters or files that the GM leaves out."""
    party = Party()
    files = campaign.readable_files()
    plans = campaign.in_steps(READING, files, partial(guarded, partial(_read, campaign)))
    for found, planned in zip(files, plans, strict=True):
        if planned:
            _take_in(party, found, planned.report)
    _count_each_once(party, campaign)
    _overrule(party, campaign)
    _exclude(party, without)
    _note_who_counts(party)
    _label(party.everyone)
    for member in party.everyone:
        member.owed = as_gold(party.owed_to(member))
    return party
