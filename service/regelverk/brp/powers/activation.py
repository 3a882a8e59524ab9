"""Using a mutation or an animal power: its rolls, and whom it takes effect on (pp. 175-179)."""

from collections.abc import Collection, Sequence

from msgspec import Struct
from msgspec.structs import replace

from regelverk.brp.catalog import BrpPowerEntry
from regelverk.brp.combat.arms import FISTS, arms_of, hard_to_hit
from regelverk.brp.combat.open_choice import OpenChoice, open_choice
from regelverk.brp.combat.stunts import Chosen, CombatOffer
from regelverk.brp.percentile.chance import ACTION, ATTACK, REACTION, Modifier
from regelverk.brp.percentile.d100 import DEFENDER
from regelverk.brp.powers.effects import begin, expel_rot, move_life, strike_with, tell_lasting, work_on_user
from regelverk.brp.powers.requirements import check_count, check_target, check_user, rot_spent, share_dice
from regelverk.brp.powers.target import BrpPowerOutcome, Victim
from regelverk.brp.powers.uses import Does, Needs, PowerUse
from regelverk.brp.purposes import DEFENDING
from regelverk.brp.rolls.attempt import Attempt, Rolled
from regelverk.brp.rolls.mishaps import Power
from regelverk.brp.rolls.roller import Roller, bare_roller, sheet_roller, unwilled_roller
from regelverk.brp.sheet.character import BrpCharacter
from regelverk.brp.sheet.items import BrpOngoing
from regelverk.brp.sheet.ongoing import SECTOR_SNIFFED
from regelverk.brp.vocabulary import BrpKind, BrpPowerKind, BrpSituation
from regelverk.core.dice import d
from regelverk.core.table import Table

_SKILLS = {Needs.TOUCH: "fight", Needs.SHOOT: "shoot", Needs.SCOUT: "scout", Needs.AMBUSH: "scout"}

AS_ATTACK = {Needs.TOUCH: FISTS, Needs.SHOOT: replace(FISTS, skill="shoot", ranged=True)}
"""The uses that must hit as an attack does, and so can be parried."""


class Activation(Struct):
    """One use of a power on complete sheets, which it keeps up to date. `check` it, and `strike` while it `goes_on`."""

    user: BrpCharacter
    kind: BrpPowerKind
    power: str
    """Its id, or the name of an unlisted one."""
    use: PowerUse
    targets: Sequence[Victim]
    modifiers: Sequence[Modifier] = ()
    situations: Collection[BrpSituation] = ()
    in_combat: bool = True
    next_mutation: BrpPowerEntry | None = None
    dice: int | None = None
    """The D6s that a Parasite moves."""
    points: int = 0
    """The rot that a Rot-Eater spends. `check` makes 0 as much as can be of use."""
    ally: Roller | None = None

    outcomes: list[BrpPowerOutcome] = []
    """One for each target so far, or one for a use without targets."""
    open: OpenChoice | None = None
    helper: Rolled | None = None
    effect: BrpOngoing | None = None
    grub: int | None = None
    before: int = 0
    """The hit points that the present target had."""

    @property
    def target(self) -> Victim:
        return self.targets[len(self.outcomes)]

    @property
    def position(self) -> int:
        return len(self.outcomes)

    @property
    def goes_on(self) -> bool:
        return self.open is None and len(self.outcomes) < max(1, len(self.targets))

    @property
    def success(self) -> bool:
        return any(each.affected for each in self.outcomes)

    @property
    def is_rolled(self) -> bool:
        needs = self.use.needs
        if needs is Needs.NONE or (needs is Needs.TOUCH and not self.in_combat):
            return False
        return bool(self.targets) or needs is Needs.SCOUT

    def check(self) -> None:
        """Refuses a use that cannot be made."""
        check_count(self.use, len(self.targets))
        check_user(self.user, self.use)
        for target in self.targets:
            check_target(target, self.use)
        share_dice(self.use, self.targets, self.dice)
        self.points = rot_spent(self.user, self.use, self.points)
        if self.is_rolled:
            first = self.targets[0] if self.targets else None
            self.roller(first)
            if first:
                self._resisting(first)

    def strike(self, table: Table) -> None:
        """Uses it on the next target, to the end or to an open choice. Without targets, all of it."""
        if not self.outcomes:
            table.say("brp.power", power=self.power)
        if not self.targets:
            return self._on_user(table)
        target = self.target
        self.before = target.character.hit_points or 0
        if len(self.targets) > 1:
            name = target.character.name
            table.say("brp.power:named" if name else "brp.power:target", number=len(self.outcomes) + 1, name=name)
        if rule := self._passed_over(table, target):
            return self.outcomes.append(BrpPowerOutcome(skipped=rule))
        attempt = self._roll(table, target)
        offer = self.offer(attempt) if attempt else None
        chosen = target.parry.wished(offer) if target.parry and offer else ()
        if attempt and offer and chosen is None:
            self.open = open_choice(table, attempt, offer)
            return None
        return self._land(table, attempt, chosen or ())

    def reopen(self, attempt: Attempt, number: int) -> None:
        """Takes up a choice that an earlier request left. `open` stays None if there can be none."""
        check_count(self.use, len(self.targets))
        share_dice(self.use, self.targets, self.dice)
        self.points = rot_spent(self.user, self.use, self.points)
        self.before = self.target.character.hit_points or 0
        if not number and (offer := self.offer(attempt)):
            self.open = OpenChoice(attempt, offer)

    def choose(self, table: Table, chosen: Chosen) -> None:
        """Goes on from a parry whose choice is open."""
        assert self.open is not None
        attempt, self.open = self.open.attempt, None
        self._land(table, attempt, chosen)

    def offer(self, attempt: Attempt) -> CombatOffer | None:
        return self.target.parry.offer(attempt, self.target.distance) if self.target.parry else None

    def roller(self, target: Victim | None) -> Roller:
        use, modifiers = self.use, list(self.modifiers)
        if target and use.needs in AS_ATTACK:
            modifiers += hard_to_hit(target.character, AS_ATTACK[use.needs], target.distance)
        damage = d(6, target.dice) if target and target.dice and use.does is not Does.GIVE_LIFE else None
        if target and use.does is Does.SELF_HARM:
            damage = arms_of(target.character, target.weapon, "").damage
        lingers = use.lasting.id if damage and use.lasting else None
        power = Power(self.kind, self.power, damage, self.next_mutation, use.kind, lingers)
        skill, occasion = (
            _SKILLS.get(use.needs, self.power),
            ATTACK if use.is_attack else ACTION if use.action else REACTION,
        )
        return sheet_roller(self.user, skill, "/character", modifiers, self.situations, power=power, occasion=occasion)

    def _resisting(self, target: Victim) -> Roller | None:
        victim, at, needs = target.character, f"{target.at}/character", self.use.needs
        if target.parry:
            return target.parry.roller(victim, at)
        if needs is Needs.AMBUSH:
            return sheet_roller(victim, "sneak", at, target.modifiers, target.situations, side=DEFENDING)
        if needs is Needs.BEAST:
            return bare_roller(victim.attributes.strength or 0, target.modifiers, DEFENDING)
        if needs is Needs.MIND and not target.willing:
            return unwilled_roller(victim, "sense_emotion", target.modifiers, target.situations, DEFENDING)
        return None

    def _roll(self, table: Table, target: Victim | None) -> Attempt | None:
        if not self.is_rolled:
            return None
        resisting = self._resisting(target) if target else None
        if target and target.parry:
            target.parry.tell(table)
        elif resisting and self.use.needs is Needs.BEAST:
            table.say("brp.power.beast", strength=resisting.chance.value, target=resisting.chance.target)
        elif self.use.needs is Needs.MIND:
            table.say("brp.power.mind" if resisting else "brp.power.unresisted")
        ally = None if self.helper else self.ally
        attempt = self.roller(target).attempt(table, resisting, ally)
        if ally and len(self.targets) > 1:
            table.say("brp.first_roll_helped:target")
        self.user, self.helper = attempt.own.sheet, attempt.ally or self.helper
        if target and attempt.defender and attempt.defender.character:
            target.character = attempt.defender.character
        return attempt

    def _on_user(self, table: Table) -> None:
        use, attempt = self.use, self._roll(table, None)
        success = attempt is None or attempt.success
        if use.does is Does.FIND_GRUB:
            self.effect = BrpOngoing(id=SECTOR_SNIFFED)
        if success:
            self.user, self.grub = work_on_user(table, use.does, self.user, self.points)
        if use.lasting and not use.fills_area:
            self.effect = begin(table, use.lasting)
            tell_lasting(table, self.effect)
        self.user = self.user.with_effect(self.effect) if self.effect else self.user
        self.outcomes.append(BrpPowerOutcome(affected=success, check=attempt.own.check if attempt else None))

    def _land(self, table: Table, attempt: Attempt | None, chosen: Chosen) -> None:
        use, target = self.use, self.target
        lands, harm, rot, given, counterattack = attempt is None or attempt.success, None, None, None, None
        if attempt and target.parry and not lands and attempt.winner is DEFENDER:
            self.user, counterattack, lands = target.parry.take_effect(table, self.user, attempt, chosen)
        if lands and use.moves_life:
            self.user, harm = move_life(table, use, self.user, target)
        elif lands and use.does is Does.EXPEL_ROT:
            self.user, rot = expel_rot(table, self.user, target, self.points)
        elif lands and use.does in (Does.DAMAGE, Does.SELF_HARM):
            harm = strike_with(table, self.power, use, target)
        if lands and use.lasting and not target.character.dead:
            given = self.effect = self.effect or begin(table, use.lasting)
            tell_lasting(table, given)
            target.character = target.character.with_effect(given)
        outcome = BrpPowerOutcome(
            affected=lands,
            check=attempt.own.fresh_check if attempt else None,
            defender_check=attempt.defender.fresh_check if attempt and attempt.defender else None,
            winner=attempt.winner if attempt else None,
            harm=harm,
            rot=rot,
            ongoing=given,
            hit_points=(target.character.hit_points or 0) - self.before,
            parry=target.parry.report(attempt, chosen, counterattack) if attempt and target.parry else None,
        )
        self.outcomes.append(outcome)

    def _passed_over(self, table: Table, target: Victim) -> str | None:
        use, user = self.use, self.user
        if target.character.dead:
            table.say("brp.power.spared_dead")
            return "brp.power.spared"
        if use.spares_monsters and target.character.kind is BrpKind.MONSTER:
            table.say("brp.power.spared")
            return "brp.power.spared"
        if use.radius is not None and (target.distance or 0) > use.radius:
            table.say("brp.power.area", distance=target.distance, radius=use.radius)
            return "brp.power.area"
        if use.needs is Needs.OWN_SKILL and (user.hindrance() or not user.can_use(self.kind, self.power)):
            table.say("brp.power.cut_short")
            return "brp.power.cut_short"
        return None
