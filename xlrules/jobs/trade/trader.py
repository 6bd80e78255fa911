"""One character's dealings. Each is done in memory, or refused, and is told in a sentence."""

import re
from collections.abc import Sequence
from fractions import Fraction

from xlrules.character.character import Character
from xlrules.character.lots import Things
from xlrules.character.taking import take
from xlrules.character.typist import Typist
from xlrules.character.wallet import Wallet
from xlrules.games.money import Purse, coins_in_words, exact
from xlrules.games.party import Member
from xlrules.jobs.party.debts import Gift
from xlrules.jobs.trade.mounts import MOUNT_BOX, Mounts, mounts_in
from xlrules.locale import FieldValue, Message, tr
from xlrules.locale.remedies import GivePrice
from xlrules.rules.goods import Line
from xlrules.rules.rulebook import Rulebook
from xlrules.rules.text import is_dash
from xlrules.rules.values import as_text, is_blank, show, tidy
from xlrules.rules.words import Nothing
from xlrules.workbook.limits import Refused

# The part of its list price that a shop pays for used gear. A valuable fetches all that it says that it is worth.
_RESALE = Fraction(1, 2)
_ONE_SPAN = re.compile(r"^(?:a|one|una?|1)\s+(day|week|d[ií]a|semana)(?:['’]?s)?\s", re.IGNORECASE)


def with_spans_in_figures(typed: str) -> str:
    """Writes "a day's rations" as "1 day rations", which is how an inventory reads it."""
    return _ONE_SPAN.sub(r"1 \1 ", typed.strip())


def _in_words(things: Sequence[Things]) -> list[FieldValue]:
    return [
        each.name if each.count == 1 else tr("{item} x {count}", item=each.name, count=tidy(each.count))
        for each in things
    ]


def _no_list_price(name: str) -> Refused:
    return Refused(tr("{item} has no list price: {remedy}", item=show(name), remedy=GivePrice()))


class Trader:
    def __init__(self, character: Character, member: Member, rules: Rulebook) -> None:
        """`rules` are the campaign's, so that nobody sets their own prices."""
        self.member, self.wallet = member, Wallet(character, member)
        self._character, self._rules = character, rules
        self.deeds: list[Message] = []
        self.received: list[Things] = []
        # The name of the mount that they have bought, if any.
        self._new_mount = ""

    def _line(self, name: str) -> Line:
        return Line(self._rules, self._character.stock, name)

    def mounts_in(self, typed: str) -> Mounts | None:
        return mounts_in(typed, self._character, self._rules)

    def _refusal_at_the_mount(self, problem: Message) -> Refused:
        book = self._character.book
        return Refused(problem, book.label(book.areas[MOUNT_BOX].first))

    @property
    def _mount(self) -> str:
        """The mount that they have by now, or an empty text."""
        held = self._character.named(MOUNT_BOX)
        has_none = is_blank(held) or is_dash(as_text(held)) or Nothing.find(as_text(held)) is not None
        return self._new_mount or ("" if has_none else as_text(held))

    def _take(self, typed: str, counts_days: bool = False) -> list[Things]:
        try:
            return take(self.wallet.belongings, with_spans_in_figures(typed), counts_days)
        except Refused:
            if not self.mounts_in(typed) or not self._mount:
                raise
        problem = tr(
            "a mount is not among its things: to part with it, clear this box, and move what the mount carries"
        )
        raise self._refusal_at_the_mount(problem)

    def _price_of(self, things: Sequence[Things], for_gear: Fraction) -> Purse:
        total = Fraction()
        for each in things:
            line = self._line(each.name)
            if line.price is None:
                raise _no_list_price(each.name)
            total += exact(each.count * line.count * line.price) * (1 if line.value else for_gear)
        return self.wallet.coinage.coins_for(total)

    def _pay(self, price: Purse, deed: Message) -> None:
        handed_over, change = self.wallet.pay(price)
        coins = coins_in_words(handed_over)
        if change:
            deed = tr(
                "{deed} (hands over {coins}, and gets {change} back)",
                deed=deed,
                coins=coins,
                change=coins_in_words(change),
            )
        elif handed_over != price:
            deed = tr("{deed} (hands over {coins})", deed=deed, coins=coins)
        self.deeds.append(deed)

    def sell(self, typed: str, price: Purse | None) -> None:
        things = self._take(typed)
        coins = self._price_of(things, _RESALE) if price is None else price
        self.wallet.check_takes(coins)
        self.wallet.receive(coins)
        deed = tr("sells {items} for {price}", items=_in_words(things), price=coins_in_words(coins))
        is_halved = price is None and coins != self._price_of(things, Fraction(1))
        self.deeds.append(tr("{deed}, which is half the list price", deed=deed) if is_halved else deed)

    def buy(self, things: Things, price: Purse | None) -> None:
        coins = self._price_of([things], Fraction(1)) if price is None else price
        self._pay(coins, tr("buys {items} for {price}", items=_in_words([things]), price=coins_in_words(coins)))
        self.wallet.belongings.add(things, may_be_worn=True)

    def buy_mount(self, mounts: Mounts, price: Purse | None) -> None:
        if mounts.number != 1:
            raise self._refusal_at_the_mount(tr("a sheet has a box for one mount: buy just one"))
        if self._mount:
            problem = tr(
                "it has the mount {mount} already, and a box for only one: clear that first", mount=show(self._mount)
            )
            raise self._refusal_at_the_mount(problem)
        if price is None:
            if mounts.price is None:
                raise _no_list_price(mounts.typed)
            price = self.wallet.coinage.coins_for(exact(mounts.price))
        self._pay(price, tr("buys {items} for {price}", items=[mounts.typed], price=coins_in_words(price)))
        self._new_mount = mounts.name

    def use(self, typed: str) -> None:
        self.deeds.append(tr("uses up {items}", items=_in_words(self._take(typed, counts_days=True))))

    def pay(self, price: Purse) -> None:
        self._pay(price, tr("pays {price}", price=coins_in_words(price)))

    def give(self, wanted: Purse | str, receiver: "Trader") -> Gift:
        """Gives coins, or the things that a text names."""
        things = self._take(wanted) if isinstance(wanted, str) else []
        coins = {} if isinstance(wanted, str) else wanted
        words = _in_words(things) or coins_in_words(coins)
        deed = tr("gives {items} to {name}", items=words, name=receiver.member.label)
        if coins:
            self._pay(coins, deed)
        else:
            self.deeds.append(deed)
        receiver.deeds.append(tr("gets {items} from {name}", items=words, name=self.member.label))
        receiver.wallet.receive(coins)
        receiver.received += things
        lines = ((each.count, self._line(each.name)) for each in things)
        values = (exact(count * line.count * line.value) for count, line in lines if not line.doubt)
        return Gift(self.wallet.coinage.worth(coins), sum(values, Fraction()))

    def type_into(self, typist: Typist) -> None:
        """What they were given is packed here, so that a sheet which cannot take it is the one that is refused."""
        for things in self.received:
            self.wallet.belongings.add(things)
        self.wallet.type_into(typist)
        if self._new_mount:
            typist.put(MOUNT_BOX, self._new_mount)
