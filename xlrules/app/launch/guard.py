"""Lets through only the requests of the page that this start of the app opened."""

import hmac
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from werkzeug.wrappers import Request, Response

from xlrules.locale import LANGUAGES, tr

if TYPE_CHECKING:
    from _typeshed.wsgi import StartResponse, WSGIApplication, WSGIEnvironment

HOST = "127.0.0.1"
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "X-Content-Type-Options": "nosniff",
    # The token is in the address, so no other site may be told it. With no-referrer, our posts could lack an Origin.
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_STRANGER = tr(
    "This address is not that of the app which is running now. Start xlrules again, and use the page that it opens."
)


class Guard:
    """Wraps the app, and asks for a token at the start of every path. A cookie would go to every other port too."""

    def __init__(self, application: "WSGIApplication", token: str, heard: Callable[[bool], None]) -> None:
        """`heard` is called for each request that passes, with whether it says that a page was closed."""
        self._application, self._token, self._heard = application, token, heard

    def _is_ours(self, request: Request, token: str) -> bool:
        own = f"{HOST}:{request.environ['SERVER_PORT']}".removesuffix(":80")  # a browser leaves that one out
        origins = (f"http://{own}", None) if request.method == "GET" else (f"http://{own}",)
        return (
            request.headers.get("Host") == own
            and request.headers.get("Origin") in origins
            and hmac.compare_digest(token.encode(), self._token.encode())
        )

    def __call__(self, environ: "WSGIEnvironment", start_response: "StartResponse") -> Iterable[bytes]:
        token, slash, path = environ["PATH_INFO"].removeprefix("/").partition("/")
        if not self._is_ours(Request(environ), token):
            response = Response("\n\n".join(map(_STRANGER.text, LANGUAGES)), 403, mimetype="text/plain")
        else:
            self._heard(path == "leave")
            inner = environ | {"SCRIPT_NAME": f"/{token}", "PATH_INFO": slash + path}
            response = Response(status=204) if path == "leave" else Response.from_app(self._application, inner)
        response.headers.update(_HEADERS)
        return response(environ, start_response)
