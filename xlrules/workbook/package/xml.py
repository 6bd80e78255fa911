"""Safe XML, and the spelling of text inside a workbook.

The trees are lxml's where it is installed, and ElementTree's elsewhere. Callers use the methods that both have, which
the type checker holds them to, and this module's functions for the rest. Four things differ that it cannot see:

- ElementTree's `iter` takes no "{*}", so that needs `within`.
- Its "*" in a path matches comments too, and "{*}*" does not.
- It leaves an element with its old parent when another takes it.
- It skips a child when the one before is removed during a loop, so such a loop needs a list.
"""

import re
from typing import TYPE_CHECKING, TypeAlias

from xlrules.locale import tr
from xlrules.rules.values import repaired_text
from xlrules.workbook.limits import MAX_XML_NODES, damaged, too_large
from xlrules.workbook.package.trees import HasDoctype, Malformed

if TYPE_CHECKING:
    from xlrules.workbook.package.trees import standard as _trees
else:
    try:
        from xlrules.workbook.package.trees import native as _trees
    except ImportError:
        from xlrules.workbook.package.trees import standard as _trees

Element: TypeAlias = _trees.Element

# `trees.standard` says what each does.
new, add, add_after = _trees.new, _trees.add, _trees.add_after
children, within, parents, all_text = _trees.children, _trees.within, _trees.parents, _trees.all_text
prefixes_at, declare = _trees.prefixes_at, _trees.declare
serialise, fragment = _trees.serialise, _trees.fragment
failed_writes_as_os_errors = _trees.failed_writes_as_os_errors

MAIN = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"
RELATIONSHIP_TYPES = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
RELATIONSHIP_ID = f"{{{RELATIONSHIP_TYPES}}}id"

_CHOICE = "{http://schemas.openxmlformats.org/markup-compatibility/2006}AlternateContent"
_ESCAPED = re.compile(r"_x([0-9A-Fa-f]{4})_")
_UNSAFE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def parse(data: bytes, part: str) -> Element:
    if len(data) > MAX_XML_NODES and data.count(b"<") + data.count(b"=") > MAX_XML_NODES:
        raise too_large(tr("{most:,} XML tags and attributes in one part", most=MAX_XML_NODES))
    try:
        return _trees.parse(data)
    except Malformed:
        raise damaged(tr("{part} is not valid XML", part=part)) from None
    except HasDoctype:
        raise damaged(tr("{part} declares XML entities, which are never read", part=part)) from None


def literal(text: str) -> Element:
    """Parses XML of our own."""
    return _trees.parse(text.encode())


def remove_all(root: Element, tag: str) -> None:
    """Removes the elements with this tag, however deep they are. The tag is as for `within`."""
    unwanted = [each for each in within(root, tag) if each is not root]
    parent_of = parents(root, unwanted)
    for each in unwanted:
        parent_of[each].remove(each)


def elements(parent: Element) -> list[Element]:
    """Lists the children but for XML comments, which would throw out a count."""
    return list(children(parent, "{*}*"))


def attributes(element: Element) -> dict[str, str]:
    return {str(name): str(value) for name, value in element.items()}


def local_name(element: Element) -> str:
    """Gives an element's tag without its namespace. A comment matches no tag."""
    return str(element.tag).rpartition("}")[2]


def unescape(text: str) -> str:
    return repaired_text(_ESCAPED.sub(lambda match: chr(int(match[1], 16)), text)) if "_x" in text else text


def escape(text: str) -> str:
    return _UNSAFE.sub(lambda match: f"_x{ord(match[0]):04X}_", text)


def set_text(element: Element, text: str) -> None:
    element.text = text and escape(text)
    if text != text.strip():
        element.set("{http://www.w3.org/XML/1998/namespace}space", "preserve")


def rich_text(holder: Element) -> str:
    """Reads the text of a string item, without its formatting runs or phonetic hints."""
    if len(holder) == 1 and holder[0].tag == MAIN + "t":
        return unescape(holder[0].text or "")
    pieces = [*holder.iterfind(MAIN + "t"), *holder.iterfind(f"{MAIN}r/{MAIN}t")]
    return unescape("".join(piece.text or "" for piece in pieces))


def _chosen_tag(choice: Element) -> str:
    return next((each.tag for each in choice.iter() if str(each.tag).startswith(MAIN)), choice.tag)


def ordered_child(parent: Element, tag: str, order: str) -> Element:
    """Finds the child with this tag. A missing one is added where the schema's `order` wants it."""
    child = parent.find(MAIN + tag)
    if child is None:
        names = order.split()
        later = {MAIN + name for name in names[names.index(tag) + 1 :]}
        child = parent.makeelement(MAIN + tag, {})
        # Newer programs wrap some children in a choice between two forms.
        tags = [other.tag if other.tag != _CHOICE else _chosen_tag(other) for other in parent]
        parent.insert(next((at for at, other in enumerate(tags) if other in later), len(parent)), child)
    return child
