"""Shows how a haul is shared out."""

from typing import Any

from xlrules.cli.output import say, table
from xlrules.jobs.common.terms import LootView, Purse
from xlrules.jobs.loot.shares import Share, Sharing
from xlrules.jobs.loot.wording import (
    bonus_words,
    debt_words,
    even_split_lines,
    left_behind_lines,
    pace_lines,
    settling_lines,
    things_listed,
    unvalued_lines,
    worth_line,
)
from xlrules.locale import FieldValue, tr


def _paces(share: Share) -> dict[str, float]:
    return {"before": share.load.carrier.pace(), "after": share.load.pace, "even": share.even_pace}


def _by_id(*purses: Purse) -> dict[str, int]:
    return {coin.id: sum(each.get(coin, 0) for each in purses) for purse in purses for coin in purse}


def _share_as_json(view: LootView, share: Share) -> dict[str, Any]:
    load = share.load
    mount = {
        view.unit: load.burden.on_mount,
        "coins": load.coins.on_mount,
        "by_kind": _by_id(share.on_mount),
        "items": [item.name for item in load.on_mount],
    }
    return {
        "file": share.member.file,
        "name": share.member.name,
        view.unit: share.weight,
        "coins": sum(load.coins),
        "by_kind": _by_id(share.on_foot, share.on_mount),
        "items": [item.name for item in load.items],
        "mount": None if load.carrier.mount is None else mount,
        **{f"{view.measure}_{when}": view.as_json(pace) for when, pace in _paces(share).items()},
        "worth": share.worth,
        "share": share.part.per_cent,
        "earned": share.earnings,
        "owed": share.owed,
        "experience": share.experience,
        "experience_bonus": share.member.experience_bonus,
    }


def as_json(sharing: Sharing) -> dict[str, Any]:
    view = sharing.view
    before, after, even = map(view.as_json, sharing.party_paces)
    return {
        "shares": [_share_as_json(view, share) for share in sharing.shares],
        "worth": sharing.worth,
        "fair_share": sharing.fair_share,
        f"party_{view.measure}": after,
        f"party_{view.measure}_before": before,
        f"party_{view.measure}_even": even,
        "most_without_slowing": sharing.free_room,
        "coins_left": sum(sharing.coins_left.values()),
        "left_by_kind": _by_id(sharing.coins_left),
        "items_left": [item.name for item in sharing.items_left],
    }


def _print_earnings(sharing: Sharing) -> None:
    say(worth_line(sharing))
    rows: list[list[FieldValue]] = []
    for share in sharing.shares:
        earned: list[FieldValue] = [share.member.label, share.experience, bonus_words(share.member.experience_bonus)]
        rows.append([*earned, share.earnings, share.worth, debt_words(share.owed)])
    table([tr("Character"), tr("XP"), tr("Bonus"), tr("Earns (gp)"), tr("Holds (gp)"), tr("To settle up")], rows)
    for line in settling_lines(sharing):
        say(line)


def print_loads(sharing: Sharing) -> None:
    view = sharing.view
    table(
        [tr("Carrier"), tr("Coins"), tr("Total ({unit})", unit=view.unit), tr("Before"), tr("After")],
        [
            [
                each.member.label,
                sum(each.load.coins),
                each.weight,
                *map(view.shown, (each.load.carrier.pace(), each.load.pace)),
            ]
            for each in sharing.carried
        ],
    )


def print_sharing(sharing: Sharing) -> None:
    if sharing.worth:
        _print_earnings(sharing)
    print_loads(sharing)
    # With one metal and no mount, the table has said it all.
    kinds = {coin for each in sharing.shares for coin in (*each.on_foot, *each.on_mount)}
    for share in sharing.shares:
        name, load = share.member.label, share.load
        if things := things_listed(share.on_foot if len(kinds) > 1 or share.on_mount else {}, load.on_foot):
            say(tr("{name} carries: {items}.", name=name, items=things))
        if things := things_listed(share.on_mount, load.on_mount):
            say(tr("{name}'s mount carries: {items}.", name=name, items=things))
    for line in pace_lines(sharing):
        say(line)
    for line in (*even_split_lines(sharing), *unvalued_lines(sharing), *left_behind_lines(sharing)):
        say(line)
