"""XML trees on lxml."""

import contextlib
import errno
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import TypeAlias

from lxml import etree

from xlrules.workbook.package.trees import USUAL_PREFIXES, HasDoctype, Malformed

Element: TypeAlias = etree._Element

_PARSER = etree.XMLParser(resolve_entities=False, no_network=True, load_dtd=False)
_OUT_OF_MEMORY = 2  # libxml2's code

for _namespace, _prefix in USUAL_PREFIXES.items():
    etree.register_namespace(_prefix, _namespace)


@contextlib.contextmanager
def failed_writes_as_os_errors() -> Iterator[None]:
    """Raises the system's error, such as a full disk, where lxml would give only its name, as in IO_ENOSPC."""
    try:
        yield
    except etree.SerialisationError as error:
        raise OSError(getattr(errno, str(error).removeprefix("IO_"), errno.EIO), str(error)) from None


def parse(data: bytes) -> Element:
    try:
        root = etree.fromstring(data, _PARSER)
    except etree.XMLSyntaxError as error:
        raise (MemoryError if getattr(error, "code", None) == _OUT_OF_MEMORY else Malformed) from None
    if root.getroottree().docinfo.internalDTD is not None:
        raise HasDoctype
    return root


def serialise(root: Element) -> bytes:
    return etree.tostring(root.getroottree(), xml_declaration=True, encoding="UTF-8", standalone=True)


def fragment(element: Element) -> bytes:
    return etree.tostring(element, with_tail=False)


def new(tag: str, prefixes: dict[str, str] | None = None) -> Element:
    return etree.Element(tag, nsmap=prefixes)


def add(
    parent: Element, tag: str, attributes: dict[str, str] | None = None, prefixes: dict[str, str] | None = None
) -> Element:
    return etree.SubElement(parent, tag, attributes, prefixes)


def add_after(parent: Element, sibling: Element, element: Element) -> None:
    sibling.addnext(element)


def children(parent: Element, *tags: str) -> Iterator[Element]:
    return parent.iterchildren(*tags)


def within(element: Element, *tags: str) -> Iterator[Element]:
    return element.iter(*tags)


def parents(root: Element, elements: Iterable[Element]) -> dict[Element, Element]:
    return dict(pair for each in elements for pair in pairwise([each, *each.iterancestors()]))


def all_text(element: Element) -> str:
    return "".join(map(str, element.itertext()))


def prefixes_at(element: Element) -> dict[str, str]:
    return {prefix: name for prefix, name in element.nsmap.items() if prefix}


def declare(root: Element, prefixes: dict[str, str]) -> None:
    kept = {prefix for each in root.iter("{*}*") for prefix in each.nsmap if prefix}
    etree.cleanup_namespaces(root, top_nsmap=prefixes, keep_ns_prefixes=[*kept, *prefixes])
