"""What surrounds the places: the page itself, its styles, its language, and its watch on the campaign's folder."""

from pathlib import Path

from flask import Blueprint, Response, g, jsonify, render_template, request

from xlrules.app.desk import desk
from xlrules.app.replies import done
from xlrules.locale import LANGUAGES, first_few, tr, tr_count

frame = Blueprint("frame", __name__)
_STYLES = Path(__file__).with_name("styles")
SCRIPT = Path(__file__).with_name("static") / "page.js"
_FILES_NAMED = 3
_MEGABYTE = 2**20


def styles() -> str:
    """Joins the style sheets: those of every place first, so that one place's own can overrule them."""
    files = [*sorted(_STYLES.glob("shared/*.css")), *sorted(_STYLES.glob("*.css"))]
    return "\n".join(file.read_text(encoding="utf-8") for file in files)


@frame.get("/")
def page() -> str:
    return render_template("page.html")


@frame.get("/page.css")
def style_sheet() -> Response:
    return Response(styles(), mimetype="text/css")


@frame.get("/page.js")
def script() -> Response:
    """Sends the script with its type, since Windows' registry may call a .js plain text, which no browser runs."""
    return Response(SCRIPT.read_bytes(), mimetype="text/javascript")


@frame.get("/home")
def home() -> Response:
    return jsonify(go="/party" if desk().folder else "/start")


@frame.post("/language")
def language() -> Response:
    if request.form["lang"] in LANGUAGES:
        desk().memory.note_language(request.form["lang"])
    return done()


@frame.post("/too-large")
def too_large() -> str:
    """Refuses files that are past the limit. The page asks for this instead of sending them."""
    most = (request.max_content_length or 0) // _MEGABYTE
    reason = tr("that is more than {most} MB: hand in fewer or smaller files", most=most)
    return render_template("refusal/dialog.html", reason=reason, findings=())


@frame.app_template_global()
def stamp_as_drawn() -> str:
    """Notes that a place shows the folder as this request found it, and gives the stamp that the page asks with."""
    desk().drawn = g.snapshot
    return desk().drawn.stamp


@frame.get("/pulse")
def pulse() -> Response:
    """Has the page draw its place again if the folder is no longer as its stamp says."""
    if request.args["stamp"] == g.snapshot.stamp:
        return Response(status=204)
    saved = [path.name for path in g.snapshot.sheets_saved_since(desk().drawn)]
    news = tr_count(
        "{files} was saved meanwhile, and the page now shows it.",
        "{files} were saved meanwhile, and the page now shows them.",
        count=len(saved),
        files=first_few(saved, _FILES_NAMED),
    )
    return done(news if saved else None)
