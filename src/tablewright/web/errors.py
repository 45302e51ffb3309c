"""Every failure as `{"code", "message"}`, or as a page for a browser that asked for one."""

import logging
from http import HTTPStatus
from typing import Any

import msgspec
from litestar import MediaType, Request, Response
from litestar.exceptions import HTTPException

from tablewright.engine.refusals import Illegal, Unreadable
from tablewright.hosting import errors, pictures
from tablewright.web.kit import FRAME
from tablewright.web.settings import MOST_BODY_BYTES

_STATUS: dict[type[errors.Refused], int] = {
    errors.NoToken: 401,
    errors.Forbidden: 403,
    errors.Missing: 404,
    errors.Stale: 409,
    errors.Full: 409,
    errors.KeyReused: 422,
    errors.Crowded: 429,
    errors.Broken: 500,
    errors.Unavailable: 503,
    errors.Away: 503,
}


class Problem(msgspec.Struct, omit_defaults=True):
    """`rule` is the key of the rule that forbids a move."""

    code: str
    message: str
    rule: str = ""


def _brief(message: str) -> str:
    """A parser's message may quote any amount of the request."""
    return (message if len(message) <= 500 else message[:499] + "…").encode(errors="replace").decode()


def _describe(error: Exception) -> tuple[int, Problem]:
    match error:
        case Illegal():
            return 422, Problem("illegal", _brief(error.message), error.rule)
        case errors.Refused():
            return _STATUS[type(error)], Problem(error.code, error.message)
        case Unreadable():
            return 500, Problem("unreadable", str(error))
        case RecursionError():
            return 400, Problem("bad_request", "The JSON is nested too deeply.")
        case UnicodeError():
            return 400, Problem("bad_request", "The request is not valid UTF-8.")
        case HTTPException(status_code=413):
            limits = f"{MOST_BODY_BYTES // 1024} kB, and a picture to {pictures.MOST_BYTES // 1024**2} MB"
            return 413, Problem("too_large", f"A request's body is limited to {limits}.")
        case HTTPException() if error.status_code < 500:
            faults = error.extra if isinstance(error.extra, list) else []
            causes = "; ".join(f"{fault.get('key', 'body')}: {fault.get('message')}" for fault in faults)
            return error.status_code, Problem(
                HTTPStatus(error.status_code).name.lower(), _brief(causes or error.detail)
            )
    logging.getLogger("tablewright").error("A request failed", exc_info=error)
    return 500, Problem("server_error", "That ran into a fault in Tablewright.")


def respond(request: Request[Any, Any, Any], error: Exception) -> Response[Any]:
    status, problem = _describe(error)
    headers = dict(getattr(error, "headers", None) or {}) | ({"WWW-Authenticate": "Bearer"} if status == 401 else {})
    if isinstance(error, errors.Crowded | errors.Unavailable):
        headers["Retry-After"] = str(getattr(error, "seconds", 1))
    if "text/html" in request.headers.get("accept", "") and not request.scope["path"].startswith("/api/"):
        page = FRAME.render("problem.html", message=problem.message)
        return Response(page, status_code=status, media_type=MediaType.HTML, headers=headers)
    return Response(problem, status_code=status, media_type=MediaType.JSON, headers=headers)
