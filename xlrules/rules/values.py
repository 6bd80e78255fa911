"""What a cell can hold, and how a rule fails."""

import re
from dataclasses import dataclass

from xlrules.locale import Message, Translatable, tr, verbatim

VALUE = "#VALUE!"
NUM = "#NUM!"
NA = "#N/A"
# The errors that a file can hold as a plain value, in the order of ERROR.TYPE.
STORED_ERRORS = ("#NULL!", "#DIV/0!", VALUE, "#REF!", "#NAME?", NUM, NA)
_SHOWN_ERRORS = (tr("#NULL!"), tr("#DIV/0!"), tr("#VALUE!"), tr("#REF!"), tr("#NAME?"), tr("#NUM!"), tr("#N/A"))
_ERROR_NAMES = dict(zip(STORED_ERRORS, _SHOWN_ERRORS, strict=True))
_LONGEST_SHOWN = 60


@dataclass(frozen=True)
class CellError:
    """An error as a value, such as #N/A in a cell."""

    code: str

    def __str__(self) -> str:
        return self.code


Value = float | str | bool | CellError | None
Grid = list[list[Value]]


class RuleError(ValueError):
    """Bad input to a rule. `code` is the error that a spreadsheet shows for it."""

    def __init__(self, code: str, message: Message | str) -> None:
        super().__init__(code, message)
        self.code, self.reason = code, verbatim(message) if isinstance(message, str) else message

    @property
    def message(self) -> str:
        """The reason, in the user's language."""
        return str(self.reason)

    def __str__(self) -> str:
        return self.message


class PassedOn(RuleError):
    """The error of a rule whose argument was an error already, so that the fault lies in another cell."""


def is_blank(value: object) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())


def repaired_text(text: str) -> str:
    """Replaces the surrogates in a text, which no file or screen can hold.

    Python keeps a byte that is no UTF-8 as one, and such a byte is nearly always a letter in Windows' Latin code page.
    """
    if text.isascii():
        return text
    paired = text.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")
    return re.sub("[\ud800-\udfff]", _letter_of_surrogate, paired)


def _letter_of_surrogate(match: re.Match[str]) -> str:
    byte = ord(match[0]) - 0xDC00
    return bytes([byte]).decode("cp1252", "replace") if 0x80 <= byte <= 0xFF else "\ufffd"


def tidy(number: float) -> float:
    """Turns a whole number into an int, so that it prints without '.0'."""
    return int(number) if float(number).is_integer() else number


def as_text(value: object) -> str:
    """Spells a value as someone would type it, so that 7.0 is "7"."""
    return value if isinstance(value, str) else show(value).text("en")


def show(value: object) -> Message:
    """Words a value as a message quotes it."""
    if isinstance(value, bool):
        return tr("TRUE") if value else tr("FALSE")
    if isinstance(value, str):
        return verbatim(f'"{value}"' if len(value) <= _LONGEST_SHOWN else f'"{value[: _LONGEST_SHOWN - 3]}..."')
    if isinstance(value, CellError) and value.code in _ERROR_NAMES:
        return _ERROR_NAMES[value.code]
    if isinstance(value, float | Translatable):
        return verbatim(value)
    return tr("a blank") if value is None else verbatim(str(value))
