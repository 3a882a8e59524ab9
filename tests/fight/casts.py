"""For each game: a shooter and a brawler, what the tests need to know of its moves, and a sheet full of secrets."""

from types import MappingProxyType

from regelverk.brp import catalog
from tests.brp.fight import cast as mutant
from tests.darkspace.fight import cast as darkspace
from tests.noir.fight import cast as noir

SECRET = "classified"
TRAITS = [each.id for each in catalog.TRAITS]


def marks(random, *fields):
    """Some of the fields, with numbers that no honest view has a reason to show."""
    return {field: random.randrange(700, 800) for field in fields if random.random() < 0.4}


class DarkSpace:
    route = darkspace.ROUTE
    attacks = ("attack",)
    longest_move = 24
    after_everyone = MappingProxyType({"field": 1_000})

    def fighter(shoots):
        weapon = darkspace.weapon(test={"pool": 3, "bonus": 3}, range=12 if shoots else None)
        return {"character": {}, "protection": {"pool": 2}, "weapons": [weapon]}

    def is_possible(plan, me, target, event, start, there):
        return plan.sees(start, there) and plan.distance(start, there) <= (me["weapons"][event["weapon"]]["range"] or 2)

    def secretive(random, fighter):
        pools = {name: {"pool": 2, "bonus": n} for name, n in marks(random, "protection", "rally", "opening").items()}
        weapon = fighter["weapons"][0] | {"test": {"pool": 3} | marks(random, "bonus", "difficulty"), "ref": SECRET}
        sheet = random.choice([{"character": {"notes": SECRET}}, {"character": None, "machine": {"ai": True}}])
        return fighter | pools | sheet | {"weapons": [weapon, weapon | {"name": SECRET, "range": 0, "hands": 2}]}

    def with_other_secrets(random, fighter, looks):
        conditions = fighter["character"]["conditions"] + random.choice([[], ["pain_resistant"]])
        protection = {"pool": random.randint(1, 6), "bonus": random.randint(0, 9)}
        return fighter | {"protection": protection, "character": fighter["character"] | {"conditions": conditions}}


class Noir:
    route = noir.ROUTE
    attacks = ("shoot", "throw", "strike", "rage", "knock_out", "execute")
    longest_move = 12
    after_everyone = MappingProxyType({"lot": 40, "acted": True})

    def fighter(shoots):
        gun = noir.TOMMY_GUN | {"short_range": 5, "effective_range": 10}
        skills = {"firearms": 12, "melee": 12, "ranged_defense": 9, "melee_defense": 9, "movement": 6, "overview": 12}
        return noir.fighter(gun if shoots else noir.KNIFE, **skills)

    def is_possible(plan, me, target, event, start, there):
        if event["type"] in ("shoot", "throw"):
            return event.get("mode") == "blind" or plan.sees(start, there)
        return plan.distance(start, there) <= me["skills"]["movement"]

    def secretive(random, fighter):
        skills = marks(random, "firearms", "melee", "ranged_defense", "melee_defense", "luck", "overview", "strength")
        sheet = marks(random, "armor", "wound_threshold", "endurance", "will_to_live", "fate") | {"notes": SECRET}
        return fighter | {
            "character": fighter["character"] | sheet,
            "skills": fighter["skills"] | skills,
            "weapons": [*fighter["weapons"], noir.BOTTLE | {"name": SECRET, "ready": False, "ammunition": 0}],
            "tactics": {"weapon": 0, "defense": random.choice(["defend", "shoot_back", "strike_back"])},
        }

    def with_other_secrets(random, fighter, looks):
        sheet = {field: random.randint(1, 25) for field in ("armor", "wound_threshold", "endurance", "will_to_live")}
        skills = {field: random.randint(1, 25) for field in ("firearms", "melee", "ranged_defense", "melee_defense")}
        return fighter | {"character": fighter["character"] | sheet, "skills": fighter["skills"] | skills}


class Mutant:
    route = mutant.ROUTE
    attacks = ("attack",)
    longest_move = 10
    after_everyone = MappingProxyType({"place": 5})

    def fighter(shoots):
        sheet = {"attributes": {"strength": 14, "agility": 11}, "skills": {"fight": 55, "shoot": 55, "intimidate": 40}}
        weapon, power = ("Bow", "Puppeteer") if shoots else ("Machete", "Parasite")
        return {"character": sheet | {"weapons": [{"name": weapon}], "mutations": [{"name": power}]}}

    def is_possible(plan, me, target, event, start, there):
        shoots = event["weapon"] is not None and me["character"]["weapons"][event["weapon"]]["name"] == "Bow"
        return plan.sees(start, there) and (shoots or plan.distance(start, there) == 0)

    def secretive(random, fighter):
        sheet = fighter["character"]
        sheet |= {
            "attributes": sheet["attributes"] | marks(random, "strength", "agility", "wits", "empathy"),
            "skills": sheet["skills"] | marks(random, "fight", "shoot", "endure", "sense_emotion", "move"),
            "mutations": [{"name": SECRET}],
            "notes": SECRET,
        }
        sheet |= marks(random, "max_hit_points")
        sheet |= random.choice([{}, {"armor": {"rating": 2}}, {"natural_armor": 97}, {"kind": "monster"}])
        return fighter | {"tactics": {"parry": random.choice(["always", "never"]), "choices": ["knock_down"]}}

    def with_other_secrets(random, fighter, looks):
        most = random.randint(4, 60)
        left = {"unhurt": random.randint(most // 2 + 1, most), "hurt": random.randint(1, most // 2)}.get(looks, 0)
        sheet = {"max_hit_points": most, "hit_points": left, "natural_armor": random.choice([0, 3, 40])}
        sheet["skills"] = {skill: random.randint(5, 99) for skill in ("fight", "shoot", "endure", "sense_emotion")}
        sheet["traits"] = [{"name": each} for each in random.sample(TRAITS, 2)]
        sheet["kind"] = random.choice(["mutant", "monster", "animal"])
        return fighter | {"character": fighter["character"] | sheet}


GAMES = [Mutant, DarkSpace, Noir]
