"""Keeps the Spanish catalogue in step with the messages of the package. `regenerate` runs it."""

import ast
import io
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from jinja2 import Environment, nodes

import xlrules
from xlrules.games import GAMES

PACKAGE = Path(xlrules.__file__).parent
FOLDER = PACKAGE / "locale" / "es" / "LC_MESSAGES"


class Found(NamedTuple):
    # A pair where it has a plural.
    english: str | tuple[str, str]
    context: str | None
    file: str
    # The fields that are given a value.
    given: frozenset[str] = frozenset()


def _in_code() -> Iterator[Found]:
    for path in sorted(PACKAGE.rglob("*.py")):
        calls = (node for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))) if isinstance(node, ast.Call))
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            if isinstance(call.func, ast.Name) and call.func.id in ("tr", "tr_count"):
                # Fails on a text that is built at run time, which no catalogue could hold.
                texts = tuple(map(ast.literal_eval, call.args))
                context = next((ast.literal_eval(each.value) for each in call.keywords if each.arg == "context"), None)
                given = frozenset(each.arg for each in call.keywords if each.arg != "context")
                yield Found(texts if len(texts) > 1 else texts[0], context, path.relative_to(PACKAGE).as_posix(), given)


def _in_templates() -> Iterator[Found]:
    for path in sorted(PACKAGE.rglob("*.html")):
        for call in Environment().parse(path.read_text(encoding="utf-8")).find_all(nodes.Call):
            if isinstance(call.node, nodes.Name) and call.node.name in ("tr", "tr_count"):
                texts = tuple(each.as_const() for each in call.args)
                context = next((each.value.as_const() for each in call.kwargs if each.key == "context"), None)
                given = frozenset(each.key for each in call.kwargs if each.key != "context")
                yield Found(texts if len(texts) > 1 else texts[0], context, path.relative_to(PACKAGE).as_posix(), given)


def _in_rules() -> Iterator[Found]:
    """Those that come from docstrings, parameters, vocabularies and tables.toml."""
    for id, game in GAMES.items():
        rules = game.rules
        found = [word.message for vocabulary in rules.vocabularies.values() for word in vocabulary]
        for rule in rules.functions.values():
            found += [rule.help, *(parameter.label for parameter in rule.parameters)]
        for setting in rules.settings.values():
            found += [setting.field.label, setting.help, setting.source]
        for table in rules.tables.values():
            found += [table.title, table.note, *(column.label for column in table.columns), *table.sources.values()]
            found += [phrase for column in table.columns for phrase in table.phrases(column)]
        yield from (Found(message.english, message.context or None, f"games/{id}") for message in found)


@cache
def messages() -> tuple[Found, ...]:
    """Without those that only join their fields."""
    return tuple(
        each
        for each in (*_in_code(), *_in_templates(), *_in_rules())
        if each.context or re.search(r"[A-Za-z]", re.sub(r"\{.*?\}", "", str(each.english)))
    )


def read(domain: str = "xlrules") -> Catalog:
    with (FOLDER / f"{domain}.po").open("rb") as file:
        return read_po(file, abort_invalid=True)


def updated() -> Catalog:
    """Today's messages, each with the Spanish that it has so far."""
    old, new = read(), read()
    for message in [message for message in old if message.id]:
        new.delete(message.id, message.context)
    for english, context, file, _ in messages():
        known = old.get(english, context)
        new.add(english, known.string if known else None, [(file, None)], context=context)
    return new


def written(catalog: Catalog) -> Iterator[tuple[str, bytes]]:
    """As text for the translator, and compiled for gettext."""
    text, compiled = io.BytesIO(), io.BytesIO()
    write_po(text, catalog, width=120)
    write_mo(compiled, catalog)
    yield from ((".po", text.getvalue()), (".mo", compiled.getvalue()))


def files() -> Iterator[tuple[Path, bytes]]:
    for domain, catalog in (("xlrules", updated()), ("argparse", read("argparse"))):
        for suffix, data in written(catalog):
            yield FOLDER / f"{domain}{suffix}", data
