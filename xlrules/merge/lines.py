"""Pairs the rows that three copies have of one item, and works out how many of it each row should have."""

from collections.abc import Callable, Hashable, Iterable, Sequence

from xlrules.character.state import EMPTY, ITEM, Content, Entries
from xlrules.merge.divergence import Sides
from xlrules.merge.spelling import QUANTITY, Spelling
from xlrules.merge.tallies import figure_in
from xlrules.rules.values import as_text

# One row as each copy has it, if it does.
Line = Sides[Entries | None]


def paired(
    one: Sequence[Entries], other: Sequence[Entries], tests: Sequence[Callable[[Entries, Entries], bool]]
) -> dict[int, int]:
    """Pairs each row with one of the others at most, by the first test that any two still unpaired pass."""
    pairs: dict[int, int] = {}
    for are_alike in tests:
        for at in (at for at in range(len(one)) if at not in pairs):
            free = (n for n in range(len(other)) if n not in pairs.values() and are_alike(one[at], other[n]))
            if (match := next(free, None)) is not None:
                pairs[at] = match
    return pairs


def lines_of(rows: Sides[list[Entries]], spelling: Spelling, are_all_shared: bool) -> list[Line]:
    """Lines the rows up. Two new rows are one if nothing in them disagrees, or if they `are_all_shared`."""

    def form(name: str, row: Entries) -> Hashable:
        return spelling.of(name, row[name])

    def are_equal(one: Entries, other: Entries) -> bool:
        return spelling.of_row(one) == spelling.of_row(other)

    def agree(one: Entries, other: Entries) -> bool:
        return all(form(name, one) == form(name, other) for name in one.keys() & other.keys() - {QUANTITY, ITEM})

    def differ_in_quantity(one: Entries, other: Entries) -> bool:
        return spelling.of_row(one, QUANTITY) == spelling.of_row(other, QUANTITY)

    likeliest_first = [are_equal, differ_in_quantity, agree, lambda one, other: True]
    to_gm, to_player = (paired(rows.began, side, likeliest_first) for side in (rows.gm, rows.player))
    lines: list[Line] = [
        Sides(row, rows.gm[to_gm[at]] if at in to_gm else None, rows.player[to_player[at]] if at in to_player else None)
        for at, row in enumerate(rows.began)
    ]
    new_gm = [row for at, row in enumerate(rows.gm) if at not in to_gm.values()]
    new_player = [row for at, row in enumerate(rows.player) if at not in to_player.values()]
    shared = paired(new_player, new_gm, likeliest_first if are_all_shared else likeliest_first[:-1])
    lines += [Sides(None, new_gm[shared[at]] if at in shared else None, row) for at, row in enumerate(new_player)]
    return lines + [Sides(None, row, None) for at, row in enumerate(new_gm) if at not in shared.values()]


def has_quantities(rows: Iterable[list[Entries]]) -> bool:
    """Whether each row's quantity is a number or a blank. If not, it is merged as any other entry is."""
    return all(figure_in(row.get(QUANTITY, EMPTY), blank=1) is not None for side in rows for row in side)


def count_in(row: Entries | None, by_quantity: bool) -> float:
    if row is None:
        return 0
    return (figure_in(row.get(QUANTITY, EMPTY), blank=1) or 0) if by_quantity else 1


def shared_out(total: float, counts: Sequence[Sides[float]]) -> list[float]:
    """Gives each line both sides' changes, and then takes any excess from the last lines, so that they add up."""
    shares = [max(0, each.gm + each.player - each.began) for each in counts]
    for at in reversed(range(len(shares))):
        shares[at] = max(0, shares[at] - max(0, sum(shares) - total))
    return shares


def are_new_on_both_sides(lines: Sequence[Line]) -> bool:
    """Whether each copy has gained a row that the other has not."""
    gained = [line for line in lines if line.began is None]
    return any(line.player is None for line in gained) and any(line.gm is None for line in gained)


def rows_as_text(rows: Sequence[Entries]) -> str:
    """Sums up the rows of one item by their other entries, as in "2; 4 backpack"."""
    others = ({QUANTITY: Content(1), **row}.items() for row in rows)
    return "; ".join(" ".join(as_text(each.value) for name, each in row if name != ITEM) for row in others)
