// Opens a fight between the tracker's combatants.

import { word } from "../markup.mjs";
import { setting } from "../settings.mjs";
import { forgetNotes, leaveOut } from "./changes.mjs";
import { play, positionIn } from "./request.mjs";
import { newcomers, takesPart } from "./roster.mjs";
import { mapAround, metresPerPixel } from "./scene.mjs";

/** Whoever the fight refuses is left out, and a map that it refuses is done without. */
export async function open(combat, warnings) {
  forgetNotes(combat);
  const sides = { friendly: word("friendly"), hostile: word("hostile") };
  const combatants = combat.combatants.filter(takesPart);
  for (const { name } of combat.combatants.filter((each) => each.isDefeated && each.actor?.hasPlayerOwner)) {
    warnings.push(word("leftOut", { name, reason: word("hasSkull") }));
  }
  let map = mapFor(combatants, warnings);
  const arrivals = await newcomers(combatants, { sides }, Boolean(map), warnings);
  for (;;) {
    if (new Set(arrivals.map(({ entrant }) => entrant.side)).size < 2) throw new Error(word("twoSides"));
    try {
      const entrants = arrivals.map(({ entrant }) => (map ? entrant : { ...entrant, at: null, bulk: 0 }));
      await play(combat, { sides }, { combatants: entrants, map }, { arrivals });
      return leaveOut(combat, combatants);
    } catch (error) {
      const [position, reason] = [positionIn("combatants", error), error.message];
      if (position !== null) {
        const [{ combatant }] = arrivals.splice(position, 1);
        warnings.push(word("leftOut", { name: combatant.name, reason }));
      } else if (map && error.pointer?.startsWith("/map")) {
        warnings.push(word("noMap", { reason }));
        map = null;
      } else throw error;
    }
  }
}

function mapFor(combatants, warnings) {
  const scene = combatants[0]?.token?.parent;
  if (!setting("scene") || !combatants.some(({ token }) => token)) return null;
  const reason = combatants.some(({ token }) => !token || token.parent !== scene)
    ? word("noToken")
    : Number.isNaN(metresPerPixel(scene)) && word("units", { units: scene.grid.units });
  if (!reason) return mapAround(combatants[0].token);
  warnings.push(word("noMap", { reason }));
  return null;
}
