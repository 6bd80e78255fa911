from argparse import Namespace
from collections.abc import Sequence

from xlrules.cli.findings import print_findings
from xlrules.cli.output import print_json, say
from xlrules.cli.running import run_job
from xlrules.cli.sheets_json import Json
from xlrules.jobs.common.differences import LoggedChange
from xlrules.jobs.common.terms import Campaign
from xlrules.jobs.log import Episode, LogRequest, Part, plan_log
from xlrules.locale import joined, tr, verbatim


def _print_part(part: Part, is_undone: bool) -> None:
    who = tr("{what} (undone)", what=part.who) if part.is_undone and not is_undone else part.who
    if part.by_hand:
        changes = joined([each.line for each in part.by_hand], "; ")
        say(tr("{name}, by hand before this: {changes}", name=part.name, changes=changes), indent=2)
    line = tr("{place}: {message}", place=who, message=joined(part.lines, "; ")) if part.lines else verbatim(who)
    say(line, indent=2)


def _print_episode(episode: Episode) -> None:
    title = tr("{what} (undone)", what=episode.title) if episode.is_undone else episode.title
    say(joined([episode.run.local_time("%Y-%m-%d %H:%M"), title], "  "))
    for part in episode.parts:
        _print_part(part, episode.is_undone)


def _figures_json(figures: Sequence[LoggedChange]) -> list[Json]:
    return [{"key": each.key, "label": each.label, "old": each.old, "new": each.new} for each in figures]


def _episode_json(episode: Episode) -> Json:
    characters = [
        {
            "name": part.name,
            "file": part.file,
            "new": part.is_new,
            "undone": part.is_undone,
            "owed": part.owed,
            "returned": part.returned,
            "changes": _figures_json(part.changes),
            "by_hand": _figures_json(part.by_hand),
        }
        for part in episode.parts
    ]
    return {"started": episode.run.local_time(), "job": episode.job, "about": episode.about, "characters": characters}


def run(options: Namespace) -> int:
    campaign = Campaign([str(options.folder)])
    request = LogRequest(options.name, "en" if options.json else options.invocation.lang)
    outcome = run_job(options, campaign, lambda: plan_log(campaign, request), writes=False)
    episodes, findings = outcome.proposal.result, outcome.proposal.findings
    if options.json:
        remarks = [{"file": each.file, "message": each.message} for each in findings]
        print_json({"runs": list(map(_episode_json, episodes)), "remarks": remarks})
    else:
        for episode in episodes:
            _print_episode(episode)
        print_findings(findings)
    return int(outcome.has_problems)
