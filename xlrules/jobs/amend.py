"""Changes one row of a character's inventory: its item, its quantity, its own weight or its place."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial

from xlrules.character.gear_list import gear_list_of
from xlrules.character.typed_values import as_typed
from xlrules.character.typist import Typist
from xlrules.jobs.common.errors import Rejected
from xlrules.jobs.common.report import Report
from xlrules.jobs.common.together import Typing
from xlrules.jobs.party.naming import report_on
from xlrules.jobs.party.reading import read_party
from xlrules.jobs.party.writing import type_into_party
from xlrules.locale import tr
from xlrules.rules.values import as_text
from xlrules.store.campaign import Campaign
from xlrules.store.proposal import Proposal
from xlrules.workbook.limits import Refused

GONE = tr("That line is no longer in the inventory.")


@dataclass(frozen=True)
class AmendRequest:
    file: str
    # The row's number on its tab, and the item that it had when the GM saw it.
    row: int
    item: str
    # What its cells should hold, by the names of their columns. With a blank item, the whole row is cleared.
    entries: Mapping[str, str]
    # That in which the row was shown.
    lang: str
    # What its cells held when the GM saw it. An entry that is still the same is not typed, since the cell may not be.
    shown: Mapping[str, str] = field(default_factory=dict)

    @property
    def edits(self) -> dict[str, str]:
        kept = {name for name, text in self.shown.items() if text.split() == self.entries.get(name, "").split()}
        return {name: text for name, text in self.entries.items() if name not in kept}


def _type_in(request: AmendRequest, typist: Typist) -> None:
    gear = gear_list_of(typist.character)
    rows = gear.rows.rows if gear and gear.is_ours else []
    row = next((each for each in rows if each.number == request.row), None)
    if gear is None or row is None or as_text(row.item).split() != request.item.split():
        raise Refused(GONE)
    is_cleared = not request.entries.get(gear.item, request.item).strip()
    for name, box in row.boxes.items():
        typed = "" if is_cleared else request.edits.get(name)
        # A cell that the GM left alone keeps its formula, and whatever is wrong with it.
        if typed is not None and typed.split() != as_typed(box.value, request.lang).split():
            typist.replace_in_row(box, typed.strip(), row.number, is_free=name == gear.item)


def plan_amend(campaign: Campaign, request: AmendRequest) -> Proposal[list[Report[Typing]]]:
    party = read_party(campaign)
    report = report_on(party, request.file)
    if report.file not in party.sheets:
        raise Rejected(findings=report.findings)
    return type_into_party(campaign, party, {report.file: partial(_type_in, request)}, "set", request.item)
