"""Removes elements from a part, and with them the parts that only they led to."""

from collections.abc import Iterable

from xlrules.workbook.package import xml
from xlrules.workbook.package.archive import CONTENT_TYPES, Package
from xlrules.workbook.package.parts import parts_from
from xlrules.workbook.package.xml import RELATIONSHIP_TYPES, Element


def _links_in(element: Element) -> set[str]:
    attributes = (pair for each in xml.within(element, "{*}*") for pair in xml.attributes(each).items())
    return {id for name, id in attributes if name.startswith(f"{{{RELATIONSHIP_TYPES}}}")}


def remove(root: Element, unwanted: list[Element]) -> None:
    """Removes elements from a tree, and any list that they leave empty, which the schema would not allow."""
    parents = xml.parents(root, unwanted)
    for element in unwanted:
        _remove(element, parents)


def _remove(element: Element, parents: dict[Element, Element]) -> None:
    parent = parents.pop(element, None)
    if parent is not None:
        parent.remove(element)
        parent.attrib.pop("count", "")
        is_empty = len(parent) == 0 and xml.local_name(parent).endswith(("s", "ext", "extLst"))
        if is_empty or xml.local_name(element) == "sparklines":
            _remove(parent, parents)


def prune(package: Package, part: str, root: Element, unwanted: Iterable[Element]) -> None:
    """Removes elements from a part's tree, and unlinks what the rest of it does not use. The caller writes the tree."""
    elements = list(unwanted)
    links = {id for element in elements for id in _links_in(element)}
    remove(root, elements)
    for id in links - _links_in(root) if links else ():
        package.unlink(part, id)


def delete_orphans(package: Package) -> None:
    """Deletes every part to which nothing leads."""
    used = {*parts_from(package, [""]), CONTENT_TYPES.lower()}
    for part in package.parts:
        folder, is_links, name = part.rpartition("_rels/")
        if (folder + name.removesuffix(".rels") if is_links else part) not in used:
            package.delete(part)
