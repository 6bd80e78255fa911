"""The messages of the runtime, with their fields left for it to fill. Most are those that the Python gives."""

from xlrules.locale import DECIMAL_SIGN, Message, tr
from xlrules.rules.arguments import LARGEST
from xlrules.rules.loading import LONGEST_SYNONYMS, NOT_IN_NAMES
from xlrules.rules.schema import OPEN

_VALUE, _TABLE, _RULE, _CHOICES, _PROBLEM = "{value}", "{table}", "{rule}", "{choices}", "{problem}"
_MENU_ITEM = tr("Refresh the results")

_VALUES = {"decimalSign": DECIMAL_SIGN, "true": tr("TRUE"), "false": tr("FALSE"), "date": tr("a date or a time")}
_CALLS = {
    "inArgument": tr(
        "{function}, {argument}: {reason}", function="{function}", argument="{argument}", reason="{reason}"
    ),
    "tooMany": tr("too many arguments for {signature}", signature="{signature}"),
    "noResult": tr("the tables give no number for this: check the rules tab"),
    "noRow": tr("the table has no row for {key}: add it on the rules tab", key="{key}"),
}
_ARGUMENTS = {
    "isError": tr("it is the error {error}", error="{error}"),
    "isDate": tr("it is a date or a time: give the cell the format of a number, and type it again"),
    "isBlank": tr("it is blank, and needs a value"),
    "isRange": tr("it is a range of {count} cells: give one value", count="{count}"),
    "notNumber": tr("{value} is not a number", value=_VALUE),
    "notDigits": tr("{value} is not a number: type it in digits", value=_VALUE),
    "ambiguous": tr("{value} is ambiguous: type {digits}, or the decimal as a number", value=_VALUE, digits="{digits}"),
    "otherUnit": tr("{value} has an unknown unit: use {units}", value=_VALUE, units="{units}"),
    "noUnit": tr("{value} has an unknown unit: type only the number", value=_VALUE),
    "tooLarge": tr("{value} is out of range: the most is {most}", value=_VALUE, most=LARGEST),
    "notPositive": tr("{value} is out of range: give more than 0", value=_VALUE),
    "tooSmall": tr("{value} is out of range: give {least} or more", value=_VALUE, least="{least}"),
    "fraction": tr("{value} is a fraction: give a whole number", value=_VALUE),
    "notScore": tr(
        '{value} is not in the table "{table}", which covers {least} to {most}',
        value=_VALUE,
        table=_TABLE,
        least="{least}",
        most="{most}",
    ),
    "notAnswer": tr("{value} is neither yes nor no: give TRUE, FALSE, sí or no", value=_VALUE),
    "notWord": tr("{value} is not a name: give one of {choices}", value=_VALUE, choices=_CHOICES),
    "unknownWord": tr(
        "{problem}: give one of {choices}", problem=tr("{value} is unknown", value=_VALUE), choices=_CHOICES
    ),
    "notName": tr('{value} is not a name: give one from the table "{table}"', value=_VALUE, table=_TABLE),
    "unlisted": tr(
        "{problem}: pick a name from that table, or add it there",
        problem=tr('{value} is not in the table "{table}"', value=_VALUE, table=_TABLE),
    ),
    "problemWith": tr("{value}: {problem}", value=_VALUE, problem=_PROBLEM),
    "noFigure": tr("the catalogue does not have that figure for it"),
}
_TABLES = {
    "emptyCell": tr('"{rule}" has an empty cell: fill it in', rule=_RULE),
    "badCell": tr('"{rule}" holds {value}: {advice}', rule=_RULE, value=_VALUE, advice="{advice}"),
    "mendError": tr("correct that cell's formula"),
    "typeWord": tr("type one of: {choices}", choices=_CHOICES),
    "typeName": tr("type a name without {signs}", signs=NOT_IN_NAMES),
    "typeText": tr("give the cell the format of plain text, and type it again"),
    "typeLess": tr("keep it to {most} letters", most=LONGEST_SYNONYMS),
    "typeNumber": tr("type a number, 0 or more"),
    "typePositive": tr("type a number above 0"),
    "typeWhole": tr("type a whole number, 0 or more"),
    "typeSigned": tr("type a whole number"),
    "typeScore": tr("type a whole number, 1 or more"),
    "typeLimit": tr("type a number, or {open} for the last band", open=OPEN),
    "lostName": tr("the cells called {name} cannot be found: mend or remove it in Data > Named ranges", name="{name}"),
}
_REFRESHING = {
    "menuItem": _MENU_ITEM,
    "refreshed": tr("The results are up to date."),
    "unfinished": tr("Some results may be out of date. Choose xlrules > {item}.", item=_MENU_ITEM),
    "protected": tr(
        "Some results are out of date, since these cells are protected: {cells}. "
        "They are refreshed when someone who may edit them opens the spreadsheet.",
        cells="{cells}",
    ),
}

TEXTS: dict[str, Message] = _VALUES | _CALLS | _ARGUMENTS | _TABLES | _REFRESHING
