"""Send out: the sheets, the GM's screen and the add-in's files to download, and setting the add-in up here."""

from flask import Blueprint, Response, render_template, request

from xlrules.app.desk import desk
from xlrules.app.replies import done, download
from xlrules.browser import is_in_a_browser
from xlrules.jobs.addin.offers import ADDINS, SELFTESTS, offered_file, program_here, programs_here, set_up
from xlrules.jobs.sending import read_mailing, screen_to_keep, sheet_to_send, sheets_to_send

place = Blueprint("send", __name__)


@place.get("/send")
def send() -> str:
    return render_template("send/sheets.html", mailing=read_mailing(desk().campaign))


@place.post("/send/sheet")
def one_sheet() -> Response:
    file = str(desk().sheet(request.form["file"]))
    return download(*sheet_to_send(desk().campaign, file, share_hidden="share_hidden" in request.form))


@place.post("/send/all")
def every_sheet() -> Response:
    agreed = [desk().sheet(key) for key in request.form.getlist("agreed")]
    return download(*sheets_to_send(desk().campaign, agreed, desk().lang))


@place.post("/send/screen")
def screen() -> Response:
    return download(*screen_to_keep(desk().campaign, desk().lang))


@place.get("/send/addin")
def addin() -> str:
    return render_template(
        "send/addin.html",
        addins=ADDINS,
        selftests=SELFTESTS,
        programs=programs_here(),
        is_in_a_browser=is_in_a_browser(),
        section="/send",
    )


@place.post("/send/file")
def addin_file() -> Response:
    return download(*offered_file(request.form["id"], desk().lang))


@place.post("/send/setup")
def ask_before_setting_up() -> str:
    id = request.form["program"]
    return render_template("send/setup.html", id=id, program=program_here(id), is_removal="remove" in request.form)


@place.post("/send/setup/agreed")
def set_up_here() -> Response:
    return done(set_up(request.form["program"], is_removal="remove" in request.form))
