"""New sheets: ours, by name or from a roster."""

from collections.abc import Collection
from pathlib import Path

from flask import Blueprint, Response, abort, render_template, request

from xlrules.app.desk import desk
from xlrules.app.offers import offer
from xlrules.app.replies import done
from xlrules.jobs.common.master.standing import masters_in
from xlrules.jobs.common.terms import GAMES
from xlrules.jobs.new.customs import customs_of
from xlrules.jobs.party.reading import read_party
from xlrules.locale import LANGUAGES, tr, tr_count

place = Blueprint("new", __name__)
# The files that can be handed in here, one of each.
_TRAYS = {"roster": "new roster", "master": "new master"}
# Stands for the master that was handed in. The key of a file in the campaign never begins so.
_HANDED_IN = "/handed-in"
# Each with its name and its explanation, the default first.
_EDITIONS = {
    "portable": (
        tr("For any program"),
        tr("Made for Excel, LibreOffice and Google Sheets, with nothing to install. If in doubt, take this one."),
    ),
    "lambda": (
        tr("With the rules as functions"),
        tr("Players can write formulas of their own, such as =SPEED(660;18). It needs Excel 365 or 2024."),
    ),
    "xlwings": (
        tr("With the functions as macros"),
        tr("The same for older versions of Excel on Windows. Each player has to install xlrules."),
    ),
}


def _handed_in(kind: str) -> Path | None:
    return next(iter(desk().tray(_TRAYS[kind]).files()), None)


def _choice(name: str, choices: Collection[str]) -> str | None:
    return request.form[name] if request.form.get(name) in choices else None


@place.get("/new")
def new() -> str:
    return render_template(
        "new/ours.html",
        customs=customs_of(read_party(desk().campaign), desk().lang),
        games=GAMES.values(),
        editions=_EDITIONS,
        roster=_handed_in("roster"),
        master=_handed_in("master"),
        handed_in=_HANDED_IN,
    )


@place.post("/new/file/<kind>")
def keep_file(kind: str) -> Response:
    """Keeps a roster or a master in place of the last one. Without a file, it only drops that."""
    if kind not in _TRAYS:
        abort(404)
    (tray := desk().tray(_TRAYS[kind])).clear()
    if sent := request.files.get("file"):
        tray.add(sent.filename or "", sent.stream)
    return done()


def _master() -> Path | None:
    """Finds the master that was chosen. A draft may still name one that is gone, which the page no longer shows."""
    if (key := request.form.get("master")) == _HANDED_IN:
        return _handed_in("master")
    masters = masters_in(read_party(desk().campaign)) if key else []
    return next((path for path in masters if desk().key_of(path) == key), None)


@place.post("/new")
def preview() -> str:
    from xlrules.jobs.new.job import NewRequest, names_in, plan_new  # loads chardet

    roster, master = _handed_in("roster"), _master()
    wanted = NewRequest(
        () if roster else names_in(request.form.get("names", "")),
        roster,
        # A master has a game, a language and an edition of its own.
        None if master else _choice("game", GAMES),
        None if master else _choice("lang", LANGUAGES),
        None if master else _choice("edition", _EDITIONS),
        template=master,
        force="force" in request.form,
        share_hidden="share_hidden" in request.form,
        with_subfolders=True,
        names_may_be_files=False,
    )
    proposal, rosters = plan_new(desk().campaign, wanted), desk().tray(_TRAYS["roster"])
    made = tr_count(
        "{count} sheet is made. Now send it to its player.",
        "{count} sheets are made. Now send each to its player.",
        count=len(proposal.result.paths),
    )
    key = offer(proposal, "new", made, go="/send", then=lambda _: rosters.clear())
    return render_template("new/preview.html", offer=key, sheets=proposal.result, findings=proposal.findings)
