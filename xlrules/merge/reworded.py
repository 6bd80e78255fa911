"""Settles as a whole a thing that both sides changed under several names, as "2 torches" and a torch with a quantity.

Name by name, two different changes to it could look alike, and one gift could look like two.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable
from dataclasses import replace

from xlrules.character.character import Character
from xlrules.character.gear_list import gear_list_of
from xlrules.character.state import EMPTY, Entries, is_gear, item_of
from xlrules.locale import verbatim
from xlrules.merge.beginning import Beginning
from xlrules.merge.divergence import ChangedBy, Divergence, Referee, Sides, Verdict
from xlrules.merge.renamed import RowsByItem, described, successors
from xlrules.merge.spelling import QUANTITY, Spelling, Subject
from xlrules.merge.tallies import figure_in
from xlrules.rules.digits import rounded
from xlrules.rules.mentions import Mention
from xlrules.rules.values import tidy


def _rows_in(side: RowsByItem, subjects: list[Subject]) -> list[Entries]:
    return [row for subject in subjects for row in side.get(subject, [])]


class _ThingMerge:
    """The settling of one sheet's things."""

    def __init__(self, by_item: Sides[RowsByItem], returned: Character, referee: Referee) -> None:
        self._returned, self._referee, self._spelling = returned, referee, Spelling(returned)
        self._by_item = by_item
        self.settled = Sides(*map(dict, by_item))
        gear = gear_list_of(returned)
        self._quantity = (gear and gear.quantity) or QUANTITY

    def _read(self, row: Entries) -> Mention:
        return Mention(self._returned.todays_rules, self._returned.stock, item_of(row))

    def things(self) -> list[list[Subject]]:
        """Lists the names that each thing goes by."""
        by_sort = defaultdict[Hashable, list[Subject]](list)
        for subject, rows in {**self._by_item.began, **self._by_item.gm, **self._by_item.player}.items():
            if is_gear(subject.name) and rows and subject.item:
                by_sort[subject.name, self._read(rows[0]).sort].append(subject)
        return list(by_sort.values())

    def _count(self, row: Entries) -> float | None:
        return figure_in(row.get(self._quantity, EMPTY), blank=1)

    def _amount(self, rows: list[Entries]) -> float:
        """Adds up the pieces, days or feet in some rows."""
        mentions = ((self._count(row) or 0, self._read(row)) for row in rows)
        return tidy(rounded(sum(count * each.line.count * each.size for count, each in mentions), 2))

    def _has_kept_all(self, began: list[Entries], rows: list[Entries]) -> bool:
        """Whether all that there was is still in its place, and with its other entries."""

        def amount_like(row: Entries, among: list[Entries]) -> float:
            others = self._spelling.of_row(row, self._quantity)
            return self._amount([each for each in among if self._spelling.of_row(each, self._quantity) == others])

        return all(amount_like(row, rows) >= amount_like(row, began) for row in began)

    def _changed(self, side: RowsByItem, subjects: list[Subject], since: RowsByItem) -> list[Subject]:
        of_rows = self._spelling.of_rows
        return [each for each in subjects if of_rows(side.get(each, [])) != of_rows(since.get(each, []))]

    def _with_both_changes(self, subjects: list[Subject]) -> dict[Subject, list[Entries]] | None:
        """Gives the rows that neither side changed and those that either wrote, unless both changed the same row."""
        merged = {}
        for subject in subjects:
            rows = Sides(*(side.get(subject, []) for side in self._by_item))
            began, gm, player = (Counter(map(self._spelling.of_row, side)) for side in rows)
            if (began - gm) - (began & player):
                return None
            row_like = {self._spelling.of_row(row): row for row in (*rows.gm, *rows.player)}
            merged[subject] = [row_like[each] for each in (player + gm - began).elements()]
        return merged

    def _is_one_renamed_row(self, subjects: list[Subject]) -> bool:
        """Whether each copy has at most one row of it, and `with_renamed_settled` will see them for the same."""
        began, gm, player = self._by_item
        if any(len(_rows_in(side, subjects)) > 1 for side in self._by_item):
            return False
        old = next((each for each in subjects if each in began), None)
        if old is None:
            return False
        gms, players = (successors(began, side).get(old) for side in (gm, player))
        are_found = all(each == new for side, new in ((gm, gms), (player, players)) for each in side.keys() & subjects)
        return are_found and gms != players

    def _take(self, verdict: Verdict | None, subjects: list[Subject], both: RowsByItem | None = None) -> None:
        """Makes the player's rows seem the old ones, since they have been told, and the chosen rows the GM's."""
        began, gm, player = self.settled
        chosen = self._by_item.gm if verdict is Verdict.GM else player
        if verdict is Verdict.BOTH and both:
            chosen = both
        for side, source in ((began, player), (gm, chosen)):
            for subject in subjects:
                side.pop(subject, None)
            side |= {subject: source[subject] for subject in subjects if source.get(subject)}

    def settle(self, subjects: list[Subject], beginning: Beginning) -> None:
        began, gm, player = self._by_item
        gms, players = (self._changed(side, subjects, since=began) for side in (gm, player))
        changed = list(dict.fromkeys([*gms, *players]))
        if not (gms and players and len(changed) > 1 and self._changed(gm, changed, since=player)):
            return
        # With no beginning to go by, each name in which the copies differ is a question of its own.
        if any(beginning.doubts(each) or each in beginning.settled for each in changed):
            return
        rows = Sides(*(_rows_in(side, changed) for side in self._by_item))
        totals = Sides(*(self._amount(_rows_in(side, subjects)) for side in self._by_item))
        is_counted = all(self._count(row) is not None for side in rows for row in side)
        have_both_gained = min(totals.gm, totals.player) > totals.began
        name = item_of([*rows.began, *rows.gm, *rows.player][0])
        in_words = Divergence(name, verbatim(name), Sides(*map(described, rows)), ChangedBy.DIFFERENTLY)
        if is_counted and have_both_gained and totals.gm == totals.player and self._has_kept_all(rows.began, rows.gm):
            self._referee.settle(Divergence(name, verbatim(name), totals, ChangedBy.ALIKE, is_count=True))
            self._take(Verdict.PLAYER, changed)
        elif (set(gms).isdisjoint(players) and not have_both_gained) or self._is_one_renamed_row(changed):
            return
        elif (both := self._with_both_changes(changed)) is None:
            self._take(self._referee.settle(in_words), changed)
        elif not is_counted:
            self._take(self._referee.settle(replace(in_words, both=described(_rows_in(both, changed)))), changed, both)
        elif totals.began in (totals.gm, totals.player):
            self._referee.settle(replace(in_words, by=ChangedBy.PLAYER))
            self._take(Verdict.BOTH, changed, both)
        else:
            total = tidy(rounded(totals.gm + totals.player - totals.began, 2))
            question = Divergence(name, verbatim(name), totals, ChangedBy.DIFFERENTLY, total, is_count=True)
            self._take(self._referee.settle(question), changed, both)


def with_reworded_settled(
    by_item: Sides[RowsByItem], returned: Character, beginning: Beginning, referee: Referee
) -> Sides[RowsByItem]:
    """Counts once what both gained alike, and asks where the two sides' changes to a thing cannot simply both hold."""
    if not (returned.play and returned.play.party.loot):
        return by_item
    merge = _ThingMerge(by_item, returned, referee)
    for subjects in merge.things():
        merge.settle(subjects, beginning)
    return merge.settled
