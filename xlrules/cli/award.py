from argparse import Namespace

from xlrules.cli.entries import is_refused, print_entries, remarks_json, typing_json
from xlrules.cli.findings import print_findings
from xlrules.cli.output import print_json, say, table
from xlrules.cli.running import as_committed, exit_status, run_job
from xlrules.cli.sheets_json import Json
from xlrules.jobs.award import Awarded, Awarding, AwardRequest, plan_award
from xlrules.jobs.common.terms import Campaign
from xlrules.jobs.loot.wording import bonus_words
from xlrules.locale import tr


def _as_json(award: Awarded) -> Json:
    member = award.part.member
    return {
        "file": member.file,
        "name": member.name,
        "share": award.part.per_cent,
        "points": award.points,
        "experience_bonus": member.experience_bonus,
        "experience": award.experience,
    }


def _print_awards(awarding: Awarding) -> None:
    table(
        [tr("Character"), tr("Points"), tr("Bonus"), tr("Experience")],
        [
            [part.member.label, points, bonus_words(part.member.experience_bonus), experience]
            for part, points, experience in awarding.awards
        ],
    )
    for line in awarding.left_out:
        say(line)
    print_findings(awarding.remarks)


def run(options: Namespace) -> int:
    campaign = Campaign(options.paths)
    request = AwardRequest(options.points, options.each, options.share, options.game, options.without)
    outcome = run_job(options, campaign, lambda: plan_award(campaign, request), not options.check)
    awarding = outcome.proposal.result
    reports = as_committed(awarding.reports, outcome)
    if options.json:
        awards, sheets = list(map(_as_json, awarding.awards)), list(map(typing_json, reports))
        print_json({"awards": awards, **remarks_json(awarding.remarks), "sheets": sheets})
    else:
        if not is_refused(reports):
            _print_awards(awarding)
        print_entries(campaign, outcome, reports, options.check)
    return exit_status(outcome, reports, options.check)
