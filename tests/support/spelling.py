"""Compares workbooks without the spelling of their XML, which openpyxl varies with and without lxml."""

from lxml import etree

from tests.support.books import parts


def _meaning(name, data):
    """Gives a part without its spelling: how it escapes a letter, closes a tag or declares a namespace."""
    if not name.endswith((".xml", ".rels", ".vml")):
        return data

    def prefixes_named_by(element):
        lists = (value for key, value in element.items() if key.endswith(("Ignorable", "Requires")))
        return [element.nsmap[prefix] for value in lists for prefix in value.split()]

    root = etree.fromstring(data)
    for merges in root.iter("{*}mergeCells"):  # openpyxl keeps these in a set
        merges[:] = sorted(merges, key=lambda each: each.get("ref"))
    elements = root.iter()
    return [(each.tag, each.items(), each.text, each.tail, len(each), prefixes_named_by(each)) for each in elements]


def check_alike(files, expected):
    """Takes two sets of workbooks, by their names."""
    assert list(files) == list(expected)
    for file in files:
        ours, theirs = parts(files[file]), parts(expected[file])
        assert list(ours) == list(theirs)
        assert [name for name in ours if _meaning(name, ours[name]) != _meaning(name, theirs[name])] == [], file
