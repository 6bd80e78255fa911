"""The ways in which a formula gives no ordinary value."""

from xlrules.rules.values import CellError

NULL = CellError("#NULL!")
DIV0 = CellError("#DIV/0!")
VALUE = CellError("#VALUE!")
REF = CellError("#REF!")
NAME = CellError("#NAME?")
NUM = CellError("#NUM!")
NA = CellError("#N/A")
CALC = CellError("#CALC!")
# Those that a file can hold as a plain value, in the order of ERROR.TYPE.
STORABLE = (NULL, DIV0, VALUE, REF, NAME, NUM, NA)


class Failure(Exception):
    """Ends a function or an operator with an error value, which the formula may then handle."""

    def __init__(self, error: CellError) -> None:
        self.error = error


class Doubt(Exception):
    """Excel's result is not known, so the cell and its dependents are left as saved. The message says why."""


class Kept(Doubt):
    """The cell's saved value is its value, as a die's is. Its dependents are calculated from it."""


class SeveralValues(Exception):
    """An array came where one value belongs, so the operation must be applied to each of its values."""
