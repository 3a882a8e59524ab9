"""`regelverk verify`."""

import json

import pytest
from click.testing import CliRunner

from regelverk.cli.main import main
from tests.sessions.games import D6, Game, ok
from tests.support.servers import Service, free_port


def verify(*arguments, **options):
    result = CliRunner().invoke(main, ["verify", *map(str, arguments)], catch_exceptions=False, **options)
    return result.exit_code, result.output


@pytest.fixture(scope="module")
def played(service, tmp_path_factory):
    """A revealed session of several pages: its URL, its log, and a saved copy."""
    with service.client() as http:
        game = Game(http, label="Åsa's game")
        ok(game.roll("d6", dice={"roll": [4]}))
        for _ in range(5):
            ok(game.batch([D6] * 200, salt="Ångström 🎲"))
        game.reveal()
        saved = tmp_path_factory.mktemp("saved") / "game.json"
        assert verify(service.url + game.path, "--save", saved)[0] == 0
        return service.url + game.path, game.log(), saved


def test_a_session_verifies_the_same_from_its_url_and_from_its_saved_file(played):
    url, log, saved = played
    status, output = verify(url)
    assert status == 0
    assert output.startswith("Valid: 1,001 entries.\n")
    assert "Entries with entered dice, which are not proven: 0." in output
    assert "Give one with --head" in output
    assert verify(saved) == verify(f"{url}/log?start=5") == verify("-", input=saved.read_bytes()) == (0, output)
    assert json.loads(saved.read_bytes())["entries"] == log
    assert list(saved.parent.iterdir()) == [saved]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_a_file_reads_the_same_however_it_was_saved(played, tmp_path, encoding):
    text = json.dumps(json.loads(played[2].read_bytes()), indent=1, ensure_ascii=False, sort_keys=True)
    (tmp_path / "copy.json").write_text(text, encoding=encoding, newline="\r\n")
    assert verify(tmp_path / "copy.json") == verify(played[2])


def test_a_kept_hash_proves_the_log_up_to_its_entry(played):
    _, log, saved = played
    assert "proves the whole log" in verify(saved, "--head", log[-1]["hash"].upper())[1]
    assert "and 10 entries, but nothing from entry 10 on" in verify(saved, "--head", log[9]["hash"])[1]
    status, output = verify(saved, "--head", "0" * 64)
    assert (status, "wrong_head" in output) == (1, True)


def cut_and_hide_it(saved):
    saved["entries"].pop()
    saved["session"] |= {"head": saved["entries"][-1]["hash"], "next_index": 1000}


@pytest.mark.parametrize(
    ("change", "finding"),
    [
        (lambda saved: saved["entries"][700]["reply"]["result"].update(total=7), "Entry 700 does not fit its hash"),
        (lambda saved: saved["entries"].pop(700), "Entry 700 was dropped or moved"),
        (lambda saved: saved["entries"].pop(), "The log ends after 1,000 entries"),
        (lambda saved: saved["session"].update(seed="another"), "wrong_seed"),
        (cut_and_hide_it, "No entry has your --head"),
    ],
)
def test_a_changed_file_is_not_valid(played, change, finding):
    saved = json.loads(played[2].read_bytes())
    change(saved)
    status, output = verify("-", "--head", played[1][-1]["hash"], input=json.dumps(saved))
    assert (status, output.splitlines()[0]) == (1, "NOT VALID")
    assert finding in output.splitlines()[1]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"format": "regelverk-session", "version": 2}', "It has version 2, and this release reads 1"),
        ('{"format": "regelverk-session", "version": 1, "session": {}, "entries": []}', "`commitment`"),
        ('{"entries": []}', "not a saved session"),
        ('{"format": "regelverk-session",\n', "line 2"),
    ],
)
def test_a_file_that_cannot_be_used_is_explained(text, message):
    status, output = verify("-", input=text)
    assert (status, message in output) == (2, True), output


def test_a_source_or_a_target_that_cannot_be_used_is_explained(service, played, tmp_path):
    url, _, saved = played
    before = saved.read_bytes()
    for arguments, message in [
        ([f"{service.url}/sessions/{'0' * 32}"], "There is no such session"),
        ([service.url], "/sessions/ID"),
        ([f"http://127.0.0.1:{free_port()}/sessions/a"], "cannot be reached"),
        ([tmp_path / "none.json"], "Cannot be read"),
        ([url, "--head", "abc"], "64 hex digits"),
        ([url, "--save", saved], "never overwritten"),
        ([url, "--save", tmp_path / "no" / "folder.json"], "Cannot be written"),
    ]:
        status, output = verify(*arguments)
        assert (status, message in output) == (2, True), output
    assert saved.read_bytes() == before


def test_an_open_session_behind_an_api_key_is_saved_but_not_yet_called_valid(tmp_path):
    with (
        Service(tmp_path, api_keys="sesame") as service,
        service.client(headers={"Authorization": "Bearer sesame"}) as http,
    ):
        game = Game(http, seed="mine")
        ok(game.roll())
        url = service.url + game.path
        assert "valid API key" in verify(url)[1]
        status, output = verify(url, "--api-key", "sesame", "--save", tmp_path / "open.json")
        assert (status, "until the owner reveals" in output) == (2, True)
        assert json.loads((tmp_path / "open.json").read_bytes())["entries"] == game.log()
        game.reveal()
        status, output = verify(url, env={"REGELVERK_API_KEY": "sesame"})
        assert (status, "proves no fairness" in output) == (0, True)


def test_who_chose_the_seed_is_given_as_a_claim(played):
    assert "says that the service chose the seed. No hash covers that, so it is not proven." in verify(played[2])[1]


def test_seals_are_checked_and_saved_as_far_as_the_reader_may_see(service, tmp_path):
    with service.client() as http:
        game = Game(http)
        ok(game.batch([{"route": "/dice/roll", "body": {"notation": "200d6"}}] * 50, visibility="secret"))
        ok(game.unseal(indices=list(range(2, 50))))
        game.reveal()
    url, token = service.url + game.path, game.opened["owner_token"]
    table, owner = tmp_path / "table.json", tmp_path / "owner.json"
    assert verify(url, "--save", table)[0] == verify(url, "--save", owner, "--owner-token", token)[0] == 0
    assert "still sealed, of which only narrated dice are proven: 0, 1." in verify(table)[1]
    assert verify(owner) == verify(url, env={"REGELVERK_OWNER_TOKEN": token})
    assert "sealed" not in verify(owner)[1]
    assert "is not the owner_token" in verify(url, "--owner-token", "wrong")[1]

    saved = json.loads(owner.read_bytes())
    assert [each["index"] for each in saved["unsealed"]] == list(range(50))
    saved["unsealed"][45]["reply"]["result"]["total"] += 1
    status, output = verify("-", input=json.dumps(saved))
    assert (status, "wrong_seal: What is given as unsealed for entry 45" in output) == (1, True)
