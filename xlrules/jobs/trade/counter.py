"""Words one deal as a trade, for a view in which the GM points at a thing and says how many."""

import re
from dataclasses import dataclass
from enum import StrEnum
from functools import partial

from xlrules.jobs.common.errors import BadRequest
from xlrules.jobs.party.reading import read_party
from xlrules.jobs.trade.request import TradeRequest
from xlrules.locale import tr
from xlrules.rules.mentions import Mention
from xlrules.rules.rulebook import Rulebook
from xlrules.rules.values import show
from xlrules.rules.words import Measure
from xlrules.store.campaign import Campaign

_COUNT = re.compile(r"\s*[1-9][0-9]{0,3}\s*")


class DealKind(StrEnum):
    BUY = "buy"
    SELL = "sell"
    USE = "use"
    GIVE = "give"
    PAY = "pay"


@dataclass(frozen=True)
class Deal:
    # The sheet of the one who does it.
    file: str
    kind: DealKind
    # A row of the inventory as it is written, a thing to buy, or some coins.
    what: str
    lang: str
    # How many; or of what is used up, how many days or arrows. If it is blank, `what` says so itself.
    count: str = ""
    # That of all of a purchase or a sale. By default it is the catalogue's.
    price: str = ""
    # The sheet of the one who gets a gift.
    to: str = ""


def used_by_the(mention: Mention) -> Measure | None:
    """Gives the measure by which a thing is used up, as rations are by the day, if it is not used whole."""
    return mention.measure if mention.measure is Measure.DAYS else None


def contents_of(mention: Mention, rules: Rulebook) -> str | None:
    """Names what a quiver or the like holds, since that is what is used up."""
    if mention.inner_row is None or mention.line.doubt:
        return None
    table, row = mention.inner_row
    return rules.tables[table].name[row]


def _some(mention: Mention, count: int) -> str:
    """Words so many of a thing, in place of any count that its line has."""
    one = mention.of_one() or mention
    wordings = [f"{count} {one.typed}", f"{one.typed} x{count}"]
    for each in map(one.reading, [one.typed, *wordings] if count == 1 else wordings):
        if (each.line.count, each.sort, each.size) == (count, one.sort, one.size) and not each.is_a_bare_plural:
            return each.typed
    if count == 1 or count == mention.line.count:
        return mention.typed
    raise BadRequest(
        tr("{item} cannot be counted as it is written: change its line in the sheet", item=show(one.typed))
    )


def _things_of(campaign: Campaign, deal: Deal) -> str:
    if not deal.count.strip() or not deal.what.strip():
        return deal.what
    if not _COUNT.fullmatch(deal.count):
        raise BadRequest(tr("{text} is no count: give a whole number from 1 to 9999", text=show(deal.count)))
    sheet = read_party(campaign).sheets.get(deal.file)
    if sheet is None or not (sheet.character.play and sheet.character.play.party.loot):
        raise BadRequest(tr("there is no character here to trade: check the sheets"))
    rules, count = sheet.character.todays_rules, int(deal.count)
    read = partial(Mention, rules, sheet.character.stock)
    if deal.kind is DealKind.BUY:
        # "3 torches" are bought as they were typed, unless another count is given too.
        name, sign, weight = deal.what.partition("=")
        goods = read(name.strip())
        if count == 1:
            return goods.in_the_singular().typed + sign + weight if goods.is_a_bare_plural else deal.what
        return _some(goods, count) + sign + weight
    mention = read(deal.what.strip())
    if deal.kind is DealKind.USE and used_by_the(mention) and (part := mention.resized(count)):
        return part.typed
    contents = contents_of(mention, rules) if deal.kind is DealKind.USE else None
    return _some(read(contents) if contents else mention, count)


def trade_for(campaign: Campaign, deal: Deal) -> TradeRequest:
    """Gives the trade that does a deal. A price or a receiver that its kind has no use for is left aside."""
    what, kind = [_things_of(campaign, deal)], deal.kind
    return TradeRequest(
        sell=what if kind is DealKind.SELL else (),
        buy=what if kind is DealKind.BUY else (),
        use=what if kind is DealKind.USE else (),
        pay=what if kind is DealKind.PAY else (),
        give=what if kind is DealKind.GIVE else (),
        to=deal.to if kind is DealKind.GIVE else "",
        price=deal.price.strip() if kind in (DealKind.BUY, DealKind.SELL) else "",
        name=deal.file,
        lang=deal.lang,
    )
