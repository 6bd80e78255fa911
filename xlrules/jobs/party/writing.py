"""Types into the sheets of a party's members, for all of them or for none."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import Any

from xlrules.character.typist import Typist
from xlrules.jobs.common.chronicle import chronicled, why_not_written
from xlrules.jobs.common.describing import guarded
from xlrules.jobs.common.opened import PLANNING
from xlrules.jobs.common.report import Planned, Report
from xlrules.jobs.common.together import Typing, all_or_nothing, type_into
from xlrules.jobs.party.absences import offer_to_leave_out, offer_to_leave_out_the_refused
from xlrules.jobs.party.reading import Party
from xlrules.store.campaign import Campaign
from xlrules.store.discover import Found
from xlrules.store.proposal import Finding, Proposal

# What is typed into one sheet.
Entering = Callable[[Typist], None]


def _plan_sheet(party: Party, entering: Entering, owed: Fraction, found: Found) -> Planned[Typing]:
    return type_into(found, party.sheets[str(found.path)].character, entering, owed)[0]


def type_into_party(
    campaign: Campaign,
    party: Party,
    typings: Mapping[str, Entering],
    job: str,
    asked: str,
    unread: Sequence[Report[Any]] = (),
    owed: Mapping[str, Fraction] = {},
    needs_everyone: bool = False,
) -> Proposal[list[Report[Typing]]]:
    """Plans the typing into each of these files. `job` and `asked` are what the history is to say of it.

    A stale sheet stops them all. So does one that is `unread`, since it may have had a part. `owed` has, by
    their files, the changes in what the characters are owed. With `needs_everyone`, as in a gift from one to another,
    the job could not go on without a sheet that is refused.
    """
    plans: list[Planned[Typing]] = list(map(Planned, unread))
    for file in typings:
        if problem := why_not_written(party.roll, campaign, Path(file)):
            plans.append(Planned(Report.refusing(Finding(file, problem))))
    for planned in plans:
        offer_to_leave_out(planned.report)

    def plan_sheet(file: str) -> Planned[Typing] | None:
        work = partial(_plan_sheet, party, typings[file], owed.get(file, Fraction()))
        return guarded(work, party.sheets[file].found)

    if not plans:
        plans += filter(None, campaign.in_steps(PLANNING, list(typings), plan_sheet))
        if not needs_everyone:
            offer_to_leave_out_the_refused(plans)
    read = {found.path: character.book.data for found, character in party.sheets.values() if not found.is_ods}
    return all_or_nothing(list(chronicled(party.roll, campaign, plans, job, asked)), read)
