"""Types one character's share of the loot into their sheet."""

from collections import Counter

from xlrules.character.input_keys import box_of_key
from xlrules.character.lots import Things
from xlrules.character.opening import open_character
from xlrules.character.typist import Typist
from xlrules.character.units import weight_unit
from xlrules.character.wallet import Wallet
from xlrules.games.keys import EXPERIENCE, WEIGHT
from xlrules.games.party import Member
from xlrules.jobs.loot.shares import Share
from xlrules.locale import tr
from xlrules.rules.digits import rounded
from xlrules.rules.values import tidy
from xlrules.rules.words import Place
from xlrules.workbook.limits import Refused


def type_experience(member: Member, points: int, typist: Typist) -> None:
    """Refuses a sheet that does not tell its bonus."""
    if points and member.loot_doubts:
        raise Refused(member.loot_doubts[0])
    if points:
        typist.add(box_of_key(typist.character, EXPERIENCE), points)


def _check_pace(share: Share, typist: Typist) -> None:
    """Refuses a home-made sheet that would be slower than planned, as when its total rounds or goes in steps."""
    before, load = typist.character, share.load
    if not typist.entered or (unit := weight_unit(before)) is None:
        return
    old, new = (each.number("out_weight") or 0 for each in (before, open_character(typist.to_bytes())))
    gain = tidy(rounded(new - old, 3))
    if load.carrier.pace(load.burden._replace(on_foot=gain)) < load.pace:
        problem = tr(
            "its own formula weighs its share as {real} {unit}, not {planned}, which would slow it more than planned: "
            "have that formula weigh each coin alike, with no rounding, or type this haul in by hand",
            real=gain,
            unit=unit.games,
            planned=load.burden.on_foot,
        )
        raise Refused(problem, before.book.label(before.book.areas[WEIGHT.name].first))


def type_share(share: Share, with_experience: bool, typist: Typist) -> None:
    load, wallet = share.load, Wallet(typist.character, share.member)
    wallet.receive(share.on_foot)
    wallet.load_mount(share.on_mount)
    for items, place in ((load.on_foot, None), (load.on_mount, Place.MOUNT)):
        for item, count in Counter(items).items():
            wallet.belongings.add(Things(item.name, count, item.weight, item.is_weighed), place)
    wallet.type_into(typist)
    _check_pace(share, typist)
    type_experience(share.member, share.experience if with_experience else 0, typist)
