from argparse import Namespace
from collections.abc import Sequence
from typing import Any, NamedTuple

from xlrules.campaign.discover import discover
from xlrules.campaign.loot import LARGEST_PARTY, Item, free_room, split_loot
from xlrules.campaign.party import Party, read_party
from xlrules.campaign.report import REFUSED, plain
from xlrules.cli.changes import lines_for, print_trouble
from xlrules.cli.output import Failure, print_json, say, table
from xlrules.games import GAMES
from xlrules.games.party import Carrier, Member
from xlrules.locale import FieldValue, Message, tr, tr_count
from xlrules.rules.text import with_nearest
from xlrules.rules.values import RuleError, show


class Shares(NamedTuple):
    members: list[Member]
    # As --json prints it.
    loot: dict[str, Any]


def carriers_in(party: Party) -> list[tuple[Member, Carrier]]:
    views = ((GAMES[game].play.party, members) for game, members in party.members.items())
    return [(member, view.carrier_of(member)) for view, members in views if view.carrier_of for member in members]


def _item(typed: str, carriers: Sequence[Carrier]) -> Item:
    name, sign, weight = typed.rpartition("=")
    try:
        if sign and weight.strip():
            return Item(name.strip() or str(tr("item")), carriers[0].read_weight(weight))
        name = (name if sign else typed).strip()
        # If the sheets disagree, the heaviest is the one that slows nobody by surprise.
        if weights := [each for who in carriers if (each := who.weight_of(name)) is not None]:
            return Item(name, max(weights))
    except RuleError as error:
        raise Failure(tr("--item {item}: {reason}", item=show(typed), reason=error.reason), status=2) from None
    unknown = tr("--item {name} is in no catalogue", name=show(name))
    problem = with_nearest(unknown, name, carriers[0].item_names) or unknown
    raise Failure(tr('{problem}: give its weight, as "{name}=100"', problem=problem, name=name), status=2)


def _why_no_split(party: Party, count: int) -> Message:
    if count:
        return tr(
            "loot splits a haul among at most {most} characters, and found {count}: name fewer sheets",
            most=LARGEST_PARTY,
            count=count,
        )
    able = [game.name for game in GAMES.values() if game.play.party.carrier_of]
    found = [game.name for game in GAMES.values() if any(report.game == game.id for report in party.reports)]
    if set(able) & set(found) or any(report.status == REFUSED for report in party.reports):
        return tr("loot has nobody to carry the haul: put the above right, and run it again")
    if found:
        return tr(
            "loot splits a haul only among {able} characters, and this is a {found} party", able=able, found=found
        )
    return tr(
        "loot needs {able} sheets, and none of these files is one: see xlrules new, or xlrules attach for your own",
        able=able,
    )


def share_out(party: Party, coins: int, typed_items: Sequence[str]) -> Shares:
    pairs = carriers_in(party)
    if not 0 < len(pairs) <= LARGEST_PARTY:
        trouble = (line for report in party.reports for line in lines_for(report.file, report.problems))
        raise Failure(*trouble, _why_no_split(party, len(pairs)))
    members, carriers = [member for member, _ in pairs], [who for _, who in pairs]
    items = [_item(typed, carriers) for typed in typed_items]
    split = split_loot(carriers, coins, items)
    shares: list[dict[str, Any]] = []
    for at, (member, who, cn) in enumerate(zip(members, carriers, split.cn(carriers), strict=True)):
        even = (coins * who.coin + sum(item.cn for item in items)) / len(carriers)
        speeds = {"speed_before": who.speed(), "speed_after": who.speed(cn), "speed_even": who.speed(even)}
        carried = {"cn": cn, "coins": split.coins[at], "items": [item.name for item in split.items[at]]}
        shares.append({"file": member.file, "name": member.name, **carried, **speeds})
    loot = {
        "shares": shares,
        "party_speed": min(share["speed_after"] for share in shares),
        "party_speed_before": min(share["speed_before"] for share in shares),
        "party_speed_even": min(share["speed_even"] for share in shares),
        "most_without_slowing": free_room(carriers),
        "coins_left": split.coins_left,
        "items_left": [item.name for item in split.items_left],
        "problems": [{"file": r.file, **plain(problem)} for r in party.reports for problem in r.problems],
    }
    return Shares(members, loot)


def print_loot(shares: Shares) -> None:
    loot, each = shares.loot, list(zip(shares.members, shares.loot["shares"], strict=True))
    rows = [
        [who.label, own["coins"], own["cn"], *(f"{own[f'speed_{when}']}'" for when in ("before", "after", "even"))]
        for who, own in each
    ]
    table(
        [tr("Carrier"), tr("Coins"), tr("Total ({unit})", unit="cn"), tr("Before"), tr("After"), tr("Split evenly")],
        rows,
    )
    for who, own in each:
        if own["items"]:
            say(tr("{name} carries: {items}.", name=who.label, items=own["items"]))
    say(
        tr(
            "The party moves at {after}' ({before}' before; {even}' if split evenly).",
            after=loot["party_speed"],
            before=loot["party_speed_before"],
            even=loot["party_speed_even"],
        )
    )
    say(tr("It can take up to {cn} cn without slowing down.", cn=loot["most_without_slowing"]))
    left: list[FieldValue] = list(loot["items_left"])
    if loot["coins_left"]:
        left.insert(0, tr_count("{count} coin", "{count} coins", count=loot["coins_left"]))
    if left:
        say(tr("Any more would stop someone, so this must stay: {left}.", left=left))


def run(options: Namespace) -> int:
    party = read_party(discover(options.paths))
    shares = share_out(party, options.amount, options.item)
    if options.json:
        print_json(shares.loot)
    else:
        print_loot(shares)
        print_trouble(party.reports)
    return int(bool(shares.loot["problems"]))
