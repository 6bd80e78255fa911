"""XML trees on the standard library, for where there is no lxml, as in a browser."""

import contextlib
from collections.abc import Iterable, Iterator
from typing import TypeAlias, cast
from xml.etree import ElementTree

from xlrules.workbook.package.trees import reading, writing
from xlrules.workbook.package.trees.node import NO_SCOPE, Node, innermost_first, new_node

Element: TypeAlias = ElementTree.Element

# Python's files raise the system's errors already.
failed_writes_as_os_errors = contextlib.nullcontext


def parse(data: bytes) -> Element:
    return reading.read(data)


def serialise(root: Element) -> bytes:
    return writing.document(cast(Node, root))


def fragment(element: Element) -> bytes:
    """Writes one element, to be pasted into another document whatever its encoding and its prefixes."""
    return writing.standing_alone(cast(Node, element))


def new(tag: str, prefixes: dict[str, str] | None = None) -> Element:
    """Makes an element that is in no tree yet, and that declares these prefixes."""
    return new_node(tag, {}, NO_SCOPE, prefixes)


def add(
    parent: Element, tag: str, attributes: dict[str, str] | None = None, prefixes: dict[str, str] | None = None
) -> Element:
    """Adds a last child, which declares those of the prefixes that are not in force yet."""
    scope = cast(Node, parent).scope
    missing = prefixes and {prefix: name for prefix, name in prefixes.items() if scope.get(prefix) != name}
    parent.append(child := new_node(tag, attributes or {}, scope, missing))
    return child


def add_after(parent: Element, sibling: Element, element: Element) -> None:
    parent.insert(len(parent) if parent[-1] is sibling else parent[:].index(sibling) + 1, element)


def _matching(elements: Iterable[Element], tags: tuple[str, ...]) -> Iterator[Element]:
    verdicts: dict[object, bool] = {}
    for each in elements:
        if (tag := each.tag) not in verdicts:
            verdicts[tag] = isinstance(tag, str) and not {tag, "{*}*", "{*}" + tag.rpartition("}")[2]}.isdisjoint(tags)
        if verdicts[tag]:
            yield each


def children(parent: Element, *tags: str) -> Iterator[Element]:
    """Yields the children that have one of the tags. "{*}name" is a name in any namespace, and "{*}*" any element."""
    return _matching(parent, tags)


def within(element: Element, *tags: str) -> Iterator[Element]:
    """Yields an element and those below it, if they have one of the tags. These are as for `children`."""
    return _matching(element.iter(), tags)


def parents(root: Element, elements: Iterable[Element]) -> dict[Element, Element]:
    """Gives the parent of each of these elements and of their ancestors, and perhaps of others below the root."""
    return {child: parent for parent in root.iter() for child in parent} if list(elements) else {}


def all_text(element: Element) -> str:
    """Joins the texts inside an element, without those of XML comments."""
    pieces = [element.text or ""] if isinstance(element.tag, str) else []
    for child in element:
        pieces += all_text(child), child.tail or ""
    return "".join(pieces)


def prefixes_at(element: Element) -> dict[str, str]:
    """Gives the namespace of each prefix that is in force at an element, in the document that it was read from."""
    return {prefix: name for prefix, name in innermost_first(cast(Node, element).scope).items() if prefix}


def declare(root: Element, prefixes: dict[str, str]) -> None:
    """Declares on a root the prefixes that it lacks. The elements below it no longer declare those namespaces."""
    top = cast(Node, root)
    declared = top.declared | {prefix: name for prefix, name in prefixes.items() if prefix not in top.scope}
    # In a new scope its children count as moved, and what is moved repeats no declaration.
    top.scope = top.inherited.new_child(declared)
