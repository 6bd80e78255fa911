"""Writes a tree of nodes as lxml would. ElementTree's own writer renames the prefixes, and drops the unused ones."""

import re
from collections import ChainMap
from collections.abc import Iterator
from itertools import count
from xml.etree.ElementTree import Comment

from xlrules.workbook.package.trees import USUAL_PREFIXES
from xlrules.workbook.package.trees.node import NO_SCOPE, Node, Root, Scope, innermost_first, nodes_in

_DECLARATION = "<?xml version='1.0' encoding='UTF-8' standalone='yes'?>\n"
_BUILT_IN = {"xml": "http://www.w3.org/XML/1998/namespace"}
_ILLEGAL = r"\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff"
_IN_TEXT = re.compile(rf"[&<>\r{_ILLEGAL}]")
_IN_VALUE = re.compile(rf'[&<>\r"\n\t{_ILLEGAL}]')
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\r": "&#13;", "\n": "&#10;", "\t": "&#9;"}


def _entity(match: re.Match[str]) -> str:
    if match[0] not in _ENTITIES:
        raise ValueError(f"XML cannot hold the character {match[0]!a}")
    return _ENTITIES[match[0]]


def _split(name: str) -> tuple[str, str]:
    namespace, _, local = name.rpartition("}")
    return namespace[1:], local


def _namespaces_of(node: Node) -> Iterator[tuple[str, bool]]:
    """Yields the namespaces of an element's tag and attributes, each with whether it is an attribute's."""
    for at, name in enumerate([node.tag, *node.keys()]):
        if isinstance(name, str) and name.startswith("{"):
            yield _split(name)[0], at > 0


def _prefix_in(scope: Scope, namespace: str, for_attribute: bool = False) -> str | None:
    """Finds the nearest prefix of a namespace. An attribute cannot be in the default one."""
    bound = (prefix for declared in scope.maps for prefix, name in declared.items() if name == namespace)
    return next((prefix for prefix in bound if scope[prefix] == namespace and (prefix or not for_attribute)), None)


class _Spellings(dict[str, str]):
    """The names of tags, or of attributes, as written in one scope. One that has no prefix there is missing."""

    def __init__(self, scope: Scope, for_attribute: bool) -> None:
        self._scope, self._for_attribute = scope, for_attribute

    def __missing__(self, name: str) -> str:
        namespace, local = _split(name)
        prefix = _prefix_in(self._scope, namespace, self._for_attribute) if namespace else ""
        if prefix is None:
            raise KeyError(name)
        self[name] = f"{prefix}:{local}" if prefix else local
        return self[name]


class _Place:
    """The declarations that are in force at some point of the output."""

    def __init__(self, scope: Scope, is_moved: bool) -> None:
        self.scope, self.is_moved = scope, is_moved
        self.tags, self.attributes = _Spellings(scope, False), _Spellings(scope, True)


class _Writer:
    def __init__(self) -> None:
        self.pieces: list[str] = []
        self._made_up = (f"ns{number}" for number in count())

    def _enter(self, node: Node, outer: _Place, has_moved: bool) -> _Place:
        """Decides what an element declares: what it did, and the namespaces that it would lack where it now is."""
        declared, is_moved = node.declared, has_moved or outer.is_moved
        if is_moved:
            declared = {prefix: name for prefix, name in declared.items() if _prefix_in(outer.scope, name) is None}
        scope, needed = outer.scope.new_child(declared), list(_namespaces_of(node))
        if has_moved and len(node):  # it declares for its content too, which would otherwise repeat them
            inner = {name for each in nodes_in(node) for name in each.declared.values()}
            needed += [use for each in nodes_in(node) for use in _namespaces_of(each) if use[0] not in inner]
        for namespace, for_attribute in dict.fromkeys(needed):
            if _prefix_in(scope, namespace, for_attribute) is None:
                prefix = _prefix_in(node.scope, namespace, for_attribute)
                prefix = USUAL_PREFIXES.get(namespace) if prefix is None else prefix
                while prefix is None or prefix in scope:
                    prefix = next(self._made_up)
                declared[prefix] = namespace
        return _Place(scope, is_moved)

    def _start_tag(self, node: Node, place: _Place, declarations: str) -> str:
        text = f"<{place.tags[node.tag]}{declarations}"
        for name, value in node.items():
            text += f' {place.attributes[name]}="{value if value.isalnum() else _IN_VALUE.sub(_entity, value)}"'
        return text

    def write(self, node: Node, place: _Place, parents_scope: Scope) -> None:
        """Writes an element, a comment or a processing instruction, without the text that follows it."""
        add, text = self.pieces.append, node.text
        if not isinstance(node.tag, str):
            add(f"<!--{text}-->" if node.tag is Comment else f"<?{text}?>")
            return
        try:
            start = self._start_tag(node, place, "") if node.scope is parents_scope else ""
        except KeyError:
            start = ""
        if not start:
            place = self._enter(node, place, has_moved=node.inherited is not parents_scope)
            start = self._start_tag(node, place, "".join(map(_declaration, place.scope.maps[0].items())))
        if text is None and not len(node):
            add(start + "/>")
            return
        add(f"{start}>{text if text.isalnum() else _IN_TEXT.sub(_entity, text)}" if text else start + ">")
        for child in node:
            self.write(child, place, node.scope)  # type: ignore[arg-type]
            if child.tail:
                add(_IN_TEXT.sub(_entity, child.tail))
        add(f"</{place.tags[node.tag]}>")


def _declaration(binding: tuple[str, str]) -> str:
    prefix, namespace = binding
    return f' xmlns{prefix and ":"}{prefix}="{_IN_VALUE.sub(_entity, namespace)}"'


def _written(nodes: list[Node]) -> str:
    writer = _Writer()
    for node in nodes:
        writer.write(node, _Place(ChainMap(_BUILT_IN), is_moved=False), NO_SCOPE)
    return "".join(writer.pieces)


def document(root: Node) -> bytes:
    return (_DECLARATION + _written([*root.before, root, *root.after] if isinstance(root, Root) else [root])).encode()


def standing_alone(node: Node) -> bytes:
    """Writes one element in ASCII, with every declaration that is in force at it: its own, those it uses, the rest."""
    used = (_prefix_in(node.scope, *use) for use in _namespaces_of(node))
    declared = node.declared | {prefix: node.scope[prefix] for prefix in used if prefix is not None}
    whole = node.makeelement(node.tag, node.attrib)
    whole.inherited, whole.scope = NO_SCOPE, ChainMap(declared | innermost_first(node.scope))
    whole.text, whole[:] = node.text, node[:]
    return _written([whole]).encode("ascii", "xmlcharrefreplace")
