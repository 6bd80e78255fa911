"""What lxml and the standard library do differently. `native` and `standard` offer the same functions to `xml`."""

# The prefix that a namespace gets where none is declared. Some programs find a link by the spelling "r:id".
USUAL_PREFIXES = {"http://schemas.openxmlformats.org/officeDocument/2006/relationships": "r"}


class Malformed(Exception):
    """The data is not well-formed XML, or goes beyond what a parser should bear."""


class HasDoctype(Exception):
    """The data has a document type declaration, which is where entities are declared."""
