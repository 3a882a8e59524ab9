// Makes the tracker's combatants into the fight's.

import { whisper, word } from "../chat.mjs";
import { Refused, callService } from "../service.mjs";
import { setting } from "../settings.mjs";
import { sheetOf } from "./flags.mjs";

/** Null for a bystander. A player's token is often hostile only because that is Foundry's default. */
function sideOf({ actor, token }) {
  const { FRIENDLY, NEUTRAL } = CONST.TOKEN_DISPOSITIONS;
  if (actor.hasPlayerOwner || token?.disposition === FRIENDLY) return "friendly";
  return token?.disposition === NEUTRAL ? null : "hostile";
}

/** The hidden wait until they are shown, since the steps and the buttons would name them. */
const takesPart = (combatant) => combatant.actor && !combatant.hidden && !combatant.isDefeated && sideOf(combatant);

/** The `entrants` that the fight lacks, and the ids of those `leftOut`. The game master is told of every warning. */
export async function newcomers(combat, { sides, present = [], leftOut = [], afresh = false }) {
  const known = new Set([...present.map(({ id }) => id), ...leftOut]);
  const names = new Set(present.map(({ character }) => character.name));
  const found = { entrants: [], leftOut: [...leftOut] };
  const warnings = [];
  for (const combatant of combat.combatants.filter((each) => !known.has(each.id) && takesPart(each))) {
    try {
      const sheet = (!afresh && sheetOf(combatant.actor)) || (await imported(combatant, warnings));
      found.entrants.push({
        id: combatant.id,
        side: sides[sideOf(combatant)],
        control: combatant.actor.hasPlayerOwner ? "ask" : setting("monsters"),
        character: { ...sheet, name: unusedName(combatant.name, names) },
      });
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      found.leftOut.push(combatant.id);
      warnings.push(word("leftOut", { name: combatant.name, reason: error.message }));
    }
  }
  if (warnings.length) await whisper(game.user, warnings);
  return found;
}

async function imported({ actor, name }, warnings) {
  const { result } = await callService("/brp/convert/foundry", { actor: actor.toObject() });
  warnings.push(...result.warnings.map(({ text }) => `${name}: ${text}`));
  return result.character;
}

function unusedName(wanted, taken) {
  const stem = [...wanted].slice(0, 120).join("");
  let name = stem;
  for (let number = 2; taken.has(name); number++) name = `${stem} ${number}`;
  taken.add(name);
  return name;
}
