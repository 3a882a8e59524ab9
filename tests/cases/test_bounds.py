import re

import pytest

from regelverk.cases.bounds import holds
from regelverk.cases.judging import failures
from regelverk.cases.model import Bound
from regelverk.cases.reading import BadCase, cases_in
from tests.support.calls import post


def read(route, bound, request=None, **fields):
    (case,) = cases_in({"cases": [{"name": "", "route": route, "request": request, "bounds": [bound]} | fields]})
    return case


def judged(route, request, **bound):
    return failures(read(route, bound, request), *post(route, request))


@pytest.mark.parametrize(
    ("bound", "fault"),
    [
        ({"value": 20, "at_most": 0.05, "at_least": 0.05}, None),
        ({"value": 20, "below": 0.05}, "20 with a probability below 0.05, got 0.05"),
        ({"value": 20, "above": 0.05}, "20 with a probability above 0.05, got 0.05"),
        ({"value": 21, "below": 0.05}, None),
        ({"value": 0, "at_most": 0}, None),
        ({"value": 21, "above": 0}, "21 with a probability above 0, got 0"),
        ({"values": [1, 20, 20], "at_least": 0.15}, "1 or 20 or 20 with a probability of at least 0.15, got 0.1"),
        ({"min_value": 18, "at_most": 0.15}, None),
        ({"min_value": 18, "at_most": 0.1}, "18 or more with a probability of at most 0.1, got 0.15"),
        ({"max_value": 0, "above": 0}, "0 or less with a probability above 0, got 0"),
        ({"min_value": 0, "max_value": 20, "below": 1}, "0 to 20 with a probability below 1, got 1"),
    ],
)
def test_bounds_on_a_d20(bound, fault):
    found = judged("/odds/dice/roll", {"notation": "d20"}, field="total", **bound)
    assert found == ([f"/odds/total: expected {fault}"] if fault else [])


def test_the_mean_of_two_dice_is_seven():
    assert judged("/odds/dice/roll", {"notation": "2d6"}, mean="total", at_least=7, at_most=7) == []
    found = judged("/odds/dice/roll", {"notation": "2d6-9"}, mean="total", above=-2)
    assert found == ["/odds/total: expected a mean above -2, got -2"]
    with pytest.raises(BadCase, match='no mean of "outcome"'):
        read("/odds/brp/check", {"mean": "outcome", "below": 1})


def test_a_tiny_probability_is_not_taken_for_none():
    assert not holds(Bound(field="x", at_most=0), 1e-12)
    assert holds(Bound(field="x", above=0, below=1e-10), 1e-12)


@pytest.mark.parametrize("reply", [{}, {"odds": []}, {"odds": {}}, {"odds": {"total": [{"value": 1}]}}])
def test_a_reply_without_the_odds_fails_the_bound(reply):
    (fault,) = failures(read("/odds/dice/roll", {"field": "total", "value": 1, "below": 0.5}), 200, reply)
    assert fault.endswith("got no such odds")


@pytest.mark.parametrize(
    ("route", "bound", "pointer", "words"),
    [
        ("/odds/dice/roll", {"field": "totl", "value": 1}, "bounds/0/field", "It has: total"),
        ("/odds/dice/roll", {"field": "total", "value": "7"}, "bounds/0/value", "an integer from"),
        ("/odds/dice/roll", {"field": "total", "values": [1, True]}, "bounds/0/values/1", "true is not a value"),
        ("/odds/dice/roll", {"field": "total", "min_value": 3, "max_value": 2}, "bounds/0/min_value", "No value"),
        ("/odds/dice/roll", {"field": "total", "value": 1, "above": "5%"}, "bounds/0/above", "5% is 0.05"),
        ("/dice/roll", {"field": "total", "value": 1}, "route", "Did you mean /odds/dice/roll?"),
    ],
)
def test_a_misspelt_bound_never_passes(route, bound, pointer, words):
    with pytest.raises(BadCase, match=re.escape(words)) as raised:
        read(route, bound | {"below": 0.05})
    assert raised.value.pointer == f"/cases/0/{pointer}"


def test_a_case_that_expects_a_refusal_has_no_bounds():
    with pytest.raises(BadCase, match="A refusal has no odds"):
        read("/odds/dice/roll", {"field": "total", "value": 1, "below": 0.5}, status=422)


def test_an_impossible_outcome_is_rare_enough_but_a_misspelt_one_is_an_error():
    """Without gear or a power, a failed double is only a failure."""
    assert judged("/odds/brp/check", {"skill": 50}, field="outcome", value="fumble", at_most=0) == []
    with pytest.raises(BadCase, match='"fumbel" is not a value of outcome, which is one of "perfect", "success"'):
        judged("/odds/brp/check", {"skill": 50}, field="outcome", value="fumbel", at_most=0)


@pytest.mark.parametrize("value", ["true", 1])
def test_true_is_spelt_in_one_way(value):
    with pytest.raises(BadCase, match="which is true or false"):
        read("/odds/machines/overload", {"field": "shutdown", "value": value, "below": 0.05})


def test_a_bound_can_be_on_false():
    """A test that was settled as a success shuts nothing down."""
    found = judged("/odds/machines/overload", {"outcome": "success"}, field="shutdown", value=False, below=1)
    assert found == ["/odds/shutdown: expected false with a probability below 1, got 1"]


def test_conditions_that_can_hold_at_once_are_never_added_up():
    request = {"events": [{"type": "gain", "condition": "struck"}]}
    assert judged("/odds/zustaende/transition", request, field="conditions", value="struck", at_least=1) == []
    with pytest.raises(BadCase, match="do not add up"):
        judged("/odds/zustaende/transition", request, field="conditions", values=["struck", "dead"], below=1)
