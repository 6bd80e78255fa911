from argparse import Namespace

from xlrules.cli.disclosure import print_disclosure
from xlrules.cli.findings import lines_for, print_not_copied
from xlrules.cli.output import complain, say, whole, wrote
from xlrules.cli.running import run_job
from xlrules.jobs.common.errors import BadRequest
from xlrules.jobs.common.terms import Campaign
from xlrules.jobs.new.job import NewRequest, plan_new
from xlrules.locale import tr


def run(options: Namespace) -> int:
    if bool(options.names) == bool(options.roster):
        raise BadRequest(tr("give either the characters' names or --roster FILE"))
    if options.template and options.rules:
        raise BadRequest(tr("--template brings its own rules: leave out --rules"))
    campaign = Campaign([str(options.out)], out=options.out)
    request = NewRequest(
        options.names,
        options.roster,
        options.game,
        options.lang,
        options.edition,
        options.rules,
        options.template,
        options.force,
        options.share_hidden,
    )
    outcome = run_job(options, campaign, lambda: plan_new(campaign, request), writes=not options.check)
    proposal, receipt = outcome.proposal, outcome.receipt
    for path in (path for path in proposal.result.paths if path not in receipt.refused):
        if path in receipt.backups:
            say(tr("The sheet that it replaces is kept as {file}", file=whole(receipt.backups[path])))
        if options.check:
            say(tr("Would write {file}", file=whole(path)))
        else:
            wrote(path)
    for line in lines_for([*(each for each in proposal.findings if each.is_problem), *receipt.refused.values()]):
        complain(line)
    for line in lines_for(each for each in proposal.findings if not each.is_problem):
        say(line)
    for note in proposal.result.inherited:
        say(note)
    print_disclosure(options.template or options.rules, proposal.result.disclosure)
    print_not_copied(proposal.result.not_copied)
    return int(outcome.has_problems or (options.check and bool(proposal.changes)))
