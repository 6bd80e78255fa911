"""Words a change of one box or one item, for the jobs that tell what happened to a sheet."""

from xlrules.locale import FieldValue, Message, tr
from xlrules.merge.divergence import SheetsFormula
from xlrules.rules.values import Value, show


def shown(value: Value) -> Message:
    if isinstance(value, SheetsFormula):
        return tr("(the sheet's formula)")
    return tr("(blank)") if value is None else show(value)


def change_line(label: FieldValue, old: Value, new: Value, is_count: bool = False) -> Message:
    """With `is_count`, the values say how many there are of an item."""
    if is_count and not old:
        return tr("added {thing}", thing=label if new == 1 else tr("{item} x {count}", item=label, count=shown(new)))
    if is_count and not new:
        return tr("removed {thing}", thing=label if old == 1 else tr("{item} x {count}", item=label, count=shown(old)))
    return tr("{cell}: {old} -> {new}", cell=label, old=shown(old), new=shown(new))
