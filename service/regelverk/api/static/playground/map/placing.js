// Putting an encounter on a map, and taking it off.

import { sideKey } from "../fight/combatants.js";
import { without } from "../json.js";
import { boxOf } from "./frame.js";
import { isPoint, pointsOf, rounded } from "./walls.js";

const BETWEEN_SIDES_METRES = 8;
const BETWEEN_ALLIES_METRES = 2;

/** Of an opening or a fight. */
export const isOnMap = ({ map, combatants }) => Boolean(map) || combatants.some(({ at }) => at);

/**
 * Everyone with a place. A line's metres are kept if there are no walls. Else the sides face each other in the middle.
 * If anyone would be off the map, the places were meant for another, and all are placed anew.
 */
export function onMap(opening, walls = []) {
  const box = boxOf(walls.flatMap(pointsOf));
  const isWithin = ({ x, y }) => 2 * Math.abs(x - box.x) <= box.width && 2 * Math.abs(y - box.y) <= box.height;
  const mayStay = walls.length === 0 || opening.combatants.every(({ at }) => !isPoint(at) || isWithin(at));
  const sides = [...Map.groupBy(opening.combatants, ({ side }) => sideKey(side)).values()];
  function placed(combatant) {
    const { at, position } = combatant;
    if (isPoint(at) && mayStay) return combatant;
    const allies = sides.find((side) => side.includes(combatant));
    const fromMiddle = (all, one) => all.indexOf(one) - (all.length - 1) / 2;
    const isLined = walls.length === 0 && Number.isFinite(position);
    const x = isLined ? position : box.x + fromMiddle(sides, allies) * BETWEEN_SIDES_METRES;
    const y = box.y + fromMiddle(allies, combatant) * BETWEEN_ALLIES_METRES;
    return { ...without(combatant, "position"), at: rounded({ x, y }, 0.1) };
  }
  return { ...opening, combatants: opening.combatants.map(placed) };
}

export function offMap(opening) {
  return { ...without(opening, "map"), combatants: opening.combatants.map((each) => without(each, "at", "bulk")) };
}
