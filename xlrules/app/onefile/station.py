"""Answers the page's requests inside the worker. Around each, it keeps the campaign's copy and its folder equal."""

import json
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path

from flask import Flask, render_template
from werkzeug.test import EnvironBuilder
from werkzeug.wrappers import Response

from xlrules.app.application import create_application
from xlrules.app.onefile import start
from xlrules.app.onefile.browser_desk import BrowserDesk, Whereabouts, new_id
from xlrules.app.onefile.page_folder import AskPage, PageFolder
from xlrules.jobs.common.errors import Rejected
from xlrules.jobs.common.far_terms import MOST_BYTES_IN_A_PARCEL, Mirror, NotCarried, Written, has_macros, recording
from xlrules.jobs.common.running import rejecting
from xlrules.locale import tr

_DIED = tr(
    "that was too much for the browser, and xlrules has started again. All that you applied is kept; files that were "
    "waiting must be dropped in again. If it happens again, use the installed app"
)
_HALF_DONE = tr("the change was stopped half way: take it back in History")
# These need nothing of the open campaign, so its folder may be gone or busy.
_WITHOUT_THE_FOLDER = ("/start/pick", "/start/drop", "/start/begin", "/start/demo", "/start", "/language")
_MOST_FILES_DROPPED = 25_000


class _WouldWriteMacros(Exception):
    pass


def application_for(desk: BrowserDesk) -> Flask:
    application = create_application(desk, start.place)
    application.config |= {"MAX_CONTENT_LENGTH": MOST_BYTES_IN_A_PARCEL, "MAX_FORM_PARTS": _MOST_FILES_DROPPED}
    application.register_error_handler(_WouldWriteMacros, lambda _: render_template("onefile/macros.html"))
    return application


class Station:
    def __init__(self, ask_page: AskPage, home: str, state: str) -> None:
        """`state` is JSON: what the page knows of the browser, and what an earlier worker last told it.

        `home` is the same at every start, since the page keeps what was typed by the campaign's path.
        """
        known = json.loads(state)
        self.desk = BrowserDesk(Path(home), known["lang"], known["can_open_folders"])
        self._ask_page, self._application = ask_page, application_for(self.desk)
        self._mirror: Mirror | None = None
        if (earlier := Whereabouts(**known.get("whereabouts", {}))).id:
            # That worker may have died after a write, and before it could say so.
            self._reflect(self.desk.move_to(replace(earlier, is_unsaved=not earlier.is_in_place)))

    def _reflect(self, folder: Path) -> Mirror:
        here = self.desk.whereabouts
        # A zip is made from the copy, which must then have every file.
        self._mirror = Mirror(folder, PageFolder(self._ask_page, here.id), is_whole=not here.is_in_place)
        return self._mirror

    async def _move_to_a_copy(self, mirror: Mirror) -> None:
        await Mirror(mirror.folder, PageFolder(self._ask_page, self.desk.whereabouts.id), is_whole=True).pull()
        self.desk.whereabouts = Whereabouts(new_id(), self.desk.whereabouts.name, is_copy_of_a_folder=True)
        await self._reflect(mirror.folder).copy_out()

    async def _pull(self, mirror: Mirror) -> None:
        """Brings the copy up to date. A folder with macros is only ever read: a page can give no download mark."""
        has_changed = await mirror.pull()
        if has_changed and self.desk.whereabouts.is_in_place:
            sheets = (found.path for found in self.desk.campaign.files() if found.path.is_file())
            if any(has_macros(path.name, path.read_bytes()) for path in sheets):
                await self._move_to_a_copy(mirror)

    async def _push(self, mirror: Mirror, written: Sequence[Written]) -> None:
        whereabouts = self.desk.whereabouts
        if whereabouts.is_in_place and any(each.data and has_macros(each.path.name, each.data) for each in written):
            mirror.discard(written)
            raise _WouldWriteMacros
        whereabouts.is_unsaved = not whereabouts.is_in_place
        try:
            await mirror.push(written)
        except NotCarried as failure:
            reason = _HALF_DONE if failure.is_half_done else tr("Nothing was written.")
            raise Rejected(reason, failure.findings) from None

    def _ask_the_app(self, request: EnvironBuilder) -> Response:
        return Response.from_app(self._application, request.get_environ(), buffered=True)

    async def _respond(self, request: EnvironBuilder) -> Response:
        desk, before = self.desk, self.desk.whereabouts.id
        desk.wants_a_copy, desk.waiting_for_the_write = False, []
        with recording() as written:
            response = self._ask_the_app(request)
        if desk.folder is None:
            self._mirror = None
        elif self._mirror is None or desk.whereabouts.id != before:
            await self._reflect(desk.folder).copy_out()
        elif desk.wants_a_copy:
            await self._move_to_a_copy(self._mirror)
        elif written:
            await self._push(self._mirror, written)
        for then in desk.waiting_for_the_write:
            then()
        return response

    async def answer(
        self, path: str, content_type: str, body: bytes | memoryview, has_killed_a_worker: bool = False
    ) -> tuple[int, list[tuple[str, str]], bytes, str]:
        """Gives a status, headers, a body, and the state that the page is to keep. A GET has no content type."""

        def request(failure: Exception | None = None) -> EnvironBuilder:
            method, told = "POST" if content_type else "GET", {start.FAILURE: failure}
            return EnvironBuilder(path, method=method, data=bytes(body), content_type=content_type, environ_base=told)

        try:
            with rejecting():
                if self._mirror and path not in _WITHOUT_THE_FOLDER:
                    await self._pull(self._mirror)
                if has_killed_a_worker:
                    raise Rejected(_DIED)
                response = await self._respond(request())
        except (Rejected, _WouldWriteMacros) as failure:
            # The watch on the folder keeps quiet: the GM's next step meets the same trouble.
            response = Response(status=204) if path.startswith("/pulse") else self._ask_the_app(request(failure))
        state = {"lang": self.desk.lang, "whereabouts": asdict(self.desk.whereabouts)}
        return response.status_code, list(response.headers), response.get_data(), json.dumps(state)
