"""Decides where each cell of the replaced tabs goes on the new template. Nothing is written here."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, count, product

from xlrules.character.own_cells import added_tabs
from xlrules.character.own_form import OwnForm
from xlrules.character.own_weight import gear_lists, gear_of, headings_of
from xlrules.character.saved_values import same
from xlrules.formula.address import Area, Cell, within
from xlrules.games import RULESET
from xlrules.layout.format import UNIT_GIVEN, UNIT_SHOWN
from xlrules.rules.loading import write_entry
from xlrules.rules.values import Value
from xlrules.template.move.blocks import columns_of, labels_around, paired_lines, rows_of
from xlrules.template.move.growth import revision, rows_in_use
from xlrules.template.move.survey import Survey
from xlrules.template.tables import SheetTable

_LARGEST_NAMED = 100_000
# Beside a catalogue there is a hidden column, and then a free one.
_BESIDE = 2
# The cells behind the highlights are named by their turn, so one name need not mean the same cell in two formats.
_NUMBERED = "flag_"


class Places:
    """Where each of the sheet's cells goes. Old cells are the sheet's, and new ones the template's."""

    def __init__(self, survey: Survey) -> None:
        self.survey, self.old, self.new = survey, survey.book, survey.template.book
        self.format = survey.template.character.format
        # Where a reference to each old cell must now point.
        self.places: dict[Cell, Cell] = {}
        # The old cell whose content each new one takes, or None for one to be emptied.
        self.sources: dict[Cell, Cell | None] = {}
        # The new cells that take a value which neither the sheet nor the template has there.
        self.written: dict[Cell, Value] = {}
        # The new cells that the template has no look for, and the old column of each new one that they fill.
        self.extras: set[Cell] = set()
        self.extra_columns: dict[tuple[int, int], tuple[int, int]] = {}
        # The old cells whose look is the player's to change, each with the name of its input or column.
        self.typed_in: dict[Cell, str] = {}
        # The old cells of a home-made form that have no name, and whose content is carried.
        self.unnamed: set[Cell] = set()
        # Each list and table, old and new.
        self.lists: list[tuple[Area, Area]] = []
        # The player's cells that need no carrying, since the template has the same.
        self._agreed: set[Cell] = set()
        self._inputs = {cell for area in survey.template.inputs.values() for cell in area.cells()}
        self._old_inputs = {
            cell for area in survey.inputs.values() if area.size <= _LARGEST_NAMED for cell in area.cells()
        }
        self._place_inputs()
        self._place_units()
        self._place_rules()
        self._place_by_name()
        self._place_by_position()
        for old, new, may_shift in list(self._lists_of_inputs()):
            self._place_extra_columns(old, new, may_shift)
        self._place_within_the_form()
        self._place_inserted_gear()
        self.typed_in = {cell: name for cell, name in self.typed_in.items() if cell[0] in survey.replaced}

    @property
    def homeless(self) -> set[Cell]:
        """Gives the player's cells that have no place yet."""
        return self.survey.players - self._agreed - set(self.sources.values())

    def _pairs(self, old: Area, new: Area, is_list: bool = False) -> Iterator[tuple[Cell, Cell]]:
        page = self.survey.to_new.counterpart(old.tab)
        if page and page.tab != new.tab:
            page = None
        if is_list or old.size == 1 or new.size == 1:
            rows, columns = (dict(zip(lines(old), lines(new), strict=False)) for lines in (rows_of, columns_of))
        else:
            was = labels_around(self.survey.sheet.pages[old.tab], old, self._old_inputs)
            now = labels_around(self.survey.template.blueprint.pages[new.tab], new, self._inputs)
            rows, columns = (
                paired_lines(was[0], now[0], page.rows if page else None),
                paired_lines(was[1], now[1], page.columns if page else None),
            )
        for row, column in product(rows, columns):
            yield (old.tab, row, column), (new.tab, rows[row], columns[column])

    def _carry(self, old: Cell, new: Cell) -> None:
        """Decides what a new cell takes. The former template's formula gives way, and a blank clears no formula."""
        is_theirs = old in self.survey.players or old[0] not in self.survey.replaced
        if self.old.formula(old) is not None:
            if is_theirs or not self.new.is_filled(new):
                self.sources[new] = old
        elif self.old.is_filled(old):
            self.sources[new] = old
        elif self.new.is_filled(new) and self.new.formula(new) is None:
            self.sources[new] = None

    def _is_listed(self, name: str) -> bool:
        return self.format is not None and name in self.format.names and bool(self.format.names[name].group)

    def _place_inputs(self) -> None:
        for name, new in self.survey.template.inputs.items():
            if old := self.old.areas.get(name):
                if self._is_listed(name):  # the master's own rows are nobody's
                    self.sources |= {cell: None for cell in new.cells() if self.new.is_filled(cell)}
                for was, now in self._pairs(old, new, self._is_listed(name)):
                    self.places[was], self.typed_in[was] = now, name
                    self._carry(was, now)
            elif self.survey.template.is_master:
                self._place_unnamed(name, new)
        self._place_gear()

    def _place_gear(self) -> None:
        """Places a home-made list of gear that has no name. The master's kit is only for those who start.

        A list that weighs nothing in the master is no kit, but the GM's catalogue, in which players type quantities.
        """
        has_a_kit = self.survey.keeps_its_layout and self.survey.template.character.number("out_weight")
        for now in sorted(gear_of(self.new) - self._inputs) if has_a_kit else ():
            if (was := self.survey.from_new.find(now)) and was not in self._old_inputs:
                self.places[was] = now
                self.unnamed.add(was)
                self._carry(was, now)

    def _place_units(self) -> None:
        """Places the unit of a home-made sheet's weight, which goes wherever the player's figure does."""
        for name in (UNIT_SHOWN, UNIT_GIVEN):
            if name in self.old.areas and name in self.new.areas:
                was, now = self.old.areas[name].first, self.new.areas[name].first
                self.places[was] = now
                self._carry(was, now)

    def _place_unnamed(self, name: str, new: Area) -> None:
        """Places what the player typed in an input that the GM has only now named, or whose name was lost."""
        for now in new.cells():
            was = self.survey.from_new.find(now)
            if was and was not in self._old_inputs and (was in self.survey.players or self.survey.is_home_made):
                self.places[was], self.typed_in[was] = now, name
                self._carry(was, now)

    def _carry_row(self, old: SheetTable, was: int, new: SheetTable, now: int) -> None:
        sources, targets = old.cells(was), new.cells(now)
        self.places |= zip(sources, targets, strict=True)
        self.typed_in |= zip(sources, (field.name for field in old.spec.columns), strict=True)
        # The name in the sheet's own language comes first.
        if old.spec.is_catalogue and old.format.lang != new.format.lang and self.old.is_filled(sources[1]):
            sources[:2] = sources[1], sources[0]
        for source, target in zip(sources, targets, strict=True):
            self.sources[target] = source if self.old.is_filled(source) else None

    def _revise(self, old: SheetTable, new: SheetTable) -> None:
        """Makes a shipped row as the new format ships it, where the player and the GM left it as it was."""
        kept, added = revision(self.survey, old)
        for was, row in kept.items():
            for cell, before, entry in zip(old.cells(was), old.rows[was], row or (), strict=False):
                if entry != before:
                    self.written[self.places[cell]] = write_entry(entry, new.format.lang)
        for now, row in enumerate(added, new.top + rows_in_use(self.survey, old)):
            self.written |= zip(new.cells(now), (write_entry(entry, new.format.lang) for entry in row), strict=True)

    def _carry_table(self, old: SheetTable, new: SheetTable) -> None:
        for was, now in enumerate(rows_of(new.area), old.top):
            if was <= old.bottom:
                self._carry_row(old, was, new, now)
            else:
                self.sources |= dict.fromkeys(new.cells(now))
        self._revise(old, new)

    def _merge_table(self, old: SheetTable, new: SheetTable) -> None:
        merge, rows, wanted = self.survey.merges[old.spec.id], list(new.rows), self.survey.masters_rows(old).rows
        for at, was in merge.matched.items():
            self.places |= zip(old.cells(was), new.cells(rows[at]), strict=True)
            for cell, own, entry in zip(old.cells(was), old.rows[was], wanted[at], strict=True):
                if cell in self.survey.players and own == entry and self.old.formula(cell) is None:
                    self._agreed.add(cell)
        for was, now in zip(merge.added, new.free_rows(new.top, set()), strict=False):
            self._carry_row(old, was, new, now)

    def _place_rules(self) -> None:
        """Places the tables and settings. A master's win, and the built-in template takes the sheet's own."""
        for old, new in self.survey.shared_tables:
            if self.survey.template.is_master:
                self._merge_table(old, new)
            else:
                self._carry_table(old, new)
            self.lists.append((old.area, new.area))
        for name in (spec.field.name for spec in RULESET.settings.values()):
            if name in self.old.areas and name in self.new.areas:
                was, now = self.old.areas[name].first, self.new.areas[name].first
                self.places[was] = now
                if not self.survey.template.is_master:
                    self.sources[now], self.typed_in[was] = was, name

    def _place_by_name(self) -> None:
        """Places the results, and whatever else both have a name for."""
        tables = {
            name
            for spec in RULESET.tables.values()
            for name in (spec.name, spec.match_name, *(f.name for f in spec.columns))
        }
        shared = [name for name in self.new.areas if name in self.old.areas and name not in tables]
        for name in sorted(shared, key=lambda name: self.old.areas[name].size):
            old, new = self.old.areas[name], self.new.areas[name]
            if (
                old.tab in self.survey.replaced
                and (old.size == 1 or self._is_listed(name))
                and not name.startswith(_NUMBERED)
            ):
                for was, now in self._pairs(old, new, is_list=True):
                    self.places.setdefault(was, now)

    def _place_by_position(self) -> None:
        """Places the template's labels and unnamed formulas, which the player's formulas may point at."""
        taken, survey = set(self.places.values()) | self._inputs, self.survey
        for tab in survey.to_new.tabs if survey.keeps_its_layout else ():
            # Not a difference with the keys, which would walk all of those for each tab.
            cells = [(tab, *at) for at in survey.sheet.pages[tab].filled]
            for was in [cell for cell in cells if cell not in self.places]:
                now = survey.to_new.find(was)
                if now and now not in taken and self.new.is_filled(now):
                    is_alike = (self.old.formula(was) is None) == (self.new.formula(now) is None)
                    if (was not in survey.players and is_alike) or was in survey.former_places:
                        self.places[was] = now
        for was in survey.players & self.places.keys():
            now = self.places[was]
            is_constant = self.old.formula(was) is None and self.new.formula(now) is None
            if is_constant and now not in self.sources and same(self.old.value(was), self.new.value(now)):
                self._agreed.add(was)

    def _lists_of_inputs(self) -> Iterator[tuple[Area, Area, bool]]:
        """Yields each list, old and new, and whether a player's column may go to the right of it.

        Beside a table of the rules stands the next, so there it may not.
        """
        yield from ((old, new, False) for old, new in self.lists)
        for name, new in self.survey.template.inputs.items():
            if (old := self.old.areas.get(name)) and old.shape[0] > 1 and old.tab in self.survey.replaced:
                self.lists.append((old, new))
                yield old, new, self._is_listed(name)

    def is_free(self, cell: Cell) -> bool:
        return not self.new.is_filled(cell) and cell not in self._inputs and cell not in self.sources

    def _free_column(self, old: Cell, new: Area, rows: Sequence[int], may_shift: bool) -> int | None:
        page = self.survey.to_new.counterpart(old[0])
        named = {
            column
            for area in self.new.areas.values()
            if area.tab == new.tab and area.top <= new.bottom and new.top <= area.bottom
            for column in columns_of(area)
        }
        own = page.columns.find(old[2]) if page and page.tab == new.tab else None
        on_the_right = count(new.right + 1) if may_shift else range(new.right + 1, new.right + _BESIDE + 1)
        for column in chain([own] if own else [], on_the_right):
            if column not in named and all(self.is_free((new.tab, row, column)) for row in rows):
                return column
        return None

    def _place_extra_columns(self, old: Area, new: Area, may_shift: bool) -> None:
        """Places the player's columns beside a list. Each cell stays in its row, and the heading comes too."""
        firsts = [(old.tab, row, old.left) for row in rows_of(old)]
        rows = {cell[1]: self.places[cell][1] for cell in firsts if cell in self.places}
        columns: dict[int, list[Cell]] = defaultdict(list)
        homeless = self.homeless
        for cell in sorted(cell for cell in homeless if cell not in self.places):
            if cell[0] == old.tab and cell[1] in rows and (may_shift or old.left <= cell[2] <= old.right + _BESIDE):
                columns[cell[2]].append(cell)
        for column, cells in sorted(columns.items()):
            heading = (old.tab, old.top - 1, column)
            own = rows | ({old.top - 1: new.top - 1} if heading in homeless and new.top > 1 else {})
            if place := self._free_column(cells[0], new, list(own.values()), may_shift):
                self.extra_columns[new.tab, place] = old.tab, column
                for row in own:
                    was, now = (old.tab, row, column), (new.tab, own[row], place)
                    if was not in self.places and (was in homeless or not self.old.is_filled(was)):
                        self.places[was], self.sources[now] = now, was
                        self.extras.add(now)

    def _has_a_starting_value(self, now: Cell, form: OwnForm) -> bool:
        """Whether a cell of a home-made master has a constant in what seems a box for the player to fill in.

        A sheet's record shows that the player typed over it. Without one, only its label tells it from the layout.
        """
        is_taken = self.new.formula(now) or now in self._inputs or now in self.sources
        is_a_box = self.survey.character.master is not None or form.has_a_label(now)
        return not is_taken and is_a_box and form.is_outside_tables(now)

    def _place_within_the_form(self) -> None:
        """Places what was typed in a home-made sheet's unnamed boxes, such as its gear, but not in its margin."""
        stamp, template = self.survey.template.character.stamp, self.survey.template
        if (stamp and stamp.is_whole_sheet) or not self.survey.keeps_its_layout:
            return
        widths = [max((column for _, column in page.filled), default=0) for page in template.blueprint.pages]
        takers, ours = {now: was for was, now in self.places.items()}, added_tabs(self.new)
        form = OwnForm(self.new, template.inputs.values())
        for was in sorted(self.homeless - self._old_inputs):
            now = self.places.get(was) or self.survey.to_new.find(was)
            if not now or now[0] in ours or now[2] > widths[now[0]] or takers.get(now, was) != was:
                continue
            if self.is_free(now) or self._has_a_starting_value(now, form):
                self.places[was], self.sources[now], takers[now] = now, was, was
                self.unnamed.add(was)

    def _is_in_use(self, now: Cell) -> bool:
        """Whether a new cell will hold a constant of the template's, or anything of the sheet's."""
        if now in self.sources:
            return self.sources[now] is not None
        return self.new.is_filled(now) and self.new.formula(now) is None

    def _place_inserted_gear(self) -> None:
        """Places the rows that a player inserted in a list of gear with no name, after its last row in use."""
        for old, new in zip(gear_lists(self.old), gear_lists(self.new), strict=False):
            strays = within(old._replace(top=old.top + 1), self.homeless - self.places.keys())
            if not strays or headings_of(self.old, old) != headings_of(self.new, new):
                continue
            candidates = {*self.sources, *gear_of(self.new)}
            last = max((cell[1] for cell in within(new, candidates) if self._is_in_use(cell)), default=new.top)
            rows = dict(zip(sorted({cell[1] for cell in strays}), range(last + 1, new.bottom + 1), strict=False))
            for was in (cell for cell in strays if cell[1] in rows):
                now = new.tab, rows[was[1]], was[2] - old.left + new.left
                self.places[was], self.sources[now] = now, was
                self.unnamed.add(was)
