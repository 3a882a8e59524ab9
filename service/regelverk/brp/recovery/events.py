"""The events of `/brp/transition`."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from regelverk.brp.percentile.chance import Modifier, asked_modifiers
from regelverk.brp.sheet.items import BrpArmor, BrpGear, BrpItem, BrpSupplies, BrpWeapon
from regelverk.brp.vocabulary import (
    MAX_POINTS,
    BaseSteps,
    BrpAttribute,
    BrpCondition,
    BrpTimeUnit,
    Percent,
    PercentModifier,
    Points,
    Position,
    Situations,
)
from regelverk.core.model import Id, Name, Request

Portions = Annotated[int, Meta(ge=1, le=100)]
TimeAmount = Annotated[int, Meta(ge=1, le=1_000_000)]


class Event(Request, frozen=True, kw_only=True, tag_field="type"):
    @property
    def name(self) -> str:
        return str(self.__struct_config__.tag)


class RolledEvent(Event, frozen=True, kw_only=True):
    modifier: PercentModifier = 0
    """A modifier (modifikation) to the roll, in percent."""
    base_modifier: BaseSteps = 0
    """A modifier in the base game's steps, worth 10% each."""
    situations: Situations = ()
    """Circumstances in which a power helps the roll."""

    @property
    def modifiers(self) -> list[Modifier]:
        return asked_modifiers(self.modifier, self.base_modifier)


class Healing(RolledEvent, frozen=True, kw_only=True):
    skill: Percent | None = None
    """The Heal (Vårda) of a healer without a sheet. Without this or `success`, the request's `healer` rolls."""
    success: bool | None = None
    """How a roll made at the table went. Not with `skill`."""
    gear: BrpGear | None = None
    """The gear (pryl) that the healer uses. It comes back in the event's `check`."""


class BrpHealEvent(Healing, frozen=True, kw_only=True, tag="heal"):
    """A Heal roll (Vårda) for someone broken, which gives a D6 of hit points."""

    dog: bool = False
    """Whether it is for the character's dog."""


class BrpTreatEvent(Healing, frozen=True, kw_only=True, tag="treat"):
    """A Heal roll that saves from a critical injury's death, paralysis or rot."""

    injury: Position | None = None
    """Its position in `critical_injuries`, as earlier events left the list. Left out, the most urgent one."""


class BrpCareEvent(Healing, frozen=True, kw_only=True, tag="care"):
    """A Heal roll that halves what is left of a critical injury's healing time."""

    injury: Position | None = None
    """Its position in `critical_injuries`, as earlier events left the list. Left out, the slowest to heal."""


class Meal(Event, frozen=True, kw_only=True):
    rations: Portions = 1
    """How many rations."""
    tainted: bool = False
    """Whether each ration gives a point of rot (röta)."""
    from_supplies: bool = True
    """Whether they come off the sheet's `supplies`, where those are counted."""


class BrpEatEvent(Meal, frozen=True, kw_only=True, tag="eat"):
    """Grub (krubb). It ends starving, and each ration heals a D6 or pays for a round of Regeneration."""

    dog: bool = False
    """Whether the character's dog gets it. Rot is not counted for a dog."""


class BrpDrinkWaterEvent(Meal, frozen=True, kw_only=True, tag="drink_water"):
    """Water (vatten). It ends dehydration, and heals nothing."""


class BrpDrinkBoozeEvent(Event, frozen=True, kw_only=True, tag="drink_booze"):
    """A dose of booze (sprit). It lends a D6 of hit points, and gives -10% for a D6 of hours."""

    from_supplies: bool = True
    """Whether it comes off the sheet's `supplies`, where booze is counted."""


class BrpDrinkablePotion(StrEnum):
    """A potion (dekokt) that the appendix gives figures for: `healing` (helande) or `deadly` (dödlig)."""

    HEALING = "healing"
    DEADLY = "deadly"


class BrpDrinkPotionEvent(Event, frozen=True, kw_only=True, tag="drink_potion"):
    """A dose of a potion (dekokt), which heals or harms by 2D6."""

    potion: BrpDrinkablePotion
    """Its kind."""
    grade: Annotated[int, Meta(ge=0, le=10)] | None = None
    """The grade of the perfect roll that brewed it. Each adds a D6."""


class BrpGetUpEvent(RolledEvent, frozen=True, kw_only=True, tag="get_up"):
    """An Endure roll that gets the broken up with a D6 of hit points."""

    using: Name | None = None
    """Insectoid, Manbeast or Never Surrender. Left out, the first of those that the character can use now."""


class BrpShedAcidEvent(RolledEvent, frozen=True, kw_only=True, tag="shed_acid"):
    """A Move roll (Fly) to be rid of Acid Spit's acid. It costs an action."""


class BrpResistColdEvent(RolledEvent, frozen=True, kw_only=True, tag="resist_cold"):
    """One Endure roll against cold. A failure does 1 damage, and leaves the character hypothermic (nedkyld)."""


class BrpStayAwakeEvent(RolledEvent, frozen=True, kw_only=True, tag="stay_awake"):
    """A sleepless (sömnlös) character's daily Endure roll, for those who do not let `pass_time` make it."""


class BrpGainConditionEvent(Event, frozen=True, kw_only=True, tag="gain"):
    """The character gets a condition (tillstånd)."""

    condition: BrpCondition
    """Which."""


class BrpLoseConditionEvent(Event, frozen=True, kw_only=True, tag="lose"):
    """A condition (tillstånd) ends, as when the character has slept or is warm again."""

    condition: BrpCondition
    """Which."""


class BrpEndEffectEvent(Event, frozen=True, kw_only=True, tag="end_effect"):
    """Ongoing effects end early, as when a sleeper is woken or acid is washed off."""

    effect: Id
    """Their id in `ongoing`."""


class BrpGainExperienceEvent(Event, frozen=True, kw_only=True, tag="gain_experience"):
    """The character gets experience points (erfarenhetspoäng)."""

    points: Points
    """How many."""


class BrpNewEveningEvent(Event, frozen=True, kw_only=True, tag="new_evening"):
    """A new evening's play (spelmöte) begins, and mutations that a misfire locked work again."""


class BrpEnterSectorEvent(Event, frozen=True, kw_only=True, tag="enter_sector"):
    """The character enters another sector (sektor), where a Tracker may sniff for grub again."""


class BrpLoseAttributeEvent(Event, frozen=True, kw_only=True, tag="lose_attribute"):
    """Settles the oldest `attribute_loss` that a misfire left among the ongoing effects."""

    attribute: BrpAttribute
    """The attribute (grundegenskap) that the player gives up points of."""


class BrpChooseAnimalPowerEvent(Event, frozen=True, kw_only=True, tag="choose_animal_power"):
    """Settles a `new_animal_power` that a feral effect left among the ongoing effects."""

    power: Name
    """The animal power (djurförmåga). One that is not in the catalogue is kept by its name."""


class BrpReloadEvent(Event, frozen=True, kw_only=True, tag="reload"):
    """One manoeuvre of reloading (ladda om): a round is put in, or a magazine filled, from `supplies` if counted."""

    weapon: Position
    """Its position in `weapons`."""


class BrpGainItemEvent(Event, frozen=True, kw_only=True, tag="gain_item"):
    """Something comes last in its list on the sheet. Send one of `weapon`, `item` and `armor`."""

    weapon: BrpWeapon | None = None
    """A weapon."""
    item: BrpItem | None = None
    """Other gear."""
    armor: BrpArmor | None = None
    """Armour, for a character who wears none."""


class BrpLoseItemEvent(Event, frozen=True, kw_only=True, tag="lose_item"):
    """Something leaves the sheet, and those after it move up. Send one of `weapon`, `item` and `armor`."""

    weapon: Position | None = None
    """A position in `weapons`, as earlier events left the list."""
    item: Position | None = None
    """A position in `gear`, as earlier events left the list."""
    quantity: Annotated[int, Meta(ge=1, le=MAX_POINTS)] | None = None
    """With `item`: how many of them. Left out, all."""
    armor: bool = False
    """The armour worn."""


class BrpGainSuppliesEvent(Event, frozen=True, kw_only=True, tag="gain_supplies"):
    """The character gets grub, water, booze or bullets. What was not counted is counted from 0."""

    supplies: BrpSupplies
    """How much of each."""


class BrpLoseSuppliesEvent(Event, frozen=True, kw_only=True, tag="lose_supplies"):
    """The character pays, gives away or loses grub, water, booze or bullets."""

    supplies: BrpSupplies
    """How much of each."""


class BrpCold(Request, frozen=True, kw_only=True):
    """Cold (kyla) that calls for an Endure roll at an interval that the game master sets."""

    every: TimeAmount = 1
    """How many units pass between two rolls."""
    unit: BrpTimeUnit
    """The unit."""
    modifier: PercentModifier = 0
    """A modifier (modifikation) to each roll, in percent."""
    base_modifier: BaseSteps = 0
    """A modifier in the base game's steps, worth 10% each."""


class BrpPassTimeEvent(Event, frozen=True, kw_only=True, tag="pass_time"):
    """Time passes. One long event does what several short ones would, given the same dice."""

    amount: TimeAmount = 1
    """How many units."""
    unit: BrpTimeUnit
    """The unit."""
    fed: bool | None = None
    """True: there is food besides the sheet's. False: the character goes without. Left out, a ration a day comes off
    `supplies` and heals; where grub is not counted, the fed stay fed and the starving go on starving."""
    watered: bool | None = None
    """The same for water."""
    slept: bool | None = None
    """True: the character gets enough sleep. False: none. Left out, the rested stay rested and the sleepless awake."""
    sunny: bool = False
    """Whether the weather is sunny, so that a Human Plant needs no food."""
    plants: bool = False
    """Whether there are wild plants, so that a Herbivore needs no other food."""
    rot_level: Annotated[int, Meta(ge=0, le=3)] = 0
    """The sector's rot level (rötnivå): a point a day, an hour or a minute. 0 is a clean place, where rot leaves."""
    cold: BrpCold | None = None
    """The cold that the character is out in."""
    regenerate: bool = True
    """Whether a hurt character with Regeneration uses it each round."""


BrpEvent = (
    BrpHealEvent
    | BrpTreatEvent
    | BrpCareEvent
    | BrpEatEvent
    | BrpDrinkWaterEvent
    | BrpDrinkBoozeEvent
    | BrpDrinkPotionEvent
    | BrpGetUpEvent
    | BrpShedAcidEvent
    | BrpResistColdEvent
    | BrpStayAwakeEvent
    | BrpGainConditionEvent
    | BrpLoseConditionEvent
    | BrpEndEffectEvent
    | BrpGainExperienceEvent
    | BrpNewEveningEvent
    | BrpEnterSectorEvent
    | BrpLoseAttributeEvent
    | BrpChooseAnimalPowerEvent
    | BrpPassTimeEvent
    | BrpReloadEvent
    | BrpGainItemEvent
    | BrpLoseItemEvent
    | BrpGainSuppliesEvent
    | BrpLoseSuppliesEvent
)
