"""The use of a skill or a talent: all that is checked before its first die, and its roll."""

from msgspec import Struct

from regelverk.brp.catalog import ALL_SKILLS, SKILLS, TALENTS, BrpTalentStatus
from regelverk.brp.damage.dog import require_dog
from regelverk.brp.rolls.attempt import Attempt, together
from regelverk.brp.rolls.gear import require_wits
from regelverk.brp.rolls.opposed import SOCIAL_SKILLS, defender_against
from regelverk.brp.rolls.request import HELPING_SKILLS, ally_roller, equipped_roller
from regelverk.brp.rolls.roller import Roller
from regelverk.brp.sheet.character import BrpCharacter
from regelverk.brp.sheet.completion import completed
from regelverk.brp.sheet.items import BrpWeapon
from regelverk.brp.skills.making import Design, checked_design
from regelverk.brp.skills.model import BrpSkill
from regelverk.brp.skills.picks import UNLISTED, check_picks
from regelverk.brp.skills.uses import PLAIN, REMOVED_POTIONS, SKILL_USES, TALENT_USES, BrpSkillGoal, Goals, Use
from regelverk.brp.vocabulary import BrpSituation
from regelverk.core.fields import at_most_one, exactly_one, none_of
from regelverk.core.refusal import NotAllowed, Refusal
from regelverk.core.table import Table

_SPECIAL_FIELDS = ("make_weapon", "make_item", "rations", "animal_strength")
_ROLL_FIELDS = ("situations", "tool", "weapon", "gear", "power_used", "ally", "defender")


class SkillUse(Struct, frozen=True):
    request: BrpSkill
    character: BrpCharacter
    skill: str | None
    """None for a talent that is not rolled."""
    talent: str | None
    goal: BrpSkillGoal | None
    use: Use
    design: Design
    roller: Roller | None = None
    ally: Roller | None = None
    defender: Roller | None = None
    helps: bool = False
    """Whether the character inspires or scries the ally, who is then the one resisted."""

    def roll(self, table: Table, roller: Roller) -> Attempt:
        if self.talent == "barge_through":
            table.say("brp.skill.barge_through")
        elif self.talent:
            table.say("brp.skill.talent", talent=self.talent, skill=self.skill)
        if self.request.defender and not self.defender:
            table.say("brp.skill.unresisted")
        if self.helps and self.ally:
            return together(table, roller.attempt(table), self.ally.attempt(table, self.defender))
        return roller.attempt(table, self.defender, self.ally)


def skill_use(request: BrpSkill) -> SkillUse:
    character = completed(request.character)
    exactly_one(request, "skill", "talent")
    at_most_one(request, "picks", "ask")
    talent = _talent(character, request.talent) if request.talent else None
    if talent:
        skill = "intimidate" if talent == "barge_through" else TALENTS.by_id[talent].skill
        name, goals = TALENTS.by_id[talent].name, TALENT_USES[talent]
    else:
        skill = ALL_SKILLS.get(request.skill or "", "/skill").id
        name = SKILLS.by_id[skill].name if skill in SKILLS.by_id else skill
        goals = SKILL_USES.get(skill, {None: PLAIN})
    goal, use = _use(name, goals if talent else goals | {BrpSkillGoal.PLAIN: PLAIN}, request.goal)
    none_of(request, *(field for field in _SPECIAL_FIELDS if field not in use.takes), why=f"to this use of {name}")
    check_picks(use.menu or UNLISTED, request.picks or ())
    if skill is None:
        _check_carcass(request, character, name)
    elif talent is None:
        _check_skill(request, character, skill, name)
    elif talent == "barge_through":
        _check_barging(request, character)
    if {"make_weapon", "make_item"} & set(use.takes):
        require_wits(character, "/character")
    design = _design(request, character, talent)
    if skill is None:
        return SkillUse(request, character, None, talent, goal, use, design)
    roller, helps = equipped_roller(character, skill, request), skill in HELPING_SKILLS and talent is None
    ally = ally_roller(request.ally, helps) if request.ally else None
    defender = defender_against(ally if helps and ally else roller, request.defender) if request.defender else None
    return SkillUse(request, character, skill, talent, goal, use, design, roller, ally, defender, helps)


def _talent(character: BrpCharacter, name: str) -> str:
    entry = TALENTS.get(name, "/talent", "For a talent that only modifies a roll, send skill and base_modifier.")
    if entry.status is BrpTalentStatus.REMOVED:
        raise NotAllowed("brp.talent_removed", f"The talent {entry.name} does not exist under these rules.", "/talent")
    if entry.id not in TALENT_USES:
        advice = "It is an event of /brp/transition." if entry.id == "never_surrender" else "Send the skill instead."
        raise NotAllowed("brp.skill.talent", f"{entry.name} has no roll of its own here. {advice}", "/talent")
    if not character.has_talent(entry.id):
        raise NotAllowed("brp.skill.talent", f"The character lacks the talent {entry.name}.", "/talent")
    return entry.id


def _use(name: str, goals: Goals, goal: BrpSkillGoal | None) -> tuple[BrpSkillGoal | None, Use]:
    if goal is None:
        return next(iter(goals.items()))
    if goal in goals:
        return goal, goals[goal]
    if goal in REMOVED_POTIONS:
        detail = "Calming, intoxicating and sleeping potions do not exist under these rules."
        raise NotAllowed("brp.skill.potion", detail, "/goal")
    known = ", ".join(each for each in goals if each)
    advice = f"Leave goal out, or send one of {known}." if known else "Leave goal out."
    raise Refusal("conflicting_fields", f"{name} is not used for {goal}. {advice}", "/goal")


def _check_carcass(request: BrpSkill, character: BrpCharacter, name: str) -> None:
    none_of(request, *_ROLL_FIELDS, why=f"to {name}, which is not rolled")
    if request.animal_strength is None:
        raise Refusal("conflicting_fields", f"{name} needs the Strength of the animal.", "/animal_strength")
    character.require_able("/character")


def _check_barging(request: BrpSkill, character: BrpCharacter) -> None:
    if {BrpSituation.CLIMBING, BrpSituation.ACROBATICS} & set(request.situations):
        detail = "Barge Through is for getting out of a conflict, not for acrobatics. Roll Move."
        raise NotAllowed("brp.skill.barge_through", detail, "/situations")
    if character.paralysis():
        raise NotAllowed("brp.paralysed", "The character is paralysed, and cannot barge through.", "/character")


def _check_skill(request: BrpSkill, character: BrpCharacter, skill: str, name: str) -> None:
    if skill == "sic_a_dog":
        require_dog(character, "/character/dog")
    if request.goal is BrpSkillGoal.PLAIN:
        return
    if request.goal is BrpSkillGoal.SNEAK_ATTACK or skill == "measure_enemy":
        character.require_space("ongoing")
    alone = 'or the goal "plain" for this one roll alone'
    if skill in SOCIAL_SKILLS and request.defender is None:
        detail = f"{name} must win against Sense Emotion. Send a defender, {alone}."
        raise NotAllowed("brp.skill.social", detail, "/defender")
    if skill in HELPING_SKILLS and request.ally is None:
        detail = f"{name} is rolled together with someone else's skill. Send that one as ally, {alone}."
        raise NotAllowed("brp.skill.together", detail, "/ally")


def _design(request: BrpSkill, character: BrpCharacter, talent: str | None) -> Design:
    if talent == "totem_maker":
        character.require_space("gear")
    weapon = request.make_weapon or (BrpWeapon(name="Bow") if talent == "bowyer" else None)
    design = checked_design(character, Design(weapon, request.make_item))
    if talent == "bowyer" and design.make_weapon and design.make_weapon.id not in (None, "bow"):
        raise NotAllowed("brp.skill.made", "A Bowyer makes bows. Send a bow, or leave make_weapon out.", "/make_weapon")
    return design
