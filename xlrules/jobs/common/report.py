"""What a job says of one file, in plain data that can cross between processes."""

import copy
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from fractions import Fraction
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from xlrules.character.state import Facts
from xlrules.jobs.common.roll_call import Sighting
from xlrules.locale import FieldValue, Message
from xlrules.repair.shadows import Shadow
from xlrules.rules.values import Value
from xlrules.store.commit import Receipt
from xlrules.store.proposal import FileChange, Finding
from xlrules.template.drift import SheetRules

Detail = TypeVar("Detail")
Other = TypeVar("Other")


class Status(StrEnum):
    UPDATED = "updated"
    UNCHANGED = "unchanged"
    REFUSED = "refused"


class Uncomputed(NamedTuple):
    """The formulas that were left as saved for one reason, and the first of them."""

    message: Message
    total: int
    cells: list[str]


@dataclass(frozen=True)
class Summary:
    """A workbook as a job leaves it. One that could not be read has an empty summary."""

    name: str = ""
    game: str = ""
    results: dict[str, Value] = field(default_factory=dict)
    # The few results that its game shows in a table of the party, each under its heading.
    figures: Sequence[tuple[Message, FieldValue]] = ()
    uncomputed: Sequence[Uncomputed] = ()
    # What it says of each of its games' rules, and its rows that take another's name.
    rules: dict[str, SheetRules] = field(default_factory=dict)
    shadows: Sequence[Shadow] = ()
    # Whether it is a master, and nobody's character.
    is_master: bool = False
    has_older_format: bool = False
    # Whether it is a group's own sheet, with our results tab.
    is_attached: bool = False
    # Who it says that it is, if it is somebody's sheet.
    sighting: Sighting | None = None


@dataclass
class Report(Generic[Detail]):
    """One file's part in a job. `detail` is the job's own account of what it did there."""

    file: str
    status: Status = Status.UNCHANGED
    summary: Summary = field(default_factory=Summary)
    problems: list[Finding] = field(default_factory=list)
    notes: list[Message] = field(default_factory=list)
    detail: Detail | None = None
    # Known only once the job is committed.
    backup: Path | None = None

    def __copy__(self) -> "Report[Detail]":
        """Gives a report that can be added to without changing this one."""
        return self.with_detail(self.detail)

    def with_detail(self, detail: Other | None) -> "Report[Other]":
        return Report(self.file, self.status, self.summary, [*self.problems], [*self.notes], detail, self.backup)

    @classmethod
    def refusing(cls, *problems: Finding) -> "Report[Detail]":
        return cls(problems[0].file, Status.REFUSED, problems=list(problems))

    def add(self, finding: Finding) -> None:
        if finding.is_problem:
            self.problems.append(finding)
        else:
            self.notes.append(finding.message)

    def add_problem(self, message: Message) -> None:
        self.problems.append(Finding(self.file, message))

    @property
    def findings(self) -> list[Finding]:
        return [*self.problems, *(Finding.note(self.file, note) for note in self.notes)]


@dataclass
class Planned(Generic[Detail]):
    """What a job proposes for one file."""

    report: Report[Detail]
    changes: Sequence[FileChange] = ()
    # What is typed in the sheet before and after, if the job changes more than its saved values, and in place.
    states: tuple[Facts, Facts] | None = None
    # The gold that the party will owe its character more than before, or less.
    owed: Fraction = Fraction()

    def __copy__(self) -> "Planned[Detail]":
        return replace(self, report=copy.copy(self.report))


def findings_of(reports: Iterable[Report[Detail]]) -> list[Finding]:
    return [finding for report in reports for finding in report.findings]


def after_commit(reports: Sequence[Report[Detail]], receipt: Receipt, all_or_nothing: bool) -> list[Report[Detail]]:
    """Gives the reports with what only the commit could tell: each backup, and each sheet that it refused."""
    if receipt.refused and all_or_nothing:
        # A sheet that could not be put back is the only kind that has changed.
        return [
            Report(str(sheet), Status.UPDATED if sheet in receipt.written else Status.REFUSED, problems=[finding])
            for sheet, finding in receipt.refused.items()
        ]
    reported = {Path(report.file) for report in reports}
    others = [Report[Detail].refusing(finding) for path, finding in receipt.refused.items() if path not in reported]

    def as_committed(report: Report[Detail]) -> Report[Detail]:
        if (sheet := Path(report.file)) in receipt.refused:
            return Report.refusing(receipt.refused[sheet])
        return replace(report, backup=receipt.backups.get(sheet))

    return [*map(as_committed, reports), *others]
