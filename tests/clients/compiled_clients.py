"""Clients from openapi-generator, compiled and run. They take minutes, so only `make check-java` and
`make check-kotlin` run them."""

import json
import re
import sys
import threading
from collections import Counter
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import islice
from pathlib import Path
from random import Random

import pytest

from regelverk.api.routes.schema import document
from regelverk.cases.model import own_cases
from tests.support.calls import post
from tests.support.fights import play_at_random
from tests.support.java import EXAMPLE, GENERATOR, run

PATHS = json.loads(document())["paths"]
FIGHTS = {"/brp/fight": "Brp", "/noir/fight": "Noir", "/zustaende/fight": "DarkSpace"}


def make(*arguments):
    return run("make", "--silent", "-C", EXAMPLE, f"VENV={sys.prefix}", *arguments)


@pytest.fixture
def lossy(http):
    """A proxy that loses the first reply to each request of a fight, and counts the tries of each key."""
    tries = Counter()

    class Proxy(BaseHTTPRequestHandler):
        def forward(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            headers = {
                name: self.headers[name] for name in ("Idempotency-Key", "X-Owner-Token") if name in self.headers
            }
            reply = http.request(self.command, self.path, content=body, headers=headers)
            if self.path == "/brp/fight":
                tries[key := headers["Idempotency-Key"]] += 1
                if tries[key] == 1:
                    return
            self.send_response(reply.status_code)
            self.end_headers()
            self.wfile.write(reply.content)

        do_GET = do_POST = forward

    with ThreadingHTTPServer(("127.0.0.1", 0), Proxy) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", tries
        server.shutdown()


def moves_of_the_example(url, http):
    printed = make("run", f"URL={url}")
    session = re.search(r"^Session (\S+)$", printed, re.MULTILINE)[1]
    entries = http.get(f"/sessions/{session}/log").json()["entries"]
    pressed = re.findall("^> (.*)", printed, re.MULTILINE)
    decisions = [entry["reply"]["result"]["decision"] for entry in entries]
    assert pressed == [decision["options"][decision["default"]]["label"] for decision in decisions[:-1]]
    assert f"Winner: {entries[-1]['reply']['result']['effects']['winner']}\n" in printed
    assert f"A stale button: core.pending, go on from {len(pressed)}\n" in printed
    assert printed.endswith(f"{len(entries)} entries, proven: true\n")
    return len(entries)


def test_the_java_example_plays_a_fight_and_proves_it(service, http):
    assert moves_of_the_example(service.url, http) > 1


def test_the_java_example_rolls_nothing_twice_when_replies_are_lost(lossy, http):
    url, tries = lossy
    moves = moves_of_the_example(url, http)
    assert list(tries.values()) == [2] * (moves + 1)


def class_of(message):
    return message["content"]["application/json"]["schema"]["$ref"].rpartition("/")[2]


def samples():
    """Classes and a value: every case's request and reply, and states and options on their way to the next request."""
    for case in own_cases():
        status, reply = post(case.route, case.request)
        if status != 200:
            continue
        operation = PATHS[case.route]["post"]
        yield [class_of(operation["requestBody"])], case.request
        yield [class_of(operation["responses"]["200"])], reply
        if (game := FIGHTS.get(case.route)) and case.example and "combatants" in case.request:
            opening = {"combatants": [each | {"control": "ask"} for each in case.request["combatants"]]}
            for result in islice(play_at_random(case.route, opening, Random(1), lambda *_: {"type": "default"}), 25):
                yield [f"{game}Fight", f"{game}FightInput"], result["fight"]
                for option in (result["decision"] or {}).get("options", ()):
                    yield [f"{game}FightOptionEvent", f"{game}FightEvent"], option["event"]


def meaning(value, field=None):
    """A field that is null means the same as none, and a seed means its text. A null among `parries` is an answer."""
    if isinstance(value, dict):
        return {key: meaning(each, key) for key, each in value.items() if each is not None or field == "parries"}
    if isinstance(value, list):
        return [meaning(each) for each in value]
    return str(value) if field == "seed" else value


@pytest.mark.parametrize(
    ("jar", "package"),
    [("client.jar", "regelverk.client.model"), ("kotlin-models.jar", "regelverk.client.models")],
    ids=["java", "kotlin"],
)
def test_the_models_carry_every_case_and_fight_unchanged(jar, package):
    make(f"build/{jar}")
    sent = list(samples())
    assert {f"{game}FightEvent" for game in FIGHTS.values()} <= {classes[-1] for classes, _ in sent}
    program = Path(__file__).with_name("RoundTrip.java")
    printed = run("java", "-cp", f"{EXAMPLE / 'build' / jar}:{GENERATOR}", program, package, input=json.dumps(sent))
    for (classes, value), returned in zip(sent, json.loads(printed), strict=True):
        assert meaning(returned) == meaning(value), classes
