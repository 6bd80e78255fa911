"""Party: everyone at once, and changing one box of one sheet in place."""

from datetime import date

from flask import Blueprint, render_template, request

from xlrules.app.desk import desk
from xlrules.app.offers import offer_typing
from xlrules.jobs.party.board import plan_board
from xlrules.jobs.set import Assignment, SetRequest, plan_set
from xlrules.jobs.story import killed_run
from xlrules.locale import tr

place = Blueprint("party", __name__)


@place.get("/party")
def party() -> str:
    board, killed, today = plan_board(desk().campaign), killed_run(desk().campaign), date.today().isoformat()
    return render_template("party.html", boards=board.result, findings=board.findings, killed=killed, today=today)


@place.post("/set")
def set_box() -> str:
    """Changes a box in one sheet, or with no `file` in them all. With `relative`, a sign adds or takes away."""
    own, form = desk(), request.form
    campaign = own.campaign_of(own.sheet(form["file"])) if "file" in form else own.campaign
    assignment = (Assignment.relative if "relative" in form else Assignment.plain)(form["key"], form["value"])
    without = [str(own.sheet(key)) for key in form.getlist("without")]
    proposal = plan_set(campaign, SetRequest([assignment], form.get("game"), without))
    return offer_typing(tr("Change a box"), proposal, proposal.result, "set", tr("The change is written."))
