from argparse import Namespace

from xlrules.cli.entries import is_refused, print_entries, remarks_json, typing_json
from xlrules.cli.findings import print_findings
from xlrules.cli.output import print_json, say
from xlrules.cli.running import as_committed, exit_status, run_job
from xlrules.cli.shares import as_json, print_sharing
from xlrules.jobs.common.errors import BadRequest
from xlrules.jobs.common.terms import Campaign, show
from xlrules.jobs.loot.haul import BadCoins
from xlrules.jobs.loot.job import BadItem, LootRequest, plan_loot
from xlrules.locale import tr


def run(options: Namespace) -> int:
    applies = options.apply or options.check
    if options.xp and not applies:
        raise BadRequest(tr("--xp writes the experience into the sheets: give --apply too"))
    campaign = Campaign(options.paths)
    request = LootRequest(
        options.amount,
        options.item,
        options.invocation.lang,
        options.game,
        applies,
        options.xp,
        options.without,
        options.share,
        options.give,
        options.keep_speed,
    )
    try:
        outcome = run_job(options, campaign, lambda: plan_loot(campaign, request), options.apply and not options.check)
    except BadCoins:
        if any(map(str.isdigit, options.amount)):
            raise
        # Without quotation marks, only the last word of the coins comes here.
        problem = tr(
            '{text} is not an amount of coins: give whole numbers, between quotation marks, as "2000 gp, 3000 sp"',
            text=show(options.amount),
        )
        raise BadRequest(problem) from None
    except BadItem as bad:
        raise BadRequest(tr("--item {item}: {reason}", item=show(bad.typed), reason=bad.problem)) from None
    looting = outcome.proposal.result
    reports = as_committed(looting.reports, outcome)
    if options.json:
        excluded = [each._asdict() for each in looting.excluded]
        findings = remarks_json([*looting.problems, *(each for each in looting.remarks if not each.is_problem)])
        print_json(
            as_json(looting.sharing) | {"excluded": excluded, **findings, "sheets": list(map(typing_json, reports))}
        )
    elif is_refused(reports):
        print_entries(campaign, outcome, reports, options.check)
    else:
        print_sharing(looting.sharing)
        for line in looting.left_out:
            say(line)
        print_findings(looting.remarks)
        if applies:
            say()
            print_entries(campaign, outcome, reports, options.check)
    return 1 if looting.problems else exit_status(outcome, reports, options.check)
