"""Merges the lists of two copies. A row is known by its item, and its quantity merges apart from its other entries."""

from itertools import zip_longest

from xlrules.character.character import Character
from xlrules.character.free_rows import formulas_lacking, free_rows
from xlrules.character.input_keys import word_for
from xlrules.character.inputs import InputList
from xlrules.character.state import EMPTY, ITEM, Content, Entries, SheetState, columns_of, item_of, lists_of
from xlrules.locale import Message, tr, verbatim
from xlrules.merge.beginning import Beginning
from xlrules.merge.boxes import raised_to, write_content
from xlrules.merge.divergence import ChangedBy, Divergence, Referee, Sides, Verdict, changed_by
from xlrules.merge.lines import (
    Line,
    are_new_on_both_sides,
    count_in,
    has_quantities,
    lines_of,
    rows_as_text,
    shared_out,
)
from xlrules.merge.renamed import with_renamed_settled
from xlrules.merge.reworded import with_reworded_settled
from xlrules.merge.spelling import QUANTITY, Spelling, Subject, reads_cells
from xlrules.merge.tallies import figure_in, sum_of_changes
from xlrules.rules.values import show, tidy
from xlrules.workbook.limits import Refused
from xlrules.workbook.patch.editor import Editor


class _ListMerge:
    """The merging of one list of the returned copy."""

    def __init__(
        self, editor: Editor, returned: Character, rows: InputList, held: list[Entries], referee: Referee
    ) -> None:
        self._editor, self._returned, self._list, self._referee = editor, returned, rows, referee
        self._spelling, self._columns = Spelling(returned), columns_of(rows)
        self._is_ours = bool(returned.format and self._columns[ITEM] in returned.format.names)
        # Two rows may hold the same, so each is known by its very entries.
        self._numbers = {id(entries): row.number for entries, row in zip(held, rows.rows, strict=True)}
        self._used, self._to_add = set(self._numbers.values()), list[Entries]()

    def _heading(self, column: str) -> str:
        return word_for(self._returned, self._columns[column]) if self._is_ours else self._columns[column]

    def _label(self, item: str, column: str = ITEM) -> Message:
        heading = self._heading(column)
        if item and column == ITEM and (QUANTITY in self._columns or not self._is_ours):
            return verbatim(item)
        return tr("{item} ({column})", item=item, column=heading.lower()) if item else verbatim(heading)

    def _write(self, row: int, column: str, content: Content) -> None:
        if column in self._columns:
            # The cells that such a formula read in the other copy may be others here.
            is_bound = content.formula and reads_cells(content.formula)
            cell = self._list.cell(self._columns[column], row)
            write_content(self._editor, cell, Content(content.value) if is_bound else content)

    def _was_removed_and_changed(self, line: Line) -> bool:
        kept = [row for row in (line.gm, line.player) if row is not None]
        if line.began is None or len(kept) != 1:
            return False
        return self._spelling.of_row(kept[0], QUANTITY) != self._spelling.of_row(line.began, QUANTITY)

    def _counts(self, item: str, lines: list[Line], by_quantity: bool, is_doubtful: bool) -> list[float]:
        """Settles how many of an item there are, and gives each line its part."""
        counts = [Sides(*(count_in(row, by_quantity) for row in line)) for line in lines]
        totals = Sides(*(tidy(sum(side)) for side in zip(*counts, strict=True)))
        by = changed_by(totals, is_doubtful)
        if by in (ChangedBy.GM, ChangedBy.PLAYER) and any(map(self._was_removed_and_changed, lines)):
            by = ChangedBy.DIFFERENTLY
        if by is ChangedBy.ALIKE and are_new_on_both_sides(lines):
            by = ChangedBy.DIFFERENTLY
        if by is None:
            return [each.player for each in counts] if is_doubtful else shared_out(totals.player, counts)
        both = sum_of_changes(totals) if by_quantity and not is_doubtful else None
        divergence = Divergence(item, self._label(item), totals, by, both, is_count=True)
        verdict = self._referee.settle(divergence)
        if verdict is Verdict.BOTH and both is not None:
            return shared_out(both, counts)
        if by in (ChangedBy.GM, ChangedBy.PLAYER):
            return shared_out(totals.gm if verdict is Verdict.GM else totals.player, counts)
        return [each.gm if verdict is Verdict.GM else each.player for each in counts]

    def _merge_entry(self, item: str, column: str, line: Line, row: int, is_doubtful: bool) -> None:
        contents = Sides(*((each or {}).get(column, EMPTY) for each in line))
        if by := changed_by(Sides(*(self._spelling.of(column, each) for each in contents)), is_doubtful):
            if by is ChangedBy.ALIKE and line.began is None:  # the row is told as a whole
                return
            # Any figure in a list of the group's own may be a quantity.
            is_tally = not self._is_ours and not is_doubtful
            both = sum_of_changes(Sides(*(figure_in(each, blank=0) for each in contents))) if is_tally else None
            key = f"{item}.{column.partition('_')[2] if self._is_ours else column}"
            values = Sides(*(each.value for each in contents))
            verdict = self._referee.settle(Divergence(key, self._label(item, column), values, by, both))
            if verdict is Verdict.GM:
                self._write(row, column, contents.gm)
            elif verdict is Verdict.BOTH and both is not None:
                self._write(row, column, raised_to(contents.player, both))

    def _merge_line(self, item: str, line: Line, count: float, by_quantity: bool, is_doubtful: bool) -> None:
        sides = [row for row in (line.gm, line.player) if row is not None]
        # A row that has run out stays, if that is how it was typed and nobody removed it.
        is_run_out = any(not count_in(row, by_quantity) for row in sides) and (len(sides) == 2 or line.began is None)
        quantity = {QUANTITY: EMPTY if count == 1 else Content(tidy(count))} if by_quantity else {}
        if line.player is None:
            if line.gm is not None and (count or is_run_out):
                self._to_add.append({**line.gm, **quantity})
            return
        row = self._numbers[id(line.player)]
        if not count and not is_run_out:
            self._used.remove(row)
            for column in line.player:
                self._write(row, column, EMPTY)
            return
        if count != count_in(line.player, by_quantity):
            self._write(row, QUANTITY, Content(tidy(count)))
        for column in self._columns if line.gm is not None else ():
            if column != ITEM and column not in quantity:
                self._merge_entry(item, column, line, row, is_doubtful)

    def merge_item(self, rows: Sides[list[Entries]], is_doubtful: bool) -> None:
        if not (by := changed_by(Sides(*map(self._spelling.of_rows, rows)), is_doubtful)):
            return
        item = item_of([*rows.player, *rows.gm, *rows.began][0])
        by_quantity = QUANTITY in self._columns and has_quantities(rows)
        gm, player = (sum(count_in(row, by_quantity) for row in side) for side in (rows.gm, rows.player))
        is_same_gain = gm == player and (bool(rows.began) or not by_quantity)
        lines = lines_of(rows, self._spelling, are_all_shared=is_doubtful or is_same_gain)
        told = len(self._referee.divergences)
        for line, count in zip(lines, self._counts(item, lines, by_quantity, is_doubtful), strict=True):
            self._merge_line(item, line, count, by_quantity, is_doubtful)
        # Moving a part of something changes no total and no row's other entries, and is news all the same.
        if len(self._referee.divergences) == told and by in (ChangedBy.GM, ChangedBy.PLAYER):
            self._referee.settle(Divergence(item, self._label(item), Sides(*map(rows_as_text, rows)), by))

    def add_the_gms_rows(self) -> None:
        """Comes last, so that the rows which were cleared are free."""
        if not self._to_add:
            return
        book = self._returned.book
        free = free_rows(book, self._list, self._used, [self._columns[ITEM]])
        for entries, row in zip_longest(self._to_add, free[: len(self._to_add)]):
            if row is None:
                problem = tr(
                    "this list has no free row for {item}, which your copy has: insert some rows in the middle of "
                    "it, save, and collect it again",
                    item=show(item_of(entries)),
                )
                raise Refused(problem, book.label(self._list.item_column.last))
            for name, formula in () if self._is_ours else formulas_lacking(book, self._list, row).items():
                self._editor.set_formula(self._list.cell(name, row), formula)
            for column, content in entries.items():
                self._write(row, column, content)


def merge_lists(
    editor: Editor, returned: Character, states: Sides[SheetState], beginning: Beginning, referee: Referee
) -> None:
    spelling = Spelling(returned)
    by_item = with_reworded_settled(Sides(*map(spelling.rows_by_item, states)), returned, beginning, referee)
    by_item = with_renamed_settled(by_item, spelling, referee)
    subjects: dict[Subject, None] = dict.fromkeys([*by_item.player, *by_item.gm, *by_item.began])
    for name, rows in lists_of(returned).items():
        merge = _ListMerge(editor, returned, rows, states.player.lists[name], referee)
        for subject in (subject for subject in subjects if subject.name == name):
            held = Sides(*(side.get(subject, []) for side in by_item))
            if subject in beginning.settled:
                held = held._replace(began=held.player)
            merge.merge_item(held, beginning.doubts(subject))
        merge.add_the_gms_rows()
