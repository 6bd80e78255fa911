"""Gathers one character's dossier. Its figures are those by which the character counts in the party."""

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from xlrules.character.character import Character
from xlrules.character.opening import open_character
from xlrules.character.reasons import reasons_in
from xlrules.disk.files import read_file
from xlrules.games import GAMES
from xlrules.games.party import Glance, Member
from xlrules.games.profile import FigureGroup, MainFigure, ShownList
from xlrules.jobs.common.chronicle import why_not_written
from xlrules.jobs.common.report import Report
from xlrules.jobs.dossier.boxes import SortedBoxes, boxes_in, row_names
from xlrules.jobs.dossier.things import InventoryLine, inventory_of
from xlrules.jobs.party.naming import report_on
from xlrules.jobs.party.reading import Party, read_party
from xlrules.jobs.sending import why_not_sent
from xlrules.locale import Message
from xlrules.locale.remedies import Repair
from xlrules.repair.mending import repair
from xlrules.rules.text import fold
from xlrules.rules.values import repaired_text
from xlrules.store.campaign import Campaign
from xlrules.store.proposal import Finding
from xlrules.workbook.limits import Refused


class Explained(NamedTuple):
    """Some figures, with the sentences in which the sheet explains them."""

    title: Message
    figures: Sequence[MainFigure]
    reasons: Sequence[str]
    is_about_load: bool


@dataclass(frozen=True)
class Dossier:
    """A file that is not in the party, as one that cannot be read, has only its name and what is wrong."""

    file: str
    name: str
    # Its problems, and then its notes.
    findings: Sequence[Finding]
    # Whether a repair would mend anything in it, and how many other sheets have a problem that asks for one.
    can_be_mended: bool
    others_to_mend: int
    # Whether it is a sheet that a player may be sent.
    can_be_sent: bool
    member: Member | None = None
    glance: Glance | None = None
    groups: Sequence[Explained] = ()
    # What the signs beside some figures mean.
    legend: Sequence[Message] = ()
    lists: Sequence[ShownList] = ()
    boxes: SortedBoxes = field(default_factory=SortedBoxes)
    # None if the sheet has no list of things.
    inventory: Sequence[InventoryLine] | None = None
    # The unit of its weights, and the names of what can be bought. Both are empty in a game that has no trade.
    unit: str = ""
    catalogue: Sequence[str] = ()
    # The other characters of its game, to whom it may give things.
    companions: Sequence[Member] = ()

    @property
    def problems(self) -> list[Finding]:
        return [each for each in self.findings if each.is_problem]

    @property
    def asks_for_repair(self) -> bool:
        """Whether one of its problems offers the repair itself."""
        return _ask_for_repair(self.problems)


def _can_be_mended(party: Party, campaign: Campaign, report: Report[None]) -> bool:
    path, sheet = Path(report.file), party.sheets.get(report.file)
    if not report.problems or path.suffix.lower() == ".ods" or why_not_written(party.roll, campaign, path):
        return False
    with contextlib.suppress(Refused):
        return bool(repair(sheet.character if sheet else open_character(read_file(path)))[1])
    return False


def _ask_for_repair(problems: Sequence[Finding]) -> bool:
    return any(isinstance(remedy, Repair) for problem in problems for remedy in problem.remedies)


def _explained(character: Character, groups: Sequence[FigureGroup], lang: str) -> list[Explained]:
    """Gives each group its reasons, and leaves out the figures that the sheet does not tell."""
    texts = reasons_in(character, [name for group in groups for name in group.reasons], lang)
    return [
        Explained(group.title, figures, [texts[name] for name in group.reasons if name in texts], group.is_about_load)
        for group in groups
        if (figures := [each for each in group.figures if each.value is not None])
    ]


def _with_the_sheet(dossier: Dossier, party: Party, game: str, member: Member, lang: str) -> Dossier:
    view, character = GAMES[game].play.party, party.as_counted[member.file]
    groups, lists = view.portray(character, member)
    dossier = replace(
        dossier,
        name=member.label,
        member=member,
        glance=view.glance(member, party.members[game]),
        groups=_explained(character, groups, lang),
        legend=member.marks.legend("".join(figure.sign for group in groups for figure in group.figures)),
        lists=[each for each in lists if each.rows],
        boxes=boxes_in(character, lang),
        companions=[other for other in party.members[game] if other is not member and other.is_played],
    )
    if view.loot is None:
        return dossier
    catalogue = {name for table in view.loot.stock.catalogues for name in row_names(character, table)}
    inventory = inventory_of(character, dossier.problems, lang)
    return replace(dossier, inventory=inventory, unit=view.loot.unit, catalogue=sorted(catalogue, key=fold))


def read_dossier(campaign: Campaign, file: str, lang: str) -> Dossier:
    """Reads one of a campaign's files. `lang` is that of the labels and the reasons."""
    party = read_party(campaign)
    report = report_on(party, file)
    dossier = Dossier(
        file=report.file,
        name=report.summary.name or repaired_text(Path(report.file).stem),
        findings=report.findings,
        can_be_mended=_can_be_mended(party, campaign, report),
        others_to_mend=sum(_ask_for_repair(other.problems) for other in party.reports if other is not report),
        can_be_sent=why_not_sent(party, campaign, report) is None,
    )
    member = next((each for each in party.everyone if each.file == report.file), None)
    return _with_the_sheet(dossier, party, report.summary.game, member, lang) if member else dossier
