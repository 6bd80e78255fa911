"""Gathers what the demo shows of its campaign on one screen of a terminal."""

from dataclasses import dataclass
from pathlib import Path

from xlrules.games.cyclopedia.adventurer import Adventurer
from xlrules.games.cyclopedia.pace import pace_lines
from xlrules.games.party import FigureTable
from xlrules.games.sombra.hero import Hero
from xlrules.games.sombra.party import tonight
from xlrules.jobs.demo.story import LATE_MAIL
from xlrules.jobs.loot.job import LootRequest, share_among
from xlrules.jobs.loot.shares import Sharing
from xlrules.jobs.party.reading import Party, read_party
from xlrules.jobs.party.screen import screen_changes
from xlrules.locale import SHEET_LANGUAGE, FieldValue, Message, tr
from xlrules.rules.words import Coin
from xlrules.store.campaign import Campaign
from xlrules.store.proposal import Proposal

_HAUL = 500


@dataclass(frozen=True)
class Tour:
    """What the demo shows of its campaign."""

    highlights: list[FigureTable | Message]
    # A haul of so much gold, and its sharing if anyone can carry it.
    gold: int
    sharing: Sharing | None
    screen: Path
    # The zip of the copy that has come back late.
    late_mail: Path | None


def _highlights(party: Party) -> list[FigureTable | Message]:
    """Gives the gist of the GM's screen, in a few lines."""
    walkers = [who for who in party.members["cyclopedia"] if isinstance(who, Adventurer)]
    headers = [tr("Character"), tr("Load (cn)"), tr("Speed"), tr("Class"), tr("Lv"), tr("AC"), tr("HP"), tr("THAC0")]
    rows: list[list[FieldValue | None]] = []
    for who in walkers:
        fight = who.person.character_class, who.level, who.armour_class, who.person.hit_points, who.thac0
        rows.append([who.label, who.load, f"{who.running}' ({who.encounter}')", *fight])
    heroes = [who for who in party.members["sombra"] if isinstance(who, Hero)]
    party_speed, *_ = pace_lines(walkers)
    return [FigureTable(headers, rows), party_speed, *tonight(heroes)]


def plan_tour(campaign: Campaign) -> Proposal[Tour]:
    """Reads the demo's party, and plans the GM's screen unless there is one."""
    party, screen, late_mail = read_party(campaign), campaign.folder / "party.xlsx", campaign.folder / LATE_MAIL
    can_carry = bool(party.carriers("cyclopedia"))
    sharing = share_among(party, {Coin.GOLD: _HAUL}, LootRequest(str(_HAUL)))[1] if can_carry else None
    changes = [] if screen.exists() else screen_changes(party, screen, SHEET_LANGUAGE)
    problems = [each for report in party.reports for each in report.problems]
    tour = Tour(_highlights(party), _HAUL, sharing, screen, late_mail if late_mail.exists() else None)
    return Proposal(tour, changes, problems)
