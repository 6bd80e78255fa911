"""A character's things, which are counted in and out in memory and then typed into their sheet."""

import math
from collections.abc import Iterator

from xlrules.character.character import Character
from xlrules.character.free_rows import no_free_row
from xlrules.character.gear_list import GearList, gear_list_of
from xlrules.character.inputs import Box, Inputs
from xlrules.character.lots import Lot, Things, read_lot, type_lot, unclear, weighs_as_typed
from xlrules.character.opening import open_character
from xlrules.character.seeking import may_be
from xlrules.character.typist import Typist
from xlrules.games.equipment import PROTECTION, carried_container, has_room_in, where_it_weighs
from xlrules.games.guessing import likely_kind
from xlrules.locale import Message, tr
from xlrules.rules.digits import rounded
from xlrules.rules.mentions import Mention
from xlrules.rules.text import is_dash
from xlrules.rules.values import as_text, is_blank, show, tidy
from xlrules.rules.words import CONTAINERS, ItemKind, Measure, Nothing, Place
from xlrules.workbook.limits import Refused

# In a game whose sheet has these boxes, what is worn stands in them and not in the inventory.
_ARMOUR, _SHIELD = "pc_armour", "pc_shield"
_WEAPON = "attack_weapon"
_NO_LIST = tr(
    "it has no inventory that xlrules can write in: that takes a list with headings, one column of "
    'names under "Item", and one of weights that the total adds up. Note its things by hand'
)


def _piece(mention: Mention) -> ItemKind | None:
    """Tells a suit of armour from a shield, which a catalogue may list together. Anything else is neither."""
    if mention.line.kind not in PROTECTION:
        return None
    return ItemKind.SHIELD if likely_kind(mention.line.name or "") is ItemKind.SHIELD else mention.line.kind


class Belongings:
    """The lots of one sheet: its rows of things, and the armour in its boxes."""

    def __init__(self, character: Character) -> None:
        self.character, self._gear = character, gear_list_of(character)
        rows = [row for row in self._gear.rows.rows if not is_blank(row.item)] if self._gear else []
        self.lots = [read_lot(character, self.gear, row) for row in rows]
        boxes = Inputs(character).boxes if self._gear and self._gear.is_ours else {}
        self._worn_boxes = [boxes[name] for name in (_ARMOUR, _SHIELD) if name in boxes]
        worn = (Lot(self.mention(as_text(box.value)), source=box) for box in self._worn_boxes if box.is_filled)
        self.lots += [lot for lot in worn if lot.mention.row]
        # The weight that has been added to each place.
        self._packed = dict[Place | None, float]()
        self._worn_at_first = self._pieces_worn()
        # The lots that were packed away so as not to count as worn.
        self._stowed: list[Lot] = []

    def mention(self, typed: str) -> Mention:
        return Mention(self.character.todays_rules, self.character.stock, typed)

    @property
    def gear(self) -> GearList:
        """The list that has the character's things. It refuses a sheet that has none."""
        self.check_has_a_list()
        assert self._gear
        return self._gear

    def check_has_a_list(self) -> None:
        if self._gear is None:
            raise Refused(_NO_LIST)

    def end_of(self, lot: Lot) -> Place:
        """Tells where a lot weighs: on the character, on the mount, or wherever it was left."""
        return where_it_weighs(self.character, lot.place)

    def recount(self, lot: Lot, count: float) -> bool:
        return lot.recount(count, self.gear.quantity is not None)

    def resize(self, lot: Lot, extent: float) -> bool:
        reads_sizes = self.character.reads_phrases or not self.gear.is_ours
        return lot.resize(extent, self.gear.quantity is not None, reads_sizes)

    def _name_that_weighs(self, item: str) -> str | None:
        """Returns a name by which this sheet will weigh an item, if it has one."""
        line = self.character.line(item)
        if line.weight is None or not self.gear.is_ours:
            return None
        if self.character.knows_everyday_names:
            return item
        return line.name if line.naming.is_whole and not line.naming.plus else None

    def _pieces_worn(self) -> set[ItemKind]:
        if self._worn_boxes:
            worn = [lot for lot in self.lots if isinstance(lot.source, Box)]
        else:
            worn = [lot for lot in self.lots if lot.place in (None, Place.CARRIED)]
        return {piece for lot in worn if lot.count and (piece := _piece(lot.mention))}

    def _place_for(self, mention: Mention, may_be_worn: bool) -> Place | None:
        """Packs armour away, since what is simply carried counts as worn."""
        kind, format = mention.line.kind or likely_kind(mention.typed), self.character.format
        if kind not in PROTECTION or not format or not self.gear.is_ours:
            return None
        is_put_on = may_be_worn and kind not in self._pieces_worn() and not self._worn_boxes
        return None if is_put_on else carried_container(self.character, format)

    def _is_free(self, box: Box) -> bool:
        """Whether a box says that nothing is worn, or its armour has gone. A figure in it is an armour too."""
        lots, typed = [lot for lot in self.lots if lot.source is box], as_text(box.value or "")
        says_none = not box.is_filled or is_dash(typed) or Nothing.find(typed) is not None
        return not any(lot.count for lot in lots) if lots else says_none

    def _put_on(self, mention: Mention) -> bool:
        """Puts armour or a shield in its own box, if the sheet has one and it is free. Returns whether it did."""
        name = _SHIELD if _piece(mention) is ItemKind.SHIELD else _ARMOUR
        box = next((box for box in self._worn_boxes if box.name == name), None)
        if box is None or mention.line.kind not in PROTECTION or not self._is_free(box):
            return False
        self.lots.append(Lot(mention, source=box, is_changed=True))
        return True

    def _rows_to_join(self, mention: Mention, things: Things, place: Place | None) -> Iterator[Lot]:
        """Yields the rows of just such things, in which they would weigh on the same back."""
        weight, is_protection = things.weight or 0, mention.line.kind in PROTECTION
        rows = (lot for lot in self.lots if lot.is_clear and lot.mention.size and not isinstance(lot.source, Box))
        for lot in (lot for lot in rows if lot.mention.sort == mention.sort):
            # A home-made sheet knows no catalogue, so a row of its list weighs only what is typed in it.
            counted = lot.weight if self.gear.is_ours else lot.own_weight
            weighs_alike = math.isclose((counted or 0) / lot.mention.size * mention.size, weight, abs_tol=1e-3)
            weighs_alike &= weighs_as_typed(self.character, self.gear, lot)
            is_beside = self.end_of(lot) is where_it_weighs(self.character, place) and not is_protection
            fits = has_room_in(self.character, lot.place, self._packed.get(lot.place, 0) + weight * things.count)
            if weighs_alike and (lot.place is place or (is_beside and fits)):
                yield lot

    def _join(self, lot: Lot, mention: Mention, count: float) -> bool:
        if mention.measure is Measure.DAYS:
            return self.resize(lot, lot.extent + count * mention.size)
        return lot.mention.size == mention.size and self.recount(lot, lot.count + count)

    def add(self, things: Things, place: Place | None = None, may_be_worn: bool = False) -> None:
        """Adds to the row that has such things, or else to a new one. A weight is typed only if the sheet needs it."""
        catalogued = self._name_that_weighs(things.name)
        mention = self.mention(catalogued or things.name)
        if may_be_worn and things.count == 1 and not things.is_weighed and self._put_on(mention):
            return
        stowed_in = None if place else self._place_for(mention, may_be_worn)
        place = place or stowed_in
        stated = mention.line.stated_count
        for lot in () if stated else self._rows_to_join(mention, things, place):
            if self._join(lot, mention, things.count):
                self._packed[lot.place] = self._packed.get(lot.place, 0) + things.count * (things.weight or 0)
                self._stowed += [lot] if stowed_in else []
                return
        # The weight is that of all that the name says, and a count in a name cannot stand beside a quantity.
        is_typed = things.weight is not None and (things.is_weighed or not catalogued)
        own_weight = (things.weight or 0) / (stated or 1) if is_typed else None
        for count in [stated] * int(things.count) if stated else [things.count]:
            self.lots.append(lot := Lot(mention, None, own_weight, place, is_changed=True))
            if count != lot.count and not self._join(lot, mention, count - lot.count):
                raise unclear(self.character, lot)
            self._stowed += [lot] if stowed_in else []

    def _wear_one_of(self, spare: Lot) -> bool:
        """Takes one out of its container, and puts it on. Returns whether that can be done."""
        if spare.count == 1 and not self._worn_boxes:
            spare.place, spare.is_changed = None, True
            return True
        if (one := spare.mention.of_one()) is None or not self.recount(spare, spare.count - 1):
            return False
        if not self._put_on(one):
            self.lots.append(Lot(one, None, spare.own_weight, is_changed=True))
        return True

    def _put_spares_on(self) -> Iterator[Message]:
        """Replaces the armour or the shield that has gone by the heaviest spare on them, which protects the most."""
        packed = [lot for lot in self.lots if lot.place in CONTAINERS and self.end_of(lot) is Place.CARRIED]
        for piece in sorted(self._worn_at_first - self._pieces_worn(), key=lambda piece: piece.id):
            spares = (lot for lot in packed if lot.count >= 1 and lot.is_clear and _piece(lot.mention) is piece)
            spare = max(spares, key=lambda lot: lot.mention.line.weight or 0, default=None)
            if spare and self._wear_one_of(spare):
                yield tr("puts on the spare {item}, in place of the one that has gone", item=show(spare.mention.typed))

    def _where_spares_went(self) -> Iterator[Message]:
        how = tr("move it to its own box") if self._worn_boxes else tr("clear its place")
        for item, place in {lot.mention.typed: lot.place for lot in self._stowed if lot.count}.items():
            if place:
                yield tr(
                    "{item} is packed as a spare ({place}), and so does not count as worn: to wear it, {how}",
                    item=show(item),
                    place=place,
                    how=how,
                )

    def _check_they_weigh(self, new: dict[int, Lot]) -> None:
        """Tries new lots in their rows of a home-made list, and refuses a sheet whose total would not gain by them."""
        weight = sum((lot.own_weight or 0) * lot.count for lot in new.values())
        if self.gear.is_ours or not weight:
            return
        trial = Typist(self.character)
        for number, lot in new.items():
            type_lot(trial, self.gear, lot, number)
        before, after = (each.number("out_weight") or 0 for each in (self.character, open_character(trial.to_bytes())))
        # A total may be rounded to a whole number in its own unit.
        if rounded(abs(after - before - weight) / self.gear.unit, 6) >= 1:
            problem = tr(
                "with {things} in its list, its weight would rise by {gain} and not by {weight}: mend the formulas of "
                "this row or of the total, or note such things by hand",
                things=[show(lot.mention.typed) for lot in new.values()],
                gain=tidy(rounded((after - before) / self.gear.unit, 2)),
                weight=tidy(rounded(weight / self.gear.unit, 2)),
            )
            raise Refused(problem, self.character.book.label(self.gear.rows.cell(self.gear.item, min(new))))

    def _rows_for_new_lots(self, typist: Typist) -> dict[int, Lot]:
        lots = [lot for lot in self.lots if lot.count and lot.source is None]
        if not lots:
            return {}
        free = self.gear.free_rows(self.character.book, {each.row for each in typist.entered if each.row})
        if len(free) < len(lots):
            raise no_free_row(self.character.book, self.gear.rows, self.gear.is_ours)
        new = dict(zip(free, lots, strict=False))
        self._check_they_weigh(new)
        return new

    def _clear_weapon_lines(self, typist: Typist) -> None:
        """Clears the line of each weapon that the character had, and has no longer."""
        lines = next((each for each in typist.inputs.lists.values() if _WEAPON in each.columns), None)
        for row in lines.rows if lines else ():
            weapon = self.mention(as_text(row.item or ""))
            lots = [lot for lot in self.lots if may_be(weapon, lot.mention) or may_be(lot.mention, weapon)]
            if any(lot.is_changed for lot in lots) and not any(lot.count for lot in lots):
                for box in (box for box in row.boxes.values() if box.is_filled):
                    typist.put_in_row(box, None, row.number)

    def type_into(self, typist: Typist) -> None:
        typist.notes += [*self._put_spares_on(), *self._where_spares_went()]
        changed = [lot for lot in self.lots if lot.is_changed and (lot.count or lot.source)]
        if not changed:
            return
        new = self._rows_for_new_lots(typist)
        for lot in changed:
            if isinstance(lot.source, Box):
                typist.put(lot.source.name, lot.mention.typed if lot.count else None)
            elif lot.source:
                type_lot(typist, self.gear, lot, lot.source.number)
        for number, lot in new.items():
            type_lot(typist, self.gear, lot, number)
        self._clear_weapon_lines(typist)
