"""Who may use the studio. A scenario can run Python, so that is only the browser that was given the token."""

import secrets

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

HOST = "127.0.0.1"
_HEADERS = {
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "frame-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cache-control": "no-store",
}
_NOT_LET_IN = (
    "This studio opens only from the address that `simkit studio` printed, with its token. "
    "If it has been started again since, use the new address."
)


class Keys:
    """The tokens that let a browser in, and the cookie that it gets for one."""

    def __init__(self, port: int) -> None:
        self.port, self.token, self.cookie = port, secrets.token_urlsafe(32), secrets.token_urlsafe(32)
        self.cookie_name = f"simkit-studio-{port}"  # browsers share cookies between ports
        self._for_once = ""

    def address(self, token: str) -> str:
        return f"http://{HOST}:{self.port}/?token={token}"

    def token_for_once(self) -> str:
        self._for_once = secrets.token_urlsafe(32)
        return self._for_once

    def takes(self, token: str) -> bool:
        if self._for_once and _same(token, self._for_once):
            self._for_once = ""
            return True
        return _same(token, self.token)


class Guards:
    """Every request passes through here."""

    def __init__(self, app: ASGIApp, keys: Keys) -> None:
        self._app, self._keys = app, keys
        self._hosts = [f"{name}:{keys.port}".removesuffix(":80") for name in (HOST, "localhost")]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        await (self._in_place_of(Request(scope)) or self._app)(scope, receive, send_guarded)

    def _in_place_of(self, request: Request) -> Response | None:
        """A refusal, or the exchange of a token for the cookie."""
        host, keys = request.headers.get("host", ""), self._keys
        if host not in self._hosts:
            return PlainTextResponse(f"The studio answers only as {self._hosts[0]}.", 403)
        is_read = request.method in ("GET", "HEAD")
        if not is_read and request.headers.get("origin") != f"http://{host}":
            return PlainTextResponse("Only the studio's own page may change anything.", 403)
        if is_read and request.scope["path"] == "/" and keys.takes(request.query_params.get("token", "")):
            return self._let_in(request)
        if not _same(request.cookies.get(keys.cookie_name, ""), keys.cookie):
            return PlainTextResponse(_NOT_LET_IN, 401)
        # A page on another port of this computer is the same site, so the browser sends it the cookie.
        if request.headers.get("sec-fetch-site", "none") not in ("none", "same-origin"):
            return PlainTextResponse(_NOT_LET_IN, 403)
        return None

    def _let_in(self, request: Request) -> Response:
        response: Response = RedirectResponse("/", 303)
        if request.headers.get("sec-fetch-site", "none") != "none":
            # From a link, as in a notebook. A redirect would still count as that page's request.
            response = PlainTextResponse("Opening the studio...", headers={"refresh": "0; url=/"})
        response.set_cookie(self._keys.cookie_name, self._keys.cookie, httponly=True, samesite="strict")
        return response


def _same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())
