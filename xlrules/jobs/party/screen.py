"""Draws the GM's screen, and replaces an earlier one without losing what the GM added to it."""

import os
from collections.abc import Callable
from pathlib import Path

from xlrules.disk.files import fingerprint, read_file
from xlrules.games import GAMES, RULESET
from xlrules.jobs.common.describing import is_party_screen
from xlrules.jobs.party.reading import Party
from xlrules.layout import screen
from xlrules.layout.format import Named
from xlrules.layout.plan import REPORT_NAME, Plan
from xlrules.locale import Message, tr, verbatim
from xlrules.locale.remedies import WriteElsewhere
from xlrules.store.changes import creating, redrawing
from xlrules.store.proposal import FileChange
from xlrules.workbook.limits import Refused
from xlrules.workbook.package.archive import Package
from xlrules.workbook.read.book import Book

# Puts a view's own words for the remedies into a message.
Wording = Callable[[Message], Message]
# A screen carries the fingerprint of all its other parts among its properties. Any save then shows.
_PROPERTIES = "docProps/core.xml"
_UNSEALED = "xlrules-unsealed"


def _seal_of(package: Package) -> bytes:
    parts = (part for part in sorted(package.parts) if part != _PROPERTIES.lower())
    return fingerprint(b"".join(part.encode() + package.read(part) for part in parts)).encode()


def _is_as_drawn(package: Package) -> bool:
    return _PROPERTIES in package and _seal_of(package) in package.read(_PROPERTIES)


def _troubles(party: Party, worded: Wording) -> list[screen.Trouble]:
    counted, troubles = {member.file for member in party.everyone if member.counts}, []
    for report in party.reports:
        details = [
            tr("{cell}: {problem}", cell=each.cell, problem=worded(each.message)) if each.cell else worded(each.message)
            for each in report.findings
        ]
        if details:
            troubles.append(
                screen.Trouble(Path(report.file).name, report.summary.game, report.file in counted, details)
            )
    return troubles


def _laid_out(party: Party, lang: str, worded: Wording) -> Plan:
    """Gives each game a page. A sheet to look at is on its own game's page, or on them all if that has none."""
    plan, troubles = Plan(RULESET, lang), _troubles(party, worded)
    playing = {game: members for game, members in party.members.items() if members}
    for game, members in playing.items():
        page = GAMES[game].play.party.page(members)
        form = screen.with_tables(plan, page.tab, page.title, page.news, page.tables)
        screen.footnotes(form, page.notes)
        screen.list_troubles(form, [each for each in troubles if each.game == game or each.game not in playing])
    if not playing:
        form = screen.start(plan, tr("Party"), tr("The party"), [28, 100], [tr("No character could be read.")])
        screen.list_troubles(form, troubles)
    plan.name(REPORT_NAME, Named(plan.pages[0].area(1, 1)))
    return plan


def drawn_screen(party: Party, lang: str, worded: Wording = verbatim) -> bytes:
    from xlrules.layout.draw import draw, to_bytes  # loads openpyxl

    workbook = draw(_laid_out(party, lang, worded))
    workbook.properties.identifier = _UNSEALED
    package = Package(to_bytes(workbook))
    package.write(_PROPERTIES, package.read(_PROPERTIES).replace(_UNSEALED.encode(), _seal_of(package)))
    return package.to_bytes()


def screen_changes(party: Party, path: Path, lang: str, worded: Wording = verbatim) -> list[FileChange]:
    """Plans the screen. The one that it replaces is backed up if anyone has saved it since it was drawn."""
    if not os.path.lexists(path):
        return creating(path, drawn_screen(party, lang, worded), is_undoable=False)
    old = Book(read_file(path))
    if not is_party_screen(old):
        raise Refused(tr("it exists and is not a party report: {remedy}", remedy=WriteElsewhere()))
    return redrawing(path, old.data, drawn_screen(party, lang, worded), is_backed_up=not _is_as_drawn(old.package))
