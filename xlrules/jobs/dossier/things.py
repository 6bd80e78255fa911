"""A character's inventory, row by row: what each weighs and where, and why one does not count."""

from collections.abc import Sequence
from typing import NamedTuple

from xlrules.character.belongings import Belongings
from xlrules.character.character import Character
from xlrules.character.gear_list import gear_list_of
from xlrules.character.inputs import Box, ListRow
from xlrules.character.lots import Lot
from xlrules.character.typed_values import as_typed
from xlrules.character.workings import remarks_on_row
from xlrules.jobs.dossier.boxes import ShownBox, shown_box
from xlrules.jobs.trade.counter import contents_of, used_by_the
from xlrules.locale import FieldValue, Message, tr, verbatim
from xlrules.rules.digits import rounded
from xlrules.rules.values import RuleError, tidy
from xlrules.rules.words import Place
from xlrules.store.proposal import Finding

_WEIGHS_ELSEWHERE = {
    Place.LEFT: tr("It was left behind, so it weighs nothing."),
    Place.MOUNT: tr("It weighs on the mount."),
}


class InventoryLine(NamedTuple):
    # Both as the player wrote them.
    item: str
    quantity: str
    place: FieldValue
    # That of the whole row, in the game's unit. None if the sheet cannot tell.
    weight: float | None
    # What the sheet took the item for, if that says more than its name.
    taken_for: str
    # What is wrong with the row. While anything is, it may not count as it was meant.
    problems: Sequence[Message]
    # Why it does not weigh on the character, and what else the sheet remarks on it.
    remarks: Sequence[Message]
    # Whether it is at hand, and can be counted out.
    can_be_traded: bool
    # What is counted when some of it is used up, if not whole ones: days, or what it holds.
    used_as: FieldValue = ""
    # Its number on the tab, and its cells. It has those only in an inventory of ours, whose rows can be changed.
    row: int = 0
    boxes: Sequence[ShownBox] = ()


def _listed_weight(lot: Lot) -> float | None:
    try:
        return None if lot.weight is None or not lot.is_clear else tidy(rounded(lot.weight * lot.count, 3))
    except RuleError:  # the worth or the weight of a coin cannot be read
        return None


def _worn(lot: Lot) -> InventoryLine:
    return InventoryLine(lot.mention.typed, "", tr("worn", context="place"), _listed_weight(lot), "", (), (), True)


def _listed(own: Belongings, lot: Lot, row: ListRow, findings: Sequence[Finding], lang: str) -> InventoryLine:
    character, gear, end = own.character, own.gear, own.end_of(lot)
    cells = {character.book.label(box.cell) for box in row.boxes.values()}
    problems = [each.message for each in findings if each.cell in cells]
    quantity, place = (as_typed(row.boxes[name].value, lang) if name else "" for name in (gear.quantity, gear.place))
    told = remarks_on_row(character, row.number)
    weight = told.weight if gear.is_ours else _listed_weight(lot) if lot.own_weight is not None else None
    remarks = [_WEIGHS_ELSEWHERE[end]] if end in _WEIGHS_ELSEWHERE else []
    remarks += [verbatim(told.warning)] if told.warning and not problems else []
    return InventoryLine(
        item=lot.mention.typed,
        quantity=quantity,
        place=lot.place or place,
        weight=None if problems and not weight else weight,
        taken_for="" if told.taken_for.casefold() == lot.mention.typed.casefold() else told.taken_for,
        problems=problems,
        remarks=remarks,
        can_be_traded=bool(lot.is_clear and lot.count) and end is not Place.LEFT,
        used_as=used_by_the(lot.mention) or contents_of(lot.mention, character.todays_rules) or "",
        row=row.number,
        boxes=[shown_box(character, box, lang) for box in row.boxes.values() if gear.is_ours],
    )


def inventory_of(character: Character, findings: Sequence[Finding], lang: str) -> list[InventoryLine] | None:
    """Lists what is worn, and then the rows in their order. Gives None for a sheet that has no list of things."""
    if gear_list_of(character) is None:
        return None
    own = Belongings(character)
    # Armour that is worn, and listed as carried too, is one suit.
    rows = (lot for lot in own.lots if isinstance(lot.source, ListRow))
    carried = {lot.mention.row for lot in rows if lot.place in (None, Place.CARRIED)}
    worn = [_worn(lot) for lot in own.lots if isinstance(lot.source, Box) and lot.mention.row not in carried]
    return worn + [_listed(own, lot, lot.source, findings, lang) for lot in own.lots if isinstance(lot.source, ListRow)]
