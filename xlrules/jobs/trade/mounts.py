"""A mount has a price, but is not carried: it goes in a box of its own, and not in the inventory."""

import re
from typing import NamedTuple

from xlrules.character.character import Character
from xlrules.character.typed_values import kind_of
from xlrules.rules.arguments import Name
from xlrules.rules.naming import named_row, row_known_as
from xlrules.rules.rulebook import Rulebook
from xlrules.rules.text import counted

MOUNT_BOX = "pc_mount"
_ARTICLE = re.compile(r"^(?:an?|one|the|una?|el|la)\s+", re.IGNORECASE)


class Mounts(NamedTuple):
    """Some mounts of one kind."""

    # As the GM typed it, and as the table of mounts has it.
    typed: str
    name: str
    number: int
    # That of one, in gold, if it is listed.
    price: float | None


def mounts_in(typed: str, character: Character, rules: Rulebook) -> Mounts | None:
    """Reads a text that names only a mount. It gives None for anything else, and for a sheet with no box for one."""
    kind = kind_of(character, MOUNT_BOX)
    if not isinstance(kind, Name) or MOUNT_BOX not in character.book.areas:
        return None
    words, number = counted(_ARTICLE.sub("", typed.strip()))
    if (row := row_known_as(rules, kind.table, words)) is None:
        return None
    name, prices = rules.tables[kind.table].name[row], rules.tables[character.stock.prices]
    priced = named_row(prices, name)
    return Mounts(words, name, number, None if priced is None else prices.gold[priced])
