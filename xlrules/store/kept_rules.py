"""The GM's own copy of the rules that a campaign was last given, one for each game, kept with the backups.

It has the master's tables and settings and nothing else of it, since a campaign's folder may be shared with the
players. Each folder whose sheets were given the master has a copy, so the rules go wherever a folder is moved. It also
has a fingerprint of each master, by which that file is kept from being sent to a player.
"""

import json
import os
import time
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

from xlrules.disk.files import fingerprint, read_file
from xlrules.disk.paths import folded_path
from xlrules.games import GAMES, RULESET
from xlrules.rules.loading import in_language, read_over, write_entry
from xlrules.rules.rulebook import Rulebook
from xlrules.rules.values import Grid
from xlrules.store.backups import kept_rules_in
from xlrules.store.changes import creating, replacing
from xlrules.store.proposal import FileChange
from xlrules.template.master import Master
from xlrules.workbook.limits import Refused

_LANGUAGE = "es"


def fingerprints_of(path: Path, data: bytes) -> frozenset[str]:
    """Gives what a file is known by: its name, which outlasts an edit, and its contents, which outlast a renaming."""
    return frozenset({fingerprint(ascii(folded_path(path.stem)).encode()), fingerprint(data)})


@dataclass(frozen=True)
class KeptRules:
    """One game's rules, as a master gave them."""

    # The cells of each table and setting that the master has, by its defined name.
    cells: dict[str, Grid]
    # The format whose shipped rows they go with.
    format: int
    # When they were given, in nanoseconds. A file's own time is lost when its folder is copied.
    given: int = field(default=0, compare=False)
    # The fingerprints of every file that has served as the master.
    masters: frozenset[str] = field(default=frozenset(), compare=False)

    @classmethod
    def of(cls, master: Master, game: str) -> "KeptRules":
        """Takes a master's rules without their sources, where a GM may have written notes."""
        rules, own = in_language(master.character.rules, _LANGUAGE), GAMES[game].rules
        rows = {spec.name: [(*row[:-1], None) for row in rules.tables[id].rows] for id, spec in own.tables.items()}
        cells = {name: [[write_entry(each, _LANGUAGE) for each in row] for row in rows[name]] for name in rows}
        cells |= {spec.field.name: [[write_entry(rules.settings[id], _LANGUAGE)]] for id, spec in own.settings.items()}
        format, stamp = master.character.format, master.character.stamp
        assert format
        assert stamp
        masters = fingerprints_of(master.path, master.file) if master.path else frozenset()
        return cls({name: grid for name, grid in cells.items() if name in format.names}, stamp.format, masters=masters)

    def rulebook(self) -> Rulebook:
        """Gives them as today's format has them. Raises ValueError if a master could not have had them."""
        rules, faults = read_over(RULESET.shipped_in(self.format, _LANGUAGE), RULESET.settings, self.cells.get)
        if faults or not self.cells:
            raise ValueError(faults)
        return RULESET.revised(rules, self.format)

    def as_bytes(self) -> bytes:
        facts = {"given": self.given, "format": self.format, "cells": self.cells, "masters": sorted(self.masters)}
        return json.dumps(facts).encode()


def _read(path: Path) -> KeptRules | None:
    """Reads a copy, or gives None if it is damaged."""
    try:
        facts = json.loads(read_file(path))
        kept = KeptRules(dict(facts["cells"]), int(facts["format"]), int(facts["given"]))
        kept = replace(kept, masters=frozenset(map(str, facts.get("masters", ()))))
        kept.rulebook()
    except (Refused, ValueError, LookupError, TypeError, OverflowError):
        return None
    return kept


def copies_in(folders: Iterable[Path], game: str) -> dict[Path, KeptRules | None]:
    """Reads the copies that these folders have. One that is damaged is None."""
    paths = sorted(kept_rules_in(folder, game) for folder in folders)
    return {path: _read(path) for path in paths if os.path.lexists(path)}


def last_given(copies: Iterable[KeptRules | None]) -> KeptRules | None:
    return max(filter(None, copies), key=lambda kept: kept.given, default=None)


def as_given_now(rules: KeptRules, folders: Collection[Path], game: str) -> KeptRules:
    """Dates a master's rules after all that these folders have. The same rules keep their date, so no file changes."""
    last = last_given(copies_in(folders, game).values())
    masters = rules.masters.union(last.masters if last else ())
    if last and last == rules:
        return replace(last, masters=masters)
    return replace(rules, given=max(time.time_ns(), last.given + 1 if last else 0), masters=masters)


def keeping(rules: KeptRules, path: Path) -> list[FileChange]:
    data = rules.as_bytes()
    return replacing(path, read_file(path), data) if os.path.lexists(path) else creating(path, data)
