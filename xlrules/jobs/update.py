"""`update`: moves each character onto a template, today's built-in one or the GM's master, with nothing lost."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from xlrules.character.changes import CellChange
from xlrules.character.character import Character
from xlrules.character.opening import open_character
from xlrules.character.saved_values import save_values
from xlrules.jobs.common.changed_rules import changed_rules_in_short
from xlrules.jobs.common.describing import describe, is_party_screen, states_of
from xlrules.jobs.common.each_sheet import Progress, destination, ending_for, no_progress, plan_each, saving
from xlrules.jobs.common.master.given import load_template
from xlrules.jobs.common.master.moving import Wanted, update
from xlrules.jobs.common.report import Planned, Report, Status
from xlrules.locale import SHEET_LANGUAGE, Message
from xlrules.repair.mending import diagnose
from xlrules.store.campaign import Campaign
from xlrules.store.discover import Found
from xlrules.store.ods import newest_of_each
from xlrules.store.proposal import Finding, Proposal
from xlrules.template.handout.disclosure import Disclosure
from xlrules.template.rule_changes import by_label, by_name, rule_changes
from xlrules.workbook.limits import Refused


@dataclass(frozen=True)
class UpdateRequest:
    """What `update` is asked to do. What is left out stays as each sheet has it, or as the master does."""

    master: Path | None = None
    lang: str | None = None
    edition: str | None = None
    # By default, as many as pay.
    processes: int | None = None
    # Whether the GM agrees to give out the master's hidden cells that the sheets need.
    share_hidden: bool = False


@dataclass(frozen=True)
class Migration:
    """The account of one sheet that moves onto a template."""

    # The results, and the player's own formulas, that give something else there.
    moved: Sequence[CellChange]
    # The cells that have no place there.
    recovered: Sequence[CellChange]
    # The sheet's new path, if gaining or losing its macros changes its ending.
    renamed: Path | None
    # How many saved values change, and whether those that were left as saved may be out of date.
    changed_cells: int
    stale: bool
    # The rules that a master changes: by their defined names, and by its labels.
    rule_changes: Sequence[str] = ()
    labelled_rule_changes: Sequence[Message] = ()


@dataclass(frozen=True)
class Updating:
    reports: list[Report[Migration]]
    about_the_master: Sequence[Finding]
    disclosure: Disclosure
    # The games that the master has rules for.
    master_games: Sequence[str] = ()


def _contents(files: Sequence[Found]) -> Iterator[bytes]:
    for found in files:
        with suppress(Refused):  # it is reported in its turn
            yield found.read()


def _with_rule_changes(migration: Migration, before: Character, after: Character) -> Migration:
    """Goes by today's rules on both sides, so that what a newer format ships with is no change of the GM's."""
    games = [game for game in after.stamp.games if game in before.stamp.games] if before.stamp and after.stamp else []
    by_game = [rule_changes(before.todays_rules, after.todays_rules, game) for game in games]
    return replace(
        migration,
        rule_changes=[line for changes in by_game for line in by_name(changes)],
        labelled_rule_changes=[line for changes in by_game for line in by_label(changes, after.rules.lang)],
    )


def _plan_sheet(wanted: Wanted, files: Sequence[Found], out: Path | None, found: Found) -> Planned[Migration] | None:
    first = open_character(found.read())
    if is_party_screen(first.book):
        return None
    updated, old, target = update(first, wanted, partial(_contents, files)), first.book.data, destination(found, out)
    character = updated.character
    report: Report[Migration] = describe(str(found.path), character, diagnose(character))
    report.notes[:0] = updated.notes
    if character is first:
        return Planned(report, saving(found, old, target, old, ()))
    saved = save_values(character, edited=True)
    target = target.with_suffix(ending_for(character.book, target.suffix))
    renamed = None if target.suffix == found.path.suffix else target
    report.status = Status.UPDATED
    report.detail = Migration(updated.moved, updated.recovered, renamed, saved.changed_cells, saved.stale)
    if wanted.master:
        report.detail = _with_rule_changes(report.detail, first, character)
    states = states_of(first, character) if destination(found, out) == found.path else None
    return Planned(report, saving(found, old, target, saved.data, updated.recovered), states)


def plan_update(campaign: Campaign, request: UpdateRequest, progress: Progress = no_progress) -> Proposal[Updating]:
    wanted, master, notes = Wanted(None, request.lang, request.edition), None, []
    if request.master:
        wanted, master = load_template(request.master, request.lang, request.edition, request.share_hidden)
        notes = [Finding.note(request.master, note) for note in master.notes]
    # An .ods cannot be updated in place, so it is not converted.
    files = newest_of_each(campaign.files())
    work = partial(_plan_sheet, wanted, files, campaign.out)
    about = partial(changed_rules_in_short, master.rules.lang if master else SHEET_LANGUAGE)
    each = plan_each("update", work, campaign, files, request.processes, progress, master, about)
    disclosure, games = (master.disclosure, master.games) if master else (Disclosure(), ())
    return each.with_result(Updating(each.result, notes, disclosure, games), notes)
