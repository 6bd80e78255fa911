"""XML on the standard library, held to XML on lxml."""

import copy

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from tests.support.books import SUPERMAZAS, parts, sheet_of
from tests.support.saves.excel import saved_as_by_excel
from tests.support.saves.google import saved_as_by_google
from xlrules.workbook.package.trees import HasDoctype, Malformed, native, standard

both_sides = pytest.mark.parametrize("side", [native, standard], ids=["native", "standard"])
AWKWARD = {
    "a prefix that only an attribute's value names": b'<a xmlns:mc="urn:mc" xmlns:x="urn:x" mc:Ignorable="x"/>',
    "a prefix that changes its meaning": b'<p:a xmlns:p="urn:1"><p:b xmlns:p="urn:2" p:c="1"/><p:b/></p:a>',
    "a declaration that is repeated": b'<a xmlns="urn:1"><b xmlns="urn:1"><c/></b></a>',
    "no namespace inside a default one": b'<a xmlns="urn:1"><b xmlns=""><c/></b><c/></a>',
    "the default namespace on an attribute": b'<a xmlns="urn:1" xmlns:p="urn:1" p:b="1"/>',
    "comments and instructions": b"<!--1--><?p 2?><a>3<!--4-->5<?q?>6<b/><!---->7</a><?r 8 ?><!--9-->",
    "escapes": b'<a b="&lt;&gt;&amp;&quot;\'&#9;&#10;&#13; \n" xml:space="preserve">&lt;&gt;&amp;"\'&#13;\r\n\t</a>',
    "character data": b"<a>1<![CDATA[<b>&]]>2</a>",
    "empty elements": b"<a><b></b><b /><b> </b></a>",
    "a byte order mark": "<año>ñ😀</año>".encode("utf-8-sig"),
    "UTF-16": '<?xml version="1.0" encoding="UTF-16"?><a>ñ😀</a>'.encode("utf-16"),
    "Windows' encoding": '<?xml version="1.0" encoding="windows-1252"?><a>ñ€</a>'.encode("cp1252"),
    "the greatest depth": b"<a>" * 256 + b"</a>" * 256,
    "more than is fed at once": b"<a>%b</a>" % ('<b c="ñ">ñ😀</b>'.encode() * 30_000),
}
MALFORMED = {
    "nothing": b"",
    "cut short": b"<a><b>",
    "crossed tags": b"<a><b></a></b>",
    "two roots": b"<a/><a/>",
    "an unknown prefix": b"<p:a/>",
    "an unknown entity": b"<a>&e;</a>",
    "an attribute twice": b'<a b="1" b="2"/>',
    "a control character": b"<a>&#1;</a>",
    "half a character": b"<a>&#xD800;</a>",
    "not UTF-8": b"<a>\xf1</a>",
    "an unknown encoding": b'<?xml version="1.0" encoding="klingon"?><a/>',
    "a brace in a namespace": b'<a xmlns="urn:}b"/>',
    "too deep": b"<a>" * 258 + b"</a>" * 258,
    "far too deep": b"<a>" * 200_000 + b"</a>" * 200_000,
}
DOCTYPES = {
    "bare": "<!DOCTYPE a><a/>",
    "an entity": '<!DOCTYPE a [<!ENTITY e "text">]><a>&e;</a>',
    "another file's text": '<!DOCTYPE a [<!ENTITY e SYSTEM "secret.txt">]><a>&e;</a>',
    "another file's declarations": '<!DOCTYPE a SYSTEM "secret.txt"><a/>',
    "after a long comment": f"<!--{' ' * 300_000}--><!DOCTYPE a><a/>",
}


def rewritten_by(side, data):
    try:
        return side.serialise(side.parse(data))
    except (Malformed, HasDoctype) as refusal:
        return type(refusal)


def parts_that_differ(workbook):
    trees = {name: data for name, data in parts(workbook).items() if name.endswith((".xml", ".rels", ".vml"))}
    assert trees
    return [name for name, data in trees.items() if rewritten_by(standard, data) != rewritten_by(native, data)]


@pytest.mark.parametrize("case", AWKWARD)
def test_awkward_xml_is_written_back_as_by_lxml(case):
    assert rewritten_by(standard, AWKWARD[case]) == native.serialise(native.parse(AWKWARD[case]))


@pytest.mark.parametrize("save", [bytes, saved_as_by_excel, saved_as_by_google])
def test_a_sheet_is_written_back_as_by_lxml(save):
    assert parts_that_differ(save(sheet_of(SUPERMAZAS))) == []


def test_other_peoples_workbooks_are_written_back_as_by_lxml(public_workbooks):
    assert {path.name: names for path in public_workbooks if (names := parts_that_differ(path.read_bytes()))} == {}


@given(st.text(st.characters(min_codepoint=32, max_codepoint=0xD7FF) | st.sampled_from("<>&\"'\t\r\n]😀")))
def test_any_text_is_written_as_by_lxml(text):
    def written(side):
        child = side.add(root := side.new("a"), "b", {"c": text})
        child.text = child.tail = text
        return side.serialise(root), side.fragment(child)

    assert written(standard) == written(native)


@both_sides
@pytest.mark.parametrize("text", ["\0", "\x0b", "\ud800", "\uffff"], ids=ascii)
def test_a_character_that_xml_cannot_hold_is_never_written(side, text):
    def write():
        side.add(root := side.new("a"), "b").text = text
        side.serialise(root)

    with pytest.raises(ValueError, match=r"XML|surrogates"):
        write()


@both_sides
@pytest.mark.parametrize("case", MALFORMED)
def test_malformed_xml_is_refused(side, case):
    assert rewritten_by(side, MALFORMED[case]) is Malformed


@both_sides
def test_a_text_of_over_ten_million_characters_is_refused(side):
    assert rewritten_by(side, b"<a>%b</a>" % (b"x" * 10_100_000)) is Malformed


def test_a_namespace_too_long_to_repeat_in_each_tag_is_refused():
    assert rewritten_by(standard, b'<a xmlns="urn:%b"/>' % (b"x" * 1000)) is Malformed


@both_sides
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("case", DOCTYPES)
def test_a_document_type_is_refused(side, case, encoding):
    assert rewritten_by(side, DOCTYPES[case].encode(encoding)) is HasDoctype


@both_sides
def test_entities_that_multiply_are_refused(side):
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    data = f'<!DOCTYPE a [<!ENTITY e0 "ha">{entities}]><a>&e9;</a>'.encode()
    assert rewritten_by(side, data) in (HasDoctype, Malformed)


@both_sides
def test_searches_take_any_namespace_and_pass_over_comments(side):
    root = side.parse(b'<a xmlns:p="urn:p">1<!--x-->2<b n="1">3<p:b n="2">4</p:b></b><?b x?><p:c n="3"/>5</a>')

    def numbers(elements):
        return [each.get("n") for each in elements]

    assert numbers(side.within(root, "{*}b")) == ["1", "2"]
    assert numbers(side.within(root, "{urn:p}c", "b")) == ["1", "3"]
    assert numbers(side.within(root, "{*}*")) == [None, "1", "2", "3"]
    assert numbers(side.children(root, "{*}*")) == ["1", "3"]
    assert side.all_text(root) == "12345"
    parents = side.parents(root, [inner := root.find("b/{urn:p}b")])
    assert parents[parents[inner]] is root


@pytest.mark.parametrize(
    "host",
    [b"<h/>", b'<h xmlns="urn:1"/>', b'<h xmlns="urn:2"/>', b'<h xmlns:q="urn:2"/>', b'<p:h xmlns:p="urn:other"/>'],
)
def test_an_element_keeps_its_namespaces_in_another_document(host):
    donor = standard.parse(b'<a xmlns="urn:1" xmlns:p="urn:2"><b p:c="1"><p:d/><r:e xmlns:r="urn:3"/></b></a>')
    (root := standard.parse(host)).append(copy.deepcopy(donor[0]))
    assert [(each.tag, each.keys()) for each in etree.fromstring(standard.serialise(root))[0].iter()] == [
        ("{urn:1}b", ["{urn:2}c"]),
        ("{urn:2}d", []),
        ("{urn:3}e", []),
    ]


def test_a_link_gets_its_usual_prefix_where_none_is_declared():
    links = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    standard.add(root := standard.parse(b"<a/>"), "b", {f"{{{links}}}id": "1"})
    assert standard.serialise(root).endswith(f'<a><b xmlns:r="{links}" r:id="1"/></a>'.encode())


@both_sides
def test_a_prefix_is_declared_though_no_tag_has_it(side):
    root = side.parse(b'<a xmlns:old="urn:old"><b xmlns:inner="urn:inner"/></a>')
    side.declare(root, {"new": "urn:new"})
    assert etree.fromstring(side.serialise(root))[0].nsmap == {name: f"urn:{name}" for name in ("old", "inner", "new")}
