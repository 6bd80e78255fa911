"""What every job reports of a sheet, whatever it did to it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

from xlrules.calc.values.errors import DependsOn
from xlrules.character.character import Character
from xlrules.character.formats import has_newer
from xlrules.character.record import read_record
from xlrules.character.roles import is_named_as_master
from xlrules.character.state import Facts, state_of
from xlrules.disk.files import explained
from xlrules.games import GAMES, RULESET
from xlrules.jobs.common.report import Detail, Planned, Report, Summary, Uncomputed
from xlrules.jobs.common.roll_call import Sighting
from xlrules.layout.plan import REPORT_NAME
from xlrules.locale import Message, tr
from xlrules.locale.remedies import Collect
from xlrules.repair.flaws import Flaw
from xlrules.repair.inputs import row_hints
from xlrules.repair.shadows import Shadow, shadowing_rows
from xlrules.store.discover import Found
from xlrules.store.proposal import Finding
from xlrules.store.slices import Paused
from xlrules.template.drift import SheetRules, held_in_format, house_rules
from xlrules.template.recording import given_rules
from xlrules.workbook.limits import Refused, too_large
from xlrules.workbook.read.book import Book

_DEPENDENT = tr("it depends on a cell that was not calculated")
_CELLS_LISTED = 5


def is_party_screen(book: Book) -> bool:
    """Tells one of our own reports, which every job passes over without a word."""
    return REPORT_NAME in book.areas


def _uncomputed(character: Character) -> list[Uncomputed]:
    by_reason = defaultdict(list)
    for cell, why in sorted(character.calculation.doubts.items()):
        by_reason[_DEPENDENT if isinstance(why, DependsOn) else why].append(cell)
    label = character.book.label
    return [Uncomputed(why, len(cells), list(map(label, cells[:_CELLS_LISTED]))) for why, cells in by_reason.items()]


def sheet_rules(character: Character, game: str, shadows: Iterable[Shadow]) -> SheetRules:
    own, record, format = GAMES[game].rules, read_record(character.book), character.format
    assert character.stamp and format
    names = {*(spec.name for spec in own.tables.values()), *(spec.field.name for spec in own.settings.values())}
    given = None
    if record.master or record.rules:
        given = house_rules(RULESET.revised(given_rules(character), character.stamp.format), game)
    shadowing = frozenset(shadow.key for shadow in shadows if shadow.key.name in names)
    lacking = frozenset(name for name in names if name not in format.names)
    return SheetRules(held_in_format(character.todays_rules, game, character.stamp.format), given, lacking, shadowing)


def summary_of(character: Character, path: Path) -> Summary:
    shadows = list(shadowing_rows(character))
    stamp, headlines = character.stamp, character.play.party.headlines if character.play else ()
    results = {name: character.value(cell) for name, cell in character.results.items()}
    return Summary(
        name=character.name,
        game=stamp.game if stamp else "",
        results=results,
        figures=[(each.heading, each.shown(results.get(each.name))) for each in headlines if each.heading],
        uncomputed=_uncomputed(character),
        rules={game: sheet_rules(character, game, shadows) for game in (stamp.games if stamp else ())},
        shadows=shadows,
        is_master=is_named_as_master(character, path),
        # A sheet that was made from a master has that master's format, and only the master can be moved on.
        has_older_format=stamp is not None and has_newer(stamp.format, stamp.design) and not character.master,
        is_attached=stamp is not None and stamp.attached,
        sighting=Sighting.of(character, path),
    )


def describe(file: str, character: Character, flaws: Sequence[Flaw]) -> Report[Any]:
    summary = summary_of(character, Path(file))
    problems = [
        Finding(file, flaw.message, flaw.cell) for flaw in flaws if not (summary.is_master and flaw.is_unfilled)
    ]
    return Report(file, summary=summary, problems=problems, notes=[] if flaws else row_hints(character))


def states_of(before: Character, after: Character) -> tuple[Facts, Facts]:
    return state_of(before).as_facts(), state_of(after).as_facts()


def _why_failed(error: Exception) -> Message:
    if isinstance(error, MemoryError):
        return too_large(tr("this computer's free memory")).reason
    return tr("xlrules failed on it ({error}) and left it alone: please report this", error=repr(error))


def _tell_of_twins(report: Report[Any], found: Found) -> None:
    """Names the older files that a file counts in place of. Those of a character may have something that it lacks."""
    if not found.older_twins:
        return
    told = tr("it counts in place of {files}, which is older", files=[path.name for path in found.older_twins])
    if report.summary.sighting:
        remedy = Collect(str(found.path.parent))
        report.add_problem(tr("{problem}: to make them one, {remedy}", problem=told, remedy=remedy))
    else:
        report.notes.insert(0, told)


def guarded(work: Callable[[Found], Planned[Detail] | None], found: Found) -> Planned[Detail] | None:
    """Works on one file. Whatever goes wrong with it is only its refusal, so that the others still get done."""
    try:
        if found.problem:
            raise Refused(found.problem)
        with explained(tr("it cannot be worked on")):  # the libraries that draw need temporary files
            planned = work(found)
    except Refused as refusal:
        planned = Planned(Report.refusing(Finding.of(found.path, refusal)))
    except Paused:
        raise
    except Exception as error:
        planned = Planned(Report.refusing(Finding(str(found.path), _why_failed(error))))
    if planned:
        planned.report.notes[:0] = found.notes
        _tell_of_twins(planned.report, found)
    return planned
