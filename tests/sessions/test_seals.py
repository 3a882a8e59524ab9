"""Who rolled, and secret and narrated rolls."""

import copy
import json

import pytest

from tests.sessions.games import D6, Game, code, hash_of, ok, seal_of
from tests.sessions.streams import following
from tests.sessions.test_choices import ATTACK, RESOLVE, choosing

CANARY = "Kanariefågel"
HIT = {"damage": "2d10", "character": {"ref": CANARY, "wound_threshold": 7, "endurance": 5, "will_to_live": 5}}
SECRET = {"visibility": "secret", "by": "GM", "note": CANARY}


def indices(unsealed):
    return [each["index"] for each in unsealed]


def test_labels_change_no_die_are_in_the_chain_and_are_ignored_without_a_session(http):
    game = Game(http, seed="s")
    replies = [ok(game.roll(by="Åsa", note="Sneak", visibility=each)) for each in (None, "narrated", "secret")]
    for index, reply in enumerate(replies):
        alone = {"notation": "3d1000", "rng": {"seed": "s", "index": index} | SECRET}
        assert ok(http.post("/dice/roll", json=alone))["rolls"] == reply["rolls"]
    assert game.verified_log()[0]["request"]["rng"] == {
        "session": game.id,
        "by": "Åsa",
        "note": "Sneak",
        "visibility": None,
    }


def test_a_secret_roll_shows_only_who_rolled_and_its_sender_gets_all_of_it_also_on_a_retry(game):
    reply = ok(game.post("/noir/damage", HIT, key="k", salt="pepper", **SECRET))
    assert reply["result"]["character"]["ref"] == CANARY
    assert ok(game.post("/noir/damage", HIT, key="k", salt="pepper", **SECRET)) == reply
    page = game.page(game.owner)
    (entry,), (hidden,) = page["entries"], page["unsealed"]
    assert (entry["route"], entry["status"]) == ("/sealed", 200)
    rng = {"session": game.id, "salt": "pepper", "by": "GM", "visibility": "secret"}
    assert entry["request"] == {"seal": seal_of(hidden), "rng": rng}
    assert entry["reply"] == {"rolls": [], "steps": [], "rng": reply["rng"]}
    assert entry["hash"] == reply["rng"]["hash"] == hash_of(entry, game.opened["commitment"])
    assert len(bytes.fromhex(hidden.pop("nonce"))) == 16
    request = HIT | {"rng": rng | SECRET}
    assert hidden == {"index": 0, "route": "/noir/damage", "request": request, "status": 200, "reply": reply}
    assert game.page() == page | {"unsealed": []}


def test_a_narrated_roll_shows_its_note_dice_and_steps_but_not_its_request_or_result(game):
    dice = {"damage": [1, 2, 3], "endurance": [9, 9]}
    reply = ok(game.post("/noir/damage", HIT, visibility="narrated", note="A shot", dice=dice))
    (entry,) = game.verified_log()
    assert entry["reply"] == {name: reply[name] for name in ("rolls", "steps", "rng")}
    assert (entry["request"]["rng"]["note"], entry["request"]["rng"]["dice"]) == ("A shot", dice)
    assert entry["reply"]["rng"]["unused"] == {"damage": [3]}
    assert CANARY not in json.dumps(entry, ensure_ascii=False)


def test_nothing_of_a_secret_request_reaches_the_table_even_when_it_was_refused(game):
    hit = {"route": "/noir/damage", "body": HIT}
    slips = [{"visibility": "Secret"}, {"visibility": "hidden"}, {"visibilty": "secret"}, SECRET | {"by": 5}]
    refused = [
        {"route": f"/{CANARY}", "body": {}},
        {"route": "/dice/roll", "body": {"notation": CANARY}},
        {"route": "/dice/roll", "body": [CANARY]},
        {"route": "/dice/roll", "body": {"notation": "d6", "rng": {"dice": CANARY}}},
        {"route": "/noir/damage", "body": HIT | {"rng": {"dice": {"damage": [4]}}}},
    ]
    own = [hit | {"body": HIT | {"rng": rng}} for rng in [SECRET, SECRET | {"seed": "s"}, *slips]]
    with following(game) as events:
        ok(game.post("/noir/damage", HIT, key="k", **SECRET))
        replies = ok(game.batch([hit, *refused], key="b", **SECRET))["replies"]
        assert [each["status"] for each in replies] == [200, 404, 422, 400, 400, 422]
        assert ok(game.batch([hit, *refused], key="b", **SECRET))["replies"] == replies
        assert [each["status"] for each in ok(game.batch(own))["replies"]] == [200, 422, 400, 400, 400, 400]
        guesses = [game.roll(key="k"), game.batch([hit, *refused], key="b")]
        assert [code(each) for each in guesses] == [(422, "idempotency_key_reused")] * 2
        log = game.verified_log()
        assert events.take(14) == [*(("entry", index) for index in range(13)), ("revealed", None)]
    assert {(entry["route"], entry["status"], *entry["reply"]["rolls"]) for entry in log} == {("/sealed", 200)}
    seen = events.text + game.http.get(f"{game.path}/log").text + "".join(each.text for each in guesses)
    assert not [word for word in (CANARY, "noir", "wound", "dice_needed", "nonce") if word in seen]
    verdict = ok(game.http.post("/verify", json=game.proof(game.owner)))
    assert (verdict["valid"], verdict["sealed"], verdict["entered"]) == (True, [], [])


def test_the_refusal_of_a_pending_tells_nothing_of_a_sealed_entry(game):
    def attack():
        return ok(game.post("/brp/attack", ATTACK, dice={"check": [33]}, **SECRET))["result"]["pending"]

    still_open, settled = attack(), attack()
    ok(game.post(RESOLVE, choosing(settled), **SECRET))
    guess = still_open | {"check": still_open["check"] | {"roll": 44}}
    details = [ok(game.post(RESOLVE, choosing(guess | {"index": index})), 422)["detail"] for index in range(3)]
    assert len({detail.replace(str(index), "") for index, detail in enumerate(details)}) == 1
    ok(game.post(RESOLVE, choosing(still_open)))


def test_a_request_of_a_batch_has_the_labels_of_the_batch_unless_it_has_its_own(game):
    own = [D6 | {"body": D6["body"] | {"rng": rng}} for rng in ({}, {"by": "Krin", "visibility": "public"})]
    ok(game.batch(own, by="GM", note="Ambush", visibility="narrated"))
    log = game.verified_log()
    assert [(entry["route"], entry["request"]["rng"]["by"], entry["request"]["rng"]["note"]) for entry in log] == [
        ("/sealed", "GM", "Ambush"),
        ("/dice/roll", "Krin", "Ambush"),
    ]


def test_the_owner_unseals_for_good_also_after_the_reveal_and_no_hash_changes(game):
    ok(game.batch([D6] * 3, **SECRET))
    ok(game.roll())
    ok(game.unseal(indices=[1, 3, 1]))
    assert indices(game.page()["unsealed"]) == [1]
    ok(game.unseal(all=True))
    ok(game.batch([D6] * 2, **SECRET))
    log = game.verified_log()
    assert indices(game.page()["unsealed"]) == [0, 1, 2]
    assert ok(game.unseal(indices=[5]))["state"] == "revealed"
    assert indices(game.page(start=2)["unsealed"]) == [2, 5]
    assert game.log() == log
    assert ok(game.http.post("/verify", json=game.proof()))["sealed"] == [4]


def test_unsealing_and_reading_as_the_owner_need_the_right_token_and_entries_that_exist(game):
    ok(game.roll(**SECRET))
    wrong = {"X-Owner-Token": "0" * 64}
    for response in (
        game.http.post(f"{game.path}/unseal", json={"all": True}),
        game.http.post(f"{game.path}/unseal", json={"all": True}, headers=wrong),
        game.http.get(f"{game.path}/log", headers=wrong),
        game.http.get(f"{game.path}/events", headers=wrong),
    ):
        assert code(response) == (403, "forbidden")
    for body in ({}, {"all": False}, {"all": True, "indices": [0]}):
        assert code(game.unseal(**body)) == (422, "conflicting_fields")
    assert ok(game.unseal(indices=[0, 1]), 422)["pointer"] == "/indices/1"
    assert game.page()["unsealed"] == []


def test_what_is_unsealed_counts_toward_the_size_of_a_page_only_for_those_who_see_it(game):
    ok(game.batch([{"route": "/dice/roll", "body": {"notation": "200d6"}}] * 50, **SECRET))
    assert len(game.page()["entries"]) == 50
    response = game.http.get(f"{game.path}/log", headers=game.owner)
    page = ok(response)
    assert 490 * 1024 < len(response.content) <= 512 * 1024
    assert indices(page["unsealed"]) == indices(page["entries"]) == list(range(page["next"]))


@pytest.fixture(scope="module")
def played(service):
    with service.client() as http:
        game = Game(http)
        ok(game.roll())
        ok(game.roll(**SECRET))
        ok(game.roll(visibility="narrated"))
        ok(game.roll("d6", dice={"roll": [6]}, **SECRET))
        return game.proof(game.owner)


def verdict_on(service, proof):
    with service.client() as http:
        verdict = ok(http.post("/verify", json=proof))
    return [(each["index"], each["code"]) for each in verdict["problems"]], verdict["sealed"], verdict["entered"]


def test_verifying_lists_what_is_still_sealed_and_finds_entered_dice_under_a_seal(service, played):
    assert verdict_on(service, played) == ([], [], [3])
    assert verdict_on(service, played | {"unsealed": None}) == ([], [1, 2, 3], [])


@pytest.mark.parametrize(
    "change",
    [
        lambda hidden: hidden["reply"]["result"].update(total=1),
        lambda hidden: hidden["reply"]["rng"].update(index=7),
        lambda hidden: hidden["request"].update(notation="d4"),
        lambda hidden: hidden.update(nonce="0" * 32),
        lambda hidden: hidden.update(added=True),
        lambda hidden: hidden.pop("nonce"),
        lambda hidden: hidden.pop("reply"),
    ],
)
def test_what_is_given_as_unsealed_must_fit_its_seal(service, played, change):
    proof = copy.deepcopy(played)
    change(proof["unsealed"][0])
    assert verdict_on(service, proof) == ([(1, "wrong_seal")], [1], [3])


def test_nothing_can_be_given_as_unsealed_for_an_entry_that_is_not_sealed(service, played):
    proof = played | {"unsealed": [played["unsealed"][0] | {"index": 0}]}
    assert verdict_on(service, proof)[0] == [(0, "wrong_seal")]


def another_face(hidden):
    die = hidden["reply"]["rolls"][0]["dice"][0]
    die["value"] = die["value"] % die["sides"] + 1


@pytest.mark.parametrize(
    ("index", "forge"),
    [
        (1, another_face),
        (1, lambda hidden: hidden["request"]["rng"].update(by="A player")),
        (2, lambda hidden: hidden["reply"]["steps"].clear()),
    ],
)
def test_a_seal_that_was_made_over_other_dice_or_another_story_is_found(service, played, index, forge):
    proof = copy.deepcopy(played)
    entry, hidden = proof["entries"][index], proof["unsealed"][index - 1]
    forge(hidden)
    entry["request"]["seal"] = seal_of(hidden)
    entry["hash"] = hash_of(entry, proof["entries"][index - 1]["hash"])
    entry["reply"]["rng"]["hash"] = hidden["reply"]["rng"]["hash"] = entry["hash"]
    forged = proof | {"entries": proof["entries"][: index + 1], "unsealed": [hidden]}
    assert verdict_on(service, forged)[0] == [(index, "wrong_seal")]
