"""The door of `polispeech --serve`: every request is the host's, or one visitor's.

A cookie says which. Where a request comes from proves nothing, since a proxy makes everyone local.
"""

import re
import secrets
import time
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from polispeech.hosting.visitors import SENT_BYTES, SENT_SECONDS, UPLOAD_BYTES

#: The header in which pages find HOST or a visitor's token. Only the gate sets it.
WHO = "x-polispeech-who"
HOST = "host"
SIGN_IN = "/host"
VISITOR_COOKIE, HOST_COOKIE = "polispeech_visitor", "polispeech_host"
_TOKEN = re.compile("[0-9a-f]{32}")
_YEAR = 365 * 24 * 3600  # the server, not the cookie, decides when work expires


class Gate:
    """ASGI middleware. `secret` is the key in the host's link."""

    def __init__(self, app: ASGIApp, secret: str) -> None:
        self.app, self.secret = app, secret
        self._uploads: list[tuple[float, str, int]] = []  # when, whose and how large

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        request = HTTPConnection(scope)
        host = self._is_secret(request.cookies.get(HOST_COOKIE, ""))
        if answer := self._answer(request, host):
            if scope["type"] == "websocket":
                return await send({"type": "websocket.close", "code": 1008})
            return await answer(scope, receive, send)

        token = request.cookies.get(VISITOR_COOKIE, "")
        if not _TOKEN.fullmatch(token):
            token = secrets.token_hex(16)
            if scope["type"] == "websocket" or "text/html" in request.headers.get("accept", ""):
                send = _with_cookie(send, _cookie(request, VISITOR_COOKIE, token))
        MutableHeaders(scope=scope)[WHO] = HOST if host else token
        await self.app(scope, receive, send)

    def _answer(self, request: HTTPConnection, host: bool) -> Response | None:
        """The response, if the request goes no further."""
        origin, path = request.headers.get("origin"), request.scope["path"]
        # Streamlit would ask an outside service for this machine's address to judge an origin.
        if origin and urlsplit(origin).netloc != request.headers.get("host"):
            return PlainTextResponse("Other sites cannot use this dashboard.", 403)
        if path == SIGN_IN:
            if not self._is_secret(request.query_params.get("key", "")):
                return PlainTextResponse(
                    "That is not the host's link. The terminal prints a new one at each start.", 403
                )
            cookie = _cookie(request, HOST_COOKIE, self.secret)
            return RedirectResponse("/", 303, {"set-cookie": cookie, "cache-control": "no-store"})
        if "_stcore/metrics" in path and not host:  # weighs every session's memory
            return PlainTextResponse("Only the host can see this.", 403)
        if request.scope.get("method") == "PUT" and not (host or self._may_upload(request)):
            return PlainTextResponse("Too many uploads. Try again in a few minutes.", 429)
        return None

    def _may_upload(self, request: HTTPConnection) -> bool:
        who, now = request.cookies.get(VISITOR_COOKIE, ""), time.monotonic()
        length = request.headers.get("content-length", "")
        size = min(int(length), UPLOAD_BYTES) if length.isdecimal() else UPLOAD_BYTES
        self._uploads = [upload for upload in self._uploads if now - upload[0] < SENT_SECONDS]
        if size + sum(sent for _, whose, sent in self._uploads if whose == who) > SENT_BYTES:
            return False
        self._uploads.append((now, who, size))
        return True

    def _is_secret(self, given: str) -> bool:
        return secrets.compare_digest(given.encode(), self.secret.encode())


def _cookie(request: HTTPConnection, name: str, value: str) -> str:
    secure = "; Secure" if request.url.is_secure else ""
    return f"{name}={value}; Path=/; Max-Age={_YEAR}; HttpOnly; SameSite=Lax{secure}"


def _with_cookie(send: Send, cookie: str) -> Send:
    async def sending(message: Message) -> None:
        if message["type"] in ("http.response.start", "websocket.accept"):
            message["headers"] = [*message.get("headers", []), (b"set-cookie", cookie.encode())]
        await send(message)

    return sending
