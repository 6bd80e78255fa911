"""Listens for the page's requests."""

import contextlib
import logging
import secrets
import socket
import threading
from pathlib import Path
from typing import Any

from platformdirs import user_config_path
from waitress import wasyncore
from waitress.server import BaseWSGIServer, create_server

from xlrules.app.application import create_application
from xlrules.app.desk import Desk
from xlrules.app.launch.guard import HOST, Guard
from xlrules.app.launch.lifetime import Lifetime
from xlrules.app.memory import Preferences
from xlrules.jobs.common.errors import BadRequest, Rejected
from xlrules.jobs.common.terms import MAX_UNPACKED
from xlrules.locale import tr

_SECONDS_BETWEEN_LOOKS = 0.5
# So long may a change that is being written take to end.
_SECONDS_TO_FINISH = 120


def memory_file() -> Path:
    return user_config_path("xlrules", appauthor=False) / "app.json"


def desk_for(folder: Path | None, lang: str) -> Desk:
    """Opens this folder, or else the last campaign if it is still there."""
    desk = Desk(Preferences.read(memory_file(), lang))
    if folder:
        desk.open(folder)
    elif desk.memory.campaigns:
        with contextlib.suppress(Rejected):
            desk.open(desk.memory.campaigns[0])
    return desk


class AppServer:
    def __init__(self, desk: Desk, port: int = 0) -> None:
        """Takes the port, or any free one for 0."""
        token, self._lifetime, self._stopped = secrets.token_urlsafe(24), Lifetime(), threading.Event()
        guard = Guard(create_application(desk), token, self._lifetime.hear)
        # It would warn of each request that waits for another, as they are meant to.
        logging.getLogger("waitress").setLevel(logging.ERROR)
        self._sockets: dict[int, Any] = {}
        try:
            # Left to itself, waitress asks to reuse the address, which on Windows takes a port that is in use.
            listener = socket.create_server((HOST, port))
        except (OSError, OverflowError):
            raise BadRequest(tr("port {port} cannot be used: choose another, or none", port=str(port))) from None
        # One thread, so that one job runs at a time. A body just past the limit gets the app's own refusal.
        server = create_server(
            guard, self._sockets, sockets=[listener], threads=1, max_request_body_size=2 * MAX_UNPACKED
        )
        assert isinstance(server, BaseWSGIServer)
        self._server = server
        self.address = f"http://{HOST}:{listener.getsockname()[1]}/{token}/"

    def serve(self) -> None:
        """Returns once the page has been closed for a while, or `stop` is called. A write is never cut short."""
        try:
            while not (self._stopped.is_set() or self._lifetime.is_over):
                wasyncore.loop(timeout=_SECONDS_BETWEEN_LOOKS, map=self._sockets, count=1)
        finally:
            self._server.task_dispatcher.shutdown(timeout=_SECONDS_TO_FINISH)
            wasyncore.close_all(self._sockets)

    def stop(self) -> None:
        self._stopped.set()
