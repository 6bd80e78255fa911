"""House rules, for whole sheets: sending a master, updating to today's built-in sheet, and recalculating."""

from dataclasses import replace
from pathlib import Path

from flask import Blueprint, Response, render_template, request

from xlrules.app.desk import desk
from xlrules.app.offers import offer
from xlrules.app.replies import done
from xlrules.jobs.common.errors import BadRequest
from xlrules.jobs.house_rules.sending import Delivery, SendingRequest, plan_sending, remarks_on, sendable_files
from xlrules.locale import Message, tr

place = Blueprint("master", __name__)
_TRAY = "master"
# What the field of the master holds for the uploaded one. No file's key begins with a slash.
_UPLOADED = "/uploaded"


@place.get("/rules/master")
def master() -> str:
    own = desk()
    files, uploaded = sendable_files(own.campaign), own.tray(_TRAY).files()
    choices = [(_UPLOADED, tr("{file}, which you uploaded", file=path.name)) for path in uploaded]
    return render_template("rules/master.html", files=files, uploaded=choices)


@place.post("/rules/master/upload")
def upload() -> Response:
    """Keeps one uploaded master at a time. Forgetting the form's draft makes it the chosen one."""
    tray = desk().tray(_TRAY)
    for sent in request.files.getlist("upload")[:1]:
        tray.clear()
        tray.add(sent.filename or "", sent.stream)
    return done(forget="master")


def _chosen_master() -> Path:
    own, key = desk(), request.form.get("master", "")
    if key == _UPLOADED and (uploaded := own.tray(_TRAY).files()):
        return uploaded[0]
    if key in ("", _UPLOADED):
        raise BadRequest(tr("choose a master from the list, or upload one"))
    return own.sheet(key)


def _offer_sending(title: Message, asked: SendingRequest, job: str, done: Message) -> str:
    own, form = desk(), request.form
    file = str(own.sheet(form["file"])) if form.get("file") else None
    proposal = plan_sending(own.campaign, replace(asked, file=file, told_in=own.lang))
    sending = proposal.result
    return render_template(
        "rules/preview.html",
        title=title,
        offer=offer(proposal, job, done),
        rule_changes=sending.rule_changes,
        movements=sending.movements,
        reports=sending.reports,
        remarks_on=remarks_on,
        findings=proposal.findings,
        disclosure=sending.disclosure,
        not_copied=sending.not_copied,
    )


@place.post("/rules/master/send")
def send_master() -> str:
    path, is_whole = _chosen_master(), request.form.get("delivery") == Delivery.TEMPLATE
    delivery = Delivery.TEMPLATE if is_whole else Delivery.RULES
    asked = SendingRequest(delivery, path, share_hidden="share_hidden" in request.form)
    if is_whole:
        title = tr("Send all of {file}", file=path.name)
        return _offer_sending(
            title,
            asked,
            "update",
            tr("The sheets are on the master now. Give the players their copies, from Send out."),
        )
    title = tr("Send the rules of {file}", file=path.name)
    return _offer_sending(
        title, asked, "recalc", tr("The sheets have the new rules. Now give the players their copies, from Send out.")
    )


@place.post("/update")
def update() -> str:
    form = request.form
    asked = SendingRequest(Delivery.BUILT_IN, lang=form.get("lang") or None, edition=form.get("edition") or None)
    title = tr("Update the sheet") if form.get("file") else tr("Update the sheets")
    return _offer_sending(title, asked, "update", tr("The update is written."))


@place.post("/recalc")
def recalculate() -> str:
    asked = SendingRequest(Delivery.VALUES)
    return _offer_sending(tr("Recalculate all"), asked, "recalc", tr("The sheets' figures are up to date."))
