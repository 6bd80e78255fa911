from argparse import Namespace
from collections.abc import Sequence
from typing import Any

from xlrules.campaign.discover import discover
from xlrules.campaign.loot import LARGEST_PARTY, Carrier, Item, free_room, split_loot
from xlrules.campaign.party import Party, read_party
from xlrules.campaign.report import REFUSED
from xlrules.cli.output import Failure, located, print_json, say, table
from xlrules.cli.reports import print_trouble
from xlrules.games.cyclopedia.movement import WEIGHT
from xlrules.locale import tr
from xlrules.rules.text import with_nearest
from xlrules.rules.values import RuleError, show


def _item(typed: str, party: Party) -> Item:
    name, sign, weight = typed.rpartition("=")
    try:
        if sign and weight.strip():
            return Item(name.strip() or "item", WEIGHT.read(party.rules[0][0], weight))
        name = (name if sign else typed).strip()
        tables = [rules.items for rules, _ in party.rules]
        # If the sheets disagree, the heaviest is the one that slows nobody by surprise.
        if weights := [table.weight[row] for table in tables if (row := table.find(name)) is not None]:
            return Item(name, max(weights))
        unknown = tr("--item {name} is in no catalogue", name=show(name))
        nearest = with_nearest(unknown, name, tables[0].spellings) or unknown
        raise Failure(f'{nearest}: give its weight, as "{name}=100"', status=2)
    except RuleError as error:
        raise Failure(f"--item {show(typed)}: {error}", status=2) from None


def _why_no_split(party: Party) -> str:
    if count := len(party.screen.walkers):
        return f"loot splits a haul among at most {LARGEST_PARTY} characters, and found {count}: name fewer sheets"
    games = {report.game for report in party.reports}
    if "cyclopedia" in games or any(report.status == REFUSED for report in party.reports):
        return "loot has nobody to carry the haul: put the above right, and run it again"
    if "sombra" in games:
        return "loot splits a haul only among Cyclopedia characters, and this is a Sombra party"
    return "loot needs Cyclopedia sheets made by xlrules new, and none of these files is one"


def share_out(party: Party, coins: int, typed_items: Sequence[str]) -> dict[str, Any]:
    walkers = party.screen.walkers
    if not 0 < len(walkers) <= LARGEST_PARTY:
        trouble = (located(r.file, p["cell"], p["message"]) for r in party.reports for p in r.problems)
        raise Failure(*trouble, _why_no_split(party))
    carriers = [Carrier(rules, w.weight, strength) for w, (rules, strength) in zip(walkers, party.rules, strict=True)]
    items = [_item(typed, party) for typed in typed_items]
    split = split_loot(carriers, coins, items)
    shares: list[dict[str, Any]] = []
    for at, (walker, who, cn) in enumerate(zip(walkers, carriers, split.cn(carriers), strict=True)):
        even = (coins * who.coin + sum(item.cn for item in items)) / len(carriers)
        speeds = {"speed_before": who.speed(), "speed_after": who.speed(cn), "speed_even": who.speed(even)}
        carried = {"cn": cn, "coins": split.coins[at], "items": [item.name for item in split.items[at]]}
        shares.append({"file": walker.file, "name": walker.name, **carried, **speeds})
    return {
        "shares": shares,
        "party_speed": min(share["speed_after"] for share in shares),
        "party_speed_before": min(share["speed_before"] for share in shares),
        "party_speed_even": min(share["speed_even"] for share in shares),
        "most_without_slowing": free_room(carriers),
        "coins_left": split.coins_left,
        "items_left": [item.name for item in split.items_left],
        "problems": [{"file": r.file, **problem} for r in party.reports for problem in r.problems],
    }


def print_loot(party: Party, loot: dict[str, Any]) -> None:
    shares = list(zip(party.screen.walkers, loot["shares"], strict=True))
    rows = [
        [w.label, s["coins"], s["cn"], *(f"{s[f'speed_{when}']}'" for when in ("before", "after", "even"))]
        for w, s in shares
    ]
    table(["Carrier", "Coins", "Total (cn)", "Before", "After", "Split evenly"], rows)
    for walker, share in shares:
        if share["items"]:
            say(f"{walker.label} carries: {', '.join(share['items'])}.")
    say(
        f"The party moves at {loot['party_speed']}' ({loot['party_speed_before']}' "
        f"before; {loot['party_speed_even']}' if split evenly)."
    )
    say(f"It can take up to {show(loot['most_without_slowing'])} cn without slowing down.")
    if left := [f"{loot['coins_left']} coins"] * bool(loot["coins_left"]) + loot["items_left"]:
        say(f"Any more would stop someone, so this must stay: {', '.join(left)}.")


def run(options: Namespace) -> int:
    party = read_party(discover(options.paths))
    loot = share_out(party, options.amount, options.item)
    if options.json:
        print_json(loot)
    else:
        print_loot(party, loot)
        print_trouble(party.reports)
    return int(bool(loot["problems"]))
