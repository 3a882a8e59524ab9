"""The ids of the ongoing effects that more than one rule looks for."""

ACID, VENOM, BOOZE = "acid", "venom", "booze"
RATION_OWED, SECTOR_SNIFFED = "ration_owed", "sector_sniffed"
REBEL, SNEAK_ATTACK, MEASURED_ENEMY = "rebel", "sneak_attack", "measured_enemy"
SPEECHLESS, MINDLESS, FRENZY, BEAST = "speechless", "mindless", "frenzy", "beast"
SPORE_CLOUD = "spore_cloud"

# What the player has yet to choose. These stay until an event settles them.
ATTRIBUTE_LOSS, NEW_ANIMAL_POWER = "attribute_loss", "new_animal_power"

# These stop a character from acting, but not from the rolls that take no action.
DAZING = DISORIENTED, ASLEEP, BLINDED = "disoriented", "asleep", "blinded"
