"""Which of a workbook's defined names a host must hand to a function."""

from xlrules.formula.terms import Term
from xlrules.formula.translate import Translator
from xlrules.games import RULESET
from xlrules.rules.arguments import Goods
from xlrules.rules.loading import LANGUAGE_NAME
from xlrules.rules.rule import Rule


def names_read(rule: Rule) -> list[str]:
    """Lists the defined names that a rule or its arguments need."""
    translator = Translator(RULESET, "es")
    translator.call(rule.function, [Term(parameter.name) for parameter in rule.parameters])
    stocks = [parameter.kind.stock for parameter in rule.parameters if isinstance(parameter.kind, Goods)]
    tables = {getattr(parameter.kind, "table", "") for parameter in rule.parameters} - {""}
    tables |= {id for stock in stocks for id in (*stock.catalogues, stock.units, stock.prices, stock.coins)}
    synonyms = {RULESET.tables[id].synonyms for id in tables} - {""}
    names = [LANGUAGE_NAME]
    for id in sorted(translator.reads | tables | synonyms | {stock.coin_weight for stock in stocks}):
        if id in RULESET.tables:
            names += [RULESET.tables[id].name, *(column.name for column in RULESET.tables[id].columns)]
        else:
            names.append(RULESET.settings[id].field.name)
    return names
