"""The party as the app shows it: each member at a glance, and the tables of the GM's screen."""

from dataclasses import dataclass
from typing import NamedTuple

from xlrules.games import GAMES
from xlrules.games.health import Health
from xlrules.games.party import Glance, Member, ScreenPage, debt_lines
from xlrules.jobs.common.report import findings_of
from xlrules.jobs.party.reading import Party, read_party
from xlrules.locale import Message
from xlrules.store.campaign import Campaign
from xlrules.store.proposal import Proposal


class BoardRow(NamedTuple):
    member: Member
    glance: Glance
    # None if the sheet has no box for hit points.
    health: Health | None


@dataclass(frozen=True)
class Board:
    """One game's part of the party."""

    game: str
    rows: list[BoardRow]
    page: ScreenPage
    # The most important first.
    news: list[Message]


def _row(party: Party, game: str, member: Member) -> BoardRow:
    character = party.sheets[member.file].character
    glance = GAMES[game].play.party.glance(member, party.members[game])
    conditions = [each for each in glance.conditions if each.box in character.book.areas]
    health = Health.of(character) if "pc_hp" in character.book.areas else None
    return BoardRow(member, glance._replace(conditions=conditions), health)


def _board(party: Party, game: str) -> Board:
    view, members = GAMES[game].play.party, party.members[game]
    rows = [_row(party, game, member) for member in members]
    return Board(game, rows, view.page(members), [*view.news(members), *debt_lines(members)])


def plan_board(campaign: Campaign) -> Proposal[list[Board]]:
    party = read_party(campaign)
    # That the folder has no workbooks is how a campaign begins, and no problem.
    reports = [report for report in party.reports if report.file != str(campaign.folder)]
    return Proposal([_board(party, game) for game in GAMES if party.members[game]], findings=findings_of(reports))
