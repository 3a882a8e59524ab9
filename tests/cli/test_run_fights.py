import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from regelverk.cli.main import main
from tests.darkspace.fight.cast import ADA, BO, HIT, MISS, ROUTE, attack
from tests.support.calls import result

OPENING = {"combatants": [ADA, BO | {"control": "auto"}]}


def saved():
    return json.loads(Path("fight.json").read_text("utf-8"))


def test_a_fight_is_printed_as_rounds_and_turns_with_the_decision(regelverk):
    request = OPENING | {"events": [attack(then_end=True)], "rng": {"dice": {"attack": HIT, "protection": MISS}}}
    lines = regelverk("run", ROUTE, given=request).stdout.splitlines()
    assert [line for line in lines if not line.startswith("    ")][2:10] == [
        "Round 1 begins.",
        "  ada is next.",
        "  bo is next.",
        "Combatants",
        "  bo   station  conditions: struck",
        "  ada  crew",
        "Next: bo's turn (* is the default)",
        "  *   0  Attack ada: Baton (20%, 4 units)",
    ]
    assert "    ada attacks bo (Baton)." in lines


def test_a_saved_fight_goes_on_with_an_option_from_the_same_seed(regelverk):
    regelverk("run", ROUTE, "--seed", "å", "--save", "fight.json", given=OPENING)
    first = saved()
    run = regelverk("run", ROUTE, "fight.json", "--option", "0", "--save", "fight.json")
    assert run.stdout.startswith("Round 1 goes on.\n    ada attacks bo")
    assert saved() == {"fight": result(ROUTE, first | {"option": 0})["fight"], "rng": {"seed": "å"}}


def test_a_refusal_leaves_the_saved_fight_as_it_was(regelverk):
    regelverk("run", ROUTE, "--save", "fight.json", given=OPENING)
    before = saved()
    run = regelverk("run", ROUTE, "fight.json", "--option", "99", "--save", "fight.json")
    assert (run.exit_code, "numbered from 0 to" in run.stderr, saved()) == (1, True, before)


def test_a_whole_fight_is_played_at_the_prompt(regelverk):
    Path("opening.json").write_text(json.dumps(OPENING))
    arguments = ["run", ROUTE, "opening.json", "--seed", "1", "--play", "--save", "fight.json"]
    run = CliRunner().invoke(main, arguments, "99\nx\n" + "\n" * 500)
    assert (run.exit_code, "The fight is over" in run.stdout) == (0, True)
    assert saved()["fight"]["ending"]["winner"] in ("crew", "station")


def test_dice_that_are_needed_name_their_thrower(regelverk):
    request = OPENING | {"events": [attack()], "rng": {"dice": {"attack": HIT}}}
    assert "thrown by: bo" in regelverk("run", ROUTE, given=request).stderr


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["/dice/roll", "--option", "0"], "are for the routes of fights"),
        ([ROUTE, "--play"], "Put the request in a file"),
        ([ROUTE, "--save", "absent/fight.json"], "absent/fight.json: Cannot be written"),
    ],
)
def test_what_cannot_be_done_says_why(regelverk, arguments, words):
    run = regelverk("run", *arguments, given=OPENING)
    assert (run.exit_code, words in run.stderr) == (2, True)


def test_a_simulation_s_file_opens_its_fight(regelverk):
    played = regelverk("run", ROUTE, "--json", given=OPENING | {"runs": 50, "seed": "dock", "index": 3})
    assert json.loads(played.stdout)["result"] == result(ROUTE, OPENING | {"rng": {"seed": "dock", "index": 3}})
