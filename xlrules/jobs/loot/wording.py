"""Words a share-out, for every view of it."""

from collections import Counter
from collections.abc import Iterable, Iterator

from xlrules.games.money import Purse, as_gold, coins_listed
from xlrules.jobs.loot.shares import Sharing
from xlrules.jobs.loot.split import Item
from xlrules.locale import FieldValue, Message, joined, tr


def things_listed(purse: Purse, items: Iterable[Item]) -> list[FieldValue]:
    """Lists the coins by their metal, and then each kind of item with its number."""
    counts = Counter(item.name for item in items)
    return [*coins_listed(purse), *(name if count == 1 else f"{name} x{count}" for name, count in counts.items())]


def bonus_words(bonus: float) -> str:
    return f"{bonus:+.0%}" if bonus else ""


def debt_words(owed: float) -> FieldValue:
    if owed < 0:
        return tr("owes {gold} gp", gold=-owed)
    return tr("is owed {gold} gp", gold=owed) if owed else ""


def worth_line(sharing: Sharing) -> Message:
    worth, full_share = sharing.worth, sharing.fair_share
    if sharing.coins_left or sharing.items_left:
        return tr("What is carried away is worth {worth} gp: {share} gp a share.", worth=worth, share=full_share)
    return tr("The haul is worth {worth} gp: {share} gp a share.", worth=worth, share=full_share)


def settling_lines(sharing: Sharing) -> Iterator[Message]:
    if any(as_gold(share.owed_before) for share in sharing.shares):
        yield tr("This settles earlier debts, as far as it can.")


def even_split_lines(sharing: Sharing) -> Iterator[Message]:
    """Tells what an even split would cost, if it would cost anything and would carry the same."""
    _, after, even = sharing.party_paces
    if even < after and not sharing.coins_left and not sharing.items_left:
        yield sharing.view.if_split_evenly(even)


def unvalued_lines(sharing: Sharing) -> Iterator[Message]:
    if unvalued := [item for share in sharing.shares for item in share.load.items if not item.value]:
        yield tr("These have no value given, so they earn nothing: {items}.", items=things_listed({}, unvalued))


def left_behind_lines(sharing: Sharing) -> Iterator[Message]:
    left = things_listed(sharing.coins_left, sharing.items_left)
    if left and sharing.keeps_speed:
        yield tr("Any more would slow someone, so this stays: {left}.", left=left)
    elif left:
        yield tr("Any more would stop someone, so this must stay: {left}.", left=left)


def pace_lines(sharing: Sharing) -> list[Message]:
    """Tells the party's pace before and after, and the room that it had."""
    before, after, _ = sharing.party_paces
    return sharing.view.outcome(before, after, sharing.free_room)


def summary_lines(sharing: Sharing) -> list[Message]:
    """Tells what the entries in the sheets do not: the worth, the party's pace, the debts and what stays behind."""
    debts = [joined([share.member.label, debt_words(share.owed)], ": ") for share in sharing.shares if share.owed]
    settling = [tr("Left to settle up: {debts}.", debts=joined(debts, "; "))] if debts else []
    worth = [worth_line(sharing)] if sharing.worth else []
    return [*worth, pace_lines(sharing)[0], *left_behind_lines(sharing), *settling]
