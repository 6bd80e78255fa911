"""The check boxes that stand inside cells. A style asks for one by its number in a part of "property bags"."""

import copy

from xlrules.workbook.package import xml
from xlrules.workbook.package.parts import free_name, linked_part
from xlrules.workbook.package.xml import MAIN, Element
from xlrules.workbook.patch.editor import Editor
from xlrules.workbook.read.book import Book

_BAGS = "{http://schemas.microsoft.com/office/spreadsheetml/2022/featurepropertybag}"
_BAG, _BAG_NUMBER = _BAGS + "bag", _BAGS + "bagId"
_KIND = "FeaturePropertyBag"
_LINK = f"http://schemas.microsoft.com/office/2022/11/relationships/{_KIND}"
# The tag with which a style asks for a control, and the type of the bag that lists what it may ask for.
_LISTS = {_BAGS + "xfComplement": "XFComplements", _BAGS + "DXFComplement": "DXFComplements"}


def has_control(style: Element) -> bool:
    return next(xml.within(style, *_LISTS), None) is not None


def _content(bag: Element) -> list[tuple[object, ...]]:
    return [(each.tag, sorted(each.items()), (each.text or "").strip()) for each in bag.iter()]


class BorrowedControls:
    """Gives each control of a donor its number in the edited workbook, which keeps those that it has."""

    def __init__(self, editor: Editor, donor: Book) -> None:
        part = donor.part_of(_KIND)
        self._editor, self._bags = editor, donor.package.tree(part).findall(_BAG) if part else []

    def _own_part(self) -> str:
        package, workbook = self._editor.package, self._editor.book.part
        if (part := linked_part(package, workbook, _KIND)) is None:
            part = free_name(package, "xl/featurePropertyBag/featurePropertyBag.xml")
            empty = xml.serialise(xml.literal(f'<FeaturePropertyBags xmlns="{_BAGS[1:-1]}"/>'))
            package.add(workbook, part, empty, _LINK, "application/vnd.ms-excel.featurepropertybag+xml")
        return part

    def _borrow_bag(self, root: Element, number: int) -> int:
        """Copies a bag with the earlier ones that it is made of, unless there is its like. Returns its number."""
        bag = copy.deepcopy(self._bags[number])
        for inner in bag.iter(_BAG_NUMBER):
            if (inner.text or "").isdecimal() and (earlier := int(inner.text or 0)) < number:
                inner.text = str(self._borrow_bag(root, earlier))
        own = root.findall(_BAG)
        if _content(bag) in (contents := list(map(_content, own))):
            return contents.index(_content(bag))
        # The lists stay last. Nothing knows them by their number.
        end = max((at + 1 for at, each in enumerate(own) if each.get("type") not in _LISTS.values()), default=0)
        root.insert(end, bag)
        root.attrib.pop("count", "")
        return end

    def _borrow(self, kind: str, asked: str) -> str | None:
        listed = [each.text for bag in self._bags if bag.get("type") == kind for each in bag.iter(_BAG_NUMBER)]
        wanted = {str(at): number for at, number in enumerate(listed)}.get(asked) or ""
        if not wanted.isdecimal() or int(wanted) >= len(self._bags):
            return None
        root = self._editor.package.tree(part := self._own_part())
        number = str(self._borrow_bag(root, int(wanted)))
        if (own := root.find(f"{_BAG}[@type='{kind}']/{_BAGS}a")) is None:
            bag = xml.add(root, _BAG, {"type": kind, "extRef": f"{kind}MapperExtRef"})
            own = xml.add(bag, _BAGS + "a", {"k": "MappedFeaturePropertyBags"})
        if number not in (numbers := [each.text for each in own]):
            xml.add(own, _BAG_NUMBER).text = number
        self._editor.package.write(part, xml.serialise(root))
        return str([*numbers, number].index(number))

    def renumber(self, style: Element) -> None:
        """Makes a copy of a donor's style ask for the same control. One that the donor itself lacks is taken off."""
        for asking in list(xml.within(style, *_LISTS)):
            if number := self._borrow(_LISTS[str(asking.tag)], asking.get("i", "")):
                asking.set("i", number)
            else:
                style[:] = [each for each in style if each.tag != MAIN + "extLst"]
