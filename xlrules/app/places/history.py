"""History: what happened to the campaign's sheets, and undoing the last of it."""

from flask import Blueprint, Response, render_template, request

from xlrules.app.desk import desk
from xlrules.app.offers import offer
from xlrules.app.replies import done
from xlrules.jobs.common.report import findings_of
from xlrules.jobs.reverting import reverting_of, take_back_what_was_stopped
from xlrules.jobs.story import StoryRequest, killed_run, plan_story, time_of
from xlrules.jobs.undo import RULES_GO_BACK, UndoRequest, plan_undo
from xlrules.locale import tr

place = Blueprint("history", __name__)


@place.get("/history")
def history() -> str:
    wanted = StoryRequest(request.args.get("name", ""), desk().lang, request.args.get("page", 1, type=int))
    story = plan_story(desk().campaign, wanted)
    return render_template(
        "history/place.html", story=story.result, findings=story.findings, name=wanted.name, time_of=time_of
    )


@place.post("/undo")
def undo() -> str:
    campaign, wanted = desk().campaign, UndoRequest(force="force" in request.form, skip="skip" in request.form)
    if killed := killed_run(campaign):
        return render_template("history/stopped.html", episode=killed, time_of=time_of)
    proposal = plan_undo(campaign, wanted)
    undoing = proposal.result
    if (reverting := reverting_of(campaign, undoing, desk().lang)) is None:
        return render_template("history/nothing.html")
    problems = [each for each in findings_of(undoing.reports) if each.is_problem]
    notice = tr("Undone: {what}.", what=reverting.episode.plain_title)
    if problems:
        notice = tr("Undone in some of the sheets: {what}.", what=reverting.episode.plain_title)
    elif not reverting.sheets:
        notice = tr("The sheets were left as they are.")
    return render_template(
        "history/undo.html",
        offer=offer(proposal, "undo", notice),
        reverting=reverting,
        findings=findings_of(undoing.reports),
        elsewhere=undoing.elsewhere,
        news=[RULES_GO_BACK] if undoing.restores_rules else [],
        is_partial=bool(problems),
        is_forced=wanted.force,
        time_of=time_of,
    )


@place.post("/undo/stopped")
def take_back() -> Response | str:
    """Takes back a run that was stopped half way. Its journal says exactly what goes back, so it needs no offer."""
    if findings := take_back_what_was_stopped(desk().campaign):
        return render_template("history/not_taken_back.html", findings=findings)
    return done(tr("The change that was stopped half way is taken back."))
