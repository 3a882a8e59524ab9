"""What the steps of a fight say, and what they leave out."""

import pytest

from tests.brp.fight import cast as mutant
from tests.darkspace.fight import cast as dark
from tests.noir.fight import cast as noir
from tests.noir.sheets import DYING, UNCONSCIOUS, sheet
from tests.support.calls import post


def story(route, combatants, *events, language="en", **fields):
    body = {"combatants": combatants, "events": list(events), "rng": {"dice": {}}} | fields
    return [step["text"] for step in post(route, body, language)[1]["steps"]]


@pytest.mark.parametrize(
    ("language", "changes"),
    [
        ("en", ["position 10 → 40", "daze 0 → 12", "consciousness alert → dazed", "cover 5 → 0"]),
        ("sv", ["position 10 → 40", "Omtöckning 0 → 12", "medvetande vaken → omtöcknad", "skydd 5 → 0"]),
        ("de", ["Position 10 → 40", "Benommenheit 0 → 12", "Bewusstsein wach → benommen", "Deckung 5 → 0"]),
    ],
)
def test_an_edit_says_what_changed_and_what_followed(language, changes):
    cast = [noir.ada(position=0), noir.bo(position=10, cover=5, initiative=1)]
    edit = {"type": "edit", "target": "bo", "position": 40, "character": sheet(daze=12, consciousness="dazed")}
    told = story(noir.ROUTE, cast, edit, language=language)[-4:]
    assert [line.rpartition(": ")[2].removesuffix(".") for line in told] == changes


def test_an_edit_names_what_is_gained_and_tells_of_comings_and_goings():
    sheet = mutant.foe("Machete", ongoing=[{"id": "acid"}])["character"]
    edits = [{"character": sheet}, {"hidden": True}, {"hidden": False}, {"fled": True}, {"fled": False}]
    events = [{"type": "edit", "target": "b"} | each for each in edits]
    assert story(mutant.ROUTE, [mutant.hero(), mutant.foe(), mutant.foe(id="c")], *events)[-6:] == [
        "The game master changes b: weapons none → Machete.",
        "The game master changes b: ongoing effects none → Acid.",
        "b goes into hiding.",
        "b is no longer hidden.",
        "b is taken out of the fight.",
        "b is back in the fight.",
    ]


def test_a_turn_that_is_only_ended_has_a_line_and_no_other_has():
    assert "ada lets the turn pass." in story(dark.ROUTE, [dark.ADA, dark.BO], dark.END)
    assert "ada lets the turn pass." in story(noir.ROUTE, [noir.ada(), noir.bo()], noir.WAIT)
    assert "ada lets the turn pass." not in story(dark.ROUTE, [dark.ADA, dark.BO], {"type": "wait"}, dark.END)


def test_an_event_that_is_passed_over_gives_the_reason_and_no_rule_id():
    told = story(dark.ROUTE, [dark.ADA, dark.BO], dark.END, dark.END)
    assert told[-2] == "Event 2 is not possible now, and is passed over."
    assert told[-1].startswith("The fight waits for bo")


def test_the_downed_get_no_line_each_round():
    down = [
        noir.person(id, "gang", 1, state=state, control="auto") for id, state in (("cy", DYING), ("di", UNCONSCIOUS))
    ]
    waits = [noir.by(id, noir.WAIT) for id in ("ada", "bo")]
    told = story(noir.ROUTE, [noir.ada(), noir.bo(), *down], *waits, play_on=True)
    assert told[-1] == "ada is next."
    assert not [line for line in told[told.index("Round 1 begins.") :] if line.startswith(("cy ", "di "))]


def test_dark_space_calls_a_character_by_name():
    hit = dark.attack(outcome="success", protection_outcome="failure")
    assert story(dark.ROUTE, [dark.ADA, dark.BO], hit)[-1] == "The protection fails, and bo is struck."
