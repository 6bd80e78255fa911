"""The sentences in which a sheet explains its figures, in either language.

A format is frozen in both languages, under the same names. So a reason is put into the other by calculating that
language's formula over this sheet's cells, and no sentence is written a second time.
"""

from collections.abc import Sequence

from xlrules.character.character import Character
from xlrules.character.formats import format_of
from xlrules.character.opening import open_character
from xlrules.formula.tokens import pieces
from xlrules.workbook.limits import Refused
from xlrules.workbook.patch.editor import Editor

_COMPARISONS = ("=", "<>")


def _compared_texts(formula: list[str]) -> list[int]:
    return [at for at, piece in enumerate(formula) if at and piece[0] == '"' and formula[at - 1] in _COMPARISONS]


def _with_the_words_of(own: str, other: str) -> str | None:
    """Gives the other language's formula with the words that `own` tests for, since the cells still hold those."""
    ours, theirs = pieces(own), pieces(other)
    sources, targets = _compared_texts(ours), _compared_texts(theirs)
    if len(sources) != len(targets):
        return None
    for source, target in zip(sources, targets, strict=True):
        theirs[target] = ours[source]
    return "".join(theirs)


def _reworded(character: Character, names: Sequence[str], lang: str) -> Character:
    """Gives a copy of the sheet whose reasons are in a language. One that the GM's master rewrote stays the GM's."""
    stamp, format = character.stamp, character.format
    if stamp is None or format is None or stamp.lang == lang:
        return character
    own, other = (format_of(stamp.format, stamp.design._replace(lang=each)) for each in (stamp.lang, lang))
    if own is None or other is None:
        return character
    editor = Editor(character.book)
    try:
        for name in names:
            is_ours = name in own.formulas and format.formulas.get(name) == own.formulas[name]
            if is_ours and (formula := _with_the_words_of(own.formulas[name], other.formulas[name])):
                editor.set_formula(character.book.areas[name].first, formula)
        return open_character(editor.to_bytes())
    except Refused:  # the sheet's own words serve as well
        return character


def reasons_in(character: Character, names: Sequence[str], lang: str) -> dict[str, str]:
    """Reads those of these sentences that a sheet has and could work out, by their names."""
    areas = character.book.areas
    present = [name for name in names if name in areas and areas[name].first not in character.calculation.doubts]
    reworded = _reworded(character, present, lang)
    texts = {name: reworded.named(name) for name in present}
    return {name: text.strip() for name, text in texts.items() if isinstance(text, str) and text.strip()}
