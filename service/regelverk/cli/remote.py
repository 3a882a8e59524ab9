"""Posting cases to a server."""

import re
import time
from typing import Any

import httpx
import msgspec

from regelverk import __version__
from regelverk.cases.model import Case
from regelverk.cli.files import as_body
from regelverk.cli.terminal import Unavailable, Unusable

_TRIES = 6
_LONGEST_WAIT = 60

# These say that the request never reached a rule, so they are no verdict on a case that does not expect them.
_NO_VERDICT = {
    401: "It wants a valid API key: set REGELVERK_API_KEY or --api-key.",
    407: "A proxy wants credentials.",
    429: "Its rate limit did not let up.",
    502: "A proxy could not reach the service.",
    503: "The service is unavailable.",
    504: "A proxy gave up waiting for the service.",
}


class Server:
    def __init__(self, url: str, api_key: str | None, timeout: float, language: str = "en") -> None:
        self._url = _base(url)
        self._name = str(self._url.copy_with(userinfo=b""))
        headers = {"Content-Type": "application/json", "User-Agent": f"regelverk/{__version__}"}
        headers["Accept-Language"] = language
        if api_key := (api_key or "").strip():
            if not all("!" <= char <= "~" for char in api_key):
                raise Unusable("An API key has only visible ASCII characters.")
            headers["Authorization"] = f"Bearer {api_key}"
        try:
            self._client = httpx.Client(headers=headers, timeout=timeout)
        except (OSError, ValueError, ImportError) as error:
            raise Unusable(f"The environment's proxy or certificate settings cannot be used: {error}") from None

    def close(self) -> None:
        self._client.close()

    def answer(self, case: Case) -> tuple[int, Any]:
        """The status and the JSON value, or `msgspec.UNSET`. Raises `Unusable` if the server gives no verdict."""
        response = self._post(case)
        for _ in range(_TRIES - 1):
            status, wait = response.status_code, response.headers.get("Retry-After", "")
            if status == case.status or not (status == 429 or (status == 503 and wait)):
                break
            time.sleep(min(int(wait), _LONGEST_WAIT) if wait.isdecimal() else 1)
            response = self._post(case)
        status = response.status_code
        if status != case.status and status in _NO_VERDICT:
            raise (Unavailable if status == 503 else Unusable)(f"{self._name} answered {status}. {_NO_VERDICT[status]}")
        if status != case.status and response.has_redirect_location:
            raise Unusable(f"{self._name} redirects to {response.headers['Location']}. Give --url the final address.")
        try:
            return status, msgspec.json.decode(response.content)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            return status, msgspec.UNSET

    def post(self, route: str, request: Any) -> tuple[int, Any]:
        return self.answer(Case(name="", route=route, request=request))

    def _post(self, case: Case) -> httpx.Response:
        url = self._url.copy_with(path=self._url.path.rstrip("/") + case.route)
        try:
            return self._client.post(url, content=as_body(case.request))
        except httpx.TimeoutException:
            raise Unusable(f"{self._name} did not answer within {self._client.timeout.read:g} s (--timeout).") from None
        except (httpx.RequestError, UnicodeError) as error:
            raise Unusable(f"{self._name} cannot be reached: {error or type(error).__name__}") from None


def _base(text: str) -> httpx.URL:
    try:
        url = httpx.URL(text)
        has_address = re.fullmatch(r"[\w.:-]+", url.host) and 0 <= (url.port or 0) <= 65535
        if url.scheme in ("http", "https") and has_address and not url.query:
            return url
    except (httpx.InvalidURL, UnicodeError):
        pass
    raise Unusable("--url must be the service's address, such as http://127.0.0.1:8000.")
