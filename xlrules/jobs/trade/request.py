"""What a GM asks of `trade`, as it is typed and as it is understood."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from xlrules.games.money import Purse
from xlrules.jobs.common.errors import BadRequest
from xlrules.jobs.loot.haul import is_coins, read_coins
from xlrules.locale import SHEET_LANGUAGE, tr
from xlrules.locale.remedies import NameReceiver
from xlrules.rules.values import RuleError


@dataclass(frozen=True)
class TradeRequest:
    """Each sheet that takes part does it all, in this order."""

    sell: Sequence[str] = ()
    buy: Sequence[str] = ()
    use: Sequence[str] = ()
    pay: Sequence[str] = ()
    # Things or coins, and the name of the one who gets them.
    give: Sequence[str] = ()
    to: str = ""
    # That of all of the one purchase or sale. By default it is the catalogue's.
    price: str = ""
    # Whether to strike out what they owe and are owed.
    forgive: bool = False
    # The one who trades, among the sheets that were named. By default, all of them do.
    name: str = ""
    without: Sequence[str] = ()
    game: str | None = None
    # That in which the coins were typed.
    lang: str = SHEET_LANGUAGE

    @property
    def job(self) -> str:
        """What the history is to call it."""
        return "give" if self.give and not (self.sell or self.buy or self.use or self.pay) else "trade"

    @property
    def summary(self) -> str:
        """The things and the coins, as the history is to keep them. What became of them is told by the changes."""
        return ", ".join([*self.sell, *self.buy, *self.use, *self.pay, *self.give])


class Amounts(NamedTuple):
    """The request's coins. A gift that is not of coins stays a text."""

    price: Purse | None
    payments: list[Purse]
    gifts: list[Purse | str]

    @property
    def purses(self) -> list[Purse]:
        return [each for each in (self.price, *self.payments, *self.gifts) if isinstance(each, dict)]


def _check(request: TradeRequest) -> None:
    things = [*request.sell, *request.buy, *request.use, *request.pay, *request.give]
    if not all(map(str.strip, things)) or not (things or request.forgive):
        raise BadRequest(tr("say what to buy, sell, use, pay or give"))
    if request.give and not request.to.strip():
        raise BadRequest(tr("say who gets it: {remedy}", remedy=NameReceiver()))
    if request.to and not request.give:
        raise BadRequest(tr("say what {name} is given", name=request.to))
    if request.price and len([*request.buy, *request.sell]) != 1:
        raise BadRequest(tr("a price is for one purchase or one sale: do each by itself"))


def amounts_in(request: TradeRequest) -> Amounts:
    """Checks a request, and reads its coins."""
    _check(request)
    try:
        return Amounts(
            read_coins(request.price, request.lang) if request.price else None,
            [read_coins(each, request.lang) for each in request.pay],
            [read_coins(each, request.lang) if is_coins(each) else each for each in request.give],
        )
    except RuleError as error:
        raise BadRequest(error.reason) from None
