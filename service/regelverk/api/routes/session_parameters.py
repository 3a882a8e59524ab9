"""The parameters that the routes of a session share."""

from litestar.types import HTTPScope

from regelverk.api.exchange import AnyRequest, header
from regelverk.api.openapi.route import Json, parameter
from regelverk.core.limits import INDEX
from regelverk.core.refusal import Refusal, quoted

_TEXT = {"type": "string", "minLength": 1, "maxLength": 128}

AN_INDEX = {"type": "integer", "minimum": 0, "maximum": INDEX}
ID = parameter("id", "path", "The session's id.", _TEXT, required=True)
REFUSALS = ("not_found", "session_not_found", "forbidden", "store_unavailable")


def token_parameter(description: str, required: bool = False) -> Json:
    return parameter("X-Owner-Token", "header", description, _TEXT, required)


def owner_token(scope: HTTPScope) -> bytes | None:
    return header(scope, b"x-owner-token") or None


def from_query(request: AnyRequest, name: str, least: int = 0, most: int = INDEX) -> int | None:
    texts: list[str] = request.query_params.getall(name, [])
    return whole(",".join(texts), f"?{name}", least, most) if texts else None


def whole(text: str, name: str, least: int = 0, most: int = INDEX) -> int:
    if not (text.isascii() and text.isdigit() and len(text) <= len(str(INDEX)) and least <= int(text) <= most):
        raise Refusal("invalid_request", f"{name} must be a whole number from {least} to {most}, not {quoted(text)}.")
    return int(text)
