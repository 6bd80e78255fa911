"""Finds who trades, has each do so, and plans the typing of it all."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from xlrules.character.lots import Things
from xlrules.character.opening import open_character
from xlrules.character.taking import how_many
from xlrules.games import GAMES
from xlrules.games.loot import LootView
from xlrules.games.money import as_gold
from xlrules.games.party import Exclusion, Member
from xlrules.jobs.common.errors import BadRequest, Rejected
from xlrules.jobs.common.report import Planned, Report
from xlrules.jobs.common.together import Typing, all_or_nothing
from xlrules.jobs.loot.haul import check_metals
from xlrules.jobs.loot.items import read_items
from xlrules.jobs.party.absences import offer_to_leave_out
from xlrules.jobs.party.debts import Gift, repaid_by
from xlrules.jobs.party.naming import member_called
from xlrules.jobs.party.reading import Party, read_party
from xlrules.jobs.party.writing import type_into_party
from xlrules.jobs.trade.request import Amounts, TradeRequest, amounts_in
from xlrules.jobs.trade.trader import Trader, with_spans_in_figures
from xlrules.locale import Message, tr
from xlrules.locale.remedies import NameTrader
from xlrules.rules.loading import in_language
from xlrules.rules.mentions import Mention
from xlrules.rules.rulebook import Rulebook
from xlrules.rules.values import RuleError, show
from xlrules.store.campaign import Campaign
from xlrules.store.proposal import Finding, Proposal
from xlrules.workbook.limits import Refused


def _debt_now(owed: float) -> Message:
    if owed < 0:
        return tr("now owes {gold} gp", gold=-owed)
    return tr("is now owed {gold} gp", gold=owed) if owed else tr("has settled up")


class Dealings(NamedTuple):
    """What one character did, and what came of it."""

    member: Member
    view: LootView
    deeds: Sequence[Message]
    pace_before: float
    pace_after: float
    # The gold that they are owed after it. It is negative for one who owes.
    owed: float

    @property
    def news(self) -> list[Message]:
        """The sentences that tell what they did, their pace after it, and any change in their debts."""
        lines = [*self.deeds, self.view.pace_news(self.pace_before, self.pace_after)]
        if self.owed != self.member.owed:
            lines.append(_debt_now(self.owed))
        return [tr("{name} {does}.", name=self.member.label, does=line) for line in lines]


@dataclass(frozen=True)
class Trading:
    # They come to nothing if any sheet is refused.
    dealings: Sequence[Dealings]
    # What is to be said of the sheets, beyond what the reports say.
    remarks: Sequence[Finding]
    reports: list[Report[Typing]]


class _Market:
    """The sheets that were named, with those beside them if one of these may get a gift."""

    def __init__(self, campaign: Campaign, request: TradeRequest) -> None:
        beside = [str(found.path) for found in campaign.files_beside()] if request.to else []
        with_those_beside = replace(campaign, paths=[*campaign.paths, *beside], out=None)
        self.party, self._request = read_party(with_those_beside, request.without), request
        self._beside = set(beside)
        self._games = {
            member.file: game
            for game, members in self.party.members.items()
            for member in members
            if member.carrier
            and member.exclusion not in (Exclusion.MASTER, Exclusion.ABSENT)
            and request.game in (None, game)
        }
        self._members = [member for member in self.party.everyone if member.file in self._games]
        self._rules = {game: rules.rulebook() for game, rules in self.party.rules.items()}

    def view_of(self, member: Member) -> LootView:
        view = GAMES[self._games[member.file]].play.party.loot
        assert view
        return view

    def receiver(self) -> Member | None:
        return member_called(self._request.to, self._members) if self._request.to and self._members else None

    def actors(self, receiver: Member | None) -> list[Member]:
        named = [member for member in self._members if member.file not in self._beside]
        if not named:
            problems = [
                each for report in self.party.reports if report.file not in self._beside for each in report.findings
            ]
            raise Rejected(tr("there is no character here to trade: check the sheets"), problems)
        if self._request.name:
            named = [member_called(self._request.name, named)]
        actors = [member for member in named if member is not receiver and (member.is_played or len(named) == 1)]
        if receiver and not actors:
            raise BadRequest(tr("{name} cannot give to themselves", name=receiver.label))
        if receiver and len(actors) > 1:
            raise BadRequest(tr("say who gives it: give only their sheet, or {remedy}", remedy=NameTrader()))
        if receiver and self._games[receiver.file] != self._games[actors[0].file]:
            raise BadRequest(tr("{name} is a character of another game", name=receiver.label))
        return actors

    def unread(self) -> list[Report[Typing]]:
        """Refuses the named files that could not be read, unless only one character trades, who could be."""
        if self._request.name or self._request.to:
            return []
        return self.party.unread(*([self._request.game] if self._request.game else GAMES))

    def _rules_for(self, member: Member) -> Rulebook:
        """Gives the campaign's rules in the language of someone's sheet, in which their names are to be typed."""
        return in_language(self._rules[self._games[member.file]], member.rules.lang)

    def trader(self, member: Member) -> Trader:
        return Trader(self.party.sheets[member.file].character, member, self._rules_for(member))

    def _goods(self, typed: str, member: Member) -> Things:
        rules, view = self._rules_for(member), self.view_of(member)
        if Mention(rules, view.stock, typed).is_a_bare_plural:
            raise BadRequest(how_many(typed))
        try:
            items = read_items(with_spans_in_figures(typed), view, [member], rules, self._request.lang)
        except RuleError as error:
            raise BadRequest(tr("{place}: {message}", place=show(typed), message=error.reason)) from None
        if not items:
            raise BadRequest(tr("{item} is nothing: give a number of 1 or more", item=show(typed)))
        return Things(items[0].name, len(items), items[0].weight, items[0].is_weighed)

    def deal(self, trader: Trader, amounts: Amounts, receiver: Trader | None) -> list[Gift]:
        """Has one character do all that was asked. Lists what they gave."""
        request, member = self._request, trader.member
        for purse in amounts.purses:
            check_metals(purse, trader.wallet.coinage.worths, self._games[member.file])
        for typed in request.sell:
            trader.sell(typed, amounts.price)
        for typed in request.buy:
            if mounts := trader.mounts_in(typed):
                trader.buy_mount(mounts, amounts.price)
            else:
                trader.buy(self._goods(typed, member), amounts.price)
        for typed in request.use:
            trader.use(typed)
        for price in amounts.payments:
            trader.pay(price)
        return [trader.give(gift, receiver) for gift in amounts.gifts if receiver]


def _changes_in_debts(
    party: Party, actors: Sequence[Trader], receiver: Trader | None, gifts: Sequence[Gift], forgive: bool
) -> dict[str, Fraction]:
    if forgive:
        everyone = [*actors, *filter(None, [receiver])]
        return {each.member.file: -party.owed_to(each.member) for each in everyone}
    if receiver is None:
        return {}
    giver = actors[0].member
    repaid = repaid_by(gifts, party.owed_to(giver), party.owed_to(receiver.member))
    return {giver.file: repaid, receiver.member.file: -repaid}


def _dealings(market: _Market, trader: Trader, typing: Proposal[object], owed: Fraction) -> Dealings:
    member, party = trader.member, market.party
    view, before = market.view_of(member), party.sheets[member.file].character
    written = next((change.data for change in typing.changes if str(change.path) == member.file), None)
    old, new = (view.carrier(each).pace() for each in (before, open_character(written) if written else before))
    return Dealings(member, view, trader.deeds, old, new, as_gold(party.owed_to(member) + owed))


def plan_trade(campaign: Campaign, request: TradeRequest) -> Proposal[Trading]:
    amounts, market = amounts_in(request), _Market(campaign, request)
    party, addressee = market.party, market.receiver()
    actors = list(map(market.trader, market.actors(addressee)))
    receiver = market.trader(addressee) if addressee else None
    refusals, gifts = list[Planned[Typing]](), list[Gift]()
    for trader in actors:
        try:
            gifts += market.deal(trader, amounts, receiver)
        except Refused as refusal:
            refusals.append(Planned(Report.refusing(Finding.of(trader.member.file, refusal))))
    if refusals:
        if len(refusals) < len(actors):
            for planned in refusals:
                offer_to_leave_out(planned.report)
        refused = all_or_nothing(refusals, {})
        return refused.with_result(Trading([], [], refused.result))
    traders = [*actors, *filter(None, [receiver])]
    owed = _changes_in_debts(party, actors, receiver, gifts, request.forgive)
    typings = {trader.member.file: trader.type_into for trader in traders}
    typing = type_into_party(
        campaign, party, typings, request.job, request.summary, market.unread(), owed, needs_everyone=True
    )
    dealings = [_dealings(market, each, typing, owed.get(each.member.file, Fraction())) for each in traders]
    # What is wrong with a sheet that has no part in it is no concern of this job.
    concerned = set(typings) if request.name or request.to else {report.file for report in party.reports}
    remarks = [each for each in party.remarks_beside(typing.result) if each.file in concerned]
    return typing.with_result(Trading(dealings, remarks, typing.result), remarks)
