"""Carries over the tabs, names, pictures, comments and links that the GM's copy gained."""

from collections import Counter
from collections.abc import Callable, Iterator

from xlrules.character.passport import PASSPORT_NAMES
from xlrules.character.record import RECORD_NAME
from xlrules.formula.address import Cell
from xlrules.locale import Message, tr
from xlrules.merge.comparison import Comparison
from xlrules.rules.values import show
from xlrules.template.master import RECOVERED_NAME
from xlrules.workbook.package.parts import delete_unused
from xlrules.workbook.patch.editor import Editor
from xlrules.workbook.patch.references import rewrite_tab
from xlrules.workbook.read.book import Book
from xlrules.workbook.transplant.comments import Comment
from xlrules.workbook.transplant.links import with_links_shared
from xlrules.workbook.transplant.overlays import Drawing, Overlay, add_overlay, overlays_of
from xlrules.workbook.transplant.tabs import add_tabs, arrange_tabs, check_portable, free_title

# Gives the place in the returned copy of a cell that stands in a list's row, and goes with its item.
ItemPlace = Callable[[Cell], Cell | None]


def _marks(book: Book) -> Counter[str]:
    return Counter(overlay.mark for tab in range(len(book.tabs)) for overlay in overlays_of(book, tab))


def _gained_tabs(since: Comparison | None, across: Comparison) -> list[int]:
    """Picks the GM's tabs that the returned copy lacks, but for those that the player deleted just as they were."""
    missing = across.removed_tabs
    if since is None or not missing:
        return missing
    changed = {*since.added_tabs, *(cell[0] for cell in since.changed_cells())}
    return [tab for tab in missing if tab in changed]


def _gained_overlays(began: Book | None, across: Comparison) -> list[tuple[int, Overlay]]:
    """Picks those of the GM's that neither of the other two has. One that the player deleted is not among them."""
    own = [(tab, overlay) for tab in across.tabs for overlay in overlays_of(across.old, tab)]
    gained = Counter(overlay.mark for _, overlay in own) - (_marks(began) if began else Counter())
    if gained:
        gained &= Counter(overlay.mark for _, overlay in own) - _marks(across.new)
    found: list[tuple[int, Overlay]] = []
    for tab, overlay in reversed(own):
        if gained[overlay.mark] > 0:
            gained[overlay.mark] -= 1
            found.insert(0, (tab, overlay))
    return found


def _with_tabs(across: Comparison, tabs: list[int]) -> Book:
    """Adds some of the GM's tabs after all others, with their formulas pointing at the returned copy's cells."""
    check_portable(across.old, tabs)
    donor, editor, taken = Editor(across.old), Editor(across.new), set(across.new.tab_numbers)
    for tab in tabs:
        rewrite_tab(donor, tab, across.forwards.rewriter(tab), set())
    add_tabs(editor, with_links_shared(editor, Book(donor.to_bytes())), tabs)
    for entry in list(editor.section("sheets"))[len(across.new.tabs) :]:
        entry.set("name", title := free_title(entry.get("name", ""), taken))
        taken.add(title.lower())
    editor.note_changed_formulas()
    return Book(editor.to_bytes())


def _with_overlays(across: Comparison, overlays: list[tuple[int, Overlay]], beside_its_item: ItemPlace) -> Book:
    """Brings their tabs along for a moment, since an overlay can be laid only within its own package."""
    tabs, count = sorted({tab for tab, _ in overlays}), len(across.new.tabs)
    editor = Editor(_with_tabs(across, tabs))
    for number, tab in enumerate(tabs, count):
        page = across.forwards.counterpart(tab)
        assert page
        wanted = [overlay for own, overlay in overlays if own == tab]
        # Their marks may have changed with their references, but their order has not.
        for original, copy in zip(overlays_of(across.old, tab), overlays_of(editor.book, number), strict=True):
            if match := next((each for each in wanted if each[:2] == original[:2]), None):
                wanted.remove(match)
                place = beside_its_item((tab, *original.at)) or page.nearest(original.at)
                add_overlay(editor, page.tab, copy, place[1:])
    delete_unused(editor.package, arrange_tabs(editor, range(count)))
    return Book(editor.to_bytes())


def _with_names(began: Book | None, across: Comparison, book: Book) -> Book:
    """Defines the names that the GM's copy gained, and those for the tabs that were carried."""
    editor, rewrite = Editor(book), across.forwards.rewriter(0)
    carried = book.tab_numbers.keys() - across.new.tab_numbers.keys()
    for key, text in across.old.names.items():
        scope, name = key
        area = across.old.areas.get(name)
        title = across.old.tabs[area.tab].title.lower() if area else ""
        has_its_tab = area is None or area.tab in across.tabs or title in carried
        is_gained = began is None or key not in began.names or title in carried
        is_ours = name in (RECORD_NAME, *PASSPORT_NAMES) or name.startswith("_xl")
        if scope is None and key not in book.names and is_gained and has_its_tab and not is_ours:
            editor.define(Editor(across.old).spelled_names()[key], rewrite(text))
    data = editor.to_bytes()
    return book if data is book.data else Book(data)


def _carried(gm: Book, tabs: list[int], overlays: list[tuple[int, Overlay]]) -> Iterator[Message]:
    yield from (tr("the tab {title}", title=show(gm.tabs[tab].title)) for tab in tabs)
    for tab, (at, _, content) in overlays:
        cell = gm.label((tab, *at))
        if isinstance(content, Comment):
            yield tr("the comment on {cell}", cell=cell)
        elif isinstance(content, Drawing):
            yield tr("the picture at {cell}", cell=cell)
        else:
            yield tr("the link in {cell}", cell=cell)


def with_additions(
    began: Book | None, gm: Book, returned: Book, beside_its_item: ItemPlace
) -> tuple[Book, list[Message]]:
    """Gives the returned copy with what the GM's gained, and names each thing.

    With no beginning, that is all that it lacks.
    """
    across = Comparison(gm, returned)
    tabs, overlays = _gained_tabs(Comparison(began, gm) if began else None, across), _gained_overlays(began, across)
    book = _with_overlays(across, overlays, beside_its_item) if overlays else returned
    if tabs:
        book = _with_tabs(Comparison(gm, book), tabs)
    return _with_names(began, across, book), list(_carried(gm, tabs, overlays))


def players_additions(began: Book, returned: Book) -> list[Message]:
    """Names the tabs, pictures, comments and links that the player added."""
    back = Comparison(returned, began)
    recovered = returned.areas.get(RECOVERED_NAME)
    tabs = [tab for tab in back.removed_tabs if not recovered or tab != recovered.tab]
    return list(_carried(returned, tabs, _gained_overlays(None, back)))
