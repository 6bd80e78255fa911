"""Returned sheets: the players' copies wait in a tray, and are merged once their questions are answered."""

from pathlib import Path

from flask import Blueprint, Response, render_template, request

from xlrules.app.desk import desk
from xlrules.app.offers import offer
from xlrules.app.replies import done
from xlrules.app.tray import Tray
from xlrules.jobs.collect import telling
from xlrules.jobs.collect.answers import QuestionId
from xlrules.jobs.collect.job import Collecting, CollectRequest, plan_collect
from xlrules.jobs.common.errors import Rejected
from xlrules.jobs.common.report import Status
from xlrules.jobs.common.terms import Proposal, Receipt, Verdict
from xlrules.jobs.folders import zips_of_sheets_in
from xlrules.locale import Message, first_few, joined, tr

place = Blueprint("returned", __name__)
_REFUSALS_TOLD = 3
# Send out marks them all.
_NAMES_TOLD = 12


def _tray() -> Tray:
    return desk().tray("returned")


def _planned() -> Proposal[Collecting]:
    """Plans the merge. A question's field is named by its id, so an answer to figures that have changed finds none."""
    answers = {QuestionId(name): Verdict(value) for name, value in request.form.items() if value in list(Verdict)}
    return plan_collect(desk().campaign, CollectRequest(list(map(str, _tray().files())), answers=answers))


def _file_label(file: str | Path) -> str:
    """Names a copy without the folders that the GM never chose. One in a zip comes after the zip's name."""
    path, tray = Path(file), _tray().folder
    return path.relative_to(tray).as_posix() if tray in path.parents else desk().key_of(path) or path.name


def _draw(template: str, collecting: Collecting, **more: object) -> str:
    return render_template(
        template,
        collecting=collecting,
        ready=[report for report in collecting.reports if report.status == Status.UPDATED],
        telling=telling,
        file_label=_file_label,
        **more,
    )


@place.get("/returned")
def returned() -> str:
    zips = map(desk().key_of, zips_of_sheets_in(desk().campaign.folder))
    return render_template("returned/place.html", waiting=_tray().files(), zips=list(zips))


@place.post("/returned/add-zip")
def add_zip() -> Response:
    """Hands in a zip that lies in the campaign's folder. A key that names none is passed over."""
    for path in zips_of_sheets_in(desk().campaign.folder):
        if desk().key_of(path) == request.form["zip"]:
            with path.open("rb") as stream:
                _tray().add(path.name, stream)
    return done()


@place.post("/returned/add")
def add() -> Response:
    """Keeps all the files that it can, and names the others. They may have been dropped on another place."""
    if desk().folder is None:
        return done(tr("Open a campaign first, and then drop its sheets."))
    if "folder" in request.form:
        return done(tr("A folder cannot be dropped here. Drop its files, or a zip of it."))
    refusals = list[Message]()
    for file in (file for file in request.files.getlist("files") if file.filename):
        try:
            _tray().add(str(file.filename), file.stream)
        except Rejected as rejection:
            refusals += (tr("{place}: {message}", place=each.file, message=each.message) for each in rejection.findings)
    return done(first_few(refusals, _REFUSALS_TOLD) if refusals else None, "/returned")


@place.post("/returned/remove")
def remove() -> Response:
    for name in request.form.getlist("name"):
        _tray().remove(name)
    # A merge that another tab still shows takes its download mark from these files.
    desk().offers.clear()
    return done()


@place.post("/returned/compare")
def compare() -> str:
    return _draw("returned/comparison.html", _planned().result)


@place.post("/returned/merge")
def merge() -> str:
    proposal, tray = _planned(), _tray()
    collecting, notice = proposal.result, tr("The copies are merged.")
    if names := [name for name, _ in collecting.to_send]:
        to_send = tr("Send these their sheet again: {names}.", names=first_few(names, _NAMES_TOLD))
        notice = joined([notice, to_send], " ")

    def clear_the_spent(receipt: Receipt) -> None:
        for path in () if receipt.refused else collecting.spent:
            tray.remove(path.name)

    return _draw("returned/merge.html", collecting, offer=offer(proposal, "collect", notice, then=clear_the_spent))
