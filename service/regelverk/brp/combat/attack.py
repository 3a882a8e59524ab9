"""The attack, in melee and at range, from the roll to hit to the damage (pp. 180-181)."""

from collections.abc import Collection, Sequence

from msgspec import Struct
from msgspec.structs import replace

from regelverk.brp.combat.ammunition import MOST_BURSTS, ammunition_of, require_loaded, roll_burst, spend
from regelverk.brp.combat.arms import DOG, SHORT_RANGE, Arms, hard_to_hit
from regelverk.brp.combat.open_choice import OpenChoice, open_choice
from regelverk.brp.combat.parry import BrpParryResult, Parry
from regelverk.brp.combat.stunts import (
    DAMAGE,
    DISARM,
    EXTRA_DAMAGE,
    INITIATIVE,
    INITIATIVE_BONUS,
    MISS,
    Choices,
    Chosen,
    CombatOffer,
    Wishes,
    stunts_for,
    take_stunts,
)
from regelverk.brp.damage.dog import require_dog
from regelverk.brp.damage.harm import BrpHarm, hurt
from regelverk.brp.damage.hit_points import require_hit_points
from regelverk.brp.percentile.chance import Modifier
from regelverk.brp.percentile.d100 import DEFENDER
from regelverk.brp.purposes import DEFENDING
from regelverk.brp.rolls.attempt import Attempt, BrpCheckResult, Rolled
from regelverk.brp.rolls.roller import Roller, sheet_roller
from regelverk.brp.sheet.character import BrpCharacter
from regelverk.brp.vocabulary import BrpSituation
from regelverk.core.dice import d
from regelverk.core.model import Count, Id, Reply
from regelverk.core.refusal import NotAllowed
from regelverk.core.table import Table

_WHY_SKIPPED = {
    "brp.burst": "brp.burst:no_rounds",
    "brp.gear_broken": "brp.burst:weapon_broken",
    "brp.parry": "brp.burst:disarmed",
}
AIMING = Modifier(10, "brp.aim")


class BrpStrike(Reply, frozen=True, kw_only=True):
    """One blow, shot or burst."""

    number: Count
    """Which strike of the attack it is, from 0."""
    other_target: Count | None
    """Its target's position in `other_targets`. Null for the defender."""
    skipped: Id | None = None
    """The rule that kept a later burst from being fired."""
    check: BrpCheckResult | None = None
    """The attacker's roll. Null if the strike was skipped, or the roll was made in an earlier request."""
    parry: BrpParryResult | None = None
    """The parry."""
    hit: bool | None = False
    """Whether it landed. Null while that hangs on the defender's choice."""
    choices: Choices = ()
    """What the hit was used for. `drop_item`, `knock_down` and `grapple` are for the game master to apply."""
    initiative_bonus: Count = 0
    """What a stunt adds to the attacker's initiative."""
    rounds: Count | None = None
    """The rounds (patroner) that a shot or burst spent."""
    harm: BrpHarm | None = None
    """What its damage did."""
    venom: bool = False
    """Whether a venomous bite left the ongoing effect `venom` on the target."""


class Target(Struct, gc=False):
    character: BrpCharacter
    distance: int | None = None
    cover: int = 0
    modifiers: Sequence[Modifier] = ()
    parry: Parry | None = None
    """It meets the first strike at this target."""
    position: int = 0
    """Among the targets, where the defender is 0."""
    at: str = ""
    sheet_at: str = "/defender"


class Attack(Struct, gc=False):
    """An attack on complete sheets, which it keeps up to date. `check` it, and `strike` while it `goes_on`."""

    attacker: BrpCharacter
    arms: Arms
    shots: Sequence[Target]
    """The target of each strike."""
    bursts: bool = False
    aim: bool = False
    situations: Collection[BrpSituation] = ()
    wishes: Wishes = Wishes()
    ally: Roller | None = None
    at: str = ""

    number: int = 0
    """Of the strike that is next, or under way."""
    strikes: list[BrpStrike] = []
    open: OpenChoice | None = None
    helper: Rolled | None = None
    disarmed: bool = False
    ready: Roller | None = None

    @property
    def target(self) -> Target:
        return self.shots[self.number]

    @property
    def position(self) -> int:
        return self.shots[self.number].position

    @property
    def parry(self) -> Parry | None:
        parry = self.shots[self.number].parry
        return parry if parry and self._is_first_at_target(self.number) else None

    @property
    def goes_on(self) -> bool:
        return self.open is None and self.number < len(self.shots)

    def check_orders(self) -> None:
        """Refuses what is wrong whatever state the characters are in."""
        arms, at = self.arms, self.at
        if self.aim and not arms.ranged:
            detail = "Only a shot can be aimed. Leave out aim, or pick a ranged weapon."
            raise NotAllowed("brp.aim", detail, f"{at}/aim")
        if self.bursts and not (arms.weapon and arms.ranged and arms.weapon.automatic):
            detail = "Only an automatic weapon fires bursts. Leave out bursts, or pick such a weapon."
            raise NotAllowed("brp.burst", detail, f"{at}/bursts")
        if len(self.shots) > MOST_BURSTS:
            detail = f"One action fires at most {MOST_BURSTS} bursts, and these are {len(self.shots)}. Send fewer."
            raise NotAllowed("brp.burst", detail, f"{at}/other_targets")
        for target in self.shots:
            if target.distance is not None and target.distance > arms.reach:
                reach = f"{arms.reach} m" if arms.reach else "arm's length, which is a distance of 0"
                detail = f"The target is {target.distance} m away, and the attack reaches {reach}. Move closer first."
                raise NotAllowed("brp.range", detail, f"{target.at}/distance")
        if self.wishes.choices:
            self.wishes.check(arms, f"{at}/choices")

    def check(self) -> None:
        """Refuses an attack that cannot begin."""
        self.check_orders()
        self.ready = self.roller()
        self.check_targets(0)

    def check_targets(self, first: int) -> None:
        """Those whom the strikes from `first` on have yet to meet must be fit for it."""
        for number, target in enumerate(self.shots):
            if number < first:
                require_hit_points(replace(target.character, dead=False), target.sheet_at)
            elif self._is_first_at_target(number):
                require_hit_points(target.character, target.sheet_at)
                if target.parry:
                    target.parry.roller(target.character, target.sheet_at)

    def roller(self) -> Roller:
        """Refuses a strike that the attacker, as it is now, cannot make."""
        attacker, arms, target, at = self.attacker, self.arms, self.shots[self.number], f"{self.at}/attacker"
        if self.disarmed:
            raise NotAllowed("brp.parry", "The attacker is disarmed.")
        if arms is DOG:
            require_dog(attacker, f"{at}/dog")
        tool = arms.tool(attacker, at)
        if arms.ranged:
            require_loaded(attacker, arms, self.bursts, at)
        modifiers = [*target.modifiers, *hard_to_hit(target.character, arms, target.distance)]
        if self.aim and not self.number:
            modifiers.append(AIMING)
        return sheet_roller(attacker, arms.skill, at, modifiers, self.situations, tool=tool, power=arms.power)

    def strike(self, table: Table) -> None:
        """One blow, shot or burst, to its end or to an open choice."""
        try:
            roller, self.ready = self.ready or self.roller(), None
        except NotAllowed as refusal:
            table.say(_WHY_SKIPPED.get(refusal.rule, "brp.burst:unable"), number=self.number + 1)
            self.strikes.append(replace(self._report(None), skipped=refusal.rule))
            self.number += 1
            return
        attempt = self.roll_to_hit(table, roller)
        offer = self.offer(attempt)
        chosen = self.wished(attempt, offer)
        if offer and chosen is None:
            self.open = open_choice(table, attempt, offer)
            self.strikes.append(replace(self._report(attempt), hit=None if MISS in offer.options else attempt.success))
        else:
            self._land(table, attempt, chosen or ())

    def reopen(self, attempt: Attempt, number: int) -> None:
        """Takes up a choice that an earlier request left. `open` stays None if no such strike has one."""
        if number >= len(self.shots):
            return
        self.check_orders()
        self.number = number
        if (self.parry is None) == (attempt.defender is None) and (offer := self.offer(attempt)):
            self.open = OpenChoice(attempt, offer)
            require_loaded(self.attacker, self.arms, self.bursts, f"{self.at}/attacker")
            self.check_targets(number + 1)

    def choose(self, table: Table, chosen: Chosen) -> None:
        """Ends the strike whose choice is open."""
        assert self.open is not None
        attempt, self.open = self.open.attempt, None
        del self.strikes[-1:]
        self._land(table, attempt, chosen)

    def roll_to_hit(self, table: Table, roller: Roller) -> Attempt:
        target = self.shots[self.number]
        parry, ally = target.parry and self.parry, None if self.number else self.ally
        if table.listens:
            self._announce(table)
        attempt = roller.attempt(table, parry.roller(target.character, target.sheet_at) if parry else None, ally)
        if ally and len(self.shots) > 1:
            table.say("brp.first_roll_helped")
        self.attacker, self.helper = attempt.own.sheet, attempt.ally or self.helper
        if attempt.defender:
            target.character = attempt.defender.sheet
        return attempt

    def offer(self, attempt: Attempt) -> CombatOffer | None:
        if attempt.success:
            return stunts_for(self.arms, attempt.grade)
        return self.parry.offer(attempt, self.target.distance) if attempt.defender and self.parry else None

    def wished(self, attempt: Attempt, offer: CombatOffer | None) -> Chosen | None:
        """What was said beforehand, as far as the offer allows. None if the chooser is to be asked."""
        if offer is None:
            return ()
        return self.wishes.among(offer) if attempt.success or self.parry is None else self.parry.wished(offer)

    def follow(self, table: Table, attempt: Attempt, chosen: Chosen) -> tuple[Chosen, BrpHarm | None]:
        """What the strike does to its target, which is nothing for a miss, and what a counterattack did."""
        if attempt.success:
            return take_stunts(table, attempt.grade, chosen), None
        if attempt.winner is not DEFENDER or self.parry is None:
            table.say("brp.attack:miss")
            return (), None
        self.attacker, counterattack, lands = self.parry.take_effect(table, self.attacker, attempt, chosen)
        self.disarmed = DISARM in chosen
        return (DAMAGE,) if lands else (), counterattack

    def sharpshoots(self) -> bool:
        far = self.arms.ranged and (self.target.distance or 0) > SHORT_RANGE
        return far and self.attacker.has_talent("sharpshooter")

    def _announce(self, table: Table) -> None:
        weapon, name = self.arms.weapon, self.target.character.name
        if self.bursts:
            table.say("brp.burst:named" if name else "brp.burst", number=self.number + 1, name=name)
        elif weapon and weapon.id != "unarmed":
            table.say("brp.attack", weapon=weapon.title())
        else:
            table.say("brp.attack:dog" if self.arms is DOG else "brp.attack:unarmed")
        if self.parry:
            self.parry.tell(table)

    def _land(self, table: Table, attempt: Attempt, chosen: Chosen) -> None:
        arms, target, rounds, harm, venom = self.arms, self.shots[self.number], None, None, False
        effects, counterattack = self.follow(table, attempt, chosen)
        if arms.ranged:
            left = ammunition_of(self.attacker, arms)
            rounds = roll_burst(table, left, self.number, bool(effects)) if self.bursts else 1
            self.attacker = spend(table, self.attacker, arms, rounds)
        if DAMAGE in effects:
            damage = self._roll_damage(table, effects.count(EXTRA_DAMAGE), rounds if self.bursts else None)
            victim, harm = hurt(table, target.character, damage, cover=target.cover, side=DEFENDING)
            target.character = arms.poison(table, victim, harm)
            venom = target.character is not victim
        report = self._report(attempt, () if attempt.success else chosen, counterattack)
        if effects:
            bonus = INITIATIVE_BONUS if INITIATIVE in effects else 0
            report = replace(report, hit=True, choices=effects, initiative_bonus=bonus, harm=harm, venom=venom)
        self.strikes.append(replace(report, rounds=rounds) if arms.ranged else report)
        self.number += 1

    def _roll_damage(self, table: Table, stunts: int, burst: int | None) -> int:
        damage, dice = self.arms.roll_damage(table, "damage"), stunts
        if self.sharpshoots():
            table.say("brp.sharpshooter")
            dice += 1
        if dice:
            extra = table.read("extra_damage", d(6, dice))
            damage += extra
            key = "brp.stunts:extra_damage" if stunts else "brp.sharpshooter:damage"
            table.say(key, dice=dice, extra=extra, damage=damage)
        if burst:
            damage += burst
            table.say("brp.burst:damage", rounds=burst, damage=damage)
        return damage

    def _report(self, attempt: Attempt | None, parried: Chosen = (), counterattack: BrpHarm | None = None) -> BrpStrike:
        """Of the rolls alone."""
        target = self.shots[self.number]
        parry = target.parry and self.parry
        return BrpStrike(
            number=self.number,
            other_target=target.position - 1 if target.position else None,
            check=attempt.own.fresh_check if attempt else None,
            parry=parry.report(attempt, parried, counterattack) if attempt and parry else None,
        )

    def _is_first_at_target(self, number: int) -> bool:
        return not number or self.shots[number - 1] is not self.shots[number]
