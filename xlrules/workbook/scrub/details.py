"""Takes out what a file says of who made it, where and with what, and the copies that it keeps of its cells.

Whatever belongs to the workbook as a whole goes unless it is known to be needed, so a new kind of part stays behind.
"""

import re
from collections.abc import Iterator

from xlrules.workbook.package import xml
from xlrules.workbook.package.archive import Package, Relationship
from xlrules.workbook.package.parts import parts_from
from xlrules.workbook.package.xml import MAIN, RELATIONSHIP_ID, Element
from xlrules.workbook.patch.editor import Editor
from xlrules.workbook.read.book import Book
from xlrules.workbook.scrub.authors import make_comments_anonymous, personal_properties, remove_properties
from xlrules.workbook.scrub.leftovers import empty_unused_formats, empty_unused_strings
from xlrules.workbook.scrub.links import file_name_in
from xlrules.workbook.scrub.overlays import remove_around_cells
from xlrules.workbook.scrub.pictures import without_notes
from xlrules.workbook.scrub.pruning import delete_orphans, prune

_FILE_PARTS = {"officeDocument", "core-properties", "extended-properties", "extensibility"}
_WORKBOOK_PARTS = {
    *("worksheet", "chartsheet", "dialogsheet", "xlMacrosheet", "xlIntlMacrosheet", "styles", "theme", "calcChain"),
    *("sharedStrings", "vbaProject", "sheetMetadata", "externalLink", "person", "FeaturePropertyBag"),
}
_WORKBOOK_SECTIONS = {
    *("fileVersion", "workbookPr", "workbookProtection", "bookViews", "sheets"),
    *("externalReferences", "definedNames", "calcPr"),
}
_UNSEEN_TAB_PARTS = {"printerSettings", "namedSheetView", "customProperty", "tableSingleCells", "wsSortMap"}
_UNSEEN_SECTIONS = {
    *("scenarios", "customSheetViews", "dataConsolidate", "customProperties"),
    *("cellWatches", "smartTags", "webPublishItems"),
}
_CHART_CACHES = ("{*}numCache", "{*}strCache", "{*}multiLvlStrCache", "{*}dlblRangeCache", "{*}lvl")
_DRAWN = ("drawing", "chart", "chartEx")
_ON_THE_WEB = re.compile(r"(?i)https?:|mailto:")
_FULL_PATH = re.compile(r"(?i)file:|[a-z]:[\\/]|[\\/]|\.\.[\\/]")


def _unlink_unknown(package: Package, owner: str, known: set[str]) -> None:
    for link in package.relationships(owner):
        if link.kind.lower() not in map(str.lower, known):
            package.unlink(owner, link.id)


def _rich_value_parts(editor: Editor) -> set[str]:
    """Gives the kinds of the parts that hold pictures and newer errors, or forgets those if no cell has one."""
    book, package = editor.book, editor.package
    kinds = {link.kind for link in book.related if "richvalue" in link.kind.lower() or link.kind.startswith("rd")}
    if not kinds or any(b' vm="' in package.read(tab.part) for tab in book.tabs if tab.part):
        return kinds
    if part := book.part_of("sheetMetadata"):
        root = package.tree(part)
        rich = root.findall(MAIN + "futureMetadata[@name='XLRICHVALUE']")
        prune(package, part, root, [*rich, *root.findall(MAIN + "valueMetadata")])
        package.write(part, xml.serialise(root))
    return set()


def _unseen_sections(root: Element) -> list[Element]:
    return [each for each in root if xml.local_name(each) in _UNSEEN_SECTIONS]


def _clean_tab(editor: Editor, tab: int) -> None:
    book, package = editor.book, editor.package
    part = book.link_to_tab(tab).target
    if book.tabs[tab].part:
        remove_around_cells(editor, tab, _unseen_sections)
        if book.around_cells(tab).find(MAIN + "protectedRanges") is not None:
            for protected in editor.sheet(tab).iterfind(".//*[@securityDescriptor]"):
                del protected.attrib["securityDescriptor"]
            xml.remove_all(editor.sheet(tab), MAIN + "securityDescriptor")
    for link in (link for link in package.relationships(part) if link.kind in _UNSEEN_TAB_PARTS):
        package.unlink(part, link.id)
        root = editor.sheet(tab) if book.tabs[tab].part else package.tree(part)
        for setup in root.iter(MAIN + "pageSetup"):
            setup.attrib.pop(RELATIONSHIP_ID, "")
        package.write(part, xml.serialise(root))


def _copies_of_cells(root: Element) -> Iterator[Element]:
    """Finds what a chart remembers of this workbook's cells, and the series that it does not show."""
    caches = list(xml.within(root, *_CHART_CACHES))
    parents = xml.parents(root, caches)
    for cache in caches:
        source = parents[cache].findtext("{*}f")
        if source and not source.lstrip("('").startswith("["):
            yield cache
    yield from (each for each in xml.within(root, "{*}*") if xml.local_name(each).startswith("filtered"))


def _clean_drawing(package: Package, part: str) -> None:
    before = xml.serialise(root := package.tree(part))
    prune(package, part, root, _copies_of_cells(root))
    # Programs describe a picture by the path that it came from.
    for shape in xml.within(root, "{*}cNvPr"):
        for attribute in ("descr", "name", "title"):
            if _FULL_PATH.match(text := shape.get(attribute, "")):
                shape.set(attribute, file_name_in(text))
    if (after := xml.serialise(root)) != before:
        package.write(part, after)


def _private_paths(package: Package, part: str) -> Iterator[Relationship]:
    """Finds a part's links to other files that tell where those are. A link to a web page is meant to be followed."""
    for link in package.relationships(part):
        is_private = _FULL_PATH.match(link.target) if link.kind == "hyperlink" else link.is_external
        is_public = link.kind in ("hyperlink", "image") and _ON_THE_WEB.match(link.target)
        if is_private and not is_public and link.is_external and file_name_in(link.target) != link.target:
            yield link


def _linked_files(package: Package) -> set[str]:
    return {file_name_in(link.target) for part in parts_from(package, [""]) for link in _private_paths(package, part)}


def _shorten_paths(editor: Editor, files: set[str]) -> None:
    """Leaves only the file's name in each link to one of these files."""
    package, tabs = editor.package, {tab.part.lower(): number for number, tab in enumerate(editor.book.tabs)}
    for part in parts_from(package, [""]):
        for link in list(_private_paths(package, part)):
            if (name := file_name_in(link.target)) in files:
                package.unlink(part, link.id)
                package.link(part, name, link.type, is_external=True, id=link.id)
                for hyperlink in editor.sheet(tabs[part]).iter(MAIN + "hyperlink") if part in tabs else ():
                    if hyperlink.get(RELATIONSHIP_ID) == link.id:
                        hyperlink.attrib.pop("display", "")


def without_details(book: Book, author: str) -> Book:
    """Gives the workbook with only what its tabs show and use, and with this author for every comment."""
    editor = Editor(book)
    package, workbook = editor.package, editor.workbook
    prune(package, book.part, workbook, [each for each in workbook if xml.local_name(each) not in _WORKBOOK_SECTIONS])
    _unlink_unknown(package, "", _FILE_PARTS)
    _unlink_unknown(package, book.part, _WORKBOOK_PARTS | _rich_value_parts(editor))
    remove_properties(package, personal_properties(package))
    make_comments_anonymous(book, package, author)
    empty_unused_strings(book, package)
    for tab in range(len(book.tabs)):
        _clean_tab(editor, tab)
    _shorten_paths(editor, _linked_files(package))
    links = [link for part in parts_from(package, [book.part]) for link in package.relationships(part)]
    for part in (link.target for link in links if link.kind in _DRAWN and link.target in package):
        _clean_drawing(package, part)
    for part in (link.target for link in links if link.kind == "image" and link.target in package):
        if (picture := without_notes(package.read(part))) != package.read(part):
            package.write(part, picture)
    delete_orphans(package)
    return Book(editor.to_bytes())


def _unlink_copied_parts(editor: Editor, source: Package) -> None:
    package, contents = editor.package, {source.packed(part).crc for part in source.parts}
    for owner in ("", editor.book.part):
        for link in package.relationships(owner):
            is_copied = link.target in package and package.packed(link.target).crc in contents
            if is_copied and link.kind in ("customXml", "thumbnail"):
                package.unlink(owner, link.id)


def without_details_of(book: Book, source: Package) -> Book:
    """Takes out of a copy of `source` the details that it still shares with it, and leaves its owner's own."""
    editor = Editor(book)
    package, workbook = editor.package, editor.workbook
    folders = [each for each in workbook if each.find(".//{*}absPath") is not None]
    prune(package, book.part, workbook, [*folders, *workbook.findall(MAIN + "fileSharing")])
    remove_properties(package, personal_properties(source))
    _unlink_copied_parts(editor, source)
    _shorten_paths(editor, _linked_files(source))
    delete_orphans(package)
    empty_unused_formats(book, package)
    return Book(editor.to_bytes())
