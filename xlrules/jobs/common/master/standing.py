"""Finds what a campaign's characters play by, so that one who joins gets the same without anyone asking for it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from xlrules.character.character import Character
from xlrules.character.create import blank_sheet
from xlrules.character.record import read_record
from xlrules.games import GAMES, RULESET
from xlrules.games.party import Exclusion
from xlrules.jobs.common.master.given import MasterRefused, load_master, load_template
from xlrules.jobs.common.master.loading import read_master
from xlrules.jobs.party.reading import Party
from xlrules.locale import Message, first_few, tr
from xlrules.rules.loading import in_language
from xlrules.rules.rulebook import Entry, Rulebook, Table
from xlrules.store.kept_rules import copies_in, last_given
from xlrules.template.drift import CampaignRules, house_rules
from xlrules.template.master import Master
from xlrules.template.recording import given_rules

_RULES_NAMED = 3


class StandingRules(NamedTuple):
    """A campaign's house rules for one game, as a master that can be given to a sheet."""

    master: Master
    # Tells the GM which they are.
    note: Message


def _sheets_of(party: Party, game: str | None, are_masters: bool) -> dict[Path, Character]:
    return {
        Path(file): character
        for file, (_, character) in party.sheets.items()
        if character.stamp
        and game in (None, character.stamp.game)
        and (party.exclusions.get(file) is Exclusion.MASTER) == are_masters
    }


def played_in(party: Party, game: str | None = None) -> list[Character]:
    """Lists the sheets that are somebody's, of one game or of all."""
    return list(_sheets_of(party, game, are_masters=False).values())


def masters_in(party: Party, game: str | None = None) -> list[Path]:
    """Lists the masters that lie among the sheets, the last saved first."""
    return sorted(_sheets_of(party, game, are_masters=True), key=lambda path: -path.stat().st_mtime)


def _as_recorded(sheets: Iterable[Character]) -> Iterator[Rulebook]:
    """Yields, in Spanish, the rules that the sheets' records say that the GM gave them."""
    for sheet in sheets:
        record = read_record(sheet.book)
        if sheet.stamp and (record.master or record.rules):
            yield in_language(RULESET.revised(given_rules(sheet), sheet.stamp.format), "es")


def with_sources(rules: CampaignRules, party: Party) -> Rulebook:
    """Gives a campaign's rules whole, in Spanish, with the sources that its own copy lacks, and that mark a stand-in.

    Each row takes the source that the sheets were given it with, or else the one that it ships with.
    """
    whole, known = rules.rulebook(), [RULESET.defaults(), *dict.fromkeys(_as_recorded(played_in(party, rules.game)))]
    tables = dict(whole.tables)
    for id in GAMES[rules.game].rules.tables:
        sources = {row[:-1]: row[-1] for each in known for row in each.tables[id].rows}
        tables[id] = replace(tables[id], rows=tuple((*row[:-1], sources.get(row[:-1])) for row in tables[id].rows))
    return replace(whole, tables=MappingProxyType(tables))


class RulesByValue(NamedTuple):
    """A rulebook in a form that equals any other with the same entries, so that work on it can be remembered."""

    lang: str
    tables: tuple[tuple[str, Table], ...]
    settings: tuple[tuple[str, Entry], ...]

    @classmethod
    def of(cls, rules: Rulebook) -> "RulesByValue":
        return cls(rules.lang, tuple(rules.tables.items()), tuple(rules.settings.items()))


@lru_cache(maxsize=2)
def _drawn(rules: RulesByValue, game: str) -> Master:
    whole = Rulebook(rules.lang, dict(rules.tables), dict(rules.settings))
    return read_master(blank_sheet(game, rules.lang, "portable", whole))


def master_with(rules: Rulebook, game: str) -> Master:
    """Makes a master that has these rules. It is remembered, since a view asks for it again and again."""
    return _drawn(RulesByValue.of(rules), game)


def _titles(rules: Rulebook, game: str) -> Message:
    return first_few([rule.title for rule in house_rules(rules, game).values()], _RULES_NAMED)


def standing_rules(party: Party, folder: Path, game: str, share_hidden: bool) -> StandingRules | None:
    """Finds a campaign's house rules for a game. It gives None if the game is played as it ships."""
    kept = last_given(copies_in([folder], game).values())
    campaigns = party.rules.get(game) or CampaignRules(game, house_rules(kept.rulebook(), game) if kept else {})
    if not house_rules(rules := campaigns.rulebook(), game):
        return None
    if not kept and not played_in(party, game) and (masters := masters_in(party, game)):
        # No player has had these rules yet, so the master may hide some of them.
        master = load_master(masters[0], share_hidden)
        note = tr(
            'New characters get the house rules of "{file}": {rules}.',
            file=masters[0].name,
            rules=_titles(master.rules, game),
        )
        return StandingRules(master, note) if house_rules(master.rules, game) else None
    master = master_with(with_sources(campaigns, party), game)
    note = tr("New characters get the campaign's house rules: {rules}.", rules=_titles(rules, game))
    return StandingRules(master, note)


def usual_template(party: Party, game: str) -> str | None:
    """Gives the version of the master that most of a game's sheets were made from, if they were made from one."""
    versions = Counter(each.master.version if each.master else None for each in played_in(party, game))
    return max(versions, key=versions.__getitem__, default=None)


def file_of_template(party: Party, game: str, version: str) -> Path | None:
    """Finds the master that still is as it was when it was handed out. One that has changed may be only a trial."""
    for path in masters_in(party, game):
        try:
            handout = load_template(path, None, None, share_hidden=True)[1].character.master
        except MasterRefused:
            continue
        if handout and handout.version == version:
            return path
    return None
