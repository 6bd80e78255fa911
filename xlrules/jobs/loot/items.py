"""Reads an item of a haul as a GM types it: NAME or NAME=WEIGHT, perhaps with its number."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from xlrules.games.loot import LootView
from xlrules.games.party import Member
from xlrules.jobs.loot.split import Item
from xlrules.locale import Message, tr
from xlrules.rules.goods import Line, split_count
from xlrules.rules.mentions import Mention
from xlrules.rules.rulebook import Rulebook
from xlrules.rules.text import with_nearest
from xlrules.rules.values import NA, NUM, RuleError

_MOST_ALIKE = 200


class HaulLine(NamedTuple):
    """One entry of a haul as the GM typed it, with the file of the character who is to take all of it."""

    typed: str
    taker: Path | None = None


def _weight_of(name: str, view: LootView, members: Sequence[Member], campaign: Rulebook) -> float | None:
    """Looks an item up in every catalogue. A row that a player added counts only if the campaign has none.

    Of several figures the heaviest wins, so as to slow nobody by surprise.
    """
    shared, added = list[float](), list[float]()
    for member in members:
        line = Line(member.rules, view.stock, name)
        if line.weight is not None:
            is_added = line.name is not None and campaign.tables[line.naming.table].find(line.name) is None
            (added if is_added else shared).append(line.count * line.weight)
    if not shared and (line := Line(campaign, view.stock, name)).weight is not None:
        shared = [line.count * line.weight]
    return max(shared or added, default=None)


def _is_a_row(name: str, view: LootView, members: Sequence[Member]) -> bool:
    """Whether all of a text is the name of a row, which a player may have added."""
    return any(Line(member.rules, view.stock, name).naming.is_whole for member in members)


def _split(typed: str, view: LootView, members: Sequence[Member], campaign: Rulebook) -> tuple[str, int]:
    """Takes the count out of a name, and puts a catalogue's plural in the singular."""
    if _is_a_row(typed, view, members):
        return Mention(campaign, view.stock, typed).in_the_singular().typed, 1
    mention = Mention(campaign, view.stock, typed)
    if mention.row and mention.line.stated_count is not None and not mention.line.doubt and (one := mention.of_one()):
        return one.typed, int(mention.line.count)
    if not mention.row and mention.stated_size and mention.line.stated_count is None:
        return typed, 1  # the 3 of "3 days of food" counts no things
    return split_count(campaign, view.stock, typed)


def _value_of(name: str, view: LootView, campaign: Rulebook) -> float:
    line = Line(campaign, view.stock, name)
    if line.value and line.doubt:
        raise RuleError(NA, tr("its value may be read in more ways than one: {remedy}", remedy=line.doubt.remedy))
    return line.count * line.value


def _why_unknown(name: str, view: LootView, members: Sequence[Member], campaign: Rulebook) -> Message:
    """Says why an item has no weight, and which rows of the catalogues may be meant."""
    mention = Mention(campaign, view.stock, name)
    if mention.line.name and mention.line.doubt:
        return tr('it may be read in more ways than one, and a value needs its coin, as in "300 gp"')
    tables = (member.rules.tables[id] for member in members for id in view.stock.catalogues)
    spellings = list(dict.fromkeys(each for table in tables for each in table.spellings))
    # An amount would make it unlike any name.
    words = " ".join(sorted(mention.words)) if mention.stated_size else name
    unknown = tr("it is in no catalogue")
    return with_nearest(unknown, words, spellings) or unknown


def read_items(typed: str, view: LootView, members: Sequence[Member], campaign: Rulebook, lang: str) -> list[Item]:
    """Reads one entry of a haul. Its weight is that of one piece, and one with no name is named in `lang`."""
    name, sign, weight = typed.rpartition("=")
    name, count = _split((name if sign else typed).strip(), view, members, campaign)
    if count > _MOST_ALIKE:
        raise RuleError(NUM, tr("give at most {most} of one thing, or weigh them as one bundle", most=_MOST_ALIKE))
    value = _value_of(name, view, campaign)
    if sign and weight.strip():
        return [Item(name or tr("item").text(lang), view.weight.read(members[0].rules, weight), True, value)] * count
    if (listed := _weight_of(name, view, members, campaign)) is not None:
        return [Item(name, listed, value=value)] * count
    problem = _why_unknown(name, view, members, campaign)
    raise RuleError(
        NA, tr('{problem}: give its weight in {unit}, as "{name}=10"', problem=problem, name=name, unit=view.unit)
    )
