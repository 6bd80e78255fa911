"""Puts the app together: its places, what its templates can use, and what it answers when a job says no."""

import contextlib
import pkgutil
from importlib import import_module
from pathlib import Path
from urllib.parse import urlencode

from flask import Blueprint, Flask, Response, g, render_template, request
from jinja2 import StrictUndefined, pass_context
from werkzeug.exceptions import HTTPException, InternalServerError, RequestEntityTooLarge

from xlrules.app import places
from xlrules.app.desk import Desk, NoCampaign, desk
from xlrules.app.frame import frame, too_large
from xlrules.app.offers import offers
from xlrules.app.remedies import buttons_for, remarks_of
from xlrules.app.replies import CAMPAIGN, done, is_for_the_dialog
from xlrules.app.wording import as_sentence, in_words
from xlrules.jobs.common.errors import Rejected
from xlrules.jobs.common.running import rejecting
from xlrules.jobs.common.terms import MAX_UNPACKED, Paused
from xlrules.locale import LANGUAGES, first_few, tr, tr_count

_MEGABYTE = 2**20
# A table of house rules posts a field for each of its cells.
_MOST_FIELDS = 20_000
_WRITING = ("offers.apply", "start.demo")


def _time_slice() -> contextlib.AbstractContextManager[None]:
    """Lets a request pause, unless it writes or hands in files: what it did before the pause would be done twice."""
    if request.endpoint in _WRITING or request.files:
        return contextlib.nullcontext()
    asked = request.full_path, request.form.to_dict(flat=False), desk().lang
    return desk().slicer.time_slice(asked, g.snapshot)


def _progress(paused: Paused) -> tuple[str, int]:
    """Has the page show a bar, and ask again."""
    return render_template("progress.html", stage=paused.stage, done=paused.done, total=paused.total), 202


def _is_from_another_campaign() -> bool:
    """Whether the page that asks was drawn for a folder that is no longer the open one."""
    own = in_words(desk().folder)
    return request.blueprint not in ("start", "frame") and request.form.get(CAMPAIGN, own) != own


class _Application(Flask):
    def dispatch_request(self) -> Response:
        # Taken before any sheet is read, so that a save in the middle of a job is noticed afterwards.
        g.snapshot = desk().snapshot()
        if _is_from_another_campaign():
            return done(
                tr("Another tab has opened another campaign, so nothing was done. This page now shows that one.")
            )
        with rejecting(), _time_slice():
            return self.make_response(super().dispatch_request())


def _link(path: str, **arguments: object) -> str:
    """Gives the address of a place. It follows the #, so going there loads no page."""
    given = {name: value for name, value in arguments.items() if value not in (None, "")}
    return f"#{path}?{urlencode(given)}" if given else f"#{path}"


def _refusal(rejection: Rejected) -> str:
    """Says why a request did not go ahead, in the place, the dialog or the part that it was for."""
    shape = "place" if request.method == "GET" else "dialog" if is_for_the_dialog() else "part"
    return render_template(f"refusal/{shape}.html", reason=rejection.reason, findings=rejection.findings)


def _to_the_start(missing: NoCampaign) -> Response:
    gone = tr("The folder {folder} has been moved or deleted: choose it again.", folder=missing.name)
    return done(gone if missing.name else None, "/start")


def _failure(error: HTTPException) -> tuple[str, int]:
    """Answers a request that no job refused: one that is too large, that the app does not know, or that crashed."""
    if isinstance(error, RequestEntityTooLarge):
        return too_large(), error.code
    if isinstance(error, InternalServerError):
        reason = tr("xlrules failed ({error}): please report this", error=repr(error.original_exception))
    else:
        reason = tr("the app has no such page: choose a place in the menu")
    return _refusal(Rejected(reason)), error.code or 500


def create_application(own: Desk, *replacements: Blueprint) -> Flask:
    """Makes the app for a desk. Each of the `replacements` stands in for the place of its name."""
    application = _Application(__name__)
    application.extensions["desk"] = own
    application.config |= {
        "MAX_CONTENT_LENGTH": MAX_UNPACKED,
        "MAX_FORM_PARTS": _MOST_FIELDS,
        "MAX_FORM_MEMORY_SIZE": _MEGABYTE,
    }
    application.jinja_options = {
        # Asking for the context keeps Jinja from wording a constant once, in whichever language came first.
        "finalize": pass_context(lambda _, value: in_words(value)),
        "undefined": StrictUndefined,
        "trim_blocks": True,
        "lstrip_blocks": True,
    }
    application.jinja_env.globals |= {
        "tr": tr,
        "tr_count": tr_count,
        "first_few": first_few,
        "languages": LANGUAGES,
        "desk": own,
        "link": _link,
        "buttons_for": buttons_for,
        "remarks_of": remarks_of,
    }
    application.jinja_env.filters |= {
        "words": in_words,
        "sentence": as_sentence,
        "file_key": own.key_of,
        "file_name": lambda file: Path(file).name,
    }
    names = {each.name for each in pkgutil.iter_modules(places.__path__)} - {each.name for each in replacements}
    usual = (import_module(f"{places.__name__}.{name}").place for name in sorted(names))
    for blueprint in (frame, offers, *usual, *replacements):
        application.register_blueprint(blueprint)
    application.register_error_handler(Paused, _progress)
    application.register_error_handler(Rejected, _refusal)
    application.register_error_handler(NoCampaign, _to_the_start)
    application.register_error_handler(HTTPException, _failure)
    return application
