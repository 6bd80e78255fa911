"""Writes what is the player's onto the new tabs. The old tabs are still in the package, to be copied from."""

import copy
from collections.abc import Callable, Mapping, Sequence

from xlrules.formula.address import Area, Cell, area_of, quote_tab
from xlrules.template.move.following import RECOVERED, Following
from xlrules.template.move.own_looks import OwnLooks
from xlrules.template.move.places import Places
from xlrules.template.move.recovered import FIRST_ROW, RecoveredBlock, empty_tab, label_of
from xlrules.template.move.words import translator
from xlrules.workbook.patch.editor import Editor
from xlrules.workbook.patch.lines import set_column
from xlrules.workbook.read.cells import F
from xlrules.workbook.read.lines import column_settings
from xlrules.workbook.transplant.styles import BorrowedStyles, Styles


class CellCopier:
    """Copies the player's cells to the places that were chosen for them, or to the tab of recovered cells."""

    def __init__(
        self, editor: Editor, places: Places, tabs: Mapping[int, int], following: Callable[[Cell, str], Following]
    ) -> None:
        """Prepares to copy. `tabs` has the number in the new file of each of the template's tabs, and of RECOVERED."""
        self.editor, self.places, self.tabs, self.following = editor, places, tabs, following
        self.survey, self.old = places.survey, places.old
        self._source, self.styles = Editor(self.old), Styles(editor)
        self._looks = OwnLooks(places, self._source)
        self._translated = translator(self.survey)

    def _at(self, cell: Cell) -> Cell:
        return self.tabs[cell[0]], cell[1], cell[2]

    def _copy(self, was: Cell, now: Cell, with_look: bool) -> None:
        """Copies the cell itself, so that rich text, a picture in it and a formula's kind all come along."""
        self.editor.set_value(now, None)
        source, target = self._source.element(was), self.editor.element(now)
        target.attrib.update({name: str(source.get(name)) for name in ("t", "cm", "vm") if source.get(name)})
        target.extend(map(copy.deepcopy, source))
        style = source.get("s", "0")
        if with_look:
            target.set("s", style)
        elif not self._looks.is_known(was):
            target.set("s", self.styles.with_number_format(target.get("s", "0"), style))
        if (formula := target.find(F)) is not None:
            formula.text = self.following(was, self.editor.book.tabs[now[0]].title)(self.old.formula(was) or "")
            if block := self.old.tabs[was[0]].cells.blocks.get(was[1:]):
                rows, columns = block.area.shape
                formula.set("ref", Area(*now, now[1] + rows - 1, now[2] + columns - 1).a1())
            else:
                formula.attrib.clear()
            self.editor.note_changed_formulas()

    def _carry(self, was: Cell | None, place: Cell) -> None:
        now = self._at(place)
        if was is None:
            self.editor.set_value(now, None)
        elif was[0] not in self.survey.replaced:  # the player keeps it on a tab of their own
            title = self.following(was, "").titles.old[was[0]]
            self.editor.set_formula(now, f"{quote_tab(title)}!{area_of(was).a1('$')}")
        elif (
            self.old.formula(was) is None
            and isinstance(text := self.old.value(was), str)
            and (word := self._translated(place, text)) != text
        ):
            self.editor.set_value(now, word)
        else:
            self._copy(was, now, with_look=place in self.places.extras)

    def carry_cells(self) -> None:
        for place, was in sorted(self.places.sources.items()):
            self._carry(was, place)
        for place, value in self.places.written.items():
            self.editor.set_value(self._at(place), value)
        self._looks.carry(self.styles, self._at)
        for (tab, column), (old_tab, old_column) in self.places.extra_columns.items():
            sheet, new_tab = self._source.sheet(old_tab), self.tabs[tab]
            if settings := column_settings(sheet, old_column):
                set_column(self.editor, new_tab, column, settings)

    def recover(self, blocks: Sequence[RecoveredBlock], lang: str) -> None:
        if not blocks:
            return
        sample = Editor(empty_tab(lang, "sample"))
        borrowed = BorrowedStyles(self.styles, sample.book)
        label_look, cell_look = (borrowed.cell(sample.element((0, FIRST_ROW, at)).get("s", "0")) for at in (1, 3))
        for block in blocks:
            self._recover_block(block, label_look, cell_look)

    def _recover_block(self, block: RecoveredBlock, label_look: str, cell_look: str) -> None:
        tab = self.tabs[RECOVERED]
        for row in range(block.area.top, block.area.bottom + 1):
            line = block.area._replace(top=row, bottom=row)
            cells = [cell for cell in line.cells() if cell in block.cells]
            texts = (f"{self.old.tabs[line.tab].title}!{line.a1()}", label_of(self.survey, cells[0]) if cells else "")
            for column, text in enumerate(texts, 1):
                self.editor.set_value(now := (tab, block.place(line.first)[0], column), text or None)
                self.editor.element(now).set("s", label_look)
            for was in cells:
                self.editor.element(now := (tab, *block.place(was))).set("s", cell_look)
                if was in self.survey.players or self.old.formula(was) is None:
                    self._copy(was, now, with_look=False)
                else:  # the former template's, which would need the rest of it
                    self.editor.set_value(now, self.survey.character.value(was))
