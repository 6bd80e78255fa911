"""The size of a computed array. The engine fails or stretches where a spreadsheet would not, so it is checked first."""

from collections.abc import Sequence

from xlrules.formula.address import Area

Shape = tuple[int, int]
# What an array was made from: references by their number, constants by their shape, and None for what
# is known only once calculated. A single value has no sources.
Sources = tuple[int | Shape | None, ...]


def shape_of(sources: Sources, areas: Sequence[Area]) -> Shape | None:
    """None if it is unknown, or if the sources do not fit: only a single row or column stretches."""
    shapes = [areas[source].shape if isinstance(source, int) else source for source in sources if source is not None]
    heights, widths = ({shape[side] for shape in shapes} - {1} for side in (0, 1))
    if None in sources or len(heights) > 1 or len(widths) > 1:
        return None
    return max(heights, default=1), max(widths, default=1)
