"""Each power's uses, with the appendix's figures (pp. 176-179). The first is the usual one."""

from enum import Enum, auto

from msgspec import Struct

from regelverk.brp.damage.hit_points import MENTAL, NON_TYPICAL, PHYSICAL, BrpDamageKind
from regelverk.brp.sheet.ongoing import BLINDED, SPORE_CLOUD
from regelverk.brp.vocabulary import ANIMAL_POWER, MAX_ITEMS, MINUTE, MUTATION, ROUND, BrpPowerKind, BrpTimeUnit


class Needs(Enum):
    """What must succeed for a use to take effect."""

    NONE = auto()
    OWN_SKILL = auto()
    MIND = auto()
    """The mutation's own skill, opposed by Sense Emotion."""
    BEAST = auto()
    """The mutation's own skill, opposed by a monster's Strength."""
    TOUCH = auto()
    SHOOT = auto()
    SCOUT = auto()
    AMBUSH = auto()
    """Scout, opposed by Sneak."""


class Does(Enum):
    TELL = auto()
    ELSEWHERE = auto()
    REMOVED = auto()
    LASTING = auto()
    """Only what `Use.lasting` says."""
    DAMAGE = auto()
    SELF_HARM = auto()
    GIVE_LIFE = auto()
    TAKE_LIFE = auto()
    EXPEL_ROT = auto()
    SPEND_ROT = auto()
    REGENERATE = auto()
    FIND_GRUB = auto()


class Lasting(Struct, frozen=True):
    id: str
    modifier: int = 0
    unit: BrpTimeUnit | None = None
    """It lasts a D6 of these, or else `seconds`."""
    seconds: int | None = None
    skills: tuple[str, ...] = ()
    once: bool = False


_NO_ONE, _ONE, _ANY, _MANY = range(1), range(1, 2), range(MAX_ITEMS + 1), range(1, MAX_ITEMS + 1)


class PowerUse(Struct, frozen=True):
    id: str
    does: Does = Does.TELL
    needs: Needs = Needs.NONE
    targets: range = _NO_ONE
    """How many it takes."""
    dice: int = 0
    """The D6s of damage."""
    bypass: str | None = None
    """If armour does not help: the message that says so."""
    kind: BrpDamageKind = PHYSICAL
    lasting: Lasting | None = None
    radius: int | None = None
    spares_monsters: bool = False
    action: bool = True
    metres: int | None = None
    seconds: int | None = None
    routes: tuple[str, ...] | None = None

    @property
    def most_targets(self) -> int:
        return self.targets[-1]

    @property
    def fills_area(self) -> bool:
        return self.most_targets == MAX_ITEMS

    @property
    def moves_life(self) -> bool:
        return self.does in (Does.GIVE_LIFE, Does.TAKE_LIFE)

    @property
    def spends_rot(self) -> bool:
        return self.does in (Does.SPEND_ROT, Does.EXPEL_ROT)

    @property
    def is_attack(self) -> bool:
        return self.does in (Does.DAMAGE, Does.SELF_HARM, Does.TAKE_LIFE, Does.EXPEL_ROT)

    @property
    def shares_dice(self) -> bool:
        return self.needs is Needs.OWN_SKILL and self.most_targets > 1


def _elsewhere(use: str, *routes: str) -> PowerUse:
    return PowerUse(use, Does.ELSEWHERE, action=False, routes=routes)


def _area(use: str, lasting: Lasting, radius: int | None = None, spares_monsters: bool = False) -> PowerUse:
    return PowerUse(use, Does.LASTING, targets=_ANY, lasting=lasting, radius=radius, spares_monsters=spares_monsters)


_PAST_ARMOR = "brp.protection:bypassed"
_ROUNDS, _MINUTES = BrpTimeUnit.ROUNDS, BrpTimeUnit.MINUTES
_ATTACK, _SKILL, _TRANSITION = "/brp/attack", "/brp/skill", "/brp/transition"

BASE_GAME = PowerUse("base_game", targets=_ANY)
_BASE_GAME_OPPOSED = PowerUse("base_game", needs=Needs.MIND, targets=range(2))
ARMOR = _elsewhere("armor", _ATTACK, "/brp/damage")
_BITE, _STRIKE, _PARRY = (_elsewhere(use, _ATTACK) for use in ("bite", "strike", "parry"))
_FLEE, _CLIMB = _elsewhere("flee", _SKILL), _elsewhere("climb", _SKILL)
_RUN = PowerUse("run", action=False, metres=20)
_GET_UP, _FEED = _elsewhere("get_up", _TRANSITION), _elsewhere("feed", _TRANSITION)
_INITIATIVE = _elsewhere("initiative", "/brp/initiative")
_NOTICE_AMBUSH = PowerUse("notice_ambush", needs=Needs.AMBUSH, targets=_ONE, action=False)
_DOUBT = PowerUse("cause_doubt", Does.REMOVED)

_MUTATIONS = {
    "amphibian": (_BITE, ARMOR),
    "flame_breather": (PowerUse("breathe_fire", Does.DAMAGE, Needs.OWN_SKILL, range(1, 4), dice=3), PowerUse("ignite")),
    "electric": (PowerUse("shock", Does.DAMAGE, Needs.TOUCH, _ONE, dice=3, bypass=_PAST_ARMOR),),
    "four_armed": (_STRIKE, _PARRY, _CLIMB),
    "frog_legs": (_FLEE,),
    "extreme_reflexes": (_INITIATIVE, _STRIKE, _PARRY),
    "insectoid": (_GET_UP, ARMOR),
    "insect_wings": (_area("buzz", Lasting("buzzed", -20, seconds=ROUND), 30),),
    "corpse_eater": (_BITE,),
    "luminescence": (
        PowerUse("blind", targets=_MANY, lasting=Lasting(BLINDED, seconds=ROUND), seconds=ROUND),
        _FLEE,
    ),
    "human_magnet": (PowerUse("hurl_metal", Does.DAMAGE, Needs.OWN_SKILL, _ONE, dice=2), _PARRY),
    "mind_terror": (
        PowerUse("illusion", needs=Needs.MIND, targets=_ONE),
        _BASE_GAME_OPPOSED,
        _DOUBT,
        PowerUse("confuse", Does.REMOVED),
    ),
    "puppeteer": (
        PowerUse("control", needs=Needs.MIND, targets=_ONE),
        PowerUse("self_harm", Does.SELF_HARM, Needs.MIND, _ONE),
        _BASE_GAME_OPPOSED,
    ),
    "beastmaster": (
        PowerUse("control", needs=Needs.BEAST, targets=_ONE),
        PowerUse("base_game", needs=Needs.BEAST, targets=range(2)),
    ),
    "human_plant": (_FEED, _STRIKE, ARMOR),
    "parasite": (
        PowerUse("take_life", Does.TAKE_LIFE, Needs.MIND, _ONE, kind=NON_TYPICAL),
        PowerUse("give_life", Does.GIVE_LIFE, Needs.MIND, _ONE, kind=NON_TYPICAL),
        _BASE_GAME_OPPOSED,
        PowerUse("steal_mutation", Does.REMOVED),
    ),
    "pathokinesis": (
        PowerUse("frighten", Does.LASTING, Needs.MIND, _ONE, lasting=Lasting("fear", -10, _MINUTES)),
        PowerUse("sway_mood", needs=Needs.MIND, targets=_ONE),
        _BASE_GAME_OPPOSED,
    ),
    "pyrokinesis": (PowerUse("burn", Does.DAMAGE, Needs.MIND, _ONE, dice=3, bypass=_PAST_ARMOR), _BASE_GAME_OPPOSED),
    "regeneration": (PowerUse("heal", Does.REGENERATE),),
    "reptilian": (
        PowerUse("camouflage", Does.LASTING, lasting=Lasting("camouflaged", 30, _MINUTES, skills=("sneak",))),
        PowerUse("hypnotise", Does.LASTING, targets=_ONE, lasting=Lasting("hypnotised", -20, _MINUTES)),
        PowerUse("squeeze"),
    ),
    "direction_organ": (_area("unbalance", Lasting("unbalanced", -10, _MINUTES), 4),),
    "rot_eater": (PowerUse("heal", Does.SPEND_ROT), PowerUse("expel_rot", Does.EXPEL_ROT, Needs.TOUCH, _ONE)),
    "sonar": (_area("stun", Lasting("stunned_by_sonar", -10, _ROUNDS), 30), PowerUse("disturb_shot", Does.REMOVED)),
    "spores": (
        PowerUse("spray", Does.DAMAGE, targets=_ANY, dice=1, bypass="brp.power.spores", radius=4),
        PowerUse(
            "cloud", Does.LASTING, lasting=Lasting(SPORE_CLOUD, 20, seconds=2 * ROUND, skills=("move",), once=True)
        ),
        _DOUBT,
    ),
    "sprinter": (_RUN, _FLEE),
    "tracker": (
        PowerUse("follow_trail", needs=Needs.SCOUT),
        _NOTICE_AMBUSH,
        PowerUse("find_grub", Does.FIND_GRUB, Needs.SCOUT),
    ),
    "acid_spit": (PowerUse("spit", Does.DAMAGE, Needs.SHOOT, _ONE, dice=1, lasting=Lasting("acid")),),
    "telepathy": (
        PowerUse("short_circuit", Does.DAMAGE, Needs.MIND, _ONE, dice=2, bypass=_PAST_ARMOR, kind=MENTAL),
        _BASE_GAME_OPPOSED,
    ),
    "manbeast": (_area("roar", Lasting("cowed", -10, _ROUNDS), spares_monsters=True), _STRIKE, _GET_UP),
}

_ANIMAL_POWERS = {
    "amphibian": (PowerUse("hold_breath", seconds=5 * MINUTE), _elsewhere("swim", _ATTACK, _SKILL)),
    "fast_reflexes": (_INITIATIVE,),
    "flight_response": (_FLEE,),
    "venomous": (_elsewhere("bite", _ATTACK, _TRANSITION),),
    "burrower": (PowerUse("dig", metres=4, seconds=ROUND), _FLEE),
    "hunting_instincts": (PowerUse("mark_quarry", targets=range(2)), _STRIKE),
    "small": (_elsewhere("evade", _ATTACK, _SKILL),),
    "silent": (_elsewhere("sneak", _SKILL),),
    "furry": (_elsewhere("resist_cold", _TRANSITION), ARMOR),
    "fleet_footed": (_RUN,),
    "nocturnal": (PowerUse("see_in_the_dark", action=False),),
    "natural_armor": (ARMOR,),
    "predator": (_STRIKE,),
    "sixth_sense": (_NOTICE_AMBUSH,),
    "huge": (_STRIKE,),
    "tail": (_CLIMB,),
    "warning_call": (_area("stun", Lasting("stunned_by_call", -10, _ROUNDS)),),
    "herbivore": (_FEED,),
}

_USES: dict[BrpPowerKind, dict[str, tuple[PowerUse, ...]]] = {
    MUTATION: _MUTATIONS,
    ANIMAL_POWER: _ANIMAL_POWERS,
}


def uses_of(kind: BrpPowerKind, power: str | None) -> dict[str, PowerUse]:
    """By id. Every power has `base_game`, and one that the appendix does not mention has nothing else."""
    uses = {use.id: use for use in _USES[kind].get(power or "", ())}
    uses.setdefault(BASE_GAME.id, BASE_GAME)
    return uses
