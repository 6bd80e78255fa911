"""Types into several sheets at once, as `set`, `loot` and `trade` do: all of them change, or none does."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from xlrules.character.changes import CellChange
from xlrules.character.character import Character
from xlrules.character.opening import open_character
from xlrules.character.saved_values import save_values
from xlrules.character.state import Facts
from xlrules.character.typist import Typist
from xlrules.disk.files import fingerprint
from xlrules.jobs.common.describing import describe, states_of
from xlrules.jobs.common.news import news_between
from xlrules.jobs.common.report import Planned, Report, Status, findings_of
from xlrules.locale import Message, tr
from xlrules.repair.flaws import Flaw
from xlrules.repair.mending import diagnose
from xlrules.store.changes import rewriting
from xlrules.store.discover import Found
from xlrules.store.proposal import Proposal
from xlrules.workbook.limits import Refused


@dataclass(frozen=True)
class Typing:
    """The account of what was typed into one sheet."""

    entered: Sequence[CellChange]
    # A level that is gained, and which of the main results move.
    headlines: Sequence[Message]
    # How many saved values change, and whether those that were left as saved may be out of date.
    changed_cells: int
    stale: bool
    # What is typed in the sheet, before and after.
    states: tuple[Facts, Facts]


def new_flaws(typist: Typist, before: Iterable[Flaw], after: Iterable[Flaw]) -> list[Flaw]:
    """Picks the flaws that the sheet did not have before, and those about a cell that was typed in."""
    excused = {flaw.cell for flaw in before} - {each.cell for each in typist.entered}
    return [flaw for flaw in after if flaw.cell not in excused and not flaw.is_mismatch]


def _refuse_for(flaws: Iterable[Flaw]) -> None:
    if flaw := next(iter(flaws), None):
        raise Refused(flaw.message, flaw.cell)


def type_into(
    found: Found, before: Character, type_in: Callable[[Typist], None], owed: Fraction = Fraction()
) -> tuple[Planned[Typing], Character]:
    """Plans one sheet's part, and gives the sheet as it would then be. It is refused if that would break it.

    `owed` is a change in what its character is owed. The history keeps that with a mark, so the sheet is then written.
    """
    old_flaws = diagnose(before)
    _refuse_for(flaw for flaw in old_flaws if flaw.fatal)
    typist = Typist(before)
    type_in(typist)
    after = open_character(typist.to_bytes()) if typist.entered else before
    flaws = diagnose(after)
    _refuse_for(new_flaws(typist, old_flaws, flaws))
    report: Report[Typing] = describe(str(found.path), after, flaws)
    report.notes[:0] = typist.notes
    if not typist.entered and not owed:
        return Planned(report), after
    if found.is_ods:
        raise Refused(tr("an .ods is never written: open it and save it as .xlsx"))
    saved = save_values(after, edited=True)
    headlines = news_between(before, after)
    if not typist.entered:
        headlines.append(tr("no box changes, but the history notes what is owed"))
    states = states_of(before, after)
    report.status = Status.UPDATED
    report.detail = Typing(typist.entered, headlines, saved.changed_cells, saved.stale, states)
    changes = rewriting(found.path, before.book.data, saved.data, typist.entered)
    return Planned(report, changes, states, owed), after


def all_or_nothing(plans: Sequence[Planned[Typing]], read: Mapping[Path, bytes]) -> Proposal[list[Report[Typing]]]:
    """Joins the sheets' plans, which rest on all that was `read`. If any is refused, only such sheets are reported."""
    reports = [planned.report for planned in plans]
    if refusals := [report for report in reports if report.status == Status.REFUSED]:
        return Proposal(refusals, findings=findings_of(refusals), all_or_nothing=True)
    changes = [change for planned in plans for change in planned.changes]
    rests_on = {path: fingerprint(data) for path, data in read.items()}
    return Proposal(reports, changes, findings_of(reports), all_or_nothing=True, rests_on=rests_on)
