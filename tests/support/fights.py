"""Playing fights as a client would, and what must hold for every game's."""

from tests.support.calls import post, reply


def go_on(route, result, *events, **dice):
    """The result of some more events, with exactly these dice."""
    answer = reply(route, {"fight": result["fight"], "events": list(events), "rng": {"dice": {}}}, **dice)
    return answer["result"]


def combatant(result, id):
    return next(each for each in result["fight"]["combatants"] if each["id"] == id)


def offered(result):
    return [option["event"] for option in result["decision"]["options"]]


def play_at_random(route, opening, random, meddle, most=3_000):
    """Press random buttons to the end of a fight, and give each result.

    `meddle(result, random)` gives an event of the game master's, which may be refused. Everyone is on `ask`, so each
    turn in which anything can be done is seen. Late in a long fight the defaults take over, so that it ends.
    """
    rng = {"seed": random.randrange(10**9)}
    result = reply(route, opening | {"rng": rng})["result"]
    for count in range(most):
        yield result
        fight, decision = result["fight"], result["decision"]
        assert (decision is None) == result["effects"]["over"]
        if decision is None:
            return
        assert all(option["label"] and option["event"]["actor"] == decision["actor"] for option in decision["options"])
        if decision["kind"] == "turn" and count < 60 and random.random() < 0.15:
            status, answer = post(route, {"fight": fight, "events": [meddle(result, random)], "rng": rng})
            assert status in (200, 422), answer
            result = answer.get("result", result)
        else:
            option = random.choice(decision["options"]) if count < 60 else decision["options"][decision["default"]]
            result = reply(route, {"fight": fight, "events": [option["event"]], "rng": rng})["result"]
            assert result["events"][0]["skipped"] is None
    raise AssertionError("The fight does not end.")


def assert_same_whole_or_in_parts(route, opening, seed):
    """A fight on `auto` in one request is the same as that fight a decision at a time, given the same dice."""

    def controlled(combatants, control):
        return [each | {"control": control} for each in combatants]

    whole = reply(route, opening | {"combatants": controlled(opening["combatants"], "auto"), "rng": {"seed": seed}})
    assert whole["result"]["effects"]["over"]
    dice = {}
    for roll in whole["rolls"]:
        dice.setdefault(roll["purpose"], []).extend(die["value"] for die in roll["dice"])

    body, rolls = opening | {"combatants": controlled(opening["combatants"], "ask")}, []
    while True:
        part = reply(route, body | {"rng": {"dice": dice}})
        dice, result = part["rng"]["unused"], part["result"]
        rolls += part["rolls"]
        if result["decision"] is None:
            break
        body = {"fight": result["fight"], "option": result["decision"]["default"]}

    def told(rolls):
        return [(roll["actor"], roll["purpose"], roll["total"]) for roll in rolls]

    assert told(rolls) == told(whole["rolls"])
    assert result["effects"] == whole["result"]["effects"]
    assert controlled(result["fight"]["combatants"], "auto") == whole["result"]["fight"]["combatants"]


def assert_edits_by_hand_never_crash(route, fight, random, tries):
    """Replace some value in a fight by another that is found there, or by a plain one. It is played or refused."""
    places = list(_places(fight))
    values = [None, 0, 1, 2, 999, True, False, "", "nobody", []]
    for _ in range(tries):
        holder, key = random.choice(places)
        before = holder[key]
        alike = [each[name] for each, name in places if type(each[name]) is type(before) or name == key]
        holder[key] = random.choice([*values, *random.sample(alike, min(5, len(alike)))])
        if holder[key] is before or not isinstance(holder[key], dict | list) or holder[key] == []:
            status, answer = post(route, {"fight": fight, "events": [{"type": "default"}], "rng": {"seed": 1}})
            assert status == 200 or answer["pointer"], answer
        holder[key] = before


def _places(value):
    for key, each in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(each, dict | list):
            yield from _places(each)
