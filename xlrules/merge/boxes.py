"""Merges the boxes of two copies, by typing the GM's changes into the returned one."""

from collections.abc import Callable

from xlrules.character.character import Character
from xlrules.character.input_keys import word_for
from xlrules.character.inputs import Inputs
from xlrules.character.state import EMPTY, Content, SheetState
from xlrules.character.typed_values import value_for
from xlrules.formula.address import Cell
from xlrules.locale import verbatim
from xlrules.merge.beginning import Beginning
from xlrules.merge.divergence import ChangedBy, Divergence, Referee, Sides, Verdict, changed_by
from xlrules.merge.spelling import Spelling, Subject
from xlrules.merge.tallies import COUNTED, HIT_POINTS, MOST_HIT_POINTS, figure_in, sum_of_changes
from xlrules.rules.digits import rounded
from xlrules.rules.values import RuleError, tidy
from xlrules.workbook.patch.editor import Editor


def write_content(editor: Editor, cell: Cell, content: Content) -> None:
    if content.formula is None:
        editor.set_value(cell, content.value)
    else:
        editor.set_formula(cell, content.formula[1:])
        if content.value is not None:
            editor.store(cell, content.value)  # for a formula that cannot be calculated here


def raised_to(content: Content, total: float) -> Content:
    """Gives a tally another figure. A formula stays one, with one more term."""
    term = tidy(rounded(total - (figure_in(content) or 0), 4))
    return Content(total, content.formula and f"{content.formula}{term:+}")


def _as_counted(sheet: Character, name: str, cell: Cell, content: Content) -> Content:
    """Reads a tally that was typed as a text, such as 45 gp in the box for gold, if it plainly means a number."""
    if name not in COUNTED or content.formula or not isinstance(content.value, str):
        return content
    try:
        counted = Content(value_for(sheet, name, cell, content.value))
    except RuleError:
        return content
    return content if figure_in(counted) is None else counted


def _both(name: str, contents: Sides[Content], most_hit_points: float | None) -> float | None:
    if name == HIT_POINTS:
        return sum_of_changes(Sides(*map(figure_in, contents)), least=None, most=most_hit_points)
    return sum_of_changes(Sides(*(figure_in(each, blank=0) for each in contents))) if name in COUNTED else None


def _gms(name: str, contents: Sides[Content], realigned: Callable[[str], str | None]) -> Content:
    """Gives the GM's entry as the returned copy must hold it, whose rows may have moved."""
    began, gm, player = (each.formula for each in contents)
    if began and gm and player and gm.startswith(began) and gm[len(began) :].startswith(("+", "-")):
        return contents.gm._replace(formula=player + gm.removeprefix(began))
    return contents.gm._replace(formula=gm and (realigned(name) or gm))


def _has_lapsed(returned: Character, name: str, states: Sides[SheetState]) -> bool:
    """Whether the player's entry was made for a time that the GM has moved on from, such as an earlier night."""
    clock = returned.play.lapses.get(name) if returned.play else None
    began, gm, player = (state.boxes.get(clock or "", EMPTY).value for state in states)
    return gm not in (began, player)


def merge_boxes(
    editor: Editor,
    returned: Character,
    states: Sides[SheetState],
    beginning: Beginning,
    referee: Referee,
    realigned: Callable[[str], str | None],
) -> None:
    """`realigned` gives the formula in one of the GM's boxes, as it would read in the returned copy."""
    spelling, boxes, merged = Spelling(returned), Inputs(returned).boxes, dict(states.player.boxes)
    # The maximum bounds the hit points, and so comes first.
    for name in sorted(boxes, key=lambda name: name != MOST_HIT_POINTS):
        cell = boxes[name].cell
        contents = Sides(*(_as_counted(returned, name, cell, state.boxes.get(name, EMPTY)) for state in states))
        # Our sheets would not count the text. A home-made one is its owner's to spell.
        if returned.format and contents.player != states.player.boxes.get(name, EMPTY):
            write_content(editor, cell, contents.player)
        if Subject(name) in beginning.settled:
            contents = contents._replace(began=contents.player)
        by = changed_by(Sides(*(spelling.of(name, each) for each in contents)), beginning.doubts(Subject(name)))
        if by is None:
            continue
        if by is ChangedBy.PLAYER and contents.player != EMPTY and _has_lapsed(returned, name, states):
            by = ChangedBy.DIFFERENTLY
        both = _both(name, contents, figure_in(merged.get(MOST_HIT_POINTS, EMPTY))) if beginning.version else None
        label, values = verbatim(word_for(returned, name)), Sides(*(each.value for each in contents))
        verdict = referee.settle(Divergence(name.removeprefix("pc_"), label, values, by, both))
        if verdict is Verdict.GM:
            merged[name] = _gms(name, contents, realigned)
        elif verdict is Verdict.BOTH and both is not None:
            merged[name] = raised_to(contents.player, both)
        else:
            continue
        write_content(editor, cell, merged[name])
