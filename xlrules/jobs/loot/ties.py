"""Stops a share-out that would come out otherwise by a rule that cannot be told."""

import copy
from collections.abc import Callable, Iterator
from dataclasses import replace

from xlrules.jobs.common.errors import Rejected
from xlrules.jobs.common.overruling import overruled
from xlrules.jobs.loot.shares import Sharing
from xlrules.jobs.party.reading import Party
from xlrules.locale import Message, first_few, joined, tr
from xlrules.locale.remedies import GiveRules
from xlrules.rules.values import RuleError
from xlrules.template.drift import CampaignRules, HouseRules
from xlrules.template.rule_changes import RuleKey, are_alike, shown_figures
from xlrules.workbook.limits import Refused

# Each rule that is tried by itself has the whole party calculated again.
_MOST_TRIED = 8
_NAMED = 3


def _under(party: Party, rules: CampaignRules, sharing: Sharing) -> Party:
    """Gives the same party, with those who take a share as they would be under other rules."""
    members = [copy.copy(share.member) for share in sharing.shares]
    view, everyone = sharing.view, [sheet.character for sheet in party.sheets.values()]
    as_counted = dict(party.as_counted)
    for member in members:
        character = as_counted[member.file] = overruled(party.sheets[member.file].character, rules, everyone).character
        member.rules, member.carrier = character.rules, view.carrier(character)
        member.experience_bonus = view.experience_bonus(character)
    by_game, all_rules = {**party.members, rules.game: members}, {**party.rules, rules.game: rules}
    return replace(party, members=by_game, rules=all_rules, as_counted=as_counted)


def _outcome(sharing: Sharing, with_experience: bool) -> list[object]:
    loads = [(each.on_foot, each.on_mount, each.load.on_foot, each.load.on_mount) for each in sharing.shares]
    return [sharing.worth, loads, [each.experience for each in sharing.shares if with_experience]]


def _other_sides(rules: CampaignRules, keys: list[RuleKey]) -> Iterator[HouseRules]:
    """Yields the other ways in which these ties could go, all together."""
    for at in range(1, max(len(rules.ties[key]) for key in keys)):
        yield {key: rules.ties[key][at] for key in keys if at < len(rules.ties[key])}


def _tie(party: Party, rules: CampaignRules, key: RuleKey) -> Message:
    sides, options = [], rules.ties[key]
    sheets = {each.file: each.summary.rules[rules.game] for each in party.reports if rules.game in each.summary.rules}
    held = {file: rules.as_held(sheet, key).figures for file, sheet in sheets.items() if key.name not in sheet.lacking}
    for option in options:
        figures, files = shown_figures(option.figures), [file for file in held if are_alike(held[file], option.figures)]
        if files:
            sides.append(tr("{figures} in {files}", figures=figures, files=first_few(files, _NAMED)))
        else:
            sides.append(tr("{figures} elsewhere in the campaign", figures=figures))
    return tr("{rule} is {sides}", rule=options[0].title, sides=joined(sides, tr(", but ")))


def check_ties(
    party: Party, game: str, sharing: Sharing, share_among: Callable[[Party], Sharing], with_experience: bool
) -> None:
    """Rejects the job unless `sharing` is the same whichever way the rules that cannot be told go."""
    rules = party.rules[game]

    def matter(keys: list[RuleKey]) -> bool:
        others = (share_among(_under(party, rules.choosing(side), sharing)) for side in _other_sides(rules, keys))
        try:
            return any(_outcome(other, with_experience) != _outcome(sharing, with_experience) for other in others)
        except (Rejected, Refused, RuleError):
            return True

    if (keys := list(rules.ties)) and matter(keys):
        if 1 < len(keys) <= _MOST_TRIED:
            keys = [key for key in keys if matter([key])] or keys
        ties = [_tie(party, rules, key) for key in keys]
        raise Rejected(
            tr(
                "nothing was shared out, since the shares depend on a rule that the sheets disagree on: {ties}. "
                "Correct the sheet that is wrong, or {remedy}",
                ties=first_few(ties, _NAMED),
                remedy=GiveRules(),
            )
        )
