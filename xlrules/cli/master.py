"""The --rules option."""

from pathlib import Path

from xlrules.campaign.house_rules.master import BadMaster, Master, read_master
from xlrules.campaign.report import REFUSED, Remark, Report
from xlrules.cli.changes import lines_for
from xlrules.cli.output import Failure, print_json, say
from xlrules.locale import tr
from xlrules.workbook.files import read_file
from xlrules.workbook.limits import Refused


def print_additions(master: Master) -> None:
    if master.additions:
        say(tr("Only the master's tables and settings are copied. These are not:"))
    for addition in master.additions:
        say(addition, indent=2)


def load_master(path: Path, as_json: bool = False) -> tuple[bytes, Master]:
    try:
        data = read_file(path)
        return data, read_master(data)
    except Refused as refusal:
        problems = [Remark(refusal.cell, refusal.reason)]
    except BadMaster as bad:
        problems = bad.problems
    if as_json:
        report = Report(str(path), REFUSED, problems=problems)
        print_json({"sheets": [report.as_json()]})
    raise Failure(*lines_for(str(path), problems), tr("the master was refused, and no file was changed"))
