"""Plays one of the games' scenes with the party: a chase, say, or a river. It only reads."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from xlrules.games import GAMES
from xlrules.games.outcome import SceneOutcome
from xlrules.games.party import Exclusion, Member
from xlrules.games.questions import QuestionGroup
from xlrules.games.scenes import Scene, Stage
from xlrules.jobs.common.errors import BadRequest
from xlrules.jobs.common.report import findings_of
from xlrules.jobs.party.reading import Party, read_party
from xlrules.jobs.rest import RestRequest
from xlrules.locale import Message, tr
from xlrules.rules.text import fold
from xlrules.rules.values import RuleError, show
from xlrules.store.campaign import Campaign
from xlrules.store.proposal import Proposal


@dataclass(frozen=True)
class SceneRequest:
    # The scene's id. By default it is the first that the party can play.
    scene: str = ""
    # What the GM typed, by each question's key. Whatever is blank or missing takes its default.
    answers: Mapping[str, str] = field(default_factory=dict)


class Billing(NamedTuple):
    """A scene on offer."""

    scene: Scene
    game: str
    # Whether the party has a character of its game.
    is_playable: bool


@dataclass(frozen=True)
class Staging:
    # Every game's scenes, with those that the party can play first.
    programme: Sequence[Billing]
    shown: Billing
    questions: Sequence[QuestionGroup] = ()
    # None if there are problems, since figures that ignored an answer would pass for right.
    outcome: SceneOutcome | None = None
    problems: Sequence[Message] = ()
    # Who takes no part, and why.
    remarks: Sequence[Message] = ()

    @property
    def rest(self) -> RestRequest | None:
        """The request that writes the outcome into the sheets, if there is anything to write."""
        nights = self.outcome.rest if self.outcome else None
        return RestRequest(nights.nights, [who.file for who in nights.failed]) if nights else None


def _programme(party: Party) -> list[Billing]:
    billings = [
        Billing(scene, id, any(who.is_played for who in party.members[id]))
        for id, game in GAMES.items()
        for scene in game.play.scenes
    ]
    return sorted(billings, key=lambda billing: not billing.is_playable)


def _nobody_to_play(billing: Billing) -> Message:
    if billing.is_playable:
        return tr("Everyone is down.")
    return tr(
        "This scene is for characters of {game}, and the party has none. Make their sheets first.",
        game=GAMES[billing.game].name,
    )


def _remarks(members: Sequence[Member]) -> Iterator[Message]:
    for who in members:
        if who.exclusion is Exclusion.DOWN:
            yield tr("{name} is at 0 hit points or fewer, and takes no part.", name=who.label)


def _staging(party: Party, request: SceneRequest) -> Staging:
    programme = _programme(party)
    shown = next((billing for billing in programme if request.scene in ("", billing.scene.id)), None)
    if shown is None:
        raise BadRequest(tr("there is no scene called {name}: pick one from the list", name=show(request.scene)))
    members = party.members[shown.game]
    cast = sorted((who for who in members if who.counts), key=lambda who: fold(who.label))
    remarks = list(_remarks(members))
    if not cast:
        return Staging(programme, shown, problems=[_nobody_to_play(shown)], remarks=remarks)
    stage = Stage(
        party.rules[shown.game].rulebook(), cast, lambda member: party.as_counted[member.file], request.answers
    )
    try:
        outcome = shown.scene.play(stage)
    except RuleError as error:
        problem = tr("The rules cannot work this scene out: {reason}", reason=error.reason)
        return Staging(programme, shown, stage.groups, None, [*stage.problems, problem], remarks)
    return Staging(programme, shown, stage.groups, None if stage.problems else outcome, stage.problems, remarks)


def plan_scene(campaign: Campaign, request: SceneRequest) -> Proposal[Staging]:
    """Its findings are about the sheets that could not be read, whose characters are missing from the scene."""
    party = read_party(campaign)
    staging = _staging(party, request)
    return Proposal(staging, [], findings_of(party.unread(staging.shown.game)))


def plan_programme(campaign: Campaign) -> Proposal[list[Billing] | None]:
    """Lists the scenes without playing one. It gives None while nobody is in the party."""
    party = read_party(campaign)
    return Proposal(_programme(party) if any(who.is_played for who in party.everyone) else None)
