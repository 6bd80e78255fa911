"""One line of what `xlrules addin doctor` says."""

from typing import NamedTuple

from xlrules.locale import Message


class Check(NamedTuple):
    what: Message
    passed: bool
    fix: Message
