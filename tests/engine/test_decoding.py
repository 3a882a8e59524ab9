import pytest

from regelverk.engine import local

CHECK, CONVERT, EVENTS = "/brp/check", "/brp/convert", "/zustaende/transition"


@pytest.mark.parametrize(
    "body",
    [b'{"skill":5}', b'\xef\xbb\xbf{"skill":5}', b'{"skill":5.0}', b'{"skill":0.5e1}', b' {"skill":5,"gear":null}\r\n'],
)
def test_these_all_mean_a_skill_of_five(body):
    status, reply = local.post(CHECK, body)
    assert (status, reply["result"]["target"]) == (200, 5)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"", "empty"),
        (b'{"skill":5', "truncated"),
        (b'{"skil":5,', "truncated"),
        (b"{'skill':5}", "byte 1"),
        (b'{"skill":5}{}', "trailing"),
        (b'{"skill":NaN}', "byte 9"),
        (b'{"skill":5,"rng":{"seed":"\xe5"}}', "UTF-8"),
        ('{"skill":5}'.encode("utf-16"), "UTF-8"),
        (b'{"skill":5,"rng":{"seed":"\\ud800"}}', "not JSON"),
        (b"[" * 65 + b"]" * 65, "64"),
        (b"[" * 200_000, "64"),
        (b'{"skill":' * 65 + b"5" + b"}" * 65, "64"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_what_is_not_json_is_refused_with_the_cause(body, cause):
    status, problem = local.post(CHECK, body)
    assert (status, problem["code"]) == (400, "malformed_json")
    assert cause in problem["detail"]


def test_whole_floats_are_mended_in_numbers_only():
    body = b'{"gear":{"ref":"1.0 \\" 2.0","bonus":1E1},"modifier":-2.00,"rng":{"seed":"3.0"},"power":null,"skill":5}'
    reply = local.post(CHECK, body)[1]
    assert (reply["result"]["target"], reply["result"]["gear"]["ref"], reply["rng"]["seed"]) == (13, '1.0 " 2.0', "3.0")


def test_64_levels_are_not_too_deep_and_brackets_in_text_do_not_count():
    assert local.post(CHECK, b"[" * 63 + b"[],[],[]" + b"]" * 63)[1]["code"] == "invalid_request"
    seed = b'\\\\\\"' + b"[" * 200
    assert local.post(CHECK, b'{"skill":5,"rng":{"salt":"\\\\","seed":"%s"}}' % seed)[0] == 200


@pytest.mark.parametrize(
    ("route", "body", "pointer", "words"),
    [
        (CHECK, "[]", "", "expected an object"),
        (CHECK, "{}", "/skill", "missing"),
        (CHECK, '{"skill":"5"}', "/skill", "expected an integer, got text"),
        (CHECK, '{"skill":true}', "/skill", "expected an integer"),
        (CHECK, '{"skill":5.5}', "/skill", "fraction"),
        ("/brp/fight", '{"map":{"arms_length":-1}}', "/map/arms_length", "expected a number >= 0"),
        (CHECK, '{"skill":1000}', "/skill", "<= 999"),
        (CHECK, '{"skill":1e30}', "/skill", "expected an integer"),
        (CHECK, '{"skill":1e999}', "/skill", "range"),
        (CHECK, '{"skill":%s}' % ("9" * 30), "/skill", "999"),
        (CHECK, '{"skill":%s}' % ("9" * 5000), "/skill", "range"),
        (CHECK, '{"skill":5,"modifier":null}', "/modifier", "got null"),
        (CHECK, '{"skill":5.0,"modifer":1}', "/modifer", 'nearest is "modifier"'),
        (CHECK, '{"skill":5,"a/b~":1}', "/a~1b~0", "no field"),
        (CHECK, '{"skill":5,"x` - at `$.gear":1}', "/x` - at `$.gear", "no field"),
        (CHECK, '{"skill":5,"power":"magic"}', "/power", "mutation, animal_power"),
        (CHECK, '{"skill":5,"gear":{"bonus":5,"max":5}}', "/gear/max", "max_bonus"),
        (CHECK, '{"skill":5,"rng":{"dice":{"chek":[1]}}}', "/rng/dice/chek", 'purpose "chek". The nearest is "check"'),
        (CHECK, '{"skill":5,"rng":{"dice":{"check":[1,-1]}}}', "/rng/dice/check/1", ">= 0"),
        (CHECK, '{"skill":5,"rng":{"seed":"a\\n"}}', "/rng/seed", "control characters"),
        (CHECK, '{"skill":5,"rng":{"seed":""}}', "/rng/seed", "length >= 1"),
        (CHECK, '{"skill":5,"rng":{"seed":9007199254740992}}', "/rng/seed", "9007199254740991"),
        (CONVERT, '{"skills":{"Fly":1,"a/b":"3"}}', "/skills/a~1b", "expected an integer"),
        (CONVERT, '{"skills":{"":1}}', "/skills", "A key"),
        (CONVERT, '{"weapons":[{"name":"a"},{}]}', "/weapons/1/name", "missing"),
        (EVENTS, '{"events":[{"type":"parry"}]}', "/events/0/type", "protection"),
        (EVENTS, '{"events":[{}]}', "/events/0/type", "missing"),
        (EVENTS, '{"events":[{"type":"end_phase","action_unit":1}]}', "/events/0/action_unit", '"action_units"'),
    ],
    ids=lambda value: value[:40],
)
def test_what_breaks_the_schema_is_refused_with_its_place_and_cause(route, body, pointer, words):
    status, problem = local.post(route, body.encode())
    assert (status, problem["code"], problem["pointer"]) == (400, "invalid_request", pointer)
    assert words in problem["detail"]


def test_a_refusal_stays_small_whatever_it_quotes():
    for body in (b'{"%s":1}', b'{"skill":5,"power":"%s"}'):
        assert len(str(local.post(CHECK, body % (b"x" * 200_000)))) < 2000
