"""Actors as the `mutant-year-zero` system makes them, each with a token in the encounter."""

CONDITIONS = ("starving", "dehydrated", "sleepless", "hypothermic")


def combatant(id, name, strength, agility, *items, kind="npc", bullets=0, **more):
    values = {"strength": strength, "agility": agility, "wits": 2, "empathy": 2}
    system = {
        "attributes": {key: {"value": value, "max": value} for key, value in values.items()},
        "resources": {key: {"value": 0} for key in ("grub", "water", "booze")} | {"bullets": {"value": bullets}},
        "conditions": {key: {"value": False} for key in CONDITIONS},
        "rot": {"value": 0, "permanent": 0},
        "xp": {"value": None},
    }
    actor = {"_id": f"actor-{id}", "name": name, "type": kind, "system": system, "items": items}
    return {"id": id, "name": name, "actor": actor} | more


def item(name, kind="weapon", **system):
    return {"_id": name.lower().replace(" ", "-"), "name": name, "type": kind, "system": system}


def at(x, y, **more):
    """A token, by its square of 100 pixels."""
    return {"token": {"x": 100 * x, "y": 100 * y} | more}


FIGHT = item("Fight", "skill", skillKey="FIGHT", value=5)
MACHETE = item("Machete")
RIFLE = item("Scrap Rifle", useBullets=True)
KRIN = combatant("krin", "Krin", 5, 5, FIGHT, MACHETE, kind="mutant", owner="ann")
GHOUL = combatant("ghoul", "Ghoul", 2, 2, **at(1, 0))
# Figures for a sheet, which `Table.has_sent_marks` looks for.
MARKED = {"max_hit_points": 777, "hit_points": 770, "skills": {"fight": 731}, "notes": "classified"}
