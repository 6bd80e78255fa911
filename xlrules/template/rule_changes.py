"""Lists how two sets of rules differ, whatever their language, and words that list for JSON and for the GM."""

import math
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from xlrules.games import GAMES
from xlrules.locale import LANGUAGES, FieldValue, Message, joined, spelled, tr
from xlrules.rules.loading import in_language
from xlrules.rules.rulebook import Entry, Row, Rulebook, Unreadable
from xlrules.rules.schema import Field, TableSpec
from xlrules.rules.text import fold
from xlrules.rules.words import Word

_BETWEEN_FIGURES = tr(", ", context="between figures")


def _shown(entry: Entry) -> FieldValue:
    if entry == math.inf:
        return tr("above")
    return "?" if isinstance(entry, Unreadable) else "-" if entry is None else entry


def _shown_in(entry: Entry, lang: str) -> FieldValue:
    return entry.text(lang) if isinstance(entry, Word) else _shown(entry)


def shown_figures(figures: Row | None) -> Message:
    """Words a rule's figures, or says that there is no such rule."""
    return tr("(none)") if figures is None else joined(list(map(_shown, figures)), _BETWEEN_FIGURES)


def are_alike(one: Row | None, other: Row | None) -> bool:
    """Whether two rules have the same figures. Any two that cannot be read are alike."""
    return one == other or shown_figures(one) == shown_figures(other)


class RuleKey(NamedTuple):
    """What a setting, or a row of a table, is known by in every sheet."""

    # The defined name, and the band's number or the row's folded Spanish name.
    name: str
    row: str = ""


class SettingLine(NamedTuple):
    """One setting, as a sheet has it."""

    field: Field
    entry: Entry

    @property
    def key(self) -> RuleKey:
        return RuleKey(self.field.name)

    @property
    def title(self) -> Message:
        return self.field.label

    @property
    def figures(self) -> Row:
        return (self.entry,)

    def label(self, lang: str) -> str:
        return self.title.text(lang)

    def columns(self, lang: str) -> dict[str, FieldValue]:
        return {"": _shown_in(self.entry, lang)}


class TableLine(NamedTuple):
    """One row of a table, as a sheet has it."""

    spec: TableSpec
    # Counted from 1 for a band, which is known by it. Any other row has 0.
    band: int
    # Its entries in each language, without its source.
    entries: Mapping[str, Row]

    def _name(self, lang: str) -> Message:
        return joined(list(map(_shown, self.entries[lang][: self.spec.key_width])), " ")

    @property
    def key(self) -> RuleKey:
        return RuleKey(self.spec.name, f"band {self.band}" if self.band else fold(self._name("es").text("es")))

    @property
    def title(self) -> Message:
        if self.band:
            return tr("{table}, band {number}", table=self.spec.title, number=self.band)
        return tr("{table}, {row}", table=self.spec.title, row=self._name("es"))

    @property
    def figures(self) -> Row:
        """Gives a row's entries after its names. A band's limit is one of them."""
        return self.entries["es"][0 if self.band else 2 if self.spec.is_catalogue else self.spec.key_width :]

    def label(self, lang: str) -> str:
        """Names the row as a sheet in this language shows it, and so a band by its limit."""
        first = self.spec.columns[0]
        name = " ".join(spelled(_shown(key), lang) for key in self.entries[lang][: self.spec.key_width])
        row = f"{first.label.text(lang)} {name}" if first.numeric else name
        return f"{self.spec.title.text(lang)}, {row}"

    def columns(self, lang: str) -> dict[str, FieldValue]:
        """Gives its other entries under their headings, as a sheet in this language shows them."""
        start = self.spec.key_width
        pairs = zip(self.spec.columns[start:-1], self.entries[lang][start:], strict=True)
        return {field.label.text(lang): _shown_in(entry, lang) for field, entry in pairs}


RuleLine = SettingLine | TableLine


def _figures_of(line: RuleLine | None) -> Row | None:
    return None if line is None else line.figures


class RuleChange(NamedTuple):
    """A setting or a row that differs. A row that was added has no `old`, and one that was removed no `new`."""

    key: RuleKey
    old: RuleLine | None
    new: RuleLine | None

    @property
    def changes_figures(self) -> bool:
        """Whether more differs than how a name is spelled."""
        return not are_alike(_figures_of(self.old), _figures_of(self.new))


@lru_cache(maxsize=16)
def rule_lines(rules: Rulebook, game: str) -> Mapping[RuleKey, RuleLine]:
    """Lists a game's settings, and then the rows of its tables."""
    own, translated = GAMES[game].rules, {lang: in_language(rules, lang) for lang in LANGUAGES}
    lines: list[RuleLine] = [SettingLine(spec.field, rules.settings[id]) for id, spec in own.settings.items()]
    for id, spec in own.tables.items():
        for at in range(len(rules.tables[id].rows)):
            entries = {lang: each.tables[id].rows[at][:-1] for lang, each in translated.items()}
            lines.append(TableLine(spec, at + 1 if spec.columns[0].kind == "limit" else 0, entries))
    return {line.key: line for line in lines}


def rule_changes(old: Rulebook, new: Rulebook, game: str) -> list[RuleChange]:
    before, after = rule_lines(old, game), rule_lines(new, game)
    changes = (RuleChange(key, before.get(key), after.get(key)) for key in {**before, **after})
    return [change for change in changes if change.old != change.new]


def by_name(changes: Iterable[RuleChange]) -> Iterator[str]:
    """Words the changes for JSON: in English, and by defined name."""
    for change in changes:
        if change.changes_figures:
            was, now = (shown_figures(_figures_of(line)).text("en") for line in (change.old, change.new))
            yield f"{', '.join(filter(None, change.key))}: {was} -> {now}"


def _added(rule: str, columns: Mapping[str, FieldValue]) -> Message:
    figures = [tr("{column} {figure}", column=column, figure=each) for column, each in columns.items() if each != "-"]
    if figures:
        return tr("{rule}: added, with {figures}", rule=rule, figures=figures)
    return tr("{rule}: added", rule=rule)


def by_label(changes: list[RuleChange], lang: str) -> Iterator[Message]:
    """Words the changes by the labels of a master in `lang`. A band that only moved down a row is no change to it."""
    before = {line.label(lang): line.columns(lang) for _, line, _ in changes if line}
    after = {line.label(lang): line.columns(lang) for _, _, line in changes if line}
    for _, old, new in changes:
        # A band that keeps its place and has another limit was edited, and not removed and added.
        if isinstance(old, TableLine) and isinstance(new, TableLine) and old.band:
            was_called, is_called = old.label(lang), new.label(lang)
            if was_called not in after and is_called not in before:
                before[is_called] = before.pop(was_called)
                limit = [old.spec.title.text(lang), old.spec.columns[0].label.text(lang)]
                yield tr("{rule}: {old} -> {new}", rule=limit, old=_shown(old.figures[0]), new=_shown(new.figures[0]))
    for rule in before | after:
        if rule not in after:
            yield tr("{rule}: removed", rule=rule)
        elif rule not in before:
            yield _added(rule, after[rule])
        else:
            for column, now in after[rule].items():
                if (was := before[rule][column]) != now:
                    yield tr("{rule}: {old} -> {new}", rule=[rule, column] if column else rule, old=was, new=now)
