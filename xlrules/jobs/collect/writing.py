"""Plans the files of one character: the sheet in its place, the spare copies gone, and a line in the history."""

import os
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path

from xlrules.character.character import Character
from xlrules.character.create import file_stem
from xlrules.character.state import Facts, state_of
from xlrules.disk.files import check_folder_of, check_spellable, check_writable, fingerprint
from xlrules.disk.paths import folded_path
from xlrules.jobs.collect.copies import Copy
from xlrules.jobs.collect.gathering import Gathered
from xlrules.jobs.collect.owners import Owners
from xlrules.jobs.common.chronicle import marked
from xlrules.jobs.common.each_sheet import ending_for
from xlrules.jobs.common.roll_call import Kin, Roll, Sighting
from xlrules.locale import tr
from xlrules.rules.text import uncopied
from xlrules.store.discover import namesakes
from xlrules.store.events import Return, Turn, difference
from xlrules.store.proposal import FileChange, Finding

_WRITTEN_ENDINGS = (".xlsx", ".xlsm")


def wanted_place(roll: Roll, folder: Path, kin: Kin, copies: Sequence[Copy]) -> Path:
    """Gives the place that a character's sheet has, or had, or else one by its name."""
    in_folder = [copy for copy in copies if copy.is_in_folder]
    if in_folder:
        # Of the others, a second download's name is the least likely to be the one that the GM chose.
        return max(
            in_folder,
            key=lambda each: (roll.is_in_its_place(kin, each.sighting), uncopied(each.path.stem) == each.path.stem),
        ).path
    if kin.life and kin.life.last:
        return roll.history.place_of(kin.life.last)
    return folder / f"{file_stem(copies[-1].sighting.label)}.xlsx"


def free_place(wanted: Path, sheet: Character, copies: Sequence[Copy], taken: Collection[Path]) -> Path:
    """Gives a place the ending that the sheet needs, and a number if another's file has its name."""
    own = {copy.path for copy in copies if copy.is_in_folder}
    ending = ending_for(sheet.book, wanted.suffix if wanted.suffix.lower() in _WRITTEN_ENDINGS else ".xlsx")
    if wanted.with_suffix(ending) in own:
        return wanted.with_suffix(ending)
    stems = {folded_path(path.with_suffix("")) for path in taken}
    places = (wanted.with_name(f"{wanted.stem}{f' {n}' if n > 1 else ''}{ending}") for n in count(1))
    return next(
        each for each in places if own.issuperset(namesakes(each)) and folded_path(each.with_suffix("")) not in stems
    )


def removing(copy: Copy) -> FileChange:
    check_writable(copy.path)
    return FileChange(copy.path, copy.path, copy.fingerprint, None)


def with_overwritten_sheets(
    roll: Roll, owners: Owners, changes: Sequence[FileChange]
) -> tuple[list[FileChange], list[Finding]]:
    """Puts a character back where somebody else's spare copy, which is being removed, had been saved over theirs."""
    absent = (kin for kin, copies in owners.copies.items() if not copies)
    moments = {roll.history.place_of(last).resolve(): last for kin in absent if (last := kin.life and kin.life.last)}
    planned, findings = list(changes), []
    for at, change in enumerate(changes):
        if change.data is None and (last := moments.get(change.path.resolve())):
            planned[at] = replace(change, data=roll.history.file_at(last))
            problem = tr("another character's copy had been saved over the sheet of {name}", name=last.turn.name)
            outcome = tr("it is back as the last change left it")
            if planned[at].data is None:
                outcome = tr("the backups no longer have it, so ask its player for theirs, and collect that")
            message = tr("{problem}: {remedy}", problem=problem, remedy=outcome)
            findings.append(Finding(str(change.path), message, is_problem=planned[at].data is None))
    return planned, findings


def _return_of(copy: Copy, is_behind: bool, after: Facts) -> Return:
    character, mark = copy.sighting.passport or ("", "")
    kept, differs = fingerprint(copy.tidy.book.data), difference(after, copy.state.as_facts())
    return Return(copy.path.name, character, mark, copy.fingerprint, kept, copy.arrival.saved, differs, is_behind)


def writing(roll: Roll, kin: Kin, copies: Sequence[Copy], gathered: Gathered, place: Path, data: bytes) -> FileChange:
    """Plans to put the merged sheet in its place."""
    assert gathered.sheet
    there = next((copy for copy in copies if copy.is_in_folder and copy.path == place), None)
    check_spellable(place)
    (check_writable if os.path.lexists(place) else check_folder_of)(place)
    sources = [copy.arrival.source for copy, _ in gathered.merged]
    change = FileChange(
        place, place, there.fingerprint if there else None, data, came_from=sources[-1] if sources else None
    )
    gm, after = gathered.before, state_of(gathered.sheet).as_facts()
    last = kin.life.last if kin.life else None
    is_in_folder = any(copy.is_in_folder and gm and copy.tidy is gm.sheet for copy in copies)
    passport = copies[0].sighting.passport if is_in_folder or not last else last.passport
    sheet = Sighting(place, passport, copies[-1].sighting.game, gathered.sheet.name)
    [change] = marked(roll.history, kin, sheet, [change], (gm and gm.state.as_facts(), after), "collect")
    assert isinstance(change.event, Turn)
    # The backup of the file in its place may be of a stale copy, so the GM's own is kept apart.
    gms = [gm.sheet.book.data] if gm and gm.sheet else []
    found = fingerprint(gms[0]) if gms else ""
    returns = [_return_of(copy, is_behind, after) for copy, is_behind in gathered.merged]
    kept = [*(gms if found != change.before else ()), *(copy.tidy.book.data for copy, _ in gathered.merged)]
    return replace(change, event=change.event._replace(found=found, returns=returns), copies=kept)
