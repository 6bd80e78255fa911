"""Asks where one side renamed an item, if only in a number as in "3 torches", and the other changed that row too.

Each would otherwise bring their own row, and the things would count twice.
"""

import re
from collections.abc import Mapping

from xlrules.character.state import ITEM, Content, Entries, item_of
from xlrules.locale import verbatim
from xlrules.merge.divergence import ChangedBy, Divergence, Referee, Sides, Verdict
from xlrules.merge.lines import paired
from xlrules.merge.spelling import QUANTITY, Spelling, Subject
from xlrules.merge.tallies import sum_of_changes
from xlrules.rules import phrases
from xlrules.rules.naming import plain_words, stem

RowsByItem = Mapping[Subject, list[Entries]]
_PLACE = "inv_place"
_NUMBER = re.compile(r"(\d+)")
# These come and go with a number: "iron rations" become "iron rations (6 days)".
_OF_A_NUMBER = {
    *("x", "de", "of", *phrases.DAYS, *phrases.WEEKS, *phrases.FEET, *phrases.METRES),
    *(word for words in phrases.NUMBER_WORDS.values() for word in words.split()),
}


def _words(row: Entries) -> list[str]:
    return [word for word in plain_words(_NUMBER.sub(" ", item_of(row))) if word not in _OF_A_NUMBER]


def _differ_in_numbers(one: Entries, other: Entries) -> bool:
    return stem(_words(one)) == stem(_words(other))


def _one_says_more(one: Entries, other: Entries) -> bool:
    fewer, more = sorted(({stem([word]) for word in _words(row)} for row in (one, other)), key=len)
    return bool(fewer) and fewer <= more


def _begin_alike(one: Entries, other: Entries) -> bool:
    return stem(_words(one)[:1]) == stem(_words(other)[:1])


def _have_the_same_figures(one: Entries, other: Entries) -> bool:
    """Whether two rows differ only in their names, and have a figure that tells something, such as a weight."""
    entries, others = ({name: each.value for name, each in row.items() if name != ITEM} for row in (one, other))
    figures = (each for name, each in entries.items() if name != QUANTITY and isinstance(each, int | float))
    return entries == others and any(figure not in (0, 1) for figure in figures)


def successors(began: RowsByItem, side: RowsByItem) -> dict[Subject, Subject]:
    """Finds what each item has become in one copy: itself, or the new one that looks most like it renamed."""
    found = {each: each for each in began if each in side}
    for name in {each.name for each in began}:
        # Of "sword" and "long sword", the longer has the better claim to "long sword of fire".
        gone = sorted(
            (each for each in began if each.name == name and each not in side), key=lambda each: -len(each.item or "")
        )
        new = [each for each in side if each.name == name and each not in began]
        likeliest_first = [_differ_in_numbers, _one_says_more, _begin_alike, _have_the_same_figures]
        pairs = paired([began[each][0] for each in gone], [side[each][0] for each in new], likeliest_first)
        found |= {gone[was]: new[now] for was, now in pairs.items()}
    return found


def _with_the_new_name(rows: Sides[list[Entries]]) -> Entries | None:
    """Gives one side's row under the other's name for it, if that one changed only the name, and more than a number."""
    if any(len(side) != 1 for side in rows):
        return None
    began, gm, player = (side[0] for side in rows)
    for renamed, changed in ((gm, player), (player, gm)):
        is_only_renamed = {**renamed, ITEM: began.get(ITEM)} == began and not _differ_in_numbers(began, renamed)
        if is_only_renamed and item_of(changed) == item_of(began):
            return {**changed, ITEM: Content(item_of(renamed))}
    return None


def _with_both_changes(rows: Sides[list[Entries]], spelling: Spelling) -> str | None:
    """Gives the name with both sides' changes added up, if they changed one number in it and nothing else."""
    if any(len(side) != 1 for side in rows) or len(set(map(spelling.of_rows, rows))) > 1:
        return None
    pieces = [_NUMBER.split(item_of(side[0])) for side in rows]
    if len(set(map(len, pieces))) > 1 or not all(_differ_in_numbers(rows.began[0], side[0]) for side in rows):
        return None
    changed = [at for at in range(1, len(pieces[0]), 2) if len({each[at] for each in pieces}) > 1]
    total = sum_of_changes(Sides(*(float(each[changed[0]]) for each in pieces))) if len(changed) == 1 else None
    return None if total is None else "".join([*pieces[0][: changed[0]], str(total), *pieces[0][changed[0] + 1 :]])


def _moved_too(rows: Sides[list[Entries]]) -> list[Entries] | None:
    """Gives the GM's row in the player's place, if that is all that the player changed and the GM left it alone."""
    if any(len(side) != 1 for side in rows):
        return None
    began, gm, player = (dict(side[0]) for side in rows)
    was, gms, players = (row.pop(_PLACE, None) for row in (began, gm, player))
    return [gm | ({_PLACE: players} if players else {})] if player == began and gms == was else None


def described(rows: list[Entries]) -> str | None:
    return "; ".join(" ".join(str(each.value) for each in row.values()) for row in rows) or None


def with_renamed_settled(by_item: Sides[RowsByItem], spelling: Spelling, referee: Referee) -> Sides[RowsByItem]:
    """Makes it seem that the side which an answer rejects changed nothing, so that the merge takes the other's."""
    began, gm, player = map(dict, by_item)
    to_gms, to_players = successors(began, gm), successors(began, player)
    for old, first in by_item.began.items():
        gms, players = to_gms.get(old), to_players.get(old)
        rows = Sides(first, by_item.gm[gms] if gms else [], player[players] if players else [])
        sides = zip((gms, players), map(spelling.of_rows, rows[1:]), strict=True)
        if gms == players or {gms, players} == {old, None} or (old, spelling.of_rows(first)) in sides:
            continue
        if any(each in by_item.gm and each in by_item.player for each in {gms, players} - {old}):
            continue  # what both have gained counts once, whatever it looks like
        if gms and players == old and (moved := _moved_too(rows)):
            began[old], gm[gms] = rows.player, moved
            continue
        name, renamed = item_of(first[0]), _with_the_new_name(rows)
        both = described([renamed]) if renamed else _with_both_changes(rows, spelling)
        verdict = referee.settle(
            Divergence(name, verbatim(name), Sides(*map(described, rows)), ChangedBy.DIFFERENTLY, both)
        )
        del began[old]
        if gms and verdict is not Verdict.GM:
            gm.pop(gms, None)
        if players and verdict is None:  # an open question has no changes to tell
            del player[players]
        if players and verdict in (Verdict.GM, Verdict.BOTH):
            began[players] = rows.player
        if verdict is Verdict.BOTH and renamed:
            gm[spelling.subject_of(old.name, renamed)] = [renamed]
        elif verdict is Verdict.BOTH:
            gm[old] = [{**first[0], ITEM: Content(both)}]
    return Sides(began, gm, player)
