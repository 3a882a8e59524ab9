"""The pages for people, and the files that they load. None of them needs an API key."""

from pathlib import Path

from litestar import Response, route
from litestar.exceptions import NotFoundException
from litestar.types import ControllerRouterHandler

from regelverk.api.documents import Document
from regelverk.api.exchange import GET, AnyRequest

_STATIC = Path(__file__).parents[1] / "static"

# Not from `mimetypes`, which on Windows can call a script plain text. Browsers refuse such a module.
_MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
# Trusted Types make the browser refuse any text that a script tries to use as HTML.
_STRICT_POLICY = f"{_POLICY}; img-src 'self'; require-trusted-types-for 'script'"
# Swagger UI has its icons in its style sheet, and renders the descriptions' Markdown as HTML.
_DOCS_POLICY = f"{_POLICY}; img-src 'self' data:"


def handlers() -> list[ControllerRouterHandler]:
    # A request only picks among these names, and is never made into a path.
    files = {path.relative_to(_STATIC).as_posix(): path for path in _STATIC.rglob("*") if path.is_file()}
    playground_page, docs_page = (
        _document(files.pop("playground.html")),
        _document(files.pop("docs.html"), _DOCS_POLICY),
    )
    documents = {name: _document(path) for name, path in files.items()}

    @route("/", http_method=GET)
    async def playground(request: AnyRequest) -> Response[bytes]:
        return await playground_page.response(request)

    @route("/docs", http_method=GET)
    async def docs(request: AnyRequest) -> Response[bytes]:
        if request.scope["raw_path"].endswith(b"/"):  # The page's relative URLs would miss.
            return Response(b"", status_code=308, media_type="text/plain", headers={"location": "../docs"})
        return await docs_page.response(request)

    @route("/static/{name:path}", http_method=GET)
    async def static(request: AnyRequest) -> Response[bytes]:
        document = documents.get(request.path_params["name"].removeprefix("/"))
        if document is None:
            raise NotFoundException
        return await document.response(request)

    return [playground, docs, static]


def _document(path: Path, policy: str = _STRICT_POLICY) -> Document:
    headers = {"content-security-policy": policy, "x-content-type-options": "nosniff", "referrer-policy": "no-referrer"}
    return Document(_MEDIA_TYPES.get(path.suffix, "text/plain"), path.read_bytes, headers)
