"""Tells what each one's sheet can be given of a haul, so that the others carry the rest."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from xlrules.character.character import Character
from xlrules.character.coin_weight import heaviest_coin, weigh_coins
from xlrules.character.gear_list import gear_list_of
from xlrules.character.typist import Typist
from xlrules.games.keys import COIN_KEYS, WEIGHT
from xlrules.games.loot import Carrier
from xlrules.games.money import Purse
from xlrules.jobs.loot.split import Portion
from xlrules.jobs.party.parts import Stake
from xlrules.jobs.party.reading import Party
from xlrules.locale import Message, tr
from xlrules.rules.words import Coin
from xlrules.workbook.limits import Refused


class Claimant(NamedTuple):
    """Someone who takes part in a haul."""

    part: Stake
    # The gold that they were owed before it.
    owed: Fraction
    # They, with the items that the GM has given them.
    load: Portion
    takes_items: bool
    # How many kinds of item their list has rows for.
    free_rows: int
    # The metals of the haul that others must carry for them: those that their sheet has no cell for, and those whose
    # weight it has no row for.
    without_a_cell: Sequence[Coin] = ()
    without_a_row: Sequence[Coin] = ()

    @property
    def barred(self) -> list[Coin]:
        return [*self.without_a_cell, *self.without_a_row]


def _has_a_cell(character: Character, coin: Coin) -> bool:
    return COIN_KEYS[coin].name in character.book.areas


def _can_weigh(character: Character, carrier: Carrier, coin: Coin) -> bool:
    """Whether a coin's weight has a place. A home-made weight that is a range of cells may need a row for it."""
    weight = character.book.areas.get(WEIGHT.name)
    if weight is None or weight.size == 1:
        return True
    try:
        weigh_coins(Typist(character), {coin: 1}, carrier.coin)
    except Refused:
        return False
    return True


def _claimant(party: Party, part: Stake, coins: Purse) -> Claimant:
    member, character = part.member, party.sheets[part.member.file].character
    assert member.carrier
    gear = gear_list_of(character)
    free_rows = len(gear.free_rows(character.book)) if gear else 0
    without_a_cell = [coin for coin in coins if not _has_a_cell(character, coin)]
    with_a_cell = [coin for coin in coins if coin not in without_a_cell]
    without_a_row = [coin for coin in with_a_cell if not _can_weigh(character, member.carrier, coin)]
    if free_rows and with_a_cell and gear and not gear.is_ours:
        free_rows -= 1  # the weight of the coins may take one
    coin_weight = heaviest_coin(party.as_counted[member.file], coins, member.carrier.coin)
    load = Portion(replace(member.carrier, coin=coin_weight))
    return Claimant(part, party.owed_to(member), load, gear is not None, free_rows, without_a_cell, without_a_row)


def claimants_of(party: Party, parts: Sequence[Stake], coins: Purse) -> list[Claimant]:
    """Lists those who take part. What nobody's sheet can take is barred to none, so that the sheets say why not."""
    claimants = [_claimant(party, part, coins) for part in parts]
    carriers = [each for each in claimants if each.part.member.counts]
    taken = [coin for coin in coins if any(coin not in each.barred for each in carriers)]
    nobody_takes_items = not any(each.takes_items for each in claimants)
    return [
        each._replace(
            takes_items=each.takes_items or nobody_takes_items,
            without_a_cell=[coin for coin in each.without_a_cell if coin in taken],
            without_a_row=[coin for coin in each.without_a_row if coin in taken],
        )
        for each in claimants
    ]


def limits_of(claimants: Sequence[Claimant], has_items: bool) -> Iterator[Message]:
    """Says whose sheet cannot take some of a haul."""
    carriers = [each for each in claimants if each.part.member.counts]
    for each in carriers:
        name = each.part.member.label
        if each.without_a_cell:
            yield tr(
                "{name} takes no coins of {metals}, since the sheet has no cell for them.",
                name=name,
                metals=list(each.without_a_cell),
            )
        if each.without_a_row:
            yield tr("{name} takes no coins, since the sheet's list has no free row for their weight.", name=name)
    if has_items and (listless := [each.part.member.label for each in claimants if not each.takes_items]):
        yield tr(
            "A home-made sheet has no inventory that xlrules can write in, so these take only coins: {names}.",
            names=listless,
        )
    full = [each.part.member.label for each in carriers if each.takes_items and not each.free_rows]
    if has_items and full and any(each.free_rows for each in carriers):
        yield tr("These have no free row in their list, so the others take the things first: {names}.", names=full)
