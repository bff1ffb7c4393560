"""The answers to plain requests. None depends on any room, and none changes anything."""

import gzip
import json
from collections.abc import Mapping
from functools import cache, lru_cache

from aiohttp import web

from server.doors.web.caller import Caller, cookie_of, new_cookie
from server.doors.web.paths import place_at
from tui.browser import document
from tui.browser.manifest import manifest

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "X-Robots-Tag": "noindex",
    "Cache-Control": "no-store",
    "Server": "Parlour",
}
# The longest that browsers allow. Each visit renews it.
_COOKIE_SECONDS = 400 * 24 * 3600


def answer(request: web.BaseRequest, caller: Caller) -> web.Response:
    if request.method not in ("GET", "HEAD"):
        response = error(request, caller, 405)
        response.headers["Allow"] = "GET, HEAD"
        return response
    if request.path.startswith("/static/"):
        return _asset(request, caller)
    if request.path == "/manifest.webmanifest":
        return _response(request, caller, "application/manifest+json", manifest(caller.language))
    if place_at(request.path) is None:
        return error(request, caller, 404)
    response = _response(request, caller, "text/html", _document(caller.language))
    # Lax, since Strict would leave it behind whenever a link is opened from a chat.
    response.set_cookie(
        caller.cookie_name,
        cookie_of(request, caller) or new_cookie(),
        max_age=_COOKIE_SECONDS,
        httponly=True,
        samesite="Lax",
        secure=caller.secure or None,
    )
    return response


def error(request: web.BaseRequest, caller: Caller, status: int) -> web.Response:
    key = "browser.too_often" if status == 429 else "browser.not_found"
    return _response(request, caller, "text/html", document.error_page(caller.language, key).encode(), status)


def unknown_name(request: web.BaseRequest, caller: Caller) -> web.Response:
    page = document.error_page(caller.language, "hosting.unknown_name", "hosting.unknown_name_fix")
    return _response(request, caller, "text/html", page.encode(), 421)


def as_json(request: web.BaseRequest, caller: Caller, value: Mapping[str, object]) -> web.Response:
    return _response(request, caller, "application/json", json.dumps(value).encode())


def _asset(request: web.BaseRequest, caller: Caller) -> web.Response:
    version, _, name = request.path.removeprefix("/static/").partition("/")
    if name not in document.assets():
        return error(request, caller, 404)
    response = _response(request, caller, *document.assets()[name])
    if version == document.version():
        response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
    return response


@cache
def _document(language: str) -> bytes:
    return document.document(language).encode()


@lru_cache(maxsize=64)
def _compressed(body: bytes) -> bytes:
    return gzip.compress(body, mtime=0)


def _response(
    request: web.BaseRequest, caller: Caller, kind: str, body: bytes, status: int = 200
) -> web.Response:
    headers = {**HEADERS, "Vary": "Accept-Encoding"}
    if not caller.secure:
        # Over plain HTTP, browsers ignore it and complain.
        del headers["Cross-Origin-Opener-Policy"]
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        body, headers["Content-Encoding"] = _compressed(body), "gzip"
    response = web.Response(body=body, status=status, headers=headers, content_type=kind, charset="utf-8")
    # A page takes four requests. With one for each connection, nobody can hold one open or queue up more.
    response.force_close()
    return response
