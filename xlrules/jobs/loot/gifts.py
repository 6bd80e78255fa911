"""Hands the items that the GM has promised to someone, before the rest of a haul is shared out."""

from collections.abc import Callable, Sequence

from xlrules.character.lots import Lot
from xlrules.character.seeking import lots_meant
from xlrules.jobs.common.errors import BadRequest
from xlrules.jobs.loot.claimants import Claimant
from xlrules.jobs.loot.split import Item
from xlrules.jobs.party.naming import member_called
from xlrules.locale import tr
from xlrules.rules.mentions import Mention
from xlrules.rules.values import show
from xlrules.workbook.limits import Refused


class TooHeavy(BadRequest):
    """Someone is given an item with which they could not move."""

    def __init__(self, name: str, item: Item) -> None:
        self.problem = tr("{name} could not move with {item}: give it to someone else", name=name, item=show(item.name))
        super().__init__(self.problem)


def _among(wanted: Mention, items: Sequence[Item]) -> list[Item]:
    """Finds the items that are meant: as many as it says, or else all of that kind."""
    try:
        lots = lots_meant(wanted, [Lot(wanted.reading(item.name)) for item in dict.fromkeys(items)])
    except Refused as refusal:
        raise BadRequest(refusal.reason) from None
    names = {lot.mention.typed for lot in lots if wanted.stated_size in (None, lot.mention.size)}
    found, count = [item for item in items if item.name in names], wanted.line.stated_count
    if found and count and count > len(found):
        raise BadRequest(
            tr("the haul has not enough for {item}, but only {held}", item=show(wanted.typed), held=len(found))
        )
    return found[: int(count or len(found))]


def _check_is_like_none(wanted: Mention, items: Sequence[Item]) -> None:
    """Refuses to add a thing to the haul when one that it has may be meant, as "sword +1" may by "sword"."""
    for name in dict.fromkeys(item.name for item in items):
        held = wanted.reading(name)
        if wanted.words and (wanted.words <= held.all_words or (wanted.row and wanted.row == held.row)):
            problem = tr(
                "the haul has no {item}, but it has {held}: give it by that name, or add the other to the haul",
                item=show(wanted.typed),
                held=show(name),
            )
            raise BadRequest(problem)


def loaded(claimant: Claimant, items: Sequence[Item]) -> Claimant:
    """Gives someone these items, unless they could not move with them."""
    load, name = claimant.load, claimant.part.member.label
    for item in items:
        load = load.with_item(item)
        if not load.pace:
            raise TooHeavy(name, item)
    return claimant._replace(load=load)


def hand_out(
    gifts: Sequence[str],
    items: Sequence[Item],
    claimants: Sequence[Claimant],
    mention: Callable[[str], Mention],
    read: Callable[[str], list[Item]],
) -> tuple[list[Claimant], list[Item]]:
    """Gives each ITEM=NAME, and returns the claimants and the other items. One that the haul lacks joins it."""
    by_file, left = {each.part.member.file: each for each in claimants}, list(items)
    for typed, _, name in (gift.rpartition("=") for gift in gifts):
        if not typed.strip() or not name.strip():
            raise BadRequest(
                tr('{text} gives nothing to anybody: give an item and a name, as "sword=Ana"', text=show(typed + name))
            )
        member = member_called(name.strip(), [each.part.member for each in claimants if each.part.member.counts])
        wanted = mention(typed.partition("=")[0].strip() or typed)
        if not (given := _among(wanted, left)) and _among(wanted, items):
            raise BadRequest(tr("{item} is given twice: say how many each one gets", item=show(wanted.typed)))
        if not given:
            _check_is_like_none(wanted, items)
        for item in given:
            left.remove(item)
        by_file[member.file] = loaded(by_file[member.file], given or read(typed))
    return list(by_file.values()), left
