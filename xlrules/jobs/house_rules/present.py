"""The rules that a campaign plays by now, whole, with the source of each row."""

from xlrules.games import DEFAULT_GAME, GAMES
from xlrules.games.party import Exclusion
from xlrules.jobs.common.errors import BadRequest
from xlrules.jobs.common.master.standing import with_sources
from xlrules.jobs.party.reading import Party
from xlrules.locale import tr
from xlrules.rules.rulebook import Rulebook
from xlrules.template.drift import CampaignRules


def master_files(party: Party, game: str | None = None) -> list[str]:
    """Lists the files that are the GM's masters, and nobody's character: all, or those with one game's rules."""
    return [
        report.file
        for report in party.reports
        if (report.summary.is_master or party.exclusions.get(report.file) is Exclusion.MASTER)
        and (game is None or game in report.summary.rules)
    ]


def games_with_sheets(party: Party) -> list[str]:
    """Lists the games that the campaign has sheets of, the one with the most characters first."""
    return sorted(party.rules, key=lambda game: -len(party.members[game]))


def chosen_game(party: Party, asked: str | None) -> str:
    if asked and asked not in GAMES:
        raise BadRequest(tr("there is no such game: choose one of {games}", games=[g.name for g in GAMES.values()]))
    return asked or next(iter(games_with_sheets(party)), DEFAULT_GAME)


def present_rules(party: Party, game: str) -> Rulebook:
    """Gives the campaign's rules in Spanish, or the shipped ones if it has no sheet of the game."""
    return with_sources(party.rules.get(game, CampaignRules(game)), party)
