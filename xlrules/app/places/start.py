"""Start: open the campaign's folder, begin one, or try the demo."""

import os
from pathlib import Path

from flask import Blueprint, Response, render_template, request
from platformdirs import user_desktop_path, user_documents_path

from xlrules.app.desk import desk
from xlrules.app.replies import FORM, done
from xlrules.jobs.common.running import write_apart
from xlrules.jobs.common.terms import Invocation, Shelf
from xlrules.jobs.folders import folder_for_new_campaign, listing_of
from xlrules.locale import tr

place = Blueprint("start", __name__)
DEMO_WELCOME = tr("This is a campaign to try things in. A player's copy waits in Returned sheets.")


def _documents() -> Path:
    return user_documents_path() if user_documents_path().is_dir() else Path.home()


def _demo_folder() -> Path:
    return _documents() / "xlrules-demo"


def _typed_folder(typed: str) -> Path:
    """Reads a path as it is pasted: the Explorer's Copy as path puts it in quotation marks."""
    return _documents() / os.path.expanduser(typed.strip().strip('"'))  # noqa: PTH111 (Path's raises on ~name)


@place.get("/start")
def start() -> str:
    recent = [folder for folder in desk().memory.campaigns if folder.is_dir()]
    return render_template("start.html", recent=recent, documents=_documents(), demo=_demo_folder())


@place.post("/start/browse")
def browse() -> str:
    usual = {tr("Documents"): _documents(), tr("Desktop"): user_desktop_path(), tr("Your home folder"): Path.home()}
    return render_template(
        "browse.html",
        listing=listing_of(_typed_folder(request.form["folder"])),
        usual={label: folder for label, folder in usual.items() if folder.is_dir()},
    )


@place.post("/start/open")
def open_folder() -> Response:
    desk().open(_typed_folder(request.form["folder"]))
    return done(go="/party")


@place.post("/start/begin")
def begin() -> Response:
    folder = folder_for_new_campaign(_typed_folder(request.form["parent"]), request.form["name"])
    folder.mkdir(exist_ok=True)
    desk().open(folder)
    return done(tr("The campaign's folder is {folder}", folder=str(folder)), "/new", request.form.get(FORM, ""))


@place.post("/start/demo")
def demo() -> Response:
    from xlrules.jobs.demo.story import demo_chapters  # it loads openpyxl

    for chapter in demo_chapters(_demo_folder(), Shelf()):
        write_apart(chapter, Invocation("demo", desk().lang))
    desk().open(_demo_folder())
    return done(DEMO_WELCOME, "/party")
