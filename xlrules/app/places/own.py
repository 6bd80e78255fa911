"""New sheets: the group's own, brought in by clicking on their cells."""

from collections.abc import Mapping
from pathlib import Path
from urllib.parse import urlencode

from flask import Blueprint, Response, render_template, request

from xlrules.app.desk import desk
from xlrules.app.offers import offer
from xlrules.app.replies import done
from xlrules.app.tray import Tray
from xlrules.jobs.attach.joining import JoinRequest, Newcomer, attached_in, plan_joining, tried_on, waiting_in
from xlrules.jobs.attach.picking import Necessity, OwnWorkbook, PickedInput, open_to_pick
from xlrules.jobs.common.errors import Rejected
from xlrules.jobs.common.terms import GAMES, WEIGHT_UNITS, Receipt
from xlrules.jobs.new.customs import customs_of
from xlrules.jobs.party.reading import Party, read_party
from xlrules.locale import tr, tr_count

place = Blueprint("own", __name__)
# Begins the key of a file that was handed in, as that of a file in the campaign never does.
_HANDED_IN = "/"
_GROUPS = {
    Necessity.ESSENTIAL: tr("Needed"),
    Necessity.FOR_RESULTS: tr("Optional, for the results"),
    Necessity.FOR_THE_TABLE: tr("Optional, for the party and the treasure"),
}


@place.app_template_filter()
def as_fields(values: Mapping[str, str]) -> dict[str, list[str]]:
    """Gives some values as a button sets them in its form."""
    return {name: [value] for name, value in values.items()}


def _tray() -> Tray:
    return desk().tray("own sheets")


def _handed_in() -> dict[str, Path]:
    return {_HANDED_IN + path.name: path for path in _tray().files()}


def _waiting(party: Party) -> dict[str, Path]:
    """Gives the workbooks that are no character yet, by their keys."""
    return _handed_in() | {desk().key_of(path): path for path in waiting_in(party)}


def _attached(party: Party) -> dict[str, Path]:
    return {desk().key_of(path): path for path in attached_in(party)}


def _workbook_at(key: str) -> Path:
    if not key.startswith(_HANDED_IN):
        return desk().sheet(key)
    if key not in (files := _handed_in()):
        raise Rejected(tr("{file} is no longer here: hand it in again", file=key.removeprefix(_HANDED_IN)))
    return files[key]


def _others(party: Party, key: str) -> Mapping[str, Path]:
    """Gives the workbooks that can be given the same cells as this one."""
    attached = _attached(party)
    return {other: path for other, path in (attached if key in attached else _waiting(party)).items() if other != key}


def _picked(party: Party, workbook: OwnWorkbook) -> tuple[JoinRequest, list[PickedInput]]:
    """Reads the form. An input that it has no field for keeps its guessed cell."""
    form, customs = request.form, customs_of(party, desk().lang)
    game = form["game"] if form.get("game") in GAMES else workbook.likely_game(customs.game)
    inputs, others = workbook.inputs(game, form), _others(party, form["file"])
    wanted = JoinRequest(
        [_workbook_at(form["file"]), *(path for key, path in others.items() if key in form.getlist("also"))],
        game,
        {each.name: each.address for each in inputs},
        customs.lang,
        form["unit"] if form.get("unit") in WEIGHT_UNITS else None,
        force="force" in form,
        share_hidden="share_hidden" in form,
    )
    return wanted, inputs


@place.get("/own")
def own() -> str:
    if not (key := request.args.get("file")):
        party = read_party(desk().campaign)
        return render_template("new/own.html", section="/new", waiting=_waiting(party), attached=_attached(party))
    open_to_pick(path := _workbook_at(key))
    return render_template("new/cells.html", section="/new", key=key, path=path)


@place.post("/own/files")
def keep_files() -> Response:
    """Keeps the workbooks that are handed in, and opens the first."""
    paths = [_tray().add(sent.filename or "", sent.stream) for sent in request.files.getlist("files") if sent]
    return done(go=f"/own?{urlencode({'file': _HANDED_IN + paths[0].name})}" if paths else "")


@place.post("/own/drop")
def drop_file() -> Response:
    _tray().remove(request.form["name"])
    return done()


@place.post("/own/cells")
def cells() -> str:
    form, party = request.form, read_party(desk().campaign)
    workbook = open_to_pick(_workbook_at(form["file"]))
    wanted, inputs = _picked(party, workbook)
    active = next((each for each in inputs if each.name == form.get("input")), inputs[0])
    near = next((each.area for each in (active, *inputs) if each.area), None)
    # Each input has its own choice of tab, so that choosing an input shows the tab with its cell.
    tab = form.get(f"tab-{active.name}", type=int)
    is_sound = not any(each.problem for each in inputs)
    outcome = tried_on(workbook, party, desk().campaign.folder, wanted) if is_sound else None
    return render_template(
        "new/picker.html",
        workbook=workbook,
        wanted=wanted,
        inputs=inputs,
        active=active,
        groups=_GROUPS,
        tab=workbook.tab_to_show(tab, near),
        grid=workbook.grid(tab, near),
        extends="extends" in form,
        newcomer=outcome if isinstance(outcome, Newcomer) else None,
        obstacle=None if isinstance(outcome, Newcomer) else outcome,
        others=_others(party, form["file"]),
        games=GAMES.values(),
        units=WEIGHT_UNITS,
    )


@place.post("/own")
def preview() -> str:
    wanted, inputs = _picked(read_party(desk().campaign), open_to_pick(_workbook_at(request.form["file"])))
    if wrong := next((each for each in inputs if each.problem), None):
        raise Rejected(tr("{input}: {problem}", input=wrong.label, problem=wrong.problem or ""))
    proposal, tray = plan_joining(desk().campaign, wanted), _tray()

    def drop_those_written(receipt: Receipt) -> None:
        for path in (path for path in receipt.written if path.parent == tray.folder):
            tray.remove(path.name)

    joined = tr_count(
        "{count} sheet is in the party. Send it to its player, who plays on with this copy.",
        "{count} sheets are in the party. Send them to their players, who play on with these copies.",
        count=len(proposal.result.sheets),
    )
    return render_template(
        "new/joining.html",
        offer=offer(proposal, "attach", joined, go="/party", then=drop_those_written),
        joined=proposal.result,
        findings=proposal.findings,
    )
