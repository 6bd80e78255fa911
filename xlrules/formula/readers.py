"""Formulas that read what a player typed, the same way in every locale."""

from xlrules.formula.naming import replaced
from xlrules.formula.terms import array, quote
from xlrules.rules.arguments import LARGEST, Choice, Kind, Name, Number, Total, YesNo
from xlrules.rules.text import DASHES, FORMULA_FOLDS
from xlrules.rules.words import Answer, Nothing, Word

# What a reader gives for an input that it cannot read.
UNREADABLE = "!"


def folded(text: str) -> str:
    return replaced(f"LOWER({text})", FORMULA_FOLDS)


def is_dash(text: str) -> str:
    """Writes the test for a text that holds nothing but dashes and spaces."""
    marks = [(mark, "") for mark in f"{DASHES} \xa0"]
    return f'{replaced(text, marks)}=""'


def in_range(kind: Number, number: str) -> str:
    """Writes the test for a number that an argument of this kind takes."""
    if kind.table:
        return f"ISNUMBER(MATCH({number},{kind.column},0))"
    tests = [f"{number}>0" if kind.above_zero else f"{number}>={kind.least:.0f}", f"{number}<={LARGEST}"]
    if kind.whole:
        tests.append(f"{number}=INT({number})")
    return f"AND({','.join(tests)})"


def _word_from(vocabulary: type[Word], text: str, lang: str) -> str:
    pairs = {spelling: word.text(lang) for word in vocabulary for spelling in word.spellings}
    return f"INDEX({array(list(pairs.values()))},MATCH({text},{array(list(pairs))},0))"


def _checked(kind: Number, number: str) -> str:
    if kind.table or kind.above_zero or kind.least > 0:
        return f"IF({in_range(kind, number)},{number},NA())"
    plain = f"INT({number})" if kind.whole else number
    return f"IF({number}={f'ABS({plain})' if kind.least == 0 else plain},{number},NA())"


def _digits(kind: Number, text: str) -> str:
    # DECIMAL takes plain digits only. VALUE would read "0,5" and "1.200" by the locale.
    number = f"_xlfn.DECIMAL({text},10)"
    return _checked(kind, number) if kind.table or kind.above_zero or kind.least > 0 else number


def _name(kind: Name, text: str, row: str) -> str:
    name = f"IF({row}>0,INDEX({kind.column},{row}),NA())"
    if kind.number:
        # Where a figure may be typed, a dash says that there is none.
        name = f'IF({is_dash(text)},"",IFERROR({_digits(kind.number, text)},{name}))'
    if kind.blank is None:
        name = f'IF(OR({",".join(f"{text}={quote(none)}" for none in Nothing.NONE.spellings)}),"",{name})'
    return name


def _range_reader(cells: str) -> str:
    """Writes a formula that adds up a range. It refuses a figure that was typed as text, which SUM would pass over."""
    has_text = f'SUMPRODUCT(ISTEXT({cells})*(TRIM({cells})<>""))>0'
    total = f'IF(OR({has_text},SUM({cells})<0),NA(),IF(COUNT({cells})=0,"",ROUND(SUM({cells}),3)))'
    return f"IFERROR({total},{quote(UNREADABLE)})"


def cell_reader(kind: Kind, cell: str, lang: str, row: str = "") -> str:
    """Writes a formula for an input's clean value: the empty text if it is blank, or UNREADABLE if it cannot be read.

    For a name, `row` has its row or 0.
    """
    if isinstance(kind, Total):
        one = _one_cell_reader(kind, f"INDEX({cell},1,1)", lang)
        return f"IF(ROWS({cell})*COLUMNS({cell})=1,{one},{_range_reader(cell)})"
    return _one_cell_reader(kind, cell, lang, row)


def _one_cell_reader(kind: Kind, cell: str, lang: str, row: str = "") -> str:
    text, other = f"TRIM({cell})", "NA()"
    if number := kind if isinstance(kind, Number) else getattr(kind, "number", None):
        other = f"IF(ISNUMBER({cell}),{_checked(number, cell)},NA())"
    if isinstance(kind, Number):
        typed = _digits(kind, text)
    elif isinstance(kind, Name):
        typed = _name(kind, text, row)
    elif isinstance(kind, Choice):
        typed = _word_from(kind.vocabulary, text, lang)
    else:
        assert isinstance(kind, YesNo)
        # To MATCH, a lone "?" is any one letter, such as the x that means yes.
        answers, plain = (
            array([*Answer.YES.spellings, *Answer.NO.spellings]),
            replaced(text, [("?", "-"), ("*", "-")]),
        )
        typed = f"MATCH({plain},{answers},0)<={len(Answer.YES.spellings)}"
        other = f"MATCH({cell}+0,{{1,0}},0)=1"
    clean = f'IF(ISTEXT({cell}),IF({text}="","",{typed}),{other})'
    unread = "" if isinstance(kind, Name) and kind.is_free else UNREADABLE
    return f'IF(ISBLANK({cell}),"",IFERROR({clean},{quote(unread)}))'
