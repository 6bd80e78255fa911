"""The job that changes a game's rules: it tells whose figures move, and gives the rules to the sheets if asked to."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from xlrules.character.character import Character
from xlrules.games import GAMES, RULESET
from xlrules.jobs.common.changed_rules import changed_rules
from xlrules.jobs.common.errors import BadRequest
from xlrules.jobs.common.master.push import push
from xlrules.jobs.common.master.standing import RulesByValue, master_with
from xlrules.jobs.common.opened import PLANNING
from xlrules.jobs.common.report import Report, Status
from xlrules.jobs.common.revision import Revision
from xlrules.jobs.house_rules.amending import EditFault, amended
from xlrules.jobs.house_rules.edits import RuleEdits
from xlrules.jobs.house_rules.movements import Movements, movements, sheets_after
from xlrules.jobs.house_rules.present import chosen_game, master_files, present_rules
from xlrules.jobs.party.reading import Party, read_party
from xlrules.jobs.recalc import recalculation
from xlrules.locale import Message, first_few, tr
from xlrules.locale.remedies import Attach
from xlrules.rules.loading import in_language
from xlrules.rules.revisions import LATEST
from xlrules.rules.rulebook import Rulebook
from xlrules.store.campaign import Campaign
from xlrules.store.proposal import Finding, Proposal
from xlrules.template.master import Master
from xlrules.template.rule_changes import by_label, rule_changes
from xlrules.workbook.limits import Refused

_DIFFERENCES_SHOWN = 3


@dataclass(frozen=True)
class HouseRulesRequest:
    """Without edits, it gives the campaign's present rules to the sheets that have left them."""

    # The language that the edits were typed in.
    lang: str
    # By default, that of `file`, or the one with the most characters.
    game: str | None = None
    edits: RuleEdits = field(default_factory=RuleEdits)
    # Whether the rules are given to the sheets, and not only tried.
    apply: bool = False
    # The one sheet to give them to. By default, all those of the game.
    file: str | None = None
    # Whether the GM's masters in the campaign get them too. The GM may be trying other rules out there.
    masters_too: bool = False


@dataclass(frozen=True)
class RulesTrial:
    game: str
    # How the rules will differ from the campaign's present ones, or from those of the one sheet that is given them.
    changes: Sequence[Message]
    movements: Movements
    # One for each file that is given the rules. There are none while they are only tried.
    reports: Sequence[Report[Revision]] = ()


class BadEdits(BadRequest):
    """The rejection of edits that would leave the rules unusable."""

    def __init__(self, faults: Sequence[EditFault]) -> None:
        problems = first_few([fault.message for fault in faults], 1)
        super().__init__(tr("the rules cannot be used as they are: {problems}", problems=problems))
        self.faults = faults


def _tried(character: Character, rules: Rulebook) -> Character:
    """Gives a sheet the rules in memory. It serves as its own master, which saves drawing one at each keystroke."""
    assert character.stamp
    own = in_language(RULESET.revised(rules, LATEST, character.stamp.format), character.stamp.lang)
    return push(character, Master(replace(character, rules=own), b"")).character


def _tried_on(campaign: Campaign, party: Party, files: Sequence[str], rules: Rulebook) -> dict[str, Character]:
    members, entries = [file for file in files if file in party.sheets], RulesByValue.of(rules)

    def tried(file: str) -> Character:
        found, character = party.sheets[file]
        try:
            return campaign.kept(found.path, "tried", (character.book.data, entries), lambda: _tried(character, rules))
        except Refused:  # it is reported when the rules are sent
            return character

    return dict(zip(members, campaign.in_steps(PLANNING, members, tried), strict=True))


def _game_of(party: Party, request: HouseRulesRequest) -> str:
    named = (each for each in party.reports if request.file and Path(each.file) == Path(request.file))
    its_games = (game for report in named for game in report.summary.rules)
    return chosen_game(party, request.game or next(its_games, None))


def _receivers(party: Party, game: str, request: HouseRulesRequest) -> list[str]:
    """Lists the files of a game that get its rules. One that cannot be read may be of any, and is refused in turn."""
    files = [each.file for each in party.reports if game in each.summary.rules or each.status is Status.REFUSED]
    if request.file:
        return [file for file in files if Path(file) == Path(request.file)]
    masters = () if request.masters_too else master_files(party)
    return [file for file in files if file not in masters]


def _left_as_they_are(party: Party, game: str, rules: Rulebook, receivers: Sequence[str]) -> Iterator[Finding]:
    """Yields a note on each master that will differ from the rules, and on each workbook that has none to change."""
    masters = [file for file in master_files(party, game) if file in party.sheets]
    for file in masters:
        master = party.sheets[file].character
        if file not in receivers:
            changes = list(by_label(rule_changes(rules, master.todays_rules, game), rules.lang))
            note = tr(
                "this master keeps its own rules, so sending it later would change the campaign's again: {changes}",
                changes=first_few(changes, _DIFFERENCES_SHOWN),
            )
            if changes:
                yield Finding.note(file, note)
    made_from_one = [file for file in receivers if file in party.sheets and party.sheets[file].character.master]
    if made_from_one and not masters and rule_changes(present_rules(party, game), rules, game):
        note = tr(
            "it was made from a master of yours, which will not have these changes: make them there too before you "
            "send that master again"
        )
        yield Finding.note(made_from_one[0], note)
    for sheet in party.strangers:
        if sheet.character.stamp is None and not sheet.found.why_superseded():
            note = tr("it has no rules tab to write to: to give it one, {remedy}", remedy=Attach())
            yield Finding.note(sheet.found.path, note)


def plan_house_rules(campaign: Campaign, request: HouseRulesRequest) -> Proposal[RulesTrial]:
    party = read_party(campaign)
    game = _game_of(party, request)
    draft = amended(present_rules(party, game), game, request.edits, request.lang)
    if draft.faults:
        raise BadEdits(draft.faults)
    changes = list(by_label(rule_changes(draft.present, draft.wanted, game), request.lang))
    receivers = _receivers(party, game, request)
    masters = master_files(party, game)
    notes = [] if request.file else list(_left_as_they_are(party, game, draft.wanted, receivers))
    if not request.apply:
        moved = movements(party, _tried_on(campaign, party, receivers, draft.wanted), [game])
        return Proposal(RulesTrial(game, changes, moved), findings=notes)
    # A master alone is no campaign: its rules may have hidden rows, which the GM has not agreed to share.
    if not receivers or all(each.file in masters for each in party.reports if game in each.summary.rules):
        raise BadRequest(tr("there is no sheet of {game} to give the rules to: make one first", game=GAMES[game].name))
    # The rules travel in a master like any other, so all that follows from giving one follows here too.
    master = master_with(draft.wanted, game)
    given = recalculation(replace(campaign, paths=receivers), master)
    if request.file:
        changes = list(changed_rules(given.result.reports))
    moved = movements(party, sheets_after(campaign, party, given), [game])
    return given.with_result(RulesTrial(game, changes, moved, given.result.reports), notes)
