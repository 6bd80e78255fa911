from argparse import Namespace

from xlrules.campaign.backups import Run
from xlrules.campaign.recalc import Job
from xlrules.cli.reports import print_reports, run_job


def run(options: Namespace) -> int:
    job = Job(options.check, repair=True, run=Run(command=options.command_line))
    return print_reports(run_job(job, options.paths, options.jobs), job, options.json)
