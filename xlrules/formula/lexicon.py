"""The patterns for the parts of a formula. Whatever takes a formula apart is built from these."""

# Groups are atomic, (?>...), and never possessive: Python before 3.11.5 matches a possessive group wrongly.
STRING = r'"(?>(?:[^"]++|"")*)"'
QUOTED = r"'(?>(?:[^']|'')*)'"
BRACKETS = r"\[(?>(?:'.|[^\[\]']|\[(?>(?:'.|[^\[\]'])*)\])*)\]"
# The marks around a reference in relative form. XML cannot hold these characters, so no formula does.
START, END = "\x01", "\x02"

WORD = r"(?:[^\W\d]|\\)[\w.\\?]*+"
_COLUMN, _ROW = r"\$?[A-Za-z]{1,3}", r"\$?[0-9]{1,7}"
AREA = rf"(?:{_COLUMN}{_ROW}(?::{_COLUMN}{_ROW})?|{_COLUMN}:{_COLUMN}|{_ROW}:{_ROW})(?![\w.(!\[])"
