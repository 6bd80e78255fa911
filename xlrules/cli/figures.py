"""Words the figures that several commands show: a bonus and a debt."""

from xlrules.locale import FieldValue, tr


def bonus_words(bonus: float) -> str:
    return f"{bonus:+.0%}" if bonus else ""


def debt_words(owed: float) -> FieldValue:
    if owed < 0:
        return tr("owes {gold} gp", gold=-owed)
    return tr("is owed {gold} gp", gold=owed) if owed else ""
