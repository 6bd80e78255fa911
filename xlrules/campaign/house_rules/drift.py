"""Compares rules between sheets, whatever their language."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache

from xlrules.games import RULESET
from xlrules.rules.loading import in_language, translate_row, write_entry
from xlrules.rules.rulebook import Entry, Rulebook, Unreadable
from xlrules.rules.values import show

ABSENT = "(none)"
_FIXED_TABLES = tuple(f"{spec.name}," for spec in RULESET.tables.values() if not spec.is_catalogue)

# Each setting and each table row, as text.
Listing = Mapping[str, str]


def _text(entry: Entry, lang: str = "es") -> str:
    value = "?" if isinstance(entry, Unreadable) else write_entry(entry, lang)
    return "-" if value is None else value.replace("∞", "above") if isinstance(value, str) else str(show(value))


@lru_cache(maxsize=16)
def listing(rules: Rulebook, game: str) -> Listing:
    listed = {spec.field.name: _text(rules.settings[id]) for id, spec in RULESET.settings.items() if spec.game == game}
    for table in (table for table in rules.tables.values() if table.spec.game == game):
        for number, row in enumerate(table.rows, 1):
            spec, entries = table.spec, translate_row(table.spec, row, rules.lang, "es")
            is_band = spec.columns[0].kind == "limit"
            key = f"band {number}" if is_band else _text(entries[0]).strip().lower()
            figures = entries[0 if is_band else 1 + spec.is_catalogue : -1]
            listed[f"{spec.name}, {key}"] = ", ".join(map(_text, figures))
    return listed


def differences(old: Listing, new: Listing) -> dict[str, tuple[str, str]]:
    pairs = {key: (old.get(key, ABSENT), new.get(key, ABSENT)) for key in {**old, **new}}
    return {key: pair for key, pair in pairs.items() if pair[0] != pair[1]}


def _labelled(rules: Rulebook, game: str, lang: str) -> dict[str, dict[str, str]]:
    """Each setting and table row under the label that a sheet in `lang` gives it, with its figures under theirs."""
    rules = in_language(rules, lang)
    found = {
        spec.field.label.text(lang): {"": _text(rules.settings[id], lang)}
        for id, spec in RULESET.settings.items()
        if spec.game == game
    }
    for table in (table for table in rules.tables.values() if table.spec.game == game):
        first, *figures, _ = table.spec.columns
        for key, *entries, _ in table.rows:
            name = f"{first.label.text(lang)} {_text(key, lang)}" if first.numeric else _text(key, lang)
            found[f"{table.spec.title.text(lang)}, {name}"] = {
                field.label.text(lang): _text(entry, lang) for field, entry in zip(figures, entries, strict=True)
            }
    return found


def labelled_changes(old: Rulebook, new: Rulebook, game: str, lang: str) -> list[str]:
    before, after, lines = _labelled(old, game, lang), _labelled(new, game, lang), []
    for label in before | after:
        if label not in after:
            lines.append(f"{label}: removed")
        elif label not in before:
            figures = ", ".join(f"{column} {text}" for column, text in after[label].items() if text != "-")
            lines.append(f"{label}: added" + (f", with {figures}" if figures else ""))
        else:
            for column, (was, now) in differences(before[label], after[label]).items():
                lines.append(f"{label}{', ' if column else ''}{column}: {was} -> {now}")
    return lines


@lru_cache(maxsize=16)
def house_rules(rules: Rulebook, game: str) -> Listing:
    """Only what differs from the defaults, which is little enough to keep for every sheet of a run."""
    return {key: new for key, (_, new) in differences(listing(RULESET.defaults(), game), listing(rules, game)).items()}


def odd_ones_out(party: Iterable[Listing], game: str) -> list[list[str]]:
    """For each sheet's house rules, how they differ from what most of the party has."""
    sheets, defaults = list(party), listing(RULESET.defaults(), game)
    notes: list[list[str]] = [[] for _ in sheets]
    for key in sorted({key for rules in sheets for key in rules}):
        default = defaults.get(key, ABSENT)
        held = [rules.get(key, default) for rules in sheets]
        counts = Counter(held)
        usual = max(counts, key=lambda value: (counts[value], value == default))
        # A row that a player added for themselves is no drift.
        own_row = usual == ABSENT and default == ABSENT and not key.startswith(_FIXED_TABLES)
        for found, value in zip(notes, held, strict=True):
            if value != usual and not own_row:
                found.append(f"{key} is {value} here and {usual} in the rest")
    return notes
