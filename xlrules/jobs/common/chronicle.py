"""Keeps the history in step with a job: it marks each sheet that is written, and stops those that may not be."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial
from pathlib import Path
from typing import Any

from xlrules.character.opening import open_character
from xlrules.character.passport import Passport, next_passport, read_passport, with_passport
from xlrules.character.state import Facts, state_of
from xlrules.disk.files import fingerprint
from xlrules.disk.paths import identity
from xlrules.jobs.common.errors import Rejected
from xlrules.jobs.common.opened import open_sheet
from xlrules.jobs.common.report import Detail, Planned, Report, Status
from xlrules.jobs.common.roll_call import Kin, Roll, Sighting
from xlrules.locale import Message, tr
from xlrules.locale.remedies import Collect
from xlrules.store.backups import Run
from xlrules.store.campaign import Campaign
from xlrules.store.discover import BACKUPS
from xlrules.store.events import Turn, difference
from xlrules.store.history import History, Life, Moment
from xlrules.store.history_file import HISTORY
from xlrules.store.proposal import FileChange, Finding
from xlrules.workbook.limits import Refused
from xlrules.workbook.read.book import Book

_GONE = tr(
    "the campaign's history is gone, so xlrules carries on from the sheets. An older copy of one may pass unnoticed"
)


def _sheets_beside(campaign: Campaign) -> list[Sighting]:
    sheets = []
    for found in campaign.files_beside():
        with suppress(Refused):  # one that cannot be read has no say
            if read_passport(Book(data := found.read(), large_tabs=False)):
                sheets.append(Sighting.of(open_sheet(campaign, found.path, data), found.path))
    return list(filter(None, sheets))


def call_roll(campaign: Campaign, sheets: Sequence[Sighting | None]) -> Roll:
    return Roll(History.of(campaign), list(filter(None, sheets)), cache(partial(_sheets_beside, campaign)))


def about_the_history(roll: Roll, is_gms_folder: bool = False) -> list[Finding]:
    """Notes each history that is damaged, or gone. Without backups beside it, a sheet may be a player's own copy."""
    history = roll.history
    unknown = (each for kin in roll.characters if not kin.life for each in kin.files if each.passport)
    folders = {each.path.parent for each in unknown}
    gone = (each for each in folders if not history.files and (is_gms_folder or os.path.lexists(each / BACKUPS)))
    return [*history.troubles, *(Finding.note(folder / HISTORY, _GONE) for folder in sorted(gone))]


def is_spare(roll: Roll, path: Path) -> bool:
    """Whether a file is one more copy of a character who counts by another."""
    kin = roll.of(path)
    return kin is not None and kin.files[0].path != path


def why_not_written(roll: Roll, campaign: Campaign, path: Path) -> Message | None:
    """Says why no job may change a file, if it is a spare copy or a stale one."""
    kin, remedy = roll.of(path), Collect(str(campaign.folder))
    if kin and is_spare(roll, path):
        return tr(
            'it is another copy of {name}, who counts once, by "{file}": to make them one, {remedy}',
            name=kin.label,
            file=str(kin.files[0].path),
            remedy=remedy,
        )
    if kin and kin.life and kin.life.last and kin.is_stale:
        turn = kin.life.last.turn
        return tr(
            "it is not the sheet that xlrules left here, but another copy, which has missed the changes up to "
            "{when}: to merge them into it, {remedy}",
            when=Run(roll.history.undone.get(turn.passport.mark, turn.run), "").local_time("%Y-%m-%d %H:%M"),
            remedy=remedy,
        )
    return None


def report_strays(roll: Roll, campaign: Campaign, reports: Sequence[Report[Any]]) -> list[Finding]:
    """Adds a problem to the report of each spare or stale copy, and to the first the notes on the history.

    Returns those notes.
    """
    for report in reports:
        if report.status != Status.REFUSED and (problem := why_not_written(roll, campaign, Path(report.file))):
            report.problems.insert(0, Finding(report.file, problem))
    notes = [replace(each, file=reports[0].file) for each in about_the_history(roll) if reports]
    for note in notes:
        reports[0].add(note)
    return notes


def _line_to_follow(history: History, life: Life | None, folder: Path) -> tuple[str, Facts]:
    """Picks the line that a new one can be told as a difference from. It must be in the same file."""
    last = Moment(life.turns[-1]) if life else None
    if last and identity(history.folder_of(last.turn)) == identity(folder) and history.state_at(last):
        return last.mark, history.facts_at(last) or {}
    return "", {}


def _check_open(history: History, folder: Path) -> None:
    if (file := history.file_in(folder)) and file.is_closed and file.trouble:
        raise Rejected(tr("no sheet was changed"), [Finding(str(file.path), file.trouble)])


def marked(
    history: History,
    kin: Kin | None,
    sheet: Sighting,
    changes: Sequence[FileChange],
    states: tuple[Facts | None, Facts],
    job: str,
    about: str = "",
    owed: Fraction = Fraction(),
) -> list[FileChange]:
    """Gives one sheet's changes with a new mark in the sheet, and with the line that the history gains.

    `sheet` has the passport that it was found with. `states` are those before and after; a new sheet has no first.
    """
    # A sheet whose ending changes has two: the new file, and the removal of the old.
    new, old = changes[0], changes[-1]
    before, after = states
    life = kin.life if kin else None
    assert new.data is not None
    _check_open(history, new.path.parent)
    found: Passport | None = None if before is None else sheet.passport
    passport = next_passport(life.id if life else None, life.turns[-1].passport if life else found)
    data, (follows, start) = with_passport(new.data, passport), _line_to_follow(history, life, new.path.parent)
    turn = Turn(
        job=job,
        about=about,
        passport=passport,
        name=sheet.name,
        game=sheet.game,
        file=new.path.name,
        written=fingerprint(data),
        found_passport=found,
        found_file=old.path.name if old.before else "",
        found=old.before or "",
        follows=follows,
        before=None if before is None else difference(start, before),
        changes=difference(before or {}, after),
        owed=str(owed),
    )
    return [replace(new, data=data, event=turn), *changes[1:]]


def chronicled(
    roll: Roll,
    campaign: Campaign,
    plans: Sequence[Planned[Detail]],
    job: str,
    typed: str | None = None,
    about: str = "",
) -> Iterator[Planned[Detail]]:
    """Marks each sheet that a job changes in place. It refuses one that is a spare copy, or stale.

    `typed` is what the GM asked of a job that types into sheets. Only such a job gives a sheet its identity. `about`
    is what the history is to say of any other.
    """
    for planned in plans:
        sheet, path = planned.report.summary.sighting, Path(planned.report.file)
        kin = roll.of(path)
        is_in_the_history = sheet and kin and (sheet.passport or kin.is_behind(sheet))
        is_recorded = is_in_the_history or typed is not None
        if not (planned.changes and planned.states and sheet and kin and is_recorded):
            yield planned
        elif problem := why_not_written(roll, campaign, path):
            summary, problems = planned.report.summary, [Finding(str(path), problem)]
            yield Planned(Report(str(path), Status.REFUSED, summary, problems))
        else:
            changes = marked(
                roll.history, kin, sheet, planned.changes, planned.states, job, typed or about, planned.owed
            )
            yield replace(planned, changes=changes)


def as_a_new_character(history: History, changes: Sequence[FileChange]) -> list[FileChange]:
    """Gives an identity to a sheet that `new` writes, unless it is a master."""
    for change in changes:
        assert change.data is not None
        character = open_character(change.data)
        if sheet := Sighting.of(character, change.path):
            return marked(history, None, sheet, changes, (None, state_of(character).as_facts()), "new")
    return list(changes)
