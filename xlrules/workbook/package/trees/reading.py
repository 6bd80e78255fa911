"""Builds a tree of nodes from what ElementTree's parser reports, within the limits that libxml2 sets."""

from typing import cast
from xml.etree.ElementTree import PI, Comment, ParseError, TreeBuilder, XMLParser
from xml.parsers.expat import errors

from xlrules.workbook.package.trees import HasDoctype, Malformed
from xlrules.workbook.package.trees.node import NO_SCOPE, Node, Root, new_node

_MAX_DEPTH = 256
_MAX_TEXT = 10_000_000
# This one is not libxml2's. ElementTree spells the namespace out in each tag, so a long one multiplies a file's size.
_MAX_NAMESPACE = 1000
# The parser goes on to the end of what it was fed, even after a refusal.
_FED_AT_ONCE = 2**18


class _Builder:
    """The parser's target. Its methods have the names that the parser looks for."""

    def __init__(self) -> None:
        self._tree = TreeBuilder(
            Node,
            comment_factory=lambda text: self._aside(Comment, text),
            pi_factory=lambda target, text: self._aside(PI, f"{target} {text}" if text else target),
            insert_comments=True,
            insert_pis=True,
        )
        self.data, self.comment, self.pi = self._tree.data, self._tree.comment, self._tree.pi
        self._scopes = [NO_SCOPE]
        self._declared: dict[str, str] = {}
        self._before: list[Node] = []
        self._after: list[Node] = []
        self._has_root = False

    def _aside(self, kind: object, text: str | None) -> Node:
        node = new_node(kind, {}, self._scopes[-1])
        node.text = text
        if len(self._scopes) == 1:
            (self._after if self._has_root else self._before).append(node)
        return node

    def doctype(self, name: str, public_id: str | None, system_id: str | None) -> None:
        raise HasDoctype

    def start_ns(self, prefix: str, namespace: str) -> None:
        if len(namespace) > _MAX_NAMESPACE:
            raise Malformed
        self._declared[prefix] = namespace

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        node: Node = self._tree.start(tag, attributes)  # type: ignore[assignment]
        node.inherited = scope = self._scopes[-1]
        if self._declared:
            scope, self._declared = scope.new_child(self._declared), {}
        node.scope, self._has_root = scope, True
        if len(self._scopes) > _MAX_DEPTH:
            raise Malformed
        self._scopes.append(scope)

    def end(self, tag: str) -> None:
        self._scopes.pop()
        if len(self._tree.end(tag).text or "") > _MAX_TEXT:
            raise Malformed

    def close(self) -> Root:
        top: Node = self._tree.close()  # type: ignore[assignment]
        root = Root(top.tag, top.attrib)
        root.text, root.inherited, root.scope, root[:] = top.text, top.inherited, top.scope, top[:]
        root.before, root.after = self._before, self._after
        # The builder and its factories refer to each other, which would keep the tree until the next collection.
        del self._tree, self.data, self.comment, self.pi
        return root


def read(data: bytes) -> Root:
    parser = XMLParser(target=_Builder())
    try:
        for start in range(0, len(data), _FED_AT_ONCE):
            parser.feed(data[start : start + _FED_AT_ONCE])
        return cast(Root, parser.close())
    except ParseError as error:
        raise (MemoryError if error.code == errors.codes[errors.XML_ERROR_NO_MEMORY] else Malformed) from None
    except (LookupError, ValueError):  # an encoding that expat lacks
        raise Malformed from None
