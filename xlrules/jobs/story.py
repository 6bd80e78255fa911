"""The campaign's story as a page shows it: the newest first, by day, and a few runs at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import groupby
from math import ceil
from typing import NamedTuple

from xlrules.jobs.log import Annals, Episode, LogRequest
from xlrules.locale import SHEET_LANGUAGE, Message, tr
from xlrules.store.backups import Run, last_backups_under
from xlrules.store.campaign import Campaign
from xlrules.store.proposal import Proposal
from xlrules.store.recovery import unfinished_runs

RUNS_TO_A_PAGE = 20
_WEEKDAYS = (tr("Monday"), tr("Tuesday"), tr("Wednesday"), tr("Thursday"), tr("Friday"), tr("Saturday"), tr("Sunday"))
_MONTHS = (
    *(tr("January"), tr("February"), tr("March"), tr("April"), tr("May"), tr("June")),
    *(tr("July"), tr("August"), tr("September"), tr("October"), tr("November"), tr("December")),
)


@dataclass(frozen=True)
class StoryRequest:
    # A name that a character has or had. By default, everyone.
    name: str = ""
    lang: str = SHEET_LANGUAGE
    # The first has the newest runs. One that is out of range gives the nearest.
    page: int = 1


class StoryDay(NamedTuple):
    title: Message
    episodes: Sequence[Episode]


@dataclass(frozen=True)
class Story:
    days: Sequence[StoryDay]
    # Everyone that it could be narrowed to.
    names: Sequence[str]
    page: int
    pages: int
    # When the run started that would be undone next, if there is one.
    undoable: int | None
    # A run that was stopped half way, and has yet to be taken back.
    killed: Episode | None


def day_of(run: Run) -> Message:
    day = date.fromisoformat(run.local_time("%Y-%m-%d"))
    weekday, month = _WEEKDAYS[day.weekday()], _MONTHS[day.month - 1]
    return tr(
        "{weekday} {day} {month} {year}", context="date", weekday=weekday, day=day.day, month=month, year=day.year
    )


def time_of(run: Run) -> Message:
    return tr("{day}, at {time}", day=day_of(run), time=run.local_time("%H:%M"))


def killed_run(campaign: Campaign) -> Episode | None:
    runs = [journal.run for journal in unfinished_runs(campaign.folders())]
    return Episode(max(runs), max(runs).job, "") if runs else None


def plan_story(campaign: Campaign, request: StoryRequest) -> Proposal[Story]:
    annals = Annals(campaign, LogRequest(request.name, request.lang))
    pages = max(1, ceil(len(annals.starts) / RUNS_TO_A_PAGE))
    page = min(max(request.page, 1), pages)
    starts = annals.starts[::-1][(page - 1) * RUNS_TO_A_PAGE : page * RUNS_TO_A_PAGE]
    by_day = groupby(reversed(annals.episodes(starts)), key=lambda episode: day_of(episode.run))
    days = [StoryDay(title, list(episodes)) for title, episodes in by_day]
    undoable = max((backup.run.started for backup in last_backups_under(campaign.folder)), default=None)
    story = Story(days, annals.names, page, pages, undoable, killed_run(campaign))
    return Proposal(story, findings=annals.history.troubles)
