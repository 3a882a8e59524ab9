"""Opposed rolls (p. 172), and the talents of social conflict (p. 174)."""

from regelverk.brp.percentile.chance import Chance, Modifier
from regelverk.brp.percentile.d100 import BrpWinner
from regelverk.brp.purposes import DEFENDING, OWN
from regelverk.brp.rolls.attempt import BrpRollerResult
from regelverk.brp.rolls.request import BrpRoller, roller_of, sheet_of, skill_of
from regelverk.brp.rolls.roller import Roller
from regelverk.brp.sheet.character import BrpCharacter
from regelverk.core.model import Reply, Request
from regelverk.core.refusal import NotAllowed
from regelverk.core.table import Table

SOCIAL_SKILLS = ("manipulate", "dominate", "intimidate")
_RESISTED_WITH = dict.fromkeys(SOCIAL_SKILLS, "sense_emotion") | {"sneak": "scout"}
_UNSETTLING = {"manipulate": "vicious_creep", "intimidate": "mean_streak"}
_SOCIAL_TALENT = 20


class BrpOpposed(Request, frozen=True):
    attacker: BrpRoller
    """The one who acts (angripare)."""
    defender: BrpRoller
    """The one who resists (försvarare). A character resists Sneak with Scout, and social skills with Sense Emotion."""


class BrpOpposedResult(Reply, frozen=True):
    """How an opposed roll went."""

    winner: BrpWinner
    """Who won."""
    success: bool
    """Whether the attacker's action succeeds."""
    attacker: BrpRollerResult
    """The attacker's last roll."""
    defender: BrpRollerResult
    """The defender's last roll."""


def opposed(request: BrpOpposed, table: Table) -> BrpOpposedResult:
    """Makes an opposed roll (motståndsslag) between two skill values or characters.

    The attacker must succeed. If the defender does too, the higher roll wins, and equal rolls are made again.
    Vicious Creep, Mean Streak and Cynic apply by themselves.
    """
    attacker, defender = sides_of(request)
    attempt = attacker.attempt(table, defender)
    assert attempt.winner is not None
    assert attempt.defender is not None
    return BrpOpposedResult(attempt.winner, attempt.success, attempt.own.report(), attempt.defender.report())


def sides_of(request: BrpOpposed) -> tuple[Roller, Roller]:
    who, at = request.attacker, "/attacker"
    attacker = roller_of(who, sheet_of(who, at), skill_of(who, at), at, OWN)
    defender = defender_against(attacker, request.defender)
    if defender is None:
        detail = "The defender is broken or unconscious, and does not resist. Roll for the attacker with /brp/skill."
        raise NotAllowed("brp.skill.unresisted", detail, "/defender/character")
    return attacker, defender


def defender_against(attacker: Roller, who: BrpRoller) -> Roller | None:
    """None for one who is broken or unconscious."""
    at = "/defender"
    character, skill = sheet_of(who, at), skill_of(who, at, _RESISTED_WITH.get(attacker.chance.skill or ""))
    if character and not character.dead and character.hindrance(even_dazed=True):
        return None
    talents = _social_talents(attacker.chance, character) if skill in (None, "sense_emotion") else []
    return roller_of(who, character, skill, at, DEFENDING, talents)


def _social_talents(attacker: Chance, defender: BrpCharacter | None) -> list[Modifier]:
    """What talents do to the defender's Sense Emotion."""
    modifiers = []
    talent = _UNSETTLING.get(attacker.skill or "")
    if talent and attacker.before and attacker.before.has_talent(talent):
        modifiers.append(Modifier(-_SOCIAL_TALENT, "brp.skill.social_talent", {"talent": talent}))
    if attacker.skill == "manipulate" and defender and defender.has_talent("cynic"):
        modifiers.append(Modifier(_SOCIAL_TALENT, "brp.skill.social_talent", {"talent": "cynic"}))
    return modifiers
