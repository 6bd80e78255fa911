"""Links to other workbooks, which formulas know by their number."""

from xlrules.workbook.package import xml
from xlrules.workbook.package.parts import copy_part
from xlrules.workbook.package.xml import MAIN, RELATIONSHIP_ID
from xlrules.workbook.patch.editor import Editor
from xlrules.workbook.patch.references import renumber_links
from xlrules.workbook.read.book import Book


def with_links_shared(editor: Editor, donor: Book) -> Book:
    """Gives the edited workbook the donor's links, and returns the donor with its formulas numbered to match."""
    targets, numbers = list(editor.book.links), {}
    by_id = {link.id: link for link in donor.related}
    for number, (id, target) in enumerate(zip(donor.index.links, donor.links, strict=True), 1):
        if target not in targets and id in by_id:
            part = copy_part(editor.package, donor.package, by_id[id].target, {})
            new_id = editor.package.link(editor.book.part, part, by_id[id].type)
            xml.add(editor.section("externalReferences"), MAIN + "externalReference", {RELATIONSHIP_ID: new_id})
            targets.append(target)
        if target in targets and targets.index(target) + 1 != number:
            numbers[number] = targets.index(target) + 1
    if not numbers:
        return donor
    renumber_links(renumbered := Editor(donor), numbers)
    return Book(renumbered.to_bytes())
