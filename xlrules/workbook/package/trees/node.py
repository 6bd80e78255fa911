"""ElementTree's element, with the namespace declarations that ElementTree forgets.

A workbook names namespaces by their prefixes inside attributes, as in mc:Ignorable="x14ac". So each prefix must be
written as it was read, even if no tag has it.
"""

from collections import ChainMap
from collections.abc import Iterator
from typing import Any, TypeAlias, cast
from xml.etree.ElementTree import Element

# The namespace of each prefix, with one map for each element that declares any. The default one has the prefix "".
Scope: TypeAlias = ChainMap[str, str]
NO_SCOPE: Scope = ChainMap()


class Node(Element):
    __slots__ = ("inherited", "scope")

    # What was in force around the element where it was read or made. It stays the same if the element is moved.
    inherited: Scope
    # That and its own declarations. It is the very same object if there are none.
    scope: Scope

    @property
    def declared(self) -> dict[str, str]:
        return {} if self.scope is self.inherited else dict(self.scope.maps[0])

    def makeelement(self, tag: Any, attrib: dict[str, str]) -> "Node":  # type: ignore[override]
        return new_node(tag, attrib, self.scope)

    def __deepcopy__(self, memo: object) -> "Node":
        twin = Node(self.tag, self.attrib)
        twin.text, twin.tail, twin.inherited, twin.scope = self.text, self.tail, self.inherited, self.scope
        for child in self:
            twin.append(child.__deepcopy__(memo))
        return twin


class Root(Node):
    """A document's element, with the comments and processing instructions that stand outside it."""

    __slots__ = ("after", "before")

    before: list[Node]
    after: list[Node]


def new_node(tag: Any, attributes: dict[str, str], inherited: Scope, declared: dict[str, str] | None = None) -> Node:
    node = Node(tag, attributes)
    node.inherited, node.scope = inherited, inherited.new_child(dict(declared)) if declared else inherited
    return node


def nodes_in(element: Element) -> Iterator[Node]:
    return cast(Iterator[Node], element.iter())


def innermost_first(scope: Scope) -> dict[str, str]:
    return {prefix: scope[prefix] for declared in scope.maps for prefix in declared}
