"""What a view of a Mutant fight must not depend on."""

from tests.brp.fight.cast import ROUTE, act, foe, hero
from tests.support.calls import refusal, result


def view(*cast, events=()):
    body = {"combatants": cast, "events": events, "views": ["a"], "rng": {"seed": "views"}, "play_on": False}
    return result(ROUTE, body)["views"][0]


def test_an_area_is_told_alike_with_and_without_someone_hidden_in_it():
    wail = {"name": "Wail", "mechanics": {"uses": [{"id": "wail", "area": True, "radius": 10, "damage": "3"}]}}
    cast, events = [hero(traits=[wail]), foe()], [act("power", power="Wail")]
    alone = view(*cast, events=events)
    assert view(*cast, foe(id="c", initiative=1) | {"hidden": True}, events=events) == alone
    assert "b takes 3 damage." in [step["text"] for step in alone["steps"]]


def test_the_suggested_parry_knows_neither_the_attackers_skill_nor_a_bite_that_is_not_named():
    def suggested(**secrets):
        me = hero(control="ask", tactics={}, hit_points=7, skills={"fight": 60})
        decision = view(me, foe(initiative=30, **secrets), events=[act("attack", target="a")])["decision"]
        assert decision["kind"] == "reaction"
        return decision["default"]

    secrets = [{}, {"skills": {"fight": 5}}, {"skills": {"fight": 95}}, {"mutations": [{"name": "Corpse-Eater"}]}]
    assert len({suggested(**each) for each in secrets}) == 1


def test_a_default_that_only_the_sheets_suggest_is_not_a_players_option():
    # One burst is enough for 2 hit points, so tactics that know this turn the others on the next enemy.
    cast = [hero("Assault Rifle", tactics={"bursts": 3}), foe(most=2), foe(id="c", initiative=5)]
    state = result(ROUTE, {"combatants": cast, "events": [act("aim")], "views": ["a"]})
    whole, own = state["decision"], state["views"][0]["decision"]
    assert (whole["options"][:-1], whole["default"]) == (own["options"], len(own["options"]))
    assert whole["options"][-1]["event"]["other_targets"][0]["bursts"] == 2
    body = {"fight": state["fight"], "option": whole["default"]}
    player = {"acting_for": ["a"], "rng": {"seed": "views"}}
    assert result(ROUTE, body | player) == result(ROUTE, body | player | {"option": own["default"]})
    assert result(ROUTE, body | player) != result(ROUTE, body | {"rng": player["rng"]})
    refusal(ROUTE, body | player | {"option": whole["default"] + 1}, "conflicting_fields")


def test_someone_hidden_whose_name_is_anothers_id_takes_no_step_away():
    cast, events = [hero(), foe()], [act("attack", target="b")]
    assert view(*cast, foe(id="c", initiative=1, name="b") | {"hidden": True}, events=events) == view(
        *cast, events=events
    )


def test_a_label_leaves_out_a_chance_that_a_trait_changes_only_in_an_ambush():
    bonus = {"percent": -37, "applies_to": "attackers", "situations": ["ambush"]}
    wary = foe(traits=[{"name": "Wary", "mechanics": {"bonuses": [bonus]}}])
    labels = [view(hero() | {"surprise": it}, wary)["decision"]["options"][0]["label"] for it in (False, True)]
    assert labels == ["Attack b: Unarmed (50%)", "Attack b: Unarmed"]
