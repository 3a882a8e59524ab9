// Makes the tracker's combatants into the fight's.

import { homeOf, read } from "../actor/sheet.mjs";
import { word } from "../markup.mjs";
import { Refused } from "../service.mjs";
import { setting } from "../settings.mjs";
import { christen } from "./names.mjs";
import { bulkOf, placeOf } from "./scene.mjs";
import { fighterOf } from "./state.mjs";

/** Null for a bystander. A player's token is often hostile only because that is Foundry's default. */
function sideOf({ actor, token }) {
  const { FRIENDLY, NEUTRAL } = CONST.TOKEN_DISPOSITIONS;
  if (actor.hasPlayerOwner || token?.disposition === FRIENDLY) return "friendly";
  return token?.disposition === NEUTRAL ? null : "hostile";
}

export const isHidden = ({ hidden, token }) => hidden || Boolean(token?.hidden);

/** The players see their own side whole, so a hidden ally waits until it is shown. */
export function standsAside(combatant) {
  const side = combatant.actor && sideOf(combatant);
  if (side === "friendly") return isHidden(combatant) && !combatant.actor.hasPlayerOwner;
  return Boolean(combatant.actor) && !side;
}

export const takesPart = (combatant) => Boolean(combatant.actor) && !combatant.isDefeated && !standsAside(combatant);

/** The side that an NPC's token is on, if the fight has it with the other. Any but the friendly one is hostile. */
export function newSideOf(combatant, { side }, sides) {
  const shown = combatant.actor && !combatant.actor.hasPlayerOwner && combatant.token && sideOf(combatant);
  return shown && (shown === "friendly") !== (side === sides.friendly) ? sides[shown] : null;
}

/** Null, after adding to `warnings`, if the actor cannot be read. What the importer has to say goes there too. */
export async function readingOf({ actor, name }, warnings, { kept, failure = "leftOut" } = {}) {
  try {
    const reading = await read(actor, { kept });
    warnings.push(...reading.news.map((text) => `${name}: ${text}`));
    return reading;
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    warnings.push(word(failure, { name, reason: error.message }));
    return null;
  }
}

/** For each who can be read: the `combatant`, its `entrant`, what was `imported` for that, and whether it `isUnseen`. */
export async function newcomers(combatants, state, onMap, warnings) {
  const found = [];
  for (const combatant of combatants) {
    const { actor, name } = combatant;
    if (fighterOf(actor) || found.some((each) => homeOf(each.combatant.actor) === homeOf(actor))) {
      warnings.push(word("leftOut", { name, reason: word("sharedActor") }));
      continue;
    }
    const reading = await readingOf(combatant, warnings);
    if (!reading) continue;
    const entrant = {
      id: combatant.id,
      side: state.sides[sideOf(combatant)],
      control: actor.hasPlayerOwner ? "ask" : setting("monsters"),
      character: { ...reading.sheet, name },
      hidden: isHidden(combatant),
      ...(onMap && combatant.token && { at: placeOf(combatant.token), bulk: bulkOf(combatant.token) }),
    };
    found.push({ combatant, entrant, imported: reading.imported, isUnseen: entrant.hidden && !actor.hasPlayerOwner });
  }
  christen(state, found);
  return found;
}

/** The ids of those whom the fight knows to be players'. One who has been given to a player is so once it is told. */
export function playersAfter(combat, { players, sides }, fight) {
  const isKnown = ({ id, side, control }) =>
    !players || players.includes(id) || (side === sides.friendly && control === "ask");
  const isOwned = ({ id }) => combat.combatants.get(id)?.actor?.hasPlayerOwner;
  return fight.combatants.filter((each) => isOwned(each) && isKnown(each)).map(({ id }) => id);
}
