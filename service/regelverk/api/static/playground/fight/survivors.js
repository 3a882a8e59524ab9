// Takes the sheets of a fight into play.

import { version } from "../pieces.js";
import { childOf } from "../schema.js";
import { statesOf } from "../states.js";
import { announce, state, update } from "../store.js";
import { counted } from "../words.js";
import { resultShape } from "./shapes.js";

/** All but the dead. Each comes with its `entrant`: what the combatant has beside its sheet, for the next encounter. */
export function putInPlay(operation, { fight, effects }) {
  const shape = childOf(resultShape(operation, "fight", "combatants"));
  const living = fight.combatants.filter(({ id }) => !effects.dead.includes(id));
  let { inPlay } = state;
  for (const combatant of living) {
    const key = combatant.character ? "character" : "machine";
    const [sheet] = statesOf(childOf(shape, key), combatant[key]);
    const origin = JSON.stringify([operation.route, combatant.id]);
    const known = inPlay.find((piece) => piece.origin === origin);
    const others = inPlay.filter((piece) => piece !== known);
    const piece = version({ ...sheet, path: [key], noun: combatant.id }, known, others);
    inPlay = [{ ...piece, noun: sheet.noun, origin, entrant: entrantOf(combatant) }, ...others];
  }
  update({ inPlay });
  announce(`${counted(living.length, "sheet is", "sheets are")} in play.`);
}

/** Less what the fight has kept count of. */
function entrantOf(combatant) {
  const lasting = ["id", "side", "tactics", "machine", "weapons", "skills", "damage_bonus"];
  const isPool = (value) => value?.pool !== undefined;
  return Object.fromEntries(Object.entries(combatant).filter(([key, value]) => lasting.includes(key) || isPool(value)));
}
