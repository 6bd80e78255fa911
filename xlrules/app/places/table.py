"""At the table: the games' scenes, worked out as the GM types, and passing a night."""

from dataclasses import replace
from pathlib import Path

from flask import Blueprint, render_template, request

from xlrules.app.desk import desk
from xlrules.app.offers import offer_typing
from xlrules.jobs.common.errors import BadRequest
from xlrules.jobs.rest import RestRequest, has_night_check, nights_in, nights_line, plan_prospects, plan_rest
from xlrules.jobs.scenes import SceneRequest, plan_programme, plan_scene
from xlrules.locale import joined, tr

place = Blueprint("table", __name__)


def _sheets_named(field: str) -> list[Path]:
    """Gives the files that a field names. A draft may still name one that has left the folder, which is ignored."""
    own, keys = desk(), request.form.getlist(field)
    return [found.path for found in own.campaign.files() if own.key_of(found.path) in keys]


def _scene_request() -> SceneRequest:
    return SceneRequest(request.form["scene"], request.form.to_dict())


def _rest_request() -> RestRequest:
    return RestRequest(nights_in(request.form.get("nights", "")), _sheets_named("failed"), _sheets_named("unarmoured"))


def _offer_rest(asked: RestRequest) -> str:
    proposal = plan_rest(desk().campaign, replace(asked, without=_sheets_named("without")))
    resting = proposal.result
    if resting.nights:
        heading, done = nights_line(resting.nights, have_passed=False), nights_line(resting.nights, have_passed=True)
    else:
        heading, done = tr("No further night passes: this is about the last one."), tr("The change is written.")
    if resting.awaits_rolls:
        done = joined([done, tr("If anyone fails the check, tick them in Pass a night, with 0 nights.")], " ")
    return offer_typing(tr("Pass a night"), proposal, resting.reports, "rest", done, [heading])


@place.get("/table")
def scene() -> str:
    proposal = plan_scene(desk().campaign, SceneRequest(request.args.get("scene", "")))
    return render_template("table/scene.html", staging=proposal.result, findings=proposal.findings)


@place.post("/table/scene")
def play_scene() -> str:
    return render_template("table/stage.html", staging=plan_scene(desk().campaign, _scene_request()).result)


@place.post("/table/scene/rest")
def write_scene() -> str:
    staging = plan_scene(desk().campaign, _scene_request()).result
    if staging.rest is None:
        raise BadRequest(next(iter(staging.problems), tr("Nothing would change: the sheets are like that already.")))
    return _offer_rest(staging.rest)


@place.get("/table/rest")
def night() -> str:
    campaign = desk().campaign
    return render_template(
        "table/night.html", programme=plan_programme(campaign).result, has_check=has_night_check(campaign)
    )


@place.post("/table/prospects")
def prospects() -> str:
    proposal = plan_prospects(desk().campaign, _rest_request())
    return render_template("table/prospects.html", prospects=proposal.result, findings=proposal.findings)


@place.post("/table/rest")
def pass_night() -> str:
    return _offer_rest(_rest_request())
