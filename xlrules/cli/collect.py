from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace

from xlrules.cli.findings import lines_for, print_findings, print_or_count
from xlrules.cli.output import located, print_json, say, whole
from xlrules.cli.questions import ask_each, can_ask, print_questions, question_json
from xlrules.cli.reports import print_tally
from xlrules.cli.running import as_committed, exit_status, print_backups, run_job
from xlrules.cli.sheets_json import Json, old_and_new_json, sheet_json
from xlrules.jobs.collect.answers import Preference, verdict_for
from xlrules.jobs.collect.gathering import Taken
from xlrules.jobs.collect.homecoming import Homecoming
from xlrules.jobs.collect.job import Collecting, CollectRequest, plan_collect
from xlrules.jobs.collect.telling import WAS_STALE, by_the_answers, origin_of, passages_of
from xlrules.jobs.common.errors import BadRequest
from xlrules.jobs.common.report import Report, Status
from xlrules.jobs.common.running import preview
from xlrules.jobs.common.terms import Campaign, Divergence, Verdict, show
from xlrules.locale import Message, tr


def _preference(typed: str) -> Preference:
    about, _, choice = typed.rpartition("=")
    verdict = verdict_for(choice)
    if verdict is None or (verdict in (Verdict.SAME, Verdict.NEW) and not about):
        raise BadRequest(
            tr(
                "--prefer {text}: give both, gm or player, alone or as NAME=CHOICE or NAME.KEY=CHOICE; or NAME=same "
                "or NAME=new",
                text=show(typed),
            )
        )
    return Preference(verdict, about.strip())


def _print_section(heading: Message, lines: Sequence[Message]) -> None:
    if lines:
        say(heading, indent=2)
    for line in lines:
        say(line, indent=4)


def _print_taken(taken: Taken, joins: bool) -> None:
    say(origin_of(taken, whole(taken.file), joins), indent=2)
    for passage in (*passages_of(taken), by_the_answers(taken)):
        _print_section(passage.heading, passage.lines)
    for note in taken.notes:
        say(located(taken.file, "", note), indent=2)


def _print_character(report: Report[Homecoming], check: bool) -> None:
    if (detail := report.detail) is None:
        return
    name, file = report.summary.name or whole(report.file), whole(report.file)
    say(
        tr("{name} joins the party ({file})", name=name, file=file)
        if detail.joins
        else tr("{name} ({file})", name=name, file=file)
    )
    if detail.was_stale:
        say(WAS_STALE, indent=2)
    for taken in detail.taken:
        _print_taken(taken, detail.joins)
    _print_section(tr("Now:"), detail.headlines)
    for path in detail.removed:
        spare = whole(path)
        say(
            tr("{file} would go to the backups.", file=spare)
            if check
            else tr("{file} has gone to the backups.", file=spare),
            indent=2,
        )
    say()


def _print_ending(collecting: Collecting, reports: Sequence[Report[Homecoming]]) -> None:
    written = {report.file for report in reports if report.status != Status.REFUSED}
    if collecting.unanswered:
        say(tr("Not back since you last changed their sheet: {names}.", names=collecting.unanswered))
    if to_send := [
        tr("{name} ({file})", name=name, file=whole(file)) for name, file in collecting.to_send if file in written
    ]:
        say(tr("Send these their sheet again: {names}.", names=to_send))
    elif reports and not collecting.questions:
        say(tr("None of these needs their sheet again."))


def _divergence_json(each: Divergence) -> Json:
    facts = {"key": each.key, "label": each.label, "changed_by": each.by, **each.values._asdict()}
    return facts | {"answer": each.verdict if each.needs_an_answer else None, "result": each.result}


def _sheet_json(report: Report[Homecoming]) -> Json:
    detail = report.detail or Homecoming([])
    copies = [
        {
            "file": each.file,
            "repeat": each.is_repeat,
            "differences": list(map(_divergence_json, each.divergences)),
            "added": each.added,
            "rules": each.rules,
            "given": each.given,
            "notes": each.notes,
        }
        for each in detail.taken
    ]
    details = {"changes": detail.headlines, "moved": old_and_new_json(detail.moved), "copies": copies}
    return sheet_json(report, details | {"joins": detail.joins, "removed": list(map(str, detail.removed))})


def _as_json(collecting: Collecting, reports: Sequence[Report[Homecoming]]) -> Json:
    remarks = [{"file": each.file, "message": each.message, "problem": each.is_problem} for each in collecting.remarks]
    return {
        "sheets": list(map(_sheet_json, reports)),
        "questions": list(map(question_json, collecting.questions)),
        "remarks": remarks,
        "unanswered": collecting.unanswered,
        "send_again": [{"name": name, "file": file} for name, file in collecting.to_send],
    }


def _with_answers(campaign: Campaign, request: CollectRequest, options: Namespace) -> CollectRequest:
    """Asks at the terminal until nothing is open, or the GM leaves the rest. An answer may raise another question."""
    passed = set()
    while True:
        planned = preview(campaign, lambda: plan_collect(campaign, request), options.invocation)  # noqa: B023
        questions = [each for each in planned.proposal.result.questions if each not in passed]
        if not (answers := ask_each(questions)):
            return request
        passed |= set(questions)
        request = replace(request, answers={**request.answers, **answers})


def run(options: Namespace) -> int:
    campaign = Campaign([str(options.folder)])
    request = CollectRequest(options.files, list(map(_preference, options.prefer)))
    if can_ask() and not options.json and not options.check:
        request = _with_answers(campaign, request, options)
    outcome = run_job(options, campaign, lambda: plan_collect(campaign, request), writes=not options.check)
    collecting = outcome.proposal.result
    reports = as_committed(collecting.reports, outcome)
    if options.json:
        print_json(_as_json(collecting, reports))
        return exit_status(outcome, reports, options.check)
    for report in reports:
        _print_character(report, options.check)
    print_findings(each for each in collecting.remarks if each.is_problem)
    print_or_count(lines_for(each for each in collecting.remarks if not each.is_problem))
    print_findings(finding for report in reports for finding in report.findings)
    print_questions(collecting.questions)
    print_backups(campaign, outcome)
    if settled := [report for report in reports if not (report.detail and report.detail.questions)]:
        print_tally(settled, options.check)
    elif not collecting.questions:
        say(tr("There is nothing to collect."))
    _print_ending(collecting, reports)
    return exit_status(outcome, reports, options.check)
