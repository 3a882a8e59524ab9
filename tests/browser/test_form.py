"""The form, the JSON beside it, and the odds that follow them."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

# Done in the page, since a round trip for each click would take minutes.
UNFOLD_ALL = """async () => {
  for (let folded; (folded = document.querySelectorAll(".request [aria-expanded=false]")).length; ) {
    folded.forEach((button) => button.click());
    await new Promise((done) => setTimeout(done));
  }
  const boxes = [...document.querySelectorAll(".request textarea")];
  return boxes.map((box) => box.closest("[data-pointer]").dataset.pointer);
}"""


def test_every_operation_is_offered_and_its_first_example_fills_a_form_and_rolls(playground, http):
    document = http.get("/openapi.json").json()
    takes_dice = {
        name for name, schema in document["components"]["schemas"].items() if "rng" in schema.get("properties", ())
    }
    posts = {
        route: methods["post"]
        for route, methods in document["paths"].items()
        if "requestBody" in methods.get("post", ())
    }
    play = playground()
    for route, post in posts.items():
        content = post["requestBody"]["content"]["application/json"]
        if content["schema"]["$ref"].rpartition("/")[2] not in takes_dice:
            continue
        play.go(route)
        expect(play.page.locator(f'.operations [href="#{route}"]')).to_have_attribute("aria-current", "page")
        as_json = play.page.evaluate(UNFOLD_ALL)
        assert as_json == [] or route in ("/batch", "/brp/convert/foundry"), route
        assert play.request() == next(iter(content["examples"].values()))["value"]
        assert "code" not in play.roll(lambda: play.page.keyboard.press("Control+Enter")), route


def test_the_form_the_json_and_the_odds_follow_each_other(playground):
    play = playground("/brp/check")
    play.write({"skill": 50})
    expect(play.field("/skill")).to_have_value("50")
    play.field("/modifier").press_sequentially("-20")
    assert play.request() == {"skill": 50, "modifier": -20}
    # Of 1 to 30, the doubles 11 and 22 are perfect.
    expect(play.odds.get_by_role("row")).to_have_text(["perfect2%", "success28%", "failure70%"])
    expect(play.odds.locator("> header + *")).to_have_text("30% chance of success")

    play.field("/skill").fill("")
    play.field("/skill").press_sequentially("5o")
    expect(play.part("/skill")).to_contain_text("“5o” is not a number.")
    assert play.roll()["pointer"] == "/skill"
    play.field("/skill").fill("50")
    play.field("/modifier").fill("−20")
    assert play.request() == {"skill": 50, "modifier": -20}

    play.editor.fill('{"skill": ')
    expect(play.editor).to_have_attribute("aria-invalid", "true")
    play.page.locator("#roll").click()
    expect(play.page.locator(".notice")).to_contain_text("not valid JSON")
    play.field("/skill").fill("60")
    assert play.request() == {"skill": 60, "modifier": -20}

    play.go("/dice/roll")
    play.field("/notation").fill("3d6")
    expect(play.odds.get_by_role("img")).to_have_accessible_name("total: from 3 to 18, average 10.5")
    play.field("/notation").fill("100d6")
    expect(play.odds.get_by_role("img")).to_have_accessible_name("total: from 100 to 600, average 350")


def test_events_maps_and_optional_parts_are_built_in_the_form(playground):
    play = playground("/zustaende/transition")
    play.write({"events": []})
    play.press("Add Events")
    play.field("/events/0/type").select_option("end_phase")
    play.field("/events/0/action_units").fill("4")
    play.press("Add event")
    play.field("/events/1/type").select_option("rally")
    play.press("Add Test")
    play.press("Remove Event 1")
    play.press("Add Character")
    play.part("/character").get_by_role("button", name="optional fields").click()
    play.form.get_by_role("checkbox", name="knocked out").check()
    assert play.request() == {
        "events": [{"type": "rally", "test": {"pool": 1}}],
        "character": {"conditions": ["knocked_out"]},
    }

    play.go("/brp/convert")
    play.write({"skills": {"Skjuta": 3}})
    play.form.get_by_label("Name to add to skills").press_sequentially("Slåss\n")
    play.field("/skills/Slåss").fill("2")
    play.press("Remove Skjuta")
    assert play.request() == {"skills": {"Slåss": 2}}


def test_a_refusal_unfolds_the_field_that_it_points_at(playground):
    play = playground("/noir/damage")
    expect(play.part("/character/armor")).to_have_count(0)
    request = play.request()
    play.write(request | {"character": request["character"] | {"armor": -1}})
    refusal = play.roll()
    expect(play.reply.get_by_role("alert")).to_contain_text(refusal["detail"])
    expect(play.field("/character/armor")).to_have_attribute("aria-invalid", "true")


def test_json_of_the_wrong_kind_is_shown_and_refused_and_breaks_nothing(playground):
    play = playground("/zustaende/transition")
    for request in (
        {"events": [None, 5, {"type": "nap"}, [], {"type": "rally", "test": "x"}], "character": [], "rng": 7},
        {"events": {}, "character": {"conditions": ["sleepy", {}]}, "rng": {"dice": {"rally": "x"}, "seed": []}},
    ):
        play.write(request)
        play.page.evaluate(UNFOLD_ALL)
        assert play.request() == request
        assert play.roll()["code"] == "invalid_request"
