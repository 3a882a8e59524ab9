"""The Foundry module in Chromium, against the real service. Foundry itself is not run: see stand_in.mjs."""

import json
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import ClassVar

import pytest

from tests.browser.foundry.actors import GHOUL, KRIN
from tests.browser.foundry.table import KEYS, LOCK, MODULE, Table


class Files(SimpleHTTPRequestHandler):
    extensions_map: ClassVar = {".mjs": "text/javascript"}

    def translate_path(self, path):
        inside = path.removeprefix("/module/")
        return str(MODULE / inside if inside != path else Path(__file__).parent / path.lstrip("/"))

    def end_headers(self):
        self.send_header("Cache-Control", "max-age=600")
        super().end_headers()

    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="module")
def tab(browser):
    """A page on another origin than the service's, as Foundry's is."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Files) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        page = browser.new_page()
        page.goto(f"http://127.0.0.1:{server.server_port}/")
        yield page
        page.close()
        server.shutdown()


@pytest.fixture
def foundry(tab, service):
    faults = []

    def note(error):
        faults.append(error.stack)

    def open_world(generation=14, language="en", users=("gm", "ann"), combatants=(), walls=(), grid=None, **settings):
        tab.reload()
        scene = {"generation": generation, "language": language, "users": users, "system": "mutant-year-zero"}
        scene |= {"combatants": combatants, "walls": walls, "grid": grid}
        scene["settings"] = {"url": service.url, "lock": json.dumps(LOCK)} | settings
        scene["browsers"] = {user: {"keys": json.dumps(KEYS)} for user in ("gm", "assistant")}
        tab.evaluate("async (scene) => (await import('/stand_in.mjs')).open(scene)", scene)
        return Table(tab)

    tab.on("pageerror", note)
    yield open_world
    tab.remove_listener("pageerror", note)
    tab.unroute_all()
    assert faults == []


@pytest.fixture
def session(http):
    return http.post("/sessions", json={"seed": "tracker"}).json()


@pytest.fixture
def log(http, session):
    """With what the seals hide."""
    headers = {"X-Owner-Token": session["owner_token"]}
    return lambda: http.get(f"/sessions/{session['id']}/log", headers=headers).json()


@pytest.fixture
def at_krins_turn(foundry, session):
    def begin(*others, krin=KRIN, ghoul=GHOUL, **scene):
        table = foundry(combatants=[krin, ghoul, *others], session=session["id"], **scene)
        table.start()
        return table

    return begin
