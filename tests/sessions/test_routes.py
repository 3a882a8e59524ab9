"""A session's life, on both stores."""

import re
from datetime import UTC, datetime, timedelta

import pytest

from tests.sessions.games import D6, Game, code, commitment_to, hash_of, ok


def test_a_new_session_commits_to_a_seed_that_it_shows_only_when_revealed(http):
    game = Game(http, label="Fredag \x00 🎲")
    opened = game.opened
    assert (opened["state"], opened["seed"], opened["seed_source"]) == ("open", None, "service")
    assert (opened["next_index"], opened["head"], opened["label"]) == (0, opened["commitment"], "Fredag \x00 🎲")
    assert game.state() == {name: value for name, value in opened.items() if name != "owner_token"}
    lifetime = datetime.fromisoformat(opened["expires_at"]) - datetime.now(UTC)
    assert timedelta(days=89) < lifetime <= timedelta(days=90)
    revealed = game.reveal()
    assert revealed["state"] == "revealed"
    assert re.fullmatch("[0-9a-f]{32}", revealed["seed"])
    assert commitment_to(revealed["seed"]) == opened["commitment"]
    assert game.reveal() == game.state() == revealed
    assert code(game.roll()) == (409, "session_closed")


@pytest.mark.parametrize("body", [b"", b" \r\n", b"{}", b'{"seed": null, "label": null}'])
def test_a_session_opens_with_an_empty_body(http, body):
    response = http.post("/sessions", content=body)
    assert response.headers["location"] == f"/sessions/{ok(response, 201)['id']}"


@pytest.mark.parametrize("body", [{"seed": ""}, {"ttl_seconds": 0}, {"ttl": 5}, {"label": "x" * 129}, []])
def test_bad_settings_are_refused(http, body):
    assert code(http.post("/sessions", json=body)) == (400, "invalid_request")


def test_request_n_has_the_dice_of_the_seed_at_index_n(http):
    game = Game(http, seed=42)
    assert (game.opened["seed_source"], game.opened["commitment"]) == ("caller", commitment_to("42"))
    for index, salt in enumerate([None, "Åsa", None]):
        reply = ok(game.roll(salt=salt))
        body = {"notation": "3d1000", "rng": {"seed": "42", "index": index, "salt": salt}}
        alone = ok(http.post("/dice/roll", json=body))
        assert reply == alone | {"rng": alone["rng"] | {"seed": None, "session": game.id, "hash": game.state()["head"]}}


def test_the_log_is_the_chain_that_an_independent_library_works_out(game):
    replies = [ok(game.roll(salt='\ufb33 😀 "\\ \u2028')), ok(game.roll("2d6", dice={"roll": [6.0, 2, 5]}))]
    odd = {"😀": [1.5, 1e21, 1e-7, -0.0, 5.0], "\ufb33": "\x7f\x1f", "": None}
    ok(game.batch([D6, {"route": "/dice/roll", "body": odd}]))
    log, previous = game.verified_log(), game.opened["commitment"]
    assert [entry["reply"] for entry in log[:2]] == replies
    assert log[1]["request"] == {"notation": "2d6", "rng": {"session": game.id, "dice": {"roll": [6, 2, 5]}}}
    assert log[3]["request"] == odd | {"rng": {"session": game.id}}
    for entry in log:
        assert list(entry) == ["index", "at", "route", "request", "status", "reply", "hash"]
        assert abs(datetime.fromisoformat(entry["at"]) - datetime.now(UTC)) < timedelta(minutes=5)
        previous = hash_of(entry, previous)
        assert entry["hash"] == previous
    assert game.state()["head"] == previous


def test_a_page_ends_at_its_limit_or_at_1000_entries_or_at_512_kib(game):
    for _ in range(6):
        ok(game.batch([{"route": "/no", "body": {}}] * 200))
    assert [len(page) for page in game.pages(limit=700)] == [700, 500]
    assert [len(page) for page in game.pages(limit=5000)] == [1000, 200]
    for _ in range(2):
        ok(game.batch([{"route": "/dice/roll", "body": {"notation": "200d6"}}] * 40))
    page = game.http.get(f"{game.path}/log?start=1200")
    assert 490 * 1024 < len(page.content) <= 512 * 1024
    assert page.json()["next"] == 1200 + len(page.json()["entries"])
    assert ok(game.http.get(f"{game.path}/log?start=1280")) == {"entries": [], "unsealed": [], "next": None}


@pytest.mark.parametrize(
    "query", ["start=-1", "start=x", "start=", "limit=0", "limit=1.5", "start=²", "start=1&start=2"]
)
def test_bad_paging_is_refused(game, query):
    assert code(game.http.get(f"{game.path}/log?{query}")) == (400, "invalid_request")


def test_a_deleted_session_is_gone_from_every_route(game):
    ok(game.roll(key="a"))
    response = game.delete()
    assert (response.status_code, response.content) == (204, b"")
    http = game.http
    after = [game.roll(), game.roll(key="a"), game.batch([]), game.delete(), http.get(game.path)]
    after += [http.get(f"{game.path}/log"), http.post(f"{game.path}/reveal", headers=game.owner)]
    assert {code(each) for each in after} == {(404, "session_not_found")}


@pytest.mark.parametrize("id", ["nothing", "0" * 32, "{ledger}", "å"])
def test_an_unknown_session_is_not_found(http, id):
    assert code(http.get(f"/sessions/{id}")) == (404, "session_not_found")
    refusal = http.post("/dice/roll", json={"notation": "d6", "rng": {"session": id}})
    assert (code(refusal), refusal.json()["pointer"]) == ((404, "session_not_found"), "/rng/session")


def test_foundry_is_in_replies_and_replays_but_never_in_the_log(http):
    game, foundry = Game(http, seed="s"), {"include": "foundry"}
    first = ok(game.roll("2d6+1", key="a", params=foundry))
    alone = ok(http.post("/dice/roll", json={"notation": "2d6+1", "rng": {"seed": "s"}}, params=foundry))
    assert first["rolls"] == alone["rolls"]
    assert ok(game.roll("2d6+1", key="a", params=foundry)) == first
    assert "foundry" not in game.roll("2d6+1", key="a").text
    plain = ok(game.batch([D6, {"route": "/no", "body": {}}], key="b"))["replies"]
    again = ok(game.batch([D6, {"route": "/no", "body": {}}], key="b", params=foundry))["replies"]
    assert again[0]["body"]["rolls"][0].pop("foundry")["formula"] == "1d6"
    assert again == plain
    assert "foundry" not in str(game.verified_log())


@pytest.mark.parametrize("method", ["OPTIONS", "PUT"])
def test_the_allow_header_names_every_method_of_a_session(game, method):
    allowed = game.http.request(method, game.path).headers["allow"]
    assert set(allowed.split(", ")) == {"GET", "HEAD", "DELETE", "OPTIONS"}


def test_the_service_is_ready_and_says_that_its_store_is(http):
    assert ok(http.get("/readyz")) == {"status": "ok", "store": "ok"}
