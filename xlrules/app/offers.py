"""Every change is shown first. Its Apply button then commits that very proposal, or nothing."""

import secrets
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from flask import Blueprint, Response, g, render_template, request

from xlrules.app.desk import Offer, desk
from xlrules.app.replies import FORM, done
from xlrules.jobs.common.change_lines import change_line
from xlrules.jobs.common.differences import changes_between
from xlrules.jobs.common.report import Report, Status
from xlrules.jobs.common.running import commit_as_shown
from xlrules.jobs.common.terms import Finding, Invocation, Proposal, Receipt
from xlrules.jobs.common.together import Typing
from xlrules.locale import Message, tr

offers = Blueprint("offers", __name__)
# Each holds whole sheets. There is one dialog to a tab, so only the last few can be on a screen.
_OFFERS_KEPT = 4


def offer(
    proposal: Proposal[object], job: str, done: Message, go: str = "", then: Callable[[Receipt], None] | None = None
) -> str:
    """Keeps a proposal until it is applied, and gives its key. The key is empty if there is nothing to apply."""
    if not proposal.changes:
        return ""
    own, key, fields = desk(), secrets.token_hex(8), request.form.to_dict(flat=False)
    own.offers[key] = Offer(proposal, Invocation(job, own.lang), g.snapshot, request.path, fields, done, go, then)
    own.offers = dict(list(own.offers.items())[-_OFFERS_KEPT:])
    return key


def _lines(typing: Typing, game: str) -> list[Message]:
    """Tells what is typed as the history will, by box and by item rather than by cell."""
    changes = changes_between(*typing.states, game, desk().lang)
    return [change_line(each.label, each.old, each.new, each.is_count) for each in changes]


def offer_typing(
    title: Message,
    proposal: Proposal[Any],
    reports: Sequence[Report[Typing]],
    job: str,
    done: Message,
    news: Sequence[Message] = (),
) -> str:
    """Draws the dialog for a job that types into sheets. `news` is what the job has to say besides."""
    is_refused = any(report.status == Status.REFUSED for report in reports)
    return render_template(
        "typing.html",
        title=title,
        offer=offer(proposal, job, done),
        typed=[(report, _lines(report.detail, report.summary.game)) for report in reports if report.detail],
        news=() if is_refused else news,
        findings=proposal.findings,
        is_refused=is_refused,
    )


def _not_applied(offered: Offer | None, reason: Message, findings: Sequence[Finding] = ()) -> str:
    return render_template("not_applied.html", offered=offered, reason=reason, findings=findings)


@offers.post("/apply")
def apply() -> Response | str:
    offered = desk().offers.pop(request.form["offer"], None)
    if offered is None:
        return _not_applied(None, tr("This change is no longer on offer, so nothing was written: ask for it again."))
    if offered.snapshot != g.snapshot:
        return _not_applied(offered, tr("A file has changed since this was shown, so nothing was written."))
    receipt = commit_as_shown(desk().campaign, offered.proposal, offered.invocation)
    if offered.then:
        desk().once_written(partial(offered.then, receipt))
    if receipt.refused:
        reason = tr("These were not written, and the rest were.") if receipt.written else tr("Nothing was written.")
        return _not_applied(offered, reason, list(receipt.refused.values()))
    return done(offered.done, offered.go, offered.fields.get(FORM, [""])[0], can_undo=bool(receipt.undoable_in))
