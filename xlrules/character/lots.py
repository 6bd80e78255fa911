"""One row of a list of things, as it is read, counted up or down, and typed again."""

from dataclasses import dataclass

from xlrules.character.character import Character
from xlrules.character.free_rows import formulas_lacking
from xlrules.character.gear_list import GearList
from xlrules.character.inputs import Box, ListRow
from xlrules.character.typist import Typist
from xlrules.formula.address import Cell
from xlrules.locale import tr
from xlrules.rules.arguments import Number
from xlrules.rules.digits import rounded
from xlrules.rules.mentions import Mention
from xlrules.rules.values import RuleError, Value, as_text, is_blank, show, tidy
from xlrules.rules.words import Place
from xlrules.workbook.limits import Refused

_QUANTITY = Number(whole=False)
# A seventh of a week's rations, kept to these decimals, is still a whole day to within a hundredth.
_DECIMALS = 4


@dataclass(frozen=True)
class Things:
    """Some of one thing, apart from any sheet."""

    # The name of one of them, with no count in it.
    name: str
    count: float
    # The weight of one, in the game's unit.
    weight: float | None
    # Whether somebody gave that weight in place of the catalogue's.
    is_weighed: bool = False


@dataclass
class Lot:
    """The things that one row or box of a sheet holds."""

    mention: Mention
    # None for a blank. The count is then that in the name, or 1.
    quantity: float | None = None
    # The typed weight of one thing, in the game's unit. None leaves it to the catalogue.
    own_weight: float | None = None
    place: Place | None = None
    # The row or the box that it was read from. A new lot has neither.
    source: ListRow | Box | None = None
    is_unreadable: bool = False
    is_changed: bool = False

    @property
    def count(self) -> float:
        return self.mention.line.count if self.quantity is None else self.quantity

    @property
    def is_clear(self) -> bool:
        """Whether it can be told how many there are."""
        line = self.mention.line
        is_count_in_doubt = line.stated_count is not None and (line.doubt or self.quantity is not None)
        return not self.is_unreadable and not is_count_in_doubt

    @property
    def extent(self) -> float:
        """How many days or feet it has in all."""
        return tidy(rounded(self.count * self.mention.size, 2))

    @property
    def weight(self) -> float | None:
        return self.mention.line.weight if self.own_weight is None else self.own_weight

    @property
    def cell(self) -> Cell | None:
        box = next(iter(self.source.boxes.values())) if isinstance(self.source, ListRow) else self.source
        return box.cell if box else None

    def things(self, count: float) -> Things | None:
        """Describes some of it. If its name cannot be said of one, only all of it can be, as a bundle."""
        one, is_weighed = self.mention.of_one(), self.own_weight is not None
        if one is None and count == self.count:
            return Things(self.mention.typed, 1, self.weight and self.weight * count, is_weighed)
        return Things(one.in_the_singular().typed, count, self.weight, is_weighed) if one else None

    def recount(self, count: float, has_quantities: bool) -> bool:
        """Changes the count where it stands: in the name, or else under Quantity. Returns whether that can be done."""
        mention, stated = self.mention, self.mention.line.stated_count
        # "1 torch" has no plural to take a greater number.
        in_name = mention.recounted(count) if count and stated and (stated > 1 or not has_quantities) else None
        if in_name:
            self.mention, self.quantity = in_name, None
        elif not count:
            self.quantity = 0
        elif (one := mention.of_one()) is None:
            return False
        elif has_quantities:
            self.mention, self.quantity = one, tidy(rounded(count, _DECIMALS))
        elif (counted := one.reading(f"{one.typed} x{tidy(count)}")).line.count == count:
            self.mention, self.quantity = counted, None
        else:
            return False
        self.is_changed = True
        return True

    def resize(self, extent: float, has_quantities: bool, reads_sizes: bool) -> bool:
        """Changes how many days or feet it has in all. A sheet that reads none in a name gets a part of one."""
        mention, count = self.mention, extent / self.mention.size
        # One pack grows by its days, since "iron rations" with a quantity of 2 may be two days or two weeks.
        is_a_pack = self.count == 1 and (mention.stated_size or mention.size > 1)
        is_by_count = count == int(count) and not (is_a_pack and count > 1)
        resized = mention.resized(extent) if reads_sizes or mention.stated_size or not has_quantities else None
        if is_by_count or resized is None:
            return self.recount(count, has_quantities)
        if self.own_weight is not None:
            self.own_weight *= count
        self.mention, self.quantity, self.is_changed = resized, None, True
        return True


def _things_to_a_weight(character: Character, gear: GearList, lot: Lot) -> float:
    """Says how many things a typed weight is that of. A sheet that reads no count in a name takes them for one."""
    if gear.weighs_whole_rows:
        return lot.count
    return 1 if gear.is_ours and character.reads_phrases else lot.mention.line.count


def read_lot(character: Character, gear: GearList, row: ListRow) -> Lot:
    rules, loot = character.todays_rules, character.play and character.play.party.loot
    assert loot
    quantity, weight, place = (
        row.boxes[name].value if name else None for name in (gear.quantity, gear.weight, gear.place)
    )
    lot = Lot(Mention(rules, character.stock, as_text(row.item).strip()), source=row)
    lot.place = None if is_blank(place) else Place.find(as_text(place))
    try:
        lot.quantity = None if is_blank(quantity) else _QUANTITY.read(rules, quantity)
        if lot.quantity == 1 and lot.mention.line.stated_count and not (gear.is_ours and character.reads_phrases):
            lot.quantity = None  # one bundle, as in "Arrows (20)"
        if not is_blank(weight):
            typed = loot.weight.read(rules, weight) if gear.is_ours else _QUANTITY.read(rules, weight) * gear.unit
            lot.own_weight = typed / (_things_to_a_weight(character, gear, lot) or 1)
    except RuleError:
        lot.is_unreadable = True
    return lot


def unclear(character: Character, lot: Lot) -> Refused:
    problem = tr(
        "{item} cannot be counted as it is written: put how many there are under Quantity, as a plain figure, "
        "and in its name only what holds for each one",
        item=show(lot.mention.typed),
    )
    return Refused(problem, character.book.label(lot.cell) if lot.cell else "")


def _entries(character: Character, gear: GearList, lot: Lot) -> dict[str | None, Value]:
    """Gives what a lot's cells should hold, by their columns."""
    if not lot.count:
        return dict.fromkeys(gear.rows.columns)
    weight = lot.own_weight and lot.own_weight * _things_to_a_weight(character, gear, lot) / gear.unit
    # A home-made formula would take a blank quantity for none.
    quantity = 1 if lot.quantity is None and not gear.is_ours else lot.quantity
    return {
        gear.item: lot.mention.typed,
        gear.quantity: None if quantity == 1 and gear.is_ours and lot.source is None else quantity,
        gear.weight: None if weight is None else tidy(rounded(weight, 6)),
        gear.place: lot.place.text(character.rules.lang) if lot.place else None,
    }


def weighs_as_typed(character: Character, gear: GearList, lot: Lot) -> bool:
    """Whether a home-made row adds what its things weigh. Its own formula may leave out those on the mule."""
    if not gear.totals or not isinstance(lot.source, ListRow):
        return True
    total, held = character.value(gear.rows.cell(gear.totals, lot.source.number)), read_lot(character, gear, lot.source)
    return not isinstance(total, int | float) or abs(total - held.count * (held.own_weight or 0) / gear.unit) < 1


def _keep_its_total(typist: Typist, gear: GearList, lot: Lot, number: int) -> None:
    """Gives a home-made row the formulas that it lacks. A total that was typed over its formula follows the count."""
    character = typist.character
    for column, formula in formulas_lacking(character.book, gear.rows, number).items():
        if column not in (gear.quantity, gear.weight):
            typist.lay_out(gear.rows.cell(column, number), formula)
    if gear.totals and isinstance(lot.source, ListRow):
        box, held = lot.source.boxes[gear.totals], read_lot(character, gear, lot.source)
        if isinstance(box.value, int | float) and held.extent:
            total = tidy(rounded(box.value * lot.extent / held.extent, _DECIMALS))
            typist.put_in_row(box._replace(label=gear.totals), total, number)


def type_lot(typist: Typist, gear: GearList, lot: Lot, number: int) -> None:
    """Types a lot in the row with this number. A cell that says the same already keeps its spelling."""
    character, old = typist.character, lot.source if isinstance(lot.source, ListRow) else None
    held = _entries(character, gear, read_lot(character, gear, old)) if old and lot.count else {}
    for column, value in _entries(character, gear, lot).items():
        if column is None or (column in held and held[column] == value):
            continue
        box = typist.inputs.box_at(column, gear.rows.cell(column, number))
        label = box.label if gear.is_ours else column
        if old and lot.count and column != gear.item:
            label = f"{label} ({lot.mention.typed})"
        # Clearing a row leaves the formulas that are its layout.
        if value is not None or (old and old.boxes[column].is_filled):
            typist.put_in_row(box._replace(label=label), value, number)
    if lot.count and not gear.is_ours:
        _keep_its_total(typist, gear, lot, number)
