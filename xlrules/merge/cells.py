"""Merges what is typed outside the boxes and lists: notes in the margin, own tabs, and a home-made form's cells."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import count

from xlrules.character.character import Character
from xlrules.character.inputs import Inputs
from xlrules.character.own_weight import is_typed
from xlrules.character.state import Content, entries_in, lists_of
from xlrules.formula.address import Area, Cell, area_of
from xlrules.formula.copying import shifted
from xlrules.locale import Message, tr, verbatim
from xlrules.merge.boxes import raised_to, write_content
from xlrules.merge.comparison import Comparison
from xlrules.merge.divergence import ChangedBy, Divergence, Referee, SheetsFormula, Sides, Verdict
from xlrules.merge.spelling import Spelling, Subject
from xlrules.merge.tallies import figure_in, sum_of_changes
from xlrules.repair.formulas import expected_formulas
from xlrules.rules.values import CellError, Value, tidy
from xlrules.template.master import RECOVERED_NAME
from xlrules.template.ownership import Ownership, is_our_formula, rule_areas
from xlrules.workbook.patch.editor import Editor
from xlrules.workbook.read.book import Book
from xlrules.workbook.read.sight import Sight
from xlrules.workbook.transplant.styles import BorrowedStyles, Styles


def _content(book: Book, cell: Cell | None) -> Content:
    value, formula = (book.value(cell), book.formula(cell)) if cell else (None, None)
    plain = None if isinstance(value, CellError) else tidy(value) if type(value) is float else value
    return Content(plain, formula and f"={formula}")


def _shown(content: Content) -> Value:
    return content.formula or content.value


def _told(sheet: Character, cell: Cell, contents: Sides[Content]) -> Sides[Value]:
    """Gives what each side has in a cell, and marks the formula that the layout puts there."""
    format, book = sheet.format, sheet.book
    is_whole = format is not None and format.names.keys() <= book.areas.keys()
    tab = expected_formulas(format, book.index).get(cell[0]) if format and is_whole else None
    planned = tab.formulas.get(cell[1:]) if tab else None
    return Sides(
        *(
            SheetsFormula(each.formula) if each.formula and is_our_formula(each.formula[1:], planned) else _shown(each)
            for each in contents
        )
    )


class LooseCells:
    """Tells the cells of a sheet that somebody typed, and that are in no box, list or table of the rules."""

    def __init__(self, sheet: Character, other: Character) -> None:
        """A box or a list counts as one only if the `other` copy has it too."""
        self.sheet, others = sheet, lists_of(other)
        self.lists = {name: rows for name, rows in lists_of(sheet).items() if name in others}
        self._boxes = {box.cell for name, box in Inputs(sheet).boxes.items() if name in other.book.areas}
        self._columns = [area for each in self.lists.values() for area in each.columns.values()]

    @cached_property
    def _ownership(self) -> Ownership:
        return Ownership(self.sheet)

    @cached_property
    def _rules(self) -> list[Area]:
        return rule_areas(self.sheet)

    def holds(self, cell: Cell) -> bool:
        """An empty cell is among them, since somebody may have cleared it."""
        book = self.sheet.book
        is_an_entry = any(area.holds(cell) for area in self._columns) and (
            not book.formula(cell) or is_typed(book, cell)
        )
        if cell in self._boxes or is_an_entry or any(area.holds(cell) for area in self._rules):
            return False
        return not book.is_filled(cell) or self._ownership.is_players(cell)

    def all_filled(self, tabs: Iterable[int]) -> list[Cell]:
        return sorted(filter(self.holds, (cell for tab in tabs for cell in self._ownership.players_on(tab))))

    @cached_property
    def items(self) -> dict[tuple[int, int], tuple[Subject, int]]:
        """The item in each row of a list, by tab and row, and how many rows of that item stand above it."""
        spelling, found = Spelling(self.sheet), dict[tuple[int, int], tuple[Subject, int]]()
        for name, each in self.lists.items():
            subjects = [spelling.subject_of(name, entries) for entries in entries_in(each)]
            for at, row in enumerate(each.rows):
                found[each.item_column.tab, row.number] = subjects[at], subjects[:at].count(subjects[at])
        return found


def players_changes(began: Book, returned: Character) -> Iterator[Divergence]:
    """Finds what the player changed outside the boxes and lists, which stays as they have it."""
    since, loose = Comparison(began, returned.book), LooseCells(returned, returned)
    for cell in filter(loose.holds, since.changed_cells()):
        was = _content(began, since.source_of(cell))
        old, _, new = _told(returned, cell, Sides(was, was, _content(returned.book, cell)))
        # What stands in a list's row moves with it, and a formula of the layout is no news.
        if cell[:2] not in loose.items and old != new and not (new is None and str(old).startswith("=")):
            label = returned.book.label(cell)
            yield Divergence(label, verbatim(label), Sides(old, old, new), ChangedBy.PLAYER, verdict=Verdict.PLAYER)


class CellMerge:
    """Gives the returned copy, whose lists are merged already, the loose cells that changed in the GM's."""

    def __init__(self, began: Book | None, gm: Character, returned: Character, referee: Referee) -> None:
        self._began, self._gm, self._returned, self._referee = began, gm.book, returned.book, referee
        self._gms, self._players = LooseCells(gm, returned), LooseCells(returned, gm)
        self._across = Comparison(gm.book, returned.book)
        self._since = Comparison(began, gm.book) if began else None
        self._editor = Editor(returned.book)
        self._written: set[Cell] = set()
        # The cells that were empty until they were written, each with the GM's cell whose look it is to have.
        self._new_cells: dict[Cell, Cell] = {}
        self.notes: list[Message] = []

    @cached_property
    def _sights(self) -> tuple[Sight, Sight]:
        return Sight(self._gm), Sight(self._returned)

    def _would_reveal(self, cell: Cell, place: Cell) -> bool:
        gms, players = self._sights
        return gms.hides(area_of(cell)) and not players.hides(area_of(place))

    def _changed(self) -> list[Cell]:
        if self._since is None:
            return self._gms.all_filled(self._across.tabs)
        cells = [*filter(self._gms.holds, self._since.changed_cells()), *self._gms.all_filled(self._since.added_tabs)]
        return [cell for cell in cells if cell[0] in self._across.tabs]

    def beside_its_item(self, cell: Cell) -> Cell | None:
        """Places a cell that stands in a row of a list, in the row that the same item has now."""
        page, item = self._across.forwards.counterpart(cell[0]), self._gms.items.get(cell[:2])
        rows = (row for row, own in self._players.items.items() if own == item)
        return next(((*row, page.columns.nearest(cell[2])) for row in rows if page and row[0] == page.tab), None)

    def _place_of(self, cell: Cell) -> Cell | None:
        place = self.beside_its_item(cell) or self._across.forwards.find(cell)
        if place is None or (cell[:2] not in self._gms.items and self._across.source_of(place) != cell):
            return None
        return place

    def _gms_content(self, cell: Cell, place: Cell) -> Content:
        content = _content(self._gm, cell)
        if content.formula is None:
            return content
        if cell[:2] in self._gms.items:
            return content._replace(formula="=" + shifted(content.formula[1:], place[1] - cell[1], place[2] - cell[2]))
        return content._replace(formula=f"={self._across.forwards.formula(cell)}")

    def _write(self, cell: Cell, place: Cell, content: Content) -> None:
        if content.value is not None and self._would_reveal(cell, place):
            note = tr(
                "your copy hides {cell}, which the player would see in this one, so it stays in the backups",
                cell=self._gm.label(cell),
            )
            self.notes.append(note)
            return
        write_content(self._editor, place, content)
        self._written.add(place)
        if not self._returned.is_filled(place):
            self._new_cells[place] = cell

    def _copy_looks(self) -> None:
        """Gives the new cells the GM's looks, so that a date, say, still shows as one."""
        styles, source = Styles(self._editor), Editor(self._gm)
        looks = BorrowedStyles(styles, self._gm)
        for place, cell in self._new_cells.items():
            self._editor.element(place).set("s", looks.cell(source.element(cell).get("s", "0")))
        styles.save()

    def _put_aside(self, cell: Cell) -> None:
        """Keeps a cell whose row or column the returned copy lacks, to the right of all that its nearest row has."""
        page = self._across.forwards.counterpart(cell[0])
        assert page
        tab, row, _ = page.nearest(cell[1:])
        last = max((column for at, column in self._across.after.pages[tab].filled if at == row), default=0)
        places = ((tab, row, column) for column in count(max(last + 1, cell[2])))
        place = next(each for each in places if each not in self._written and self._players.holds(each))
        self._write(cell, place, self._gms_content(cell, place))
        if place in self._written:
            was, now = self._gm.label(cell), self._returned.label(place)
            self.notes.append(tr("your copy's {cell} has no place in this one, and is now in {now}", cell=was, now=now))

    def _merge(self, cell: Cell) -> None:
        if (place := self._place_of(cell)) is None:
            if self._gm.is_filled(cell):
                self._put_aside(cell)
            return
        began = _content(self._began, self._since.source_of(cell)) if self._began and self._since else Content()
        contents = Sides(began, self._gms_content(cell, place), _content(self._returned, place))
        spelling = Spelling(self._players.sheet)
        forms = Sides(*(spelling.of("", each) for each in contents))
        is_unchanged = self._began is not None and contents.gm == contents.began
        if is_unchanged or _shown(contents.gm) == _shown(contents.player) or (forms.gm == forms.player != forms.began):
            return
        recovered = self._returned.areas.get(RECOVERED_NAME)
        if recovered and recovered.tab == place[0] and forms.player != forms.began:
            self._put_aside(cell)  # each update filled the same rows, with what its own copy had
            return
        by = ChangedBy.GM if forms.player == forms.began else ChangedBy.DIFFERENTLY
        # Any figure that both changed may be a tally.
        both = sum_of_changes(Sides(*map(figure_in, contents)))
        label, values = self._returned.label(place), _told(self._players.sheet, place, contents)
        verdict = self._referee.settle(
            Divergence(label, verbatim(label), values, by if self._began else ChangedBy.UNKNOWN, both)
        )
        if verdict is Verdict.GM:
            self._write(cell, place, contents.gm)
        elif verdict is Verdict.BOTH and both is not None:
            self._write(cell, place, raised_to(contents.player, both))

    def run(self) -> bytes:
        for cell in self._changed():
            self._merge(cell)
        if self._new_cells:
            self._copy_looks()
        return self._editor.to_bytes()
