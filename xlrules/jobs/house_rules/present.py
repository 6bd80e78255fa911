"""The rules that a campaign plays by now, whole, with the source of each row."""

from collections.abc import Iterator
from dataclasses import replace

from xlrules.character.record import read_record
from xlrules.games import DEFAULT_GAME, GAMES, RULESET
from xlrules.games.party import Exclusion
from xlrules.jobs.common.errors import BadRequest
from xlrules.jobs.party.reading import Party
from xlrules.locale import tr
from xlrules.rules.loading import in_language
from xlrules.rules.rulebook import Rulebook, Table
from xlrules.template.drift import CampaignRules
from xlrules.template.recording import given_rules


def master_files(party: Party) -> list[str]:
    """Lists the files that are the GM's masters, and nobody's character."""
    return [
        report.file
        for report in party.reports
        if report.summary.is_master or party.exclusions.get(report.file) is Exclusion.MASTER
    ]


def games_played(party: Party) -> list[str]:
    """Lists the games that the campaign has sheets of, the one with the most characters first."""
    return sorted(party.rules, key=lambda game: -len(party.members[game]))


def chosen_game(party: Party, asked: str | None) -> str:
    if asked and asked not in GAMES:
        raise BadRequest(tr("there is no such game: choose one of {games}", games=[g.name for g in GAMES.values()]))
    return asked or next(iter(games_played(party)), DEFAULT_GAME)


def _as_recorded(party: Party, game: str) -> Iterator[Rulebook]:
    """Yields, in Spanish, the rules that the sheets' records say that the GM gave them."""
    masters = master_files(party)
    for member in (each for each in party.members[game] if each.file not in masters):
        character = party.sheets[member.file].character
        record = read_record(character.book)
        if character.stamp and (record.master or record.rules):
            yield in_language(RULESET.revised(given_rules(character), character.stamp.format), "es")


def present_rules(party: Party, game: str) -> Rulebook:
    """Gives the campaign's rules in Spanish.

    The campaign's own copy has no sources, and a sheet tells its stand-ins by them. So each row takes the source that
    it was given with, or else the one that it ships with. A row that is in neither has none.
    """
    rules = party.rules.get(game, CampaignRules(game)).rulebook()
    known = [RULESET.defaults(), *dict.fromkeys(_as_recorded(party, game))]
    tables = dict(rules.tables)
    for id, spec in GAMES[game].rules.tables.items():
        sources = {row[:-1]: row[-1] for each in known for row in each.tables[id].rows}
        tables[id] = Table(spec, tuple((*row[:-1], sources.get(row[:-1])) for row in tables[id].rows))
    return replace(rules, tables=tables)
