"""The sheets that the GM leaves out of a job, by a character's name or a file's."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, TypeAlias

from xlrules.disk.paths import folded_path
from xlrules.jobs.common.errors import BadRequest
from xlrules.jobs.common.report import Planned, Report, Status
from xlrules.locale import tr
from xlrules.locale.remedies import LeaveOutSheet
from xlrules.rules.text import fold, with_nearest
from xlrules.rules.values import show
from xlrules.store.stubs import sheet_of

# A name as the GM typed it, which may be a character's or a file's; or exactly one file, as a view lists it.
Who: TypeAlias = str | Path
LEFT_OUT = tr("it is left out, as you asked")


def is_called(file: Path, name: str) -> bool:
    return any(
        fold(name) in (fold(path.name), fold(path.stem))
        or folded_path(os.path.realpath(name)) == folded_path(os.path.realpath(path))
        for path in (file, sheet_of(file))
    )


def _files_meant(name: Who, characters: Mapping[str, str]) -> list[str]:
    """Lists the files that a name means, a character's before a file's. A player may have sent two."""
    if isinstance(name, Path):  # one that has gone since it was listed is absent already
        return [file for file in characters if Path(file) == name]
    if own := [file for file, character in characters.items() if character and fold(character) == fold(name)]:
        unread = [file for file, character in characters.items() if not character and is_called(Path(file), name)]
        return [*own, *unread]
    files = [file for file in characters if is_called(Path(file), name)]
    if not files:
        problem = tr("{name} cannot be left out, since no character or file here has that name", name=show(name))
        known = [character or sheet_of(Path(file)).name for file, character in characters.items()]
        raise BadRequest(with_nearest(problem, name, known) or problem)
    if len({Path(file).parent for file in files}) > 1:
        raise BadRequest(tr("{name} may be any of {files}: give its folder too", name=show(name), files=files))
    return files


def absent_files(names: Sequence[Who], characters: Mapping[str, str]) -> set[str]:
    """Finds the files that these names mean. `characters` has each file, with its character's name if that is known."""
    return {file for name in names for file in _files_meant(name, characters)}


def offer_to_leave_out(report: Report[Any]) -> None:
    """Tells how a job can go on without a file that it waits for."""
    if os.path.lexists(report.file):
        remedy = LeaveOutSheet(str(sheet_of(Path(report.file))))
        report.notes = [*report.notes, tr("to go on without it, {remedy}", remedy=remedy)]


def offer_to_leave_out_the_refused(plans: Sequence[Planned[Any]]) -> None:
    """Does that for each sheet that is refused, if there are others to go on with."""
    if any(planned.changes for planned in plans):
        for planned in (planned for planned in plans if planned.report.status == Status.REFUSED):
            offer_to_leave_out(planned.report)
