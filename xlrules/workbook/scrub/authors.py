"""The people whom a workbook names: the authors of its comments, and those in its properties."""

from collections.abc import Collection, Iterator

from xlrules.workbook.package import xml
from xlrules.workbook.package.archive import Package
from xlrules.workbook.package.xml import MAIN, Element
from xlrules.workbook.read.book import Book

# The one author of every thread that was made anonymous.
_NOBODY = "{00000000-0000-4000-8000-000000000001}"
# A plain comment that stands for a thread has this, and the thread's id, for its author.
THREAD_AUTHOR = "tc="
_PROPERTIES = ("core-properties", "extended-properties", "custom-properties")
_IMPERSONAL = {"Application", "AppVersion", "created", "modified"}
_OUR_NAME = "xlrules"


def _parts_on_tabs(book: Book, kind: str) -> list[str]:
    links = (link for tab in book.tabs if tab.part for link in book.package.relationships(tab.part))
    return [link.target for link in links if link.kind == kind and link.target in book.package]


def _unsign(comment: Element, authors: Collection[str]) -> None:
    """Takes out the author's name, which programs type as the first line of a comment."""
    text = xml.rich_text(comment)
    signature = next((f"{name}:" for name in authors if text.startswith(f"{name}:")), "")
    left = len(text) - len(text.removeprefix(signature).lstrip()) if signature else 0
    for piece in comment.iter(MAIN + "t"):
        if left > 0:
            own = xml.unescape(piece.text or "")
            xml.set_text(piece, own[left:])
            left -= len(own)


def _replace_people(package: Package, part: str, name: str) -> None:
    root = package.tree(part)
    if people := xml.elements(root):
        root[:] = [root.makeelement(people[0].tag, {"displayName": name, "id": _NOBODY, "providerId": "None"})]
        package.write(part, xml.serialise(root))


def make_comments_anonymous(book: Book, package: Package, name: str) -> None:
    """Gives every comment and thread this one author."""
    comments, threads = _parts_on_tabs(book, "comments"), _parts_on_tabs(book, "threadedComment")
    for part in comments:
        root = package.tree(part)
        used = {each.get("authorId") for each in root.iter(MAIN + "comment")}
        authors = list(root.iter(MAIN + "author"))
        for comment in root.iter(MAIN + "text"):
            _unsign(comment, [author.text for author in authors if author.text])
        for number, author in enumerate(authors):
            if not (str(number) in used and (author.text or "").startswith(THREAD_AUTHOR)):
                author.text = name
        package.write(part, xml.serialise(root))
    for part in threads:
        root = package.tree(part)
        xml.remove_all(root, "{*}mentions")
        for reply in xml.children(root, "{*}threadedComment"):
            reply.set("personId", _NOBODY)
        package.write(part, xml.serialise(root))
    if people := book.part_of("person"):
        _replace_people(package, people, name)


def remove_unused_people(book: Book, package: Package) -> None:
    """Removes from the list of authors those whom no thread names."""
    if (part := book.part_of("person")) and part in package:
        root, threads = package.tree(part), b"".join(map(package.read, _parts_on_tabs(book, "threadedComment")))
        if len(used := [each for each in xml.elements(root) if each.get("id", "").encode() in threads]) < len(root):
            root[:] = used
            package.write(part, xml.serialise(root))


def _properties(package: Package) -> Iterator[tuple[str, Element]]:
    links = (link for link in package.relationships("") if link.kind in _PROPERTIES and link.target in package)
    return ((link.target, package.tree(link.target)) for link in links)


def _text_of(element: Element) -> str:
    return xml.all_text(element).strip()


def personal_properties(package: Package) -> set[str]:
    """Collects the texts of the file's properties, such as its author and its title."""
    properties = (each for _, root in _properties(package) for each in root if xml.local_name(each) not in _IMPERSONAL)
    return set(map(_text_of, properties)) - {"", _OUR_NAME}


def remove_properties(package: Package, texts: Collection[str]) -> None:
    """Removes the file's properties that have one of these texts."""
    for part, root in list(_properties(package)):
        kept = [each for each in root if xml.local_name(each) in _IMPERSONAL or _text_of(each) not in texts]
        if len(kept) < len(root):
            root[:] = kept
            package.write(part, xml.serialise(root))
