"""The files that a GM sends out: the characters' sheets, one by one or in a zip, and never anything else.

Nothing in the campaign is written. A sheet keeps its identity and its mark, and so comes back as the same character.
"""

import io
import time
import unicodedata
import zipfile
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count
from pathlib import Path
from typing import NamedTuple

from xlrules.character.character import Character
from xlrules.character.create import file_stem
from xlrules.character.opening import open_character
from xlrules.character.roles import has_a_masters_file_name
from xlrules.character.saved_values import save_values
from xlrules.disk.files import read_file
from xlrules.disk.paths import folded_path
from xlrules.jobs.common.chronicle import why_not_written
from xlrules.jobs.common.each_sheet import ending_for
from xlrules.jobs.common.errors import Rejected, about
from xlrules.jobs.common.opened import READING
from xlrules.jobs.common.report import Report, Status
from xlrules.jobs.log import unrecorded_backups
from xlrules.jobs.party.naming import report_on
from xlrules.jobs.party.reading import Party, read_party
from xlrules.jobs.party.screen import drawn_screen
from xlrules.jobs.party.secrecy import past_masters, secrets_of
from xlrules.locale import SHEET_LANGUAGE, Message, tr, tr_count
from xlrules.locale.remedies import ShareHidden
from xlrules.rules.values import repaired_text
from xlrules.store.campaign import Campaign
from xlrules.store.discover import Found
from xlrules.store.ods import newest_of_each
from xlrules.store.proposal import Finding
from xlrules.template.handout.disclosure import Role
from xlrules.template.handout.person import role_of
from xlrules.workbook.limits import Refused

_IS_MASTER = tr("it seems to be your master, which may hold your secrets")
_NAMED_AS_MASTER = tr("its file is named as a master would be: if it is a player's sheet, rename the file")
_NO_SHEET = tr("it is no character's sheet")
_SCREEN = tr("it is your own screen")
_PACKING = tr("Packing the sheets")
_SCREEN_STEM = tr("GM's screen")
# A plain file that anyone may read, as a zip says so.
_PERMISSIONS = 0o100644 << 16


class Parcel(NamedTuple):
    """A file for the user to save, under a name that every system takes."""

    name: str
    data: bytes


class Outgoing(NamedTuple):
    """A sheet that may be sent to its player."""

    file: str
    label: str
    # The name of the file that is sent. No two of a campaign's are alike.
    name: str
    # What the GM should know before sending it.
    cautions: Sequence[Message]
    # With any of these, it goes only if the GM agrees.
    secrets: Sequence[Message]
    # Whether it has been changed here since it was made, or last came back.
    is_changed: bool


@dataclass(frozen=True)
class Mailing:
    sheets: Sequence[Outgoing]
    # Each other workbook in the campaign's folder, and why it is not sent.
    left_out: Sequence[Finding]

    @property
    def held_back(self) -> list[Outgoing]:
        return [sheet for sheet in self.sheets if sheet.secrets]


def _character_in(party: Party, file: str) -> Character:
    """Gives a file's workbook. The party does not keep one whose results cannot be calculated."""
    known = (sheet for sheet in (*party.sheets.values(), *party.strangers) if str(sheet.found.path) == file)
    sheet = next(known, None)
    return sheet.character if sheet else open_character(read_file(Path(file)))


def _why_a_master(party: Party, report: Report[None]) -> Message | None:
    """Says why a file may be a master. In doubt it is taken for one, since what was sent cannot be taken back."""
    path, summary = Path(report.file), report.summary
    # The roll leaves out a master that is a copy of some character's sheet.
    if summary.is_master or (summary.sighting and party.roll.of(path) is None):
        return _IS_MASTER
    # The sheet of Maestro Yoda has a master's word in its name by right.
    if has_a_masters_file_name(path) and not has_a_masters_file_name(Path(f"{file_stem(summary.name)}.xlsx")):
        return _NAMED_AS_MASTER
    return None


def why_not_sent(party: Party, campaign: Campaign, report: Report[None]) -> Message | None:
    """Says why one of the party's files is not for a player, or gives None if it is."""
    path, sighting = Path(report.file), report.summary.sighting
    if report.status is Status.REFUSED:
        return report.problems[0].message
    if reason := _why_a_master(party, report) or Found(path, path).why_superseded():
        return reason
    if sighting is None:
        return _NO_SHEET
    if reason := why_not_written(party.roll, campaign, path):
        return reason
    try:
        role, _ = role_of(_character_in(party, report.file), path)
    except Refused as refusal:
        return refusal.reason
    # A blank sheet with no name is a player's only if it was made for one, and so has an identity.
    return _IS_MASTER if role is Role.MASTER and sighting.passport is None else None


def _cautions(report: Report[None]) -> list[Message]:
    count = len(report.problems)
    return [tr_count("It has {count} problem.", "It has {count} problems.", count=count)] if count else []


def _free_name(path: Path, character: Character, taken: set[str]) -> str:
    stem = file_stem(unicodedata.normalize("NFC", repaired_text(path.stem)))
    # An .ods is sent as the workbook that it was read from.
    ending = ending_for(character.book, ".xlsm" if path.suffix.lower() == ".xlsm" else ".xlsx")
    names = (f"{stem} ({number}){ending}" if number > 1 else stem + ending for number in count(1))
    name = next(name for name in names if folded_path(name) not in taken)
    taken.add(folded_path(name))
    return name


def _is_changed(party: Party, path: Path, unrecorded: Collection[Path]) -> bool:
    """Whether the player's own copy lacks something. For a sheet with no history, only the backups tell."""
    kin = party.roll.of(path)
    if not (turns := party.roll.history.standing_turns(kin.life if kin else None)):
        return path in unrecorded
    for turn in reversed(turns):
        if turn.returns:
            return turn.returns[-1].is_behind
        if turn.job not in ("new", "collect"):
            return True
    return False


def _secrets_in(party: Party, campaign: Campaign, masters: set[str], report: Report[None]) -> list[Message] | Finding:
    """Lists the secrets that a sheet may hold, or says why the file is not sent at all."""
    if reason := why_not_sent(party, campaign, report):
        return Finding.note(report.file, reason)
    character = _character_in(party, report.file)
    try:
        return list(secrets_of(party, campaign, Path(report.file), character, masters))
    except Refused as refusal:
        return Finding.note(report.file, refusal.reason)


def _sorted_out(party: Party, campaign: Campaign) -> Mailing:
    sheets, left_out, taken = list[Outgoing](), list[Finding](), set[str]()
    labels = {member.file: member.label for member in party.everyone}
    masters = past_masters(party, campaign)
    unrecorded = {backup.written for backup in unrecorded_backups(campaign, party.roll.history)}
    examined = campaign.in_steps(READING, party.reports, partial(_secrets_in, party, campaign, masters))
    for report, secrets in zip(party.reports, examined, strict=True):
        if isinstance(secrets, Finding):
            left_out.append(secrets)
            continue
        sighting = report.summary.sighting
        assert sighting
        name = _free_name(Path(report.file), _character_in(party, report.file), taken)
        label, is_changed = labels.get(report.file, sighting.label), _is_changed(party, Path(report.file), unrecorded)
        sheets.append(Outgoing(report.file, label, name, _cautions(report), secrets, is_changed))
    return Mailing(sheets, left_out)


def read_mailing(campaign: Campaign) -> Mailing:
    """Tells which of a campaign's workbooks may be sent to the players, and why each of the others may not."""
    party = read_party(campaign)
    mailing, reported = _sorted_out(party, campaign), {report.file for report in party.reports}
    newest = newest_of_each(campaign.files())
    screens = [Finding.note(found.path, _SCREEN) for found in newest if str(found.path) not in reported]
    older = [
        Finding.note(twin, tr("{copy} counts in its place", copy=found.path.name))
        for found in newest
        for twin in found.older_twins
    ]
    # An empty folder is reported as though it were a file.
    left_out = [each for each in mailing.left_out if each.file not in campaign.paths or Path(each.file).is_file()]
    return Mailing(mailing.sheets, [*left_out, *screens, *older])


def _parcel_of(party: Party, sheet: Outgoing) -> Parcel:
    """Saves a sheet's values afresh, since a phone's preview shows those and calculates nothing."""
    with about(Path(sheet.file)):
        return Parcel(sheet.name, save_values(_character_in(party, sheet.file)).data)


def _not_agreed(sheet: Outgoing) -> Rejected:
    reason = tr(
        "nothing was downloaded, since a player could read all of this: delete it, or if it is no secret, {remedy}",
        remedy=ShareHidden(),
    )
    return Rejected(reason, [Finding.note(sheet.file, secret) for secret in sheet.secrets])


def sheet_to_send(campaign: Campaign, file: str, share_hidden: bool = False) -> Parcel:
    """Gives one character's sheet, or rejects a file that is not to be sent."""
    party = read_party(campaign)
    mailing, file = _sorted_out(party, campaign), report_on(party, file).file
    if sheet := next((each for each in mailing.sheets if each.file == file), None):
        if sheet.secrets and not share_hidden:
            raise _not_agreed(sheet)
        return _parcel_of(party, sheet)
    raise Rejected(tr("This file is not one to send out."), [each for each in mailing.left_out if each.file == file])


def sheets_to_send(campaign: Campaign, agreed: Collection[Path] = (), lang: str = SHEET_LANGUAGE) -> Parcel:
    """Gives the characters' sheets in one zip, with no folders. Of those that are held back, only the `agreed` go."""
    party = read_party(campaign)
    sheets = [each for each in _sorted_out(party, campaign).sheets if not each.secrets or Path(each.file) in agreed]
    if not sheets:
        raise Rejected(tr("There is no character's sheet to send out."))
    parcels, packed = list(campaign.in_steps(_PACKING, sheets, partial(_parcel_of, party))), io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in parcels:
            entry = zipfile.ZipInfo(name, time.localtime()[:6])
            entry.external_attr = _PERMISSIONS
            archive.writestr(entry, data)  # a workbook is compressed already
    title = tr("{campaign} (for the players)", campaign=file_stem(repaired_text(campaign.folder.resolve().name)))
    return Parcel(f"{title.text(lang)}.zip", packed.getvalue())


def screen_to_keep(campaign: Campaign, lang: str) -> Parcel:
    """Draws the GM's screen afresh."""
    return Parcel(f"{file_stem(_SCREEN_STEM.text(lang))}.xlsx", drawn_screen(read_party(campaign), lang))
