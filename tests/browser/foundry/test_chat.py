"""The Foundry module's chat commands and macros."""

import html
import json
import re
import socket

import pytest

from tests.browser.foundry.table import MODULE, lines
from tests.support.pages import blocks
from tests.support.servers import Service

pytestmark = pytest.mark.browser
BOTH = pytest.mark.parametrize("generation", [13, 14])


@BOTH
def test_the_readmes_commands_send_what_they_say_and_post_the_dice_and_the_steps(foundry, http, generation):
    session = http.post("/sessions").json()["id"]
    table = foundry(generation, session=session)
    for line in [*re.findall(r"^\| `(/.*?)` \|", (MODULE / "README.md").read_text("utf-8"), re.M), "/DarkSpace 3"]:
        table.type(line)
    entries = http.get(f"/sessions/{session}/log").json()["entries"]
    rng = {"session": session, "by": "ANN", "visibility": "public"}
    assert [(entry["route"], entry["request"]) for entry in entries] == [
        ("/brp/check", {"skill": 57, "modifier": -20, "rng": rng | {"note": "Climb"}}),
        ("/noir/check", {"value": 12, "modifier": 2, "rng": rng}),
        ("/zustaende/test", {"test": {"pool": 4, "bonus": 1, "difficulty": 18, "hindered": True}, "rng": rng}),
        ("/dice/roll", {"notation": "2T6+1", "rng": rng}),
        ("/zustaende/test", {"test": {"pool": 3, "bonus": 0, "hindered": False}, "rng": rng}),
    ]
    for message, entry in zip(table.messages, entries, strict=True):
        assert [roll["total"] for roll in message["rolls"]] == [roll["total"] for roll in entry["reply"]["rolls"]]
        assert message["content"].count('class="dice-roll"') == len(message["rolls"]) > 0
        assert lines(message) == [step["text"] for step in entry["reply"]["steps"]]
        assert (message["speaker"], message["whisper"]) == ({"alias": "Player"}, [])
    assert table.messages[0]["flavor"] == "Climb"


def test_the_readmes_macro_carries_the_character_from_hit_to_hit(foundry, http):
    session = http.post("/sessions", json={"seed": "macro"}).json()["id"]
    table = foundry(session=session, combatants=[{"id": "a", "owner": "ann", "actor": {"name": "Detective"}}])
    for _ in range(2):
        table.macro(blocks(MODULE / "README.md", "js")[-1])
    first, second = http.get(f"/sessions/{session}/log").json()["entries"]
    assert second["request"]["character"] == first["reply"]["result"]["character"]
    assert table.macro("return actor.getFlag('regelverk', 'noir')") == second["reply"]["result"]["character"]
    assert [message["flavor"] for message in table.messages] == ["Detective is hit"] * 2


@BOTH
def test_other_chat_is_left_to_foundry(foundry, generation):
    others = ["hello /brp 5", "/roll 1d6", "/brpx 5", "/noir-tools", "/constructor 1", "", "<p>/brp 5</p>"]
    assert foundry(generation).read("(lines) => lines.filter((line) => users.ann.type(line))", others) == others


@pytest.mark.parametrize(("language", "used"), [("se", "sv"), ("sv", "sv"), ("de", "de"), ("pt-BR", "en")])
def test_the_steps_follow_foundrys_language(foundry, http, language, used):
    body = {"skill": 57, "rng": {"dice": {"check": [33]}}}
    reply = foundry(language=language, users=["ann"]).roll("/brp/check", body)
    assert reply["steps"] == http.post(f"/brp/check?lang={used}", json=body).json()["steps"]


def test_every_language_has_every_text_with_the_same_blanks():
    texts = [json.loads(file.read_text("utf-8"))["REGELVERK"] for file in (MODULE / "lang").iterdir()]
    english, *others = ({key: set(re.findall("{.*?}", text)) for key, text in each.items()} for each in texts)
    assert others == [english] * 2


@BOTH
def test_a_private_roll_is_private_in_chat_and_in_the_log(foundry, http, generation):
    session = http.post("/sessions").json()["id"]
    table = foundry(generation, session=session)
    for mode in ("gm", "blind", "self"):
        table.set_mode("ann", mode)
        table.type("/brp 57 # Sneak")
    assert [(each["whisper"], each["blind"]) for each in table.messages] == [
        (["gm"], False),
        (["gm"], True),
        (["ann"], False),
    ]
    log = http.get(f"/sessions/{session}/log")
    assert [entry["request"]["rng"]["visibility"] for entry in log.json()["entries"]] == ["secret"] * 3
    assert "Sneak" not in log.text


@BOTH
def test_users_text_stays_text_in_labels_steps_and_errors(foundry, generation):
    text = """<b a="'">&lt; [[1d6]] @UUID[Actor.a]"""
    table = foundry(generation)
    table.type(f"/dice d6 # {text}")
    table.type(f"/dice {text}")
    table.roll("/brp/convert", {"weapons": [{"name": text, "damage": 2, "bonus": 1}]})
    (labelled, converted), (error,) = table.messages, table.errors()
    for shown in (labelled["flavor"], re.sub("</?(ol|li)>", "", converted["content"]), error):
        assert not re.search(r"""[<>"']""", shown)
        assert not re.search(r"\[\[|@\w+\[", html.unescape(shown))
        assert text in html.unescape(shown).replace("\u2060", "")
    assert (converted["rolls"], "sound" in converted) == ([], False)


def test_a_mistake_is_explained_and_nothing_is_posted(foundry, http):
    table = foundry()
    for line in ("/brp", "/noir 12 2", "/brp 5000"):
        table.type(line)
    assert (table.roll("/noir/check", {}), table.messages) == (None, [])
    bare, unsigned, too_high, _ = map(html.unescape, table.errors())
    assert "/brp SKILL" in bare
    assert "with a sign" in unsigned
    assert too_high == f"Regelverk: {http.post('/brp/check', json={'skill': 5000}).json()['detail']}"


def complaint(table):
    table.type("/dice d6")
    return table.errors()[0]


def test_a_missing_or_dead_url_is_explained(foundry):
    assert "URL" in complaint(foundry(url=""))
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        assert f"No answer from {url}" in complaint(foundry(url=url))


def test_the_key_is_sent(foundry, tmp_path):
    key = "the-table-key-0123456789"
    with Service(tmp_path, api_keys=key) as guarded:
        assert "key" in complaint(foundry(url=guarded.url))
        assert foundry(url=f"{guarded.url}/", key=f" {key} ").roll("/dice/roll", {"notation": "d6"})["rolls"]


def test_each_games_house_rules_go_with_its_rolls(foundry):
    table = foundry(brp='{"perfect_at_most": 5}', noir="most_extra_dice: 2")
    for face, outcome in ((4, "perfect"), (33, "success")):
        assert (
            table.roll("/brp/check", {"skill": 57, "rng": {"dice": {"check": [face]}}})["result"]["outcome"] == outcome
        )
    table.type("/noir 12")
    assert "House rules of Noir" in table.errors()[0]


def test_the_settings_and_the_modules_own_errors_follow_foundrys_language(foundry):
    table = foundry(language="de", users=["ann"], url="")
    shown = "users.ann.settings.filter((it) => it.config)"
    keys = table.read(shown + ".flatMap((it) => [it.name, it.hint, ...Object.values(it.choices ?? {})])")
    labels = table.macro(f"return {json.dumps(keys)}.map((key) => game.i18n.localize(key))")
    assert labels[0] == "URL des Dienstes"
    assert not set(keys) & set(labels)
    for line in ("/dice d6", "/brp"):
        table.type(line)
    assert [each.split()[1] for each in table.errors()] == ["Trage", "Schreibe"]
