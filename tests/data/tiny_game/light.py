from typing import Annotated

from xlrules.locale import tr
from xlrules.rules.arguments import Name
from xlrules.rules.lookup import row_of
from xlrules.rules.rule import rule
from xlrules.rules.rulebook import Rulebook

LAMP = Name("lamps", help=tr("A lamp from the table."))


@rule('"vela"')
def sight(rules: Rulebook, lamp: Annotated[str, LAMP]) -> float:
    """The feet that can be seen by a lamp."""
    return rules.lamps.feet[row_of(rules.lamps.name, lamp)] + rules.setting.gloom
