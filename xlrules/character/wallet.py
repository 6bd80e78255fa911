"""A character's coins, which are counted in and out in memory and then typed into their sheet."""

from collections import Counter
from collections.abc import Mapping

from xlrules.character.belongings import Belongings
from xlrules.character.character import Character
from xlrules.character.coin_weight import check_weighed_once, weigh_coins
from xlrules.character.input_keys import box_of_key, word_for
from xlrules.character.inputs import refusal_at
from xlrules.character.lots import Lot, Things
from xlrules.character.typist import Typist
from xlrules.games.equipment import has_stored_coins, stored_place, stores_coins_on_mount, where_it_weighs
from xlrules.games.keys import COIN_KEYS
from xlrules.games.money import Coinage, Payment, Purse, as_gold, coins_in_words
from xlrules.games.party import Member
from xlrules.games.person import coins_of
from xlrules.locale import LANGUAGES, tr
from xlrules.rules.arguments import Number
from xlrules.rules.text import fold
from xlrules.rules.values import RuleError, is_blank
from xlrules.rules.words import Coin, Place
from xlrules.workbook.limits import Refused

_STORED = "_stored"
_COUNT = Number(whole=False)


class Wallet:
    """The carried coins, the stored ones, and those that have rows among the character's belongings."""

    def __init__(self, character: Character, member: Member) -> None:
        """Opens a sheet's purse. `member` has the campaign's rules, which say what a coin is worth and weighs."""
        assert character.play and character.play.party.loot and member.carrier
        self._character, self.belongings = character, Belongings(character)
        self.coinage, self._coin_weight = Coinage(character.play.party.loot.worths(member.rules)), member.carrier.coin
        # What each box gains or loses.
        self._carried, self._stored = Counter[Coin](), Counter[Coin]()
        self._has_rows_on_mount = False

    def _in_boxes(self, ending: str) -> Counter[Coin]:
        """Counts the coins that the boxes whose names end so hold by now."""
        character, held = self._character, Counter[Coin]()
        for coin in self.coinage.worths:
            name = f"pc_{coin.id}{ending}"
            try:
                typed = character.named(name)
                held[coin] = 0 if is_blank(typed) else int(_COUNT.read(character.rules, typed))
            except RuleError as error:
                cell = character.book.areas[name].first
                raise refusal_at(character, cell, word_for(character, name), error) from None
        held.update(self._stored if ending else self._carried)
        return +held

    def _rows_of(self, coin: Coin) -> list[Lot]:
        names = {fold(coins_of(coin).text(lang)) for lang in LANGUAGES}
        lots = (lot for lot in self.belongings.lots if lot.is_clear and fold(lot.mention.typed) in names)
        return [lot for lot in lots if self.belongings.end_of(lot) is not Place.LEFT]

    @property
    def _are_stored_at_hand(self) -> bool:
        return where_it_weighs(self._character, stored_place(self._character)) is not Place.LEFT

    def receive(self, coins: Mapping[Coin, int]) -> None:
        self._carried.update(coins)

    def check_takes(self, coins: Purse) -> None:
        """Refuses coins that come of a price, such as its change, if the sheet has no cell for one of their metals."""
        for coin, count in coins.items():
            try:
                box_of_key(self._character, COIN_KEYS[coin])
            except Refused as refusal:
                problem = tr(
                    "it would get {coins}, but {problem}. Or else round the price, so that it gets no {metal}",
                    coins=coins_in_words({coin: count}),
                    problem=refusal.reason,
                    metal=coin,
                )
                raise Refused(problem) from None

    def load_mount(self, coins: Mapping[Coin, int]) -> None:
        """Adds to the stored coins, which have one place. If some are elsewhere, the mount's go in the inventory."""
        if stores_coins_on_mount(self._character) or not has_stored_coins(self._character):
            self._stored.update(coins)
            return
        for coin, count in coins.items():
            name = coins_of(coin).text(self._character.rules.lang)
            self.belongings.add(Things(name, count, self._coin_weight, is_weighed=True), Place.MOUNT)
            self._has_rows_on_mount = True

    def _cannot_pay(self, price: Purse, at_hand: Purse) -> Refused:
        character = self._character
        first = character.book.areas[box_of_key(character, COIN_KEYS[Coin.GOLD])].first
        problem = tr(
            "it cannot pay {price}, since its coins are worth only {gold} gp",
            price=coins_in_words(price),
            gold=as_gold(self.coinage.worth(at_hand)),
        )
        if not self._are_stored_at_hand and self._in_boxes(_STORED):
            problem = tr("{problem}; its stored ones are not at hand, and must be fetched first", problem=problem)
        return Refused(problem, character.book.label(first))

    def pay(self, price: Purse) -> Payment:
        """Pays from the carried coins if those are enough, and else from all that are at hand. Change is carried."""
        carried = self._in_boxes("")
        stored = self._in_boxes(_STORED) if self._are_stored_at_hand else Counter[Coin]()
        listed = Counter({coin: sum(int(lot.count) for lot in self._rows_of(coin)) for coin in self.coinage.worths})
        at_hand = carried + stored + listed
        payment = self.coinage.payment(price, carried) or self.coinage.payment(price, at_hand)
        if payment is None:
            raise self._cannot_pay(price, at_hand)
        self.check_takes(payment.change)
        missing = Counter(payment.handed_over)
        for held, changes in ((carried, self._carried), (stored, self._stored)):
            changes.subtract(missing & held)
            missing -= held
        for coin in missing:
            for lot in self._rows_of(coin):
                if taken := min(missing[coin], int(lot.count)):
                    self.belongings.recount(lot, lot.count - taken)
                    missing[coin] -= taken
        self.receive(payment.change)
        return payment

    def type_into(self, typist: Typist) -> None:
        """Types the coins, and then the things, since on a home-made sheet the coins' weight may take a free row."""
        character = self._character
        carried = {coin: self._carried[coin] for coin in Coin if self._carried[coin]}
        for coin, count in carried.items():
            typist.add(box_of_key(character, COIN_KEYS[coin]), abs(count), -1 if count < 0 else 1)
        for coin, count in ((coin, count) for coin, count in self._stored.items() if count):
            typist.add(f"pc_{coin.id}{_STORED}", abs(count), -1 if count < 0 else 1)
        if +self._stored and not stores_coins_on_mount(character):
            typist.put("pc_stored_place", Place.MOUNT.text(character.rules.lang))
        if self._has_rows_on_mount:
            typist.notes.append(
                tr(
                    "its stored coins are not on the mount, so the mount's are in the inventory, apart from its total "
                    "of gold"
                )
            )
        if sum(carried.values()) > 0:
            check_weighed_once(character, carried)
        weigh_coins(typist, carried, self._coin_weight)
        self.belongings.type_into(typist)
