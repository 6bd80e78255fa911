"""Finds a thing that both sides wrote in, each in their own words, as "2 torches" and as a torch with a quantity."""

from xlrules.character.character import Character
from xlrules.character.state import Entries, is_gear, item_of
from xlrules.locale import verbatim
from xlrules.merge.divergence import ChangedBy, Divergence, Referee, Sides, Verdict
from xlrules.merge.lines import count_in
from xlrules.merge.renamed import RowsByItem
from xlrules.merge.spelling import Subject
from xlrules.rules.mentions import Mention
from xlrules.rules.values import tidy


def with_reworded_settled(by_item: Sides[RowsByItem], returned: Character, referee: Referee) -> Sides[RowsByItem]:
    """Counts once what both gained alike, and asks where they gained different amounts of one thing."""
    if not (returned.play and returned.play.party.loot):
        return by_item
    began, gm, player = map(dict, by_item)

    def read(row: Entries) -> Mention:
        return Mention(returned.todays_rules, returned.stock, item_of(row))

    def amount(rows: RowsByItem, subjects: list[Subject]) -> float:
        own = (row for subject in subjects for row in rows.get(subject, []))
        return tidy(sum(count_in(row, by_quantity=True) * read(row).line.count * read(row).size for row in own))

    by_sort: dict[object, list[Subject]] = {}
    for subject, rows in (began | gm | player).items():
        if is_gear(subject.name) and rows and subject.item:
            by_sort.setdefault((subject.name, read(rows[0]).sort), []).append(subject)
    for subjects in by_sort.values():
        gms, players = ([each for each in subjects if side.get(each) != began.get(each)] for side in (gm, player))
        totals = Sides(*(amount(side, subjects) for side in (began, gm, player)))
        # Where both changed the same row, that row's own merge sees it.
        if set(gms) & set(players) or min(totals.gm, totals.player) <= totals.began:
            continue
        name = item_of(next(gm[each] for each in gms if each in gm)[0])
        by = ChangedBy.ALIKE if totals.gm == totals.player else ChangedBy.DIFFERENTLY
        both = totals.gm + totals.player - totals.began
        verdict = referee.settle(Divergence(name, verbatim(name), totals, by, both, is_count=True))
        if verdict is Verdict.GM:
            # The player's rows then seem to be the old ones, which the GM changed back.
            began |= {each: player.get(each, []) for each in players}
        elif verdict is not Verdict.BOTH:
            # The player's rows stand, and are no news, since this gain has been told.
            began |= {each: player.get(each, []) for each in players}
            gm |= {each: began.get(each, []) for each in (*gms, *players)}
    return Sides(began, gm, player)
