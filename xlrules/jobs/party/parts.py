"""What part each one earns of treasure and experience: as the GM says, or else as their sheet does."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from xlrules.games import GAMES
from xlrules.games.money import exact
from xlrules.games.party import Exclusion, Member, down_lines
from xlrules.jobs.common.errors import BadRequest, Rejected
from xlrules.jobs.party.naming import member_called, other_games
from xlrules.jobs.party.reading import Party
from xlrules.layout.play_tab import FULL_SHARE
from xlrules.locale import Message, tr
from xlrules.rules.values import as_text, is_blank, show
from xlrules.store.proposal import Finding

_BOX = "pc_share"
# A figure under 1 is left out, since 0.5 may mean a half.
_PER_CENT = re.compile(r"\s*(0|[1-9][0-9]{0,3}(?:[.,][0-9]{1,2})?)\s*%?\s*")


class Stake(NamedTuple):
    """One member's part."""

    member: Member
    # How many full shares they earn.
    shares: Fraction
    # Whether the GM said so for this once, and not their sheet.
    is_asked: bool = False

    @property
    def per_cent(self) -> float:
        return float(self.shares * FULL_SHARE)


class AskedShare(NamedTuple):
    """The per cent, as the GM typed it, for the character of exactly one file. It lapses if they take no part."""

    file: Path
    per_cent: str


def _shares_in(typed: str) -> Fraction | None:
    match = _PER_CENT.fullmatch(typed)
    return Fraction(match[1].replace(",", ".")) / FULL_SHARE if match else None


def _not_per_cent(typed: str) -> Message:
    return tr("{text} is no share: give it in per cent, as 50 for a half", text=show(typed))


def _named(typed: str, members: Sequence[Member]) -> tuple[Member, Fraction]:
    name, sign, figure = typed.rpartition("=")
    if not sign or not name.strip():
        raise BadRequest(tr("{text} names nobody's share: give a name and its per cent, as Ana=50", text=show(figure)))
    if (shares := _shares_in(figure)) is None:
        raise BadRequest(_not_per_cent(figure))
    return member_called(name.strip(), members), shares


def _each_asked(asked: Sequence[str | AskedShare], members: Sequence[Member]) -> Iterator[tuple[Member, Fraction]]:
    by_file = {Path(member.file): member for member in members}
    for each in asked:
        if isinstance(each, str):
            yield _named(each, members)
        elif member := by_file.get(each.file):
            if (shares := _shares_in(each.per_cent)) is None:
                raise BadRequest(tr("{name}: {problem}", name=member.label, problem=_not_per_cent(each.per_cent)))
            yield member, shares


def _asked_for(asked: Sequence[str | AskedShare], members: Sequence[Member]) -> dict[str, Fraction]:
    given: dict[str, Fraction] = {}
    for member, shares in _each_asked(asked, members):
        if given.setdefault(member.file, shares) != shares:
            raise BadRequest(tr("{name} is given two shares: keep only one", name=member.label))
    return given


def shares_as_asked(parts: Sequence[Stake]) -> list[str]:
    """Words the shares that the GM asked for, as the history keeps them."""
    return [f"{part.member.label} {part.per_cent:g}%" for part in parts if part.is_asked]


def usual_per_cent(party: Party, member: Member, by_sheets: bool) -> str:
    """Gives the share that someone earns unless the GM says otherwise. `by_sheets` says if their sheet's box counts."""
    if by_sheets and not is_blank(typed := party.sheets[member.file].character.named(_BOX)):
        return as_text(typed)
    return "0" if member.exclusion is Exclusion.DOWN else str(FULL_SHARE)


def _on_the_sheet(party: Party, member: Member) -> Fraction | None:
    character = party.sheets[member.file].character
    if is_blank(typed := character.named(_BOX)):
        return None
    if (shares := _shares_in(as_text(typed))) is None:
        cell = character.book.label(character.book.areas[_BOX].first)
        raise Rejected(findings=[Finding(member.file, _not_per_cent(as_text(typed)), cell)])
    return shares


def parts_in(party: Party, game: str, asked: Sequence[str | AskedShare], by_sheets: bool = True) -> list[Stake]:
    """Lists those who take part. `asked` has texts such as Ana=50, and `by_sheets` says if the sheets' boxes count.

    Someone at 0 hit points or fewer takes part only if they are given a share.
    """
    present = [who for who in party.members[game] if who.carrier and who.exclusion in (None, Exclusion.DOWN)]
    given, parts = _asked_for(asked, present), []
    for member in present:
        shares = given.get(member.file)
        if shares is None and by_sheets:
            shares = _on_the_sheet(party, member)
        if member.counts or shares:
            parts.append(Stake(member, Fraction(1) if shares is None else shares, member.file in given))
    if parts and not any(part.shares for part in parts):
        raise Rejected(tr("everyone's share is 0: give someone a share"))
    return parts


def about_the_parts(party: Party, game: str, parts: Sequence[Stake], with_paces: bool = True) -> Iterator[Message]:
    """Says who takes only a part, or none, and why. `with_paces` adds those whose state slows them."""
    heirs = [part.member.file for part in parts if not part.member.counts]
    others = [who for who in party.members[game] if who.file not in heirs]
    yield from GAMES[game].play.party.hindrances(others) if with_paces else down_lines(others)
    for part in parts:
        name, per_cent = part.member.label, part.per_cent
        if part.member.file in heirs:
            yield tr(
                "{name} is at 0 hit points or fewer, and carries nothing, but earns {percent}% of a full share.",
                name=name,
                percent=per_cent,
            )
        elif part.is_asked:
            yield tr("{name} earns {percent}% of a full share, as you asked.", name=name, percent=per_cent)
        elif part.shares != 1:
            yield tr("{name} earns {percent}% of a full share, as their sheet says.", name=name, percent=per_cent)
    yield from other_games(party, game)


def levels_earned(party: Party, game: str, experience: Mapping[str, int]) -> dict[str, float]:
    """Gives the new level of each one who earns one with so much more experience. Both go by their files."""
    view = GAMES[game].play.party.loot
    return {
        file: level
        for file, points in experience.items()
        if view and (level := view.level_earned_with(party.sheets[file].character, points))
    }


def experience_from(points: Fraction, member: Member) -> int:
    """Adds the bonus of the prime requisites, and rounds down."""
    return math.floor(points * (1 + exact(member.experience_bonus)))
