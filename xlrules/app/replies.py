"""What a request can answer, beside the HTML that the page puts where it was asked for. `page.js` reads these."""

from io import BytesIO

from flask import Response, jsonify, render_template, request, send_file

from xlrules.locale import Message

# The fields that the page's script adds: the ids of the form and of the element which the answer is for, and the
# folder that the page shows.
FORM, INTO, CAMPAIGN = "_form", "_into", "_campaign"
DIALOG = "dialog"


def is_for_the_dialog() -> bool:
    return request.form.get(INTO, DIALOG) == DIALOG


def done(notice: Message | None = None, go: str = "", forget: str = "", can_undo: bool = False) -> Response:
    """Closes the dialog, and draws the place again or goes to another. `forget` is a form whose draft is spent."""
    html = render_template("notice.html", notice=notice, can_undo=can_undo) if notice else ""
    return jsonify(notice=html, go=go, forget=forget)


def download(name: str, data: bytes) -> Response:
    return send_file(BytesIO(data), "application/octet-stream", as_attachment=True, download_name=name)
