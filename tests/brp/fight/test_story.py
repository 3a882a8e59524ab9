"""What the steps of a fight say."""

import pytest

from regelverk.brp.sheet.model import BrpCharacter
from regelverk.engine.registry import WORDING
from tests.brp.combat.fighters import named
from tests.brp.fight.cast import ROUTE, act, foe, hero, strike
from tests.support.calls import post


def story(combatants, *events, language="en", **dice):
    body = {"combatants": combatants, "events": events, "rng": {"dice": dice}}
    return [step["text"] for step in post(ROUTE, body, language)[1]["steps"]]


@pytest.mark.parametrize("language", ["en", "sv", "de"])
def test_a_power_is_told_once_and_by_name(language):
    cast = [hero(name="Naphta", mutations=named("Pyrokinesis")), foe(name="Grim", most=3)]
    burn = act("power", power="Pyrokinesis", use="burn", target="b")
    told = story(
        cast, burn, language=language, check=[21], defender_check=[95], damage=[1] * 3, defender_critical_injury=[1, 1]
    )
    declaration = next(line for line in told if "Pyrokines" in line)
    assert declaration.startswith("Naphta ")
    assert declaration.endswith(" Grim.")
    assert not [line for line in told if any(word in line for word in ("character", "ollperson", "Charakter"))]


def test_modifiers_that_cancel_out_are_not_told_as_nought():
    told = story([hero("Machete"), foe()], strike(weapon=0, modifier=-10), check=[95])
    assert "The modifiers cancel out, so the target is 50%." in told


def test_a_lost_turn_is_explained():
    told = story([hero(ongoing=[{"id": "blinded", "seconds_left": 10}]), foe()])
    assert told[-2:] == ["a loses the turn to the effect “Blinded”.", "b is next."]


def test_a_stunt_is_told_once():
    told = story([hero(), foe()], strike(choices=["knock_down"]), check=[21])
    assert [line for line in told if "knocked down" in line] == ["b is knocked down."]


@pytest.mark.parametrize(
    ("language", "changes"),
    [
        ("en", ["knocked down no → yes.", "hit points 20 → 7.", "ongoing effects none → Blinded."]),
        ("sv", ["omkullslagen nej → ja.", "kroppspoäng 20 → 7.", "pågående effekter inget → Bländning."]),
        ("de", ["am Boden nein → ja.", "Trefferpunkte 20 → 7.", "anhaltende Effekte nichts → Blendung."]),
    ],
)
def test_an_edit_says_what_changed_and_nothing_of_the_bookkeeping(language, changes):
    sheet = foe(hit_points=7, ongoing=[{"id": "blinded", "seconds_left": 10}])["character"]
    told = story([hero(), foe()], act("edit", target="b", prone=True, character=sheet), language=language)
    assert [line.partition(": ")[2] for line in told[-3:]] == changes


def test_every_field_of_a_sheet_has_a_term():
    terms = {*WORDING.terms["fight.term"], *WORDING.terms["brp.term"]}
    assert set(BrpCharacter.__struct_fields__) <= terms
