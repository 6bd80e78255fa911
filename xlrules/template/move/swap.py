"""Puts a template's tabs in place of the former one's, and carries over what is the player's."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property

from xlrules.formula.address import Cell, area_of
from xlrules.games import RULESET
from xlrules.locale import Message, tr
from xlrules.rules.values import show
from xlrules.template.master import FIXTURES, RECOVERED_NAME, fixtures_on
from xlrules.template.move import recovered
from xlrules.template.move.carry import CellCopier
from xlrules.template.move.deviations import deviations
from xlrules.template.move.following import RECOVERED, Addresses, Following, ReferenceFinder, Titles
from xlrules.template.move.macros import carry_macros
from xlrules.template.move.names import Names
from xlrules.template.move.own_rules import OwnRules
from xlrules.template.move.places import Places
from xlrules.template.move.survey import Survey
from xlrules.workbook.limits import Refused
from xlrules.workbook.package.parts import delete_unused
from xlrules.workbook.patch.editor import Editor
from xlrules.workbook.patch.references import rewrite_tab
from xlrules.workbook.read.book import Book
from xlrules.workbook.transplant.links import with_links_shared
from xlrules.workbook.transplant.overlays import Drawing, Hyperlink, Overlay, add_overlay, overlays_of, rewrite_overlay
from xlrules.workbook.transplant.tabs import add_names, add_tabs, arrange_tabs, free_title


@dataclass
class Moved:
    """A sheet on its new template, not yet calculated, and where its cells went."""

    data: bytes
    # The new address of the player's cells and of the results, and the old cells that were recovered.
    places: dict[Cell, Cell]
    recovered: dict[Cell, Cell]
    notes: list[Message] = field(default_factory=list)


def _check(survey: Survey) -> None:
    """Refuses what would be lost with a replaced tab."""
    book, template, marks = survey.book, survey.template.book, survey.template_marks.copy()
    if book.from_1904 != template.from_1904:
        raise Refused(tr("it counts dates from another year than the template does: give both the same date system"))
    for tab in sorted(survey.replaced):
        marks.subtract(fixtures := fixtures_on(book, tab))
        found = [FIXTURES[kind] for kind in fixtures if marks[kind] < 0]
        tables = [name for name, table in book.tables.items() if table.area.tab == tab and f"table {name}" not in marks]
        found += [tr("the table {name} (convert it to a range)", name=name) for name in tables]
        if found:
            reason = tr(
                "this tab has {what}, which cannot be carried to the new one: move it to a tab of the "
                "player's own, or remove it",
                what=found[0],
            )
            raise Refused(reason, book.tabs[tab].title)
    for name, table in book.tables.items():
        if name in template.tables and table.area.tab not in survey.replaced:
            raise Refused(
                tr("it has its own {names} (a name or a macro), which xlrules needs: rename that first", names=name)
            )


class _Move:
    """The steps of one move, and what they share."""

    def __init__(self, survey: Survey) -> None:
        self.survey, self.book, self.places, self.names = survey, survey.book, Places(survey), Names(survey)
        self.own_tabs = [tab for tab in range(len(self.book.tabs)) if tab not in survey.replaced]
        self.lang = (survey.template.character if survey.template.character.stamp else survey.character).rules.lang
        self.notes: list[Message] = []
        self.rules = OwnRules(self.places)
        self.reading = self._read()
        self.addresses = Addresses(self.places, self.reading.areas, self._first_free_row())
        self.renamed = self.names.renamed(Editor(self.book).spelled_names())

    @cached_property
    def overlays(self) -> list[tuple[int, Overlay]]:
        """Finds the player's pictures, comments and links on the replaced tabs."""
        marks, found = Counter(self.survey.template_marks), []
        for tab in sorted(self.survey.replaced):
            for overlay in overlays_of(self.book, tab):
                marks[overlay.mark] -= 1
                if marks[overlay.mark] < 0 and not self._is_provided(tab, overlay):
                    found.append((tab, overlay))
        return found

    def _read(self) -> ReferenceFinder:
        reading, scratch = ReferenceFinder(self.book, self.survey.replaced), Editor(self.book)
        for tab in self.own_tabs:
            reading.here = tab
            rewrite_tab(scratch, tab, reading, set())
            for formula in self.book.tabs[tab].cells.formulas.values() if self.book.tabs[tab].cells.copies else ():
                reading(formula)
        for cell in self.survey.players | set(filter(None, self.places.sources.values())):
            reading.here = cell[0]
            reading(self.book.formula(cell) or "")
        for tab, overlay in self.overlays:
            reading.here = tab
            rewrite_overlay(scratch.package, overlay, reading)
            if not isinstance(overlay.content, Drawing) or tab not in self.survey.to_new.tabs:
                reading.areas.add(area_of((tab, *overlay.at)))
        self.rules.read(reading)
        self.names.keep_those_in_use(reading)
        return reading

    def _first_free_row(self) -> int:
        tab = self.survey.recovered_tab
        rows = (row for row, _ in self.survey.sheet.pages[tab].filled) if tab is not None else ()
        return max([recovered.FIRST_ROW - 1, *rows]) + 1

    @cached_property
    def titles(self) -> Titles:
        new = {number: tab.title for number, tab in enumerate(self.survey.template.book.tabs)}
        old = {tab: new[counterpart] for tab, counterpart in self.survey.to_new.tabs.items()}
        taken = {title.lower() for title in new.values()}
        for tab in self.own_tabs:
            old[tab] = title = self.book.tabs[tab].title
            if title.lower() in taken:
                old[tab] = free_title(title, taken | self.book.tab_numbers.keys() | {t.lower() for t in old.values()})
                self.notes.append(
                    tr(
                        "its own tab {old} is now {new}, since the template has one of that name",
                        old=title,
                        new=old[tab],
                    )
                )
        taken |= {title.lower() for title in old.values()}
        existing = self.survey.recovered_tab
        new[RECOVERED] = free_title(recovered.TITLE.text(self.lang), taken) if existing is None else old[existing]
        return Titles(new, old)

    def following(self, was_on: int | None, now_on: str | None, where: str) -> Following:
        return Following(
            self.book, self.survey.replaced, self.addresses, self.titles, self.renamed, was_on, now_on, where
        )

    def _following_cell(self, was: Cell, now_on: str) -> Following:
        return self.following(was[0], now_on, self.book.label(was))

    def _rewrite_names(self, editor: Editor) -> None:
        editor.undefine(lambda scope, name: (scope, name) not in self.names.kept)
        for element in editor.section("definedNames"):
            name, scope = element.get("name", ""), element.get("localSheetId")
            element.text = self.following(None if scope is None else int(scope), None, name)(element.text or "")
            if scope is None and name.lower() in self.renamed:
                element.set("name", self.renamed[name.lower()])
                self.notes.append(
                    tr(
                        "its own name {old} is now {new}, since the template needs that one",
                        old=name,
                        new=element.get("name", ""),
                    )
                )
            elif scope is not None and int(scope) in self.survey.replaced:
                if (counterpart := self.survey.to_new.tabs.get(int(scope))) is not None:
                    element.set("localSheetId", str(len(self.book.tabs) + counterpart))
                elif not any(
                    key[0] is None and key[1] == name.lower()
                    for key in (*self.names.kept, *self.survey.template.book.names)
                ):
                    del element.attrib["localSheetId"]

    def _rewrite_own_tabs(self, editor: Editor) -> None:
        done: set[str] = set()
        for tab in self.own_tabs:
            formulas = self.book.tabs[tab].cells.formulas
            # First cell by cell, so that a refusal can say which.
            for formula, at in {formula: at for at, formula in reversed(formulas.items())}.items():
                self.following(tab, self.titles.old[tab], self.book.label((tab, *at)))(formula)
            rewrite_tab(editor, tab, self.following(tab, self.titles.old[tab], self.book.tabs[tab].title), done)
            if self.titles.old[tab] != self.book.tabs[tab].title:
                editor.section("sheets")[tab].set("name", self.titles.old[tab])
        for tab, overlay in self.overlays:
            rewrite_overlay(editor.package, overlay, self.following(tab, None, self.book.label((tab, *overlay.at))))

    def _swap_tabs(self, editor: Editor) -> tuple[dict[int, int], dict[int, int], list[str]]:
        """Puts the template's tabs in place of the old ones.

        Returns the new number of each own tab and of each of the template's, and the parts of the old tabs.
        """
        template, count = with_links_shared(editor, self.survey.template.book), len(self.book.tabs)
        add_tabs(editor, template)
        add_names(editor, template, count)
        added = {tab: count + tab for tab in range(len(template.tabs))}
        first = min(self.survey.replaced, default=0)
        order = [*(t for t in self.own_tabs if t < first), *added.values(), *(t for t in self.own_tabs if t > first)]
        if first in self.own_tabs:  # no tab is replaced
            order.append(first)
        if self.survey.recovered_tab is not None:
            added[RECOVERED] = self.survey.recovered_tab
        elif self.addresses.blocks:
            add_tabs(editor, recovered.empty_tab(self.lang, self.titles.new[RECOVERED]))
            order.append(count + len(template.tabs))
            added[RECOVERED] = order[-1]
        parts = arrange_tabs(editor, order)
        return (
            {tab: order.index(tab) for tab in self.own_tabs},
            {tab: order.index(n) for tab, n in added.items()},
            parts,
        )

    def _beside_its_box(self, cell: Cell) -> Cell | None:
        """Keeps a picture beside the box that it was near, as the portrait stands beside the notes.

        A picture's corner may be a row above the box.
        """
        tab, row, column = cell
        boxes = (area.first for area in self.survey.inputs.values() if area.first in self.places.places)
        above = [box for box in boxes if box[0] == tab and box[1] <= row + 1]
        if not above:
            return None
        box = max(above, key=lambda box: (box[1], -abs(box[2] - column)))
        new_tab, top, left = self.places.places[box]
        return new_tab, max(1, top + row - box[1]), max(1, left + column - box[2])

    def _is_provided(self, tab: int, overlay: Overlay) -> bool:
        """Whether the new tabs will have an overlay's like without its being carried.

        That is so for a label's link to a template tab.
        """
        cell, leads_to = (tab, *overlay.at), ReferenceFinder(self.book, self.survey.replaced)
        if not isinstance(overlay.content, Hyperlink) or cell in self.survey.players or not self.book.is_filled(cell):
            return False
        leads_to(overlay.content.element.get("location", ""))
        return bool(leads_to.areas)

    def _place_of(self, tab: int, overlay: Overlay) -> Cell:
        cell, page = (tab, *overlay.at), self.survey.to_new.counterpart(tab)
        if isinstance(overlay.content, Drawing) and page:
            if self.survey.keeps_its_layout:
                return self.places.places.get(cell) or page.nearest(overlay.at)
            return self._beside_its_box(cell) or page.nearest(overlay.at)
        return self.addresses.of(area_of(cell)).first

    def _note_titles_that_go(self) -> None:
        """A template's tab has the template's title, which its formulas and links name."""
        for former, tab in self.survey.from_former.tabs.items():
            title, new = self.book.tabs[tab].title, self.titles.old.get(tab)
            if new and title not in (new, self.survey.former.pages[former].title):
                note = tr(
                    "the tab that was renamed {old} has the template's title now, {new}", old=show(title), new=show(new)
                )
                self.notes.append(note)

    def _note_what_may_break(self) -> None:
        stamp, was = self.survey.template.character.stamp, self.survey.character.stamp
        calls = sorted({name.upper() for name in self.reading.names} & RULESET.functions.keys())
        if calls and was and was.edition != "portable" and (stamp is None or stamp.edition == "portable"):
            self.notes.append(
                tr("its own formulas call {functions}, which now need the add-in or the extension", functions=calls)
            )

    def run(self) -> Moved:
        editor = Editor(self.book)
        self._rewrite_own_tabs(editor)
        self._rewrite_names(editor)
        kept, added, old_parts = self._swap_tabs(editor)
        editor = Editor(Book(editor.to_bytes()))
        copier = CellCopier(editor, self.places, added, self._following_cell)
        copier.carry_cells()
        copier.recover(self.addresses.blocks, self.lang)
        copier.styles.save()
        self.rules.carry(editor, self.addresses, added, self._following_cell)
        if RECOVERED in added:
            editor.define_area(RECOVERED_NAME, area_of((added[RECOVERED], 1, 1)))
        for tab, overlay in self.overlays:
            new_tab, *at = self._place_of(tab, overlay)
            add_overlay(editor, added[new_tab], overlay, (at[0], at[1]))
        carry_macros(editor, self.survey, kept, {tab: new for tab, new in added.items() if tab != RECOVERED})
        delete_unused(editor.package, old_parts)
        self._note_titles_that_go()
        self._note_what_may_break()
        self.notes += deviations(self.places, self._following_cell)
        places = {was: (added[now[0]], now[1], now[2]) for was, now in self.places.places.items()}
        places |= {(tab, *at): (new, *at) for tab, new in kept.items() for at in self.book.tabs[tab].cells.formulas}
        found = {
            cell: (added[RECOVERED], *block.place(cell)) for block in self.addresses.blocks for cell in block.cells
        }
        return Moved(editor.to_bytes(), places, dict(sorted(found.items())), self.notes)


def move(survey: Survey) -> Moved:
    """Moves the survey's sheet, and calculates nothing. The template's lists must be long enough already."""
    _check(survey)
    return _Move(survey).run()
