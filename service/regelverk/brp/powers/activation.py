"""Using a mutation or an animal power: its rolls, and whom it takes effect on (pp. 175-179)."""

from collections.abc import Collection, Sequence

from msgspec import Struct
from msgspec.structs import replace

from regelverk.brp.combat.arms import FISTS, Arms, arms_of, attack_nature
from regelverk.brp.combat.exchange import Exchange, Outcome, Strike, Target
from regelverk.brp.combat.hit_effects import Aftermath, take_effects
from regelverk.brp.combat.restrictions import restrictions_of
from regelverk.brp.damage.harm import BrpHarm, hurt
from regelverk.brp.damage.kinds import MENTAL, PHYSICAL, nature_of
from regelverk.brp.damage.rot import take_rot
from regelverk.brp.entries import BrpPowerEntry
from regelverk.brp.mechanics.attack import STRENGTH, BrpUse, BrpUseDeed, BrpUseRoll
from regelverk.brp.mechanics.dice import dice_of
from regelverk.brp.percentile.chance import ACTION, ATTACK, REACTION, Modifier
from regelverk.brp.powers.deeds import move_life, work_on_user
from regelverk.brp.powers.requirements import check_count, check_target, rot_spent, shared_dice
from regelverk.brp.purposes import DEFENDING, OWN
from regelverk.brp.rolls.mishaps import Power
from regelverk.brp.rolls.roller import Roller, bare_roller, sheet_roller, unwilled_roller
from regelverk.brp.sheet.character import Character
from regelverk.brp.sheet.ongoing import SECTOR_SNIFFED, Effect
from regelverk.brp.sheet.sources import Named, Source
from regelverk.brp.vocabulary import BrpKind, BrpSituation
from regelverk.core.dice import Sum, d
from regelverk.core.table import Table

_SKILLS = {BrpUseRoll.TOUCH: "fight", BrpUseRoll.SHOT: "shoot", BrpUseRoll.SCOUT: "scout"}
_AS_ATTACK = {BrpUseRoll.TOUCH: FISTS, BrpUseRoll.SHOT: replace(FISTS, skill="shoot", ranged=True)}
_LIFE_DIE = 6
_MIND = "sense_emotion"


class Aim(Struct, frozen=True):
    """What is said of one target of a power, besides what any target has."""

    target: Target
    willing: bool = False
    modifiers: Sequence[Modifier] = ()
    """To its own roll, as are `situations`."""
    situations: Collection[BrpSituation] = ()
    share: int | None = None
    weapon: int | None = None
    """What a puppet strikes itself with."""
    shake_it_off: bool = True


class Activation(Struct, frozen=True):
    """One use of a power on one target, as the `Means` of a strike."""

    power: Source
    use: BrpUse
    aim: Aim
    is_rolled: bool
    dice: Sum | None = None
    """Of the damage, or of the hit points to move."""
    points: int = 0
    """The rot that is spent."""
    next_mutation: BrpPowerEntry | None = None

    @property
    def threat(self) -> Arms | None:
        """Besides a touch and a shot, any physical attack at range that is rolled for and not resisted (p. 176)."""
        use = self.use
        if not (self.is_rolled and use.most_targets):
            return None
        hurled = use.damage and not (use.resisted_with or use.area) and nature_of(use.kinds).kind is PHYSICAL
        return _AS_ATTACK.get(use.roll, _AS_ATTACK[BrpUseRoll.SHOT] if hurled else None)

    @property
    def is_attack_roll(self) -> bool:
        return self.is_rolled and self.use.is_attack

    def check_target(self, target: Target) -> None:
        check_target(target, self.use)

    def check_resumed(self, exchange: Exchange) -> None:
        """The roll may have left the user in any state."""

    def roller(self, exchange: Exchange) -> Roller | None:
        use, kind, situations = self.use, self.power.kind, exchange.circumstances()
        for restriction in () if exchange.number else restrictions_of(self.power, use, use.id):
            restriction.require(exchange.attacker, situations)
        if not self.is_rolled:
            return None
        backlash = None if use.does is BrpUseDeed.GIVE_LIFE else self.dice
        # Nobody holds the user, so nothing need ever end a hold.
        lingers = [each for each in use.lasting if not each.holds] if backlash else ()
        return sheet_roller(
            exchange.attacker,
            use.skill or _SKILLS.get(use.roll, self.power.title),
            exchange.modifiers(_AS_ATTACK[use.roll]) if use.must_hit else exchange.target.modifiers,
            situations,
            power=Power(kind, self.power.title, backlash, self.next_mutation, use.kinds, lingers) if kind else None,
            occasion=ATTACK if use.is_attack else ACTION if use.takes_action else REACTION,
        )

    def resisting(self, target: Target) -> Roller | None:
        victim, skill, aim = target.character, self.use.resisted_with, self.aim
        if skill is None or not self.is_rolled:
            return None
        if skill == STRENGTH:
            strength = victim.attributes.strength or 0
            return bare_roller(strength, aim.modifiers, DEFENDING, victim.house_rules, who=victim.who)
        if self.use.roll is BrpUseRoll.SCOUT:
            return sheet_roller(victim, skill, aim.modifiers, aim.situations, side=DEFENDING)
        return None if aim.willing else unwilled_roller(victim, skill, aim.modifiers, aim.situations, DEFENDING)

    def passed_over(self, table: Table, exchange: Exchange) -> str | None:
        use, user, target = self.use, exchange.attacker, exchange.target
        if not (exchange.number or user.in_fight):
            table.say("brp.power", name=user.subject, power=self.power.title)
        is_own = isinstance(self.power, Named) and self.power.sent.mechanics
        if is_own and len(self.power.mechanics.uses) > 1 and not exchange.number:
            table.say("brp.power:use", use=use.id)
        if len(exchange.targets) > 1 or (use.area and user.in_fight and target.character.who != user.who):
            name = target.character.called
            table.say("brp.power:named" if name else "brp.power:target", number=exchange.number + 1, name=name)
        if target.character.dead:
            table.say("brp.power.spared_dead")
            return "brp.power.spared"
        if use.spares_monsters and target.character.kind is BrpKind.MONSTER:
            table.say("brp.power.spared")
            return "brp.power.spared"
        # Outside a fight, the caller says who is in an area that has no radius of its own.
        reach = use.reach(user.house_rules.power_range) if user.in_fight or use.range is not None else use.radius
        if reach is not None and (target.distance or 0) > reach:
            table.say("brp.power.area", distance=target.distance, radius=reach)
            return "brp.power.area"
        if self.is_rolled and (user.hindrance() or not user.can_use(self.power)):
            table.say("brp.power.cut_short")
            return "brp.power.cut_short"
        return None

    def announce(self, table: Table, exchange: Exchange, resisting: Roller | None) -> None:
        skill = self.use.resisted_with
        if resisting and skill == STRENGTH:
            table.say("brp.power.beast", strength=resisting.chance.value, target=resisting.chance.target)
        elif skill and self.is_rolled and self.use.roll is BrpUseRoll.OWN_SKILL:
            if not resisting:
                table.say("brp.power.unresisted")
            elif skill == _MIND:
                table.say("brp.power.mind")

    def stunts(self, grade: int | None) -> None:
        return None

    def land(self, table: Table, exchange: Exchange, outcome: Outcome) -> None:
        self._count(exchange)
        if outcome.hit:
            self._work(table, exchange, outcome)
        if self.use.effects:
            exchange.take_effects(table, self.use.effects, outcome, outcome.damage if outcome.hit else None)

    def _count(self, exchange: Exchange) -> None:
        """One use, however many its targets."""
        if all(each.skipped for each in exchange.outcomes[:-1]) and not exchange.outcomes[0].number:
            for restriction in restrictions_of(self.power, self.use, self.use.id):
                exchange.attacker = restriction.counted(exchange.attacker)

    def _work(self, table: Table, exchange: Exchange, outcome: Outcome) -> None:
        use, target = self.use, outcome.target
        if self.dice and use.moves_life:
            exchange.attacker, outcome.harm = move_life(table, use, self.dice, exchange.attacker, target)
        elif use.does is BrpUseDeed.EXPEL_ROT:
            table.say("brp.power.rot:expelled", points=self.points)
            shakes, user = self.aim.shake_it_off, exchange.attacker
            with table.about(target.character.who):
                target.character, outcome.rot = take_rot(table, target.character, self.points, DEFENDING, None, shakes)
            exchange.attacker = replace(user, rot=user.rot - self.points)
        elif self.dice:
            outcome.harm = self._hurt(table, self.dice, target)

    def _hurt(self, table: Table, dice: Sum, target: Target) -> BrpHarm:
        """With the power's own damage, or that of a puppet's weapon."""
        nature = attack_nature(self.use.kinds, self.use.ignores_armor)
        cover = 0 if nature.bypass else target.cover
        if self.use.does is BrpUseDeed.SELF_HARM:
            table.say("brp.power.self_harm")
            arms = arms_of(target.character, self.aim.weapon)
            with table.about(target.character.who):
                damage, nature, cover = arms.roll_damage(table, "damage"), arms.nature, 0
        else:
            damage = table.read("damage", dice)
            table.say("brp.power.damage", power=self.power.title, dice=dice.text, damage=damage)
        if nature.kind is MENTAL:
            table.say("brp.power.short_circuit")
        nature = nature if self.aim.shake_it_off else replace(nature, shakes=False)
        target.character, harm = hurt(table, target.character, damage, nature, cover, DEFENDING)
        return harm


class OwnActivation(Activation, frozen=True):
    """A use without targets. The target of its strike only stands for the user."""

    def check_target(self, target: Target) -> None:
        pass

    def land(self, table: Table, exchange: Exchange, outcome: Outcome) -> None:
        self._count(exchange)
        use, user = self.use, exchange.attacker
        if outcome.hit:
            user, outcome.grub = work_on_user(table, self.power, use.does, user, self.points)
        after = Aftermath(user, user, OWN)
        if use.does is BrpUseDeed.FIND_GRUB:
            after.lasting.append(Effect(SECTOR_SNIFFED))
            after.victim = user.with_effect(after.lasting[0])
        if not use.most_targets:
            take_effects(table, use.effects, after, 0 if outcome.hit else None, exchange.begun)
        exchange.attacker, outcome.effects = after.victim, after if use.effects or after.lasting else None


def activations(
    user: Character,
    power: Source,
    use: BrpUse,
    aims: Sequence[Aim],
    modifiers: Sequence[Modifier],
    *,
    in_combat: bool = True,
    life_dice: int | None = None,
    points: int | None = None,
    next_mutation: BrpPowerEntry | None = None,
) -> list[Strike]:
    """The strikes of one use. `modifiers` are for a roll that has no target."""
    check_count(use, len(aims))
    rolled, points = is_rolled(use, len(aims), in_combat), rot_spent(user, use, points)
    if not aims:
        own = Aim(Target(user, modifiers=modifiers))
        return [Strike(OwnActivation(power, use, own, rolled, None, points, next_mutation), own.target)]
    return [
        Strike(Activation(power, use, aim, rolled, dice, points, next_mutation), aim.target)
        for aim, dice in zip(aims, _dice(use, aims, life_dice), strict=True)
    ]


def is_rolled(use: BrpUse, targets: int, in_combat: bool = True) -> bool:
    if use.roll is BrpUseRoll.NONE or (use.roll is BrpUseRoll.TOUCH and not in_combat):
        return False
    return targets > 0 or not use.most_targets


def _dice(use: BrpUse, aims: Sequence[Aim], life_dice: int | None) -> Sequence[Sum | None]:
    if use.does is BrpUseDeed.SELF_HARM:
        return [arms_of(each.target.character, each.weapon).damage for each in aims]
    if use.moves_life:
        return [d(_LIFE_DIE, life_dice or 1)] * len(aims)
    if use.damage and use.shared:
        return shared_dice(dice_of(use.damage), [each.share for each in aims])
    return [dice_of(use.damage) if use.damage else None] * len(aims)
