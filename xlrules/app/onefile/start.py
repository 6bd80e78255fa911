"""Start, in a browser: open a folder in place, or work on a copy that comes and goes as a zip."""

import time

from flask import Blueprint, Response, g, render_template, request

from xlrules.app.onefile.browser_desk import Whereabouts, browser_desk
from xlrules.app.places.start import DEMO_WELCOME
from xlrules.app.replies import FORM, done, download
from xlrules.jobs.common.errors import BadRequest
from xlrules.jobs.common.far_terms import file_stem, lay_out_parcel, packed, unpacked
from xlrules.jobs.common.running import write_apart
from xlrules.jobs.common.terms import Invocation
from xlrules.jobs.dropped import lack_their_history
from xlrules.locale import tr

place = Blueprint("start", __name__)
# The key under which the station tells a request that it has failed outside the app.
FAILURE = "xlrules.failure"
_ONLY_SHEETS = tr(
    "These are only the sheets, with no history and no debts, as in the zip for the players. For the whole campaign, "
    'drop in the zip with "GM only" in its name.'
)


@place.before_app_request
def _tell_of_a_failure() -> None:
    if failure := request.environ.get(FAILURE):
        g.snapshot = browser_desk().snapshot()
        raise failure


@place.get("/start")
def start() -> str:
    return render_template("onefile/start.html")


@place.post("/start/pick")
def pick() -> Response:
    """host.js has shown the browser's dialog, and sends the id that it gave the folder."""
    own = browser_desk()
    own.check_nothing_is_unsaved()
    if "id" not in request.form:
        raise BadRequest(tr("the browser did not let the page open that folder: choose another, or drop the sheets in"))
    own.move_to(Whereabouts(request.form["id"], file_stem(request.form["name"]), is_in_place=True))
    return done(go="/party")


@place.post("/start/drop")
def drop() -> Response:
    own = browser_desk()
    own.check_nothing_is_unsaved()
    name, files = unpacked([(each.filename, each.read()) for each in request.files.getlist("files") if each.filename])
    lay_out_parcel(own.move_into_memory(file_stem(name or tr("My campaign").text(own.lang))), files)
    return done(_ONLY_SHEETS if lack_their_history(files) else None, "/party")


@place.post("/start/begin")
def begin() -> Response:
    own = browser_desk()
    own.check_nothing_is_unsaved()
    if not request.form["name"].strip():
        raise BadRequest(tr("give the campaign a name"))
    own.move_into_memory(file_stem(request.form["name"]))
    return done(go="/new", forget=request.form.get(FORM, ""))


@place.post("/start/demo")
def demo() -> Response:
    from xlrules.jobs.demo.story import demo_chapters  # it loads openpyxl

    own = browser_desk()
    own.check_nothing_is_unsaved()
    for chapter in demo_chapters(own.move_into_memory("xlrules-demo"), own.shelf):
        write_apart(chapter, Invocation("demo", own.lang))
    return done(DEMO_WELCOME, "/party")


@place.post("/start/copy")
def work_on_a_copy() -> Response:
    browser_desk().wants_a_copy = True
    return done()


@place.post("/start/take")
def take_away() -> Response:
    own = browser_desk()
    folder = own.campaign.folder
    # With the time in its name, the GM can tell the latest among their downloads.
    title = tr("{campaign} (GM only)", campaign=folder.name).text(own.lang)
    answer = download(f"{title} {time.strftime('%Y-%m-%d %H.%M')}.zip", packed(folder))
    answer.headers["X-Redraw"] = "yes"
    own.whereabouts.is_unsaved = False
    return answer


@place.post("/start/discard")
def discard() -> Response | str:
    if "agreed" not in request.form:
        return render_template("onefile/discard.html")
    browser_desk().leave()
    return done(go="/start")
