"""Tells why a character's file may hold the GM's secrets, and so goes to a player only if the GM agrees."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from xlrules.character.character import Character
from xlrules.character.opening import open_character
from xlrules.games import GAMES
from xlrules.jobs.party.reading import Party
from xlrules.locale import Message, first_few, tr
from xlrules.store.campaign import Campaign
from xlrules.store.history import Moment
from xlrules.store.kept_rules import copies_in, fingerprints_of
from xlrules.template.handout.concealed import Concealed, concealed_in
from xlrules.workbook.limits import Refused

_LISTED = 12
_WAS_A_MASTER = tr("It has served as the master of this campaign's sheets or rules, so it may hold your secrets.")


def past_masters(party: Party, campaign: Campaign) -> set[str]:
    """Gives the fingerprints of the files that the campaign's sheets or rules came from."""
    folders = {campaign.folder, *(Path(report.file).parent for report in party.reports)}
    copies = (kept for game in GAMES for kept in copies_in(folders, game).values() if kept)
    return {each for kept in copies for each in kept.masters}


def _in_the_players_copy(party: Party, campaign: Campaign, path: Path) -> list[Concealed]:
    """Lists what was hidden in the last copy that came back, which its player has already."""
    kin, history = party.roll.of(path), party.roll.history
    turns = reversed(history.standing_turns(kin.life if kin else None))
    copies = (history.file_at(Moment(turn, returned=each)) for turn in turns for each in reversed(turn.returns))
    with contextlib.suppress(Refused):
        if data := next(filter(None, copies), None):
            return campaign.kept(path, "concealed by its player", data, lambda: concealed_in(open_character(data)))
    return []


def secrets_of(
    party: Party, campaign: Campaign, path: Path, character: Character, masters: set[str]
) -> Iterator[Message]:
    """Yields what the GM must see and agree to before a file is sent. `masters` are the `past_masters`."""
    hidden = campaign.kept(path, "concealed", character.book.data, lambda: concealed_in(character))
    if fingerprints_of(path, character.book.data) & masters:
        yield _WAS_A_MASTER
    elif hidden:
        known = {each.key for each in _in_the_players_copy(party, campaign, path)}
        hidden = [each for each in hidden if each.key not in known]
    if hidden:
        things = first_few([each.account for each in hidden], _LISTED)
        yield tr("It hides things that its player could read: {things}.", things=things)
