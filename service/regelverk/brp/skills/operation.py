"""Using a skill or a talent, and settling its picks (pp. 173-175)."""

from collections.abc import Sequence

from regelverk.brp.sheet.character import BrpCharacter
from regelverk.brp.sheet.completion import completed
from regelverk.brp.sheet.effects import effects_of
from regelverk.brp.skills.gains import NOTHING, BrpSkillGains
from regelverk.brp.skills.making import Design, checked_design
from regelverk.brp.skills.model import (
    BrpSkill,
    BrpSkillPending,
    BrpSkillPicks,
    BrpSkillResolve,
    BrpSkillResolveResult,
    BrpSkillResult,
)
from regelverk.brp.skills.picks import MENUS, BrpSkillPick, Menu, check_picks, take
from regelverk.brp.skills.skill_use import SkillUse, skill_use
from regelverk.brp.skills.uses import Success
from regelverk.core.refusal import Refusal
from regelverk.core.table import Table


def use_skill(request: BrpSkill, table: Table) -> BrpSkillResult:
    """Rolls a character's skill or talent with all that the sheet adds, and gives what its success or perfect yields.

    A `defender` makes it an opposed roll. With an `ally` who inspires or scries, one success of the two is enough.
    Stunts and incomes follow `picks`; with `ask`, the roll stops at them and returns `pending`.
    """
    return perform(table, skill_use(request))


def perform(table: Table, plan: SkillUse) -> BrpSkillResult:
    request, attempt = plan.request, plan.roll(table, plan.roller) if plan.roller else None
    character = attempt.own.sheet if attempt else plan.character
    success = attempt is None or attempt.success
    grade = attempt.grade if attempt and success else None

    gains, picks, pending = NOTHING, None, None
    if success and plan.use.gives:
        done = Success(character, grade or 0, plan.design, request.rations, request.animal_strength or 0)
        character, gains = plan.use.gives(table, done)
    if success and (menu := plan.use.menu):
        count = menu.count(grade)
        if count:
            table.say("brp.skill.picks", count=count)
        if count and request.ask and menu.options:
            picks, pending = BrpSkillPicks(count, (), count), _pending(table, character, plan, menu, count)
        else:
            wanted = menu.usual if request.picks is None else request.picks
            if count and menu.options and request.picks is None:
                table.say("brp.skill.usual_picks")
            character, gains, picks = _picked(
                table, character, menu, count, menu.offer(count).first_of(wanted), plan.design
            )

    return BrpSkillResult(
        success=success,
        grade=grade,
        ally=attempt.ally.report() if attempt and attempt.ally else None,
        character=character,
        effects=effects_of(character),
        skill=plan.skill,
        talent=plan.talent,
        goal=plan.goal,
        check=attempt.own.check if attempt else None,
        defender=attempt.defender.report() if attempt and attempt.defender else None,
        winner=attempt.winner if attempt else None,
        picks=picks if picks and picks.count else None,
        gains=gains,
        pending=pending,
    )


def resolve_skill(request: BrpSkillResolve, table: Table) -> BrpSkillResolveResult:
    """Settles the picks that `/brp/skill` left open, and rolls for what they give."""
    pending = request.pending
    character, menu = completed(pending.character, "/pending/character"), _menu_of(pending)
    design = checked_design(character, Design(pending.make_weapon, pending.make_item), "/pending")
    check_picks(menu, request.picks)
    menu.offer(pending.count).check_count(request.picks, f"/picks/{pending.count}", "brp.skill.picks")
    table.say("brp.skill.picks", count=pending.count)
    character, gains, picks = _picked(table, character, menu, pending.count, request.picks, design)
    return BrpSkillResolveResult(picks, gains, character, effects_of(character))


def _picked(
    table: Table, character: BrpCharacter, menu: Menu, count: int, picks: Sequence[BrpSkillPick], design: Design
) -> tuple[BrpCharacter, BrpSkillGains, BrpSkillPicks]:
    character, gains = take(table, character, menu, picks, design)
    if left := count - len(picks):
        table.say("brp.skill.picks:left", left=left)
    return character, gains, BrpSkillPicks(count, tuple(picks), left)


def _pending(table: Table, character: BrpCharacter, plan: SkillUse, menu: Menu, count: int) -> BrpSkillPending:
    assert plan.skill
    return BrpSkillPending(
        index=table.index,
        character=character,
        skill=plan.skill,
        count=count,
        options=menu.options,
        repeatable=menu.repeatable,
        make_weapon=plan.design.make_weapon,
        make_item=plan.design.make_item,
    )


def _menu_of(pending: BrpSkillPending) -> Menu:
    """The skill's own menu governs, so that an old `pending` is still good if a later release adds an option."""
    menu = MENUS.get(pending.skill)
    if menu is None:
        field = "skill"
    elif pending.count > menu.at_most:
        field = "count"
    elif pending.skill != "jury_rig" and (pending.make_weapon or pending.make_item):
        field = "make_weapon" if pending.make_weapon else "make_item"
    else:
        return menu
    detail = f"No skill roll gives a pending with this {field}. Send the one that /brp/skill gave, unchanged."
    raise Refusal("conflicting_fields", detail, f"/pending/{field}")
