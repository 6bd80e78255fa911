"""What the runtime must know about the games, as constants: their words, tables, settings and functions."""

from xlrules.games import RULESET
from xlrules.hosts.google.javascript import Code, declaration, long_array, long_object
from xlrules.hosts.google.rule_code import RuleCode
from xlrules.hosts.google.texts import TEXTS
from xlrules.hosts.reading_lambdas import reader_name
from xlrules.hosts.reads import names_read
from xlrules.locale import LANGUAGES, SHEET_LANGUAGE
from xlrules.rules.arguments import LARGEST, REQUIRED, Choice, Goods, Kind, Name, Number, Total, YesNo
from xlrules.rules.goods import Unclear
from xlrules.rules.loading import LANGUAGE_NAME, LONGEST_SYNONYMS, NOT_IN_NAMES, write_entry
from xlrules.rules.rule import Parameter, Rule
from xlrules.rules.schema import OPEN, Field, SettingSpec, TableSpec
from xlrules.rules.text import DASHES, MINUS_SIGNS, WILDCARDS
from xlrules.rules.values import STORED_ERRORS, CellError, show
from xlrules.rules.words import Word

# What Google Sheets shows for a formula that it cannot read, and for a custom function that fails.
_GOOGLE_ERROR = "#ERROR!"

Members = dict[str, object]


def _vocabulary(vocabulary: type[Word]) -> Code:
    return Code(f"WORDS.{vocabulary.__name__}")


def _word(word: Word) -> Members:
    return {"texts": {lang: word.text(lang) for lang in LANGUAGES}, "folded": sorted(word.folded)}


def _field(field: Field, lang: str) -> Members:
    members: Members = {"id": field.id, "name": field.name, "kind": field.kind, "title": field.title.text(lang)}
    if field.optional:
        members["optional"] = True
    if field.vocabulary:
        members["words"] = _vocabulary(field.vocabulary)
    return members


def _default_rows(spec: TableSpec, lang: str) -> Code:
    """Writes the shipped rows as a workbook would hold them, but for their last cell, which only names a source."""
    rows = RULESET.defaults(lang).tables[spec.id].rows
    return long_array([write_entry(entry, lang) for entry in row[:-1]] for row in rows)


def _table(spec: TableSpec, lang: str) -> Code:
    return long_object(
        {
            "name": spec.name,
            "title": spec.title.text(lang),
            "columns": long_array(_field(field, lang) for field in spec.columns),
            "defaults": long_object({each: _default_rows(spec, each) for each in LANGUAGES}),
        }
    )


def _setting(spec: SettingSpec, lang: str) -> Members:
    default = write_entry(RULESET.defaults().settings[spec.field.id], SHEET_LANGUAGE)
    return _field(spec.field, lang) | {"default": default}


def _kind(kind: Kind) -> Members:
    """Names the runtime's function that cleans an argument of this kind, beside what that function needs."""
    match kind:
        case Number():
            return {
                "clean": Code("cleanNumber"),
                "addsUp": isinstance(kind, Total),
                "least": kind.least,
                "whole": kind.whole,
                "aboveZero": kind.above_zero,
                "units": list(kind.units.items()),
                "table": kind.table,
            }
        case YesNo():
            return {"clean": Code("cleanYesNo")}
        case Choice():
            return {"clean": Code("cleanChoice"), "words": _vocabulary(kind.vocabulary)}
        case Name():
            return {
                "clean": Code("cleanName"),
                "table": kind.table,
                "reader": reader_name(kind),
                "mayBeNone": kind.blank is None,
                "number": _kind(kind.number) if kind.number else None,
            }
        case Goods():
            return {"clean": Code("cleanGoods"), "table": kind.stock.catalogues[0], "reader": reader_name(kind)}
    raise TypeError(f"the runtime cannot read an argument of the kind {type(kind).__name__}")


def _parameter(parameter: Parameter, lang: str) -> Members:
    members = {"label": parameter.label.text(lang), **_kind(parameter.kind)}
    if parameter.blank is not REQUIRED:
        members["blank"] = parameter.blank
    if isinstance(parameter.kind, Total) and parameter.kind.blank is not REQUIRED:
        members["blankInRange"] = parameter.kind.blank
    return members


def _function(rule: Rule, code: RuleCode) -> Code:
    names = names_read(rule)
    return long_object(
        {
            "rule": code.name_of(rule.function),
            "signature": rule.signature.text(code.lang),
            "parameters": long_array(_parameter(parameter, code.lang) for parameter in rule.parameters),
            "tables": [id for id, spec in RULESET.tables.items() if spec.name in names],
            "settings": [id for id, spec in RULESET.settings.items() if spec.field.name in names],
        }
    )


def _error_texts() -> list[str]:
    shown = (show(CellError(code)).text(lang) for code in STORED_ERRORS for lang in LANGUAGES)
    return sorted({*shown, _GOOGLE_ERROR})


def data_declarations(code: RuleCode) -> list[str]:
    """Declares the constants, and has `code` translate each function's rule. What no function reads is left out."""
    lang = code.lang
    names = {name for rule in RULESET.functions.values() for name in names_read(rule)}
    words = {
        name: long_object({word.name: _word(word) for word in vocabulary})
        for name, vocabulary in RULESET.vocabularies.items()
    }
    tables = {id: _table(spec, lang) for id, spec in RULESET.tables.items() if spec.name in names}
    settings = {id: _setting(spec, lang) for id, spec in RULESET.settings.items() if spec.field.name in names}
    constants = {
        "USER_LANGUAGE": lang,
        "LANGUAGES": LANGUAGES,
        "SHEET_LANGUAGE": SHEET_LANGUAGE,
        "LANGUAGE_NAME": LANGUAGE_NAME,
        "LARGEST": LARGEST,
        "LONGEST_SYNONYMS": LONGEST_SYNONYMS,
        "OPEN": OPEN,
        "WILDCARDS": WILDCARDS,
        "NOT_IN_NAMES": NOT_IN_NAMES,
        "MINUS_SIGNS": MINUS_SIGNS,
        "DASHES": DASHES,
        "ERROR_TEXTS": _error_texts(),
        "TEXTS": long_object({key: message.text(lang) for key, message in TEXTS.items()}),
        "REMEDIES": long_object({str(doubt.value): doubt.remedy.text(lang) for doubt in Unclear}),
        "WORDS": long_object(words),
        "TABLES": long_object(tables),
        "SETTINGS": long_object(settings),
        "FUNCTIONS": long_object({name: _function(rule, code) for name, rule in RULESET.functions.items()}),
    }
    return [declaration(name, value) for name, value in constants.items()]
