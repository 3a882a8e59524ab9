// The encounter being set up, one for each game. A fight and a simulation both start from it.
//
// It is `{opening, example, isShown}`: `combatants` and `max_rounds` as a request has them, the example that it still
// is, and whether it is on show in place of the fight.

import { setAt, without } from "../json.js";
import { preferences } from "../memory.js";
import { blank, childOf, shapeOf } from "../schema.js";
import { slotsFor } from "../states.js";
import { state, update } from "../store.js";
import { unused } from "../words.js";
import { combatantShape } from "./shapes.js";

export const restoreEncounters = () => void (state.encounters = preferences.get("encounters") ?? {});

/** The examples that are plain openings with something to decide, the largest first. */
export function readyMade(operation) {
  const isPlayable = ({ combatants, events }) => !events && combatants?.some(({ control }) => control !== "auto");
  const size = ({ value }) => JSON.stringify(value.combatants).length;
  return operation.examples.filter(({ value }) => isPlayable(value)).toSorted((one, other) => size(other) - size(one));
}

export function fromExample({ name, value: { combatants, max_rounds } }) {
  return { opening: { combatants, max_rounds }, example: name };
}

export function encounterOf(operation) {
  const [first] = readyMade(operation);
  return state.encounters[operation.route] ?? (first ? fromExample(first) : { opening: { combatants: [] } });
}

export function setEncounter(operation, encounter) {
  update({ encounters: { ...state.encounters, [operation.route]: encounter } });
  preferences.set("encounters", state.encounters);
}

export const setShown = (operation, isShown) => setEncounter(operation, { ...encounterOf(operation), isShown });

/** A piece in play as a combatant of this game, if it can be one. */
export function combatantFrom(operation, { input, value, label, entrant }) {
  const shape = combatantShape(operation);
  const [slot] = slotsFor(input, shape, {});
  const start = { ...blank(shape), id: label.toLowerCase().replaceAll(" ", "-"), ...entrant };
  if (slot?.length === 1 && slot[0] !== "tactics") return setAt(start, slot, value);
  // A sheet that comes with its skills and weapons.
  const sheetOf = (holder) => childOf(holder, "character").name;
  if (sheetOf(shapeOf({ $ref: input })) !== sheetOf(shape)) return null;
  return { ...start, ...Object.fromEntries(Object.entries(value).filter(([key]) => key in shape.properties)) };
}

/** A newcomer with an id of its own, a side, and a place if the others have one. */
export function fitted(newcomer, others) {
  const ids = others.map(({ id }) => id);
  const side = newcomer.side || others[0]?.side || "players";
  const position = (others.find((each) => each.side === side) ?? others[0])?.position ?? undefined;
  const isTaken = (id) => ids.includes(id) || ids.includes(`${id}-1`);
  const wanted = newcomer.id || "newcomer";
  return { ...newcomer, id: isTaken(wanted) ? unused(wanted, [...ids, wanted], "") : wanted, side, position };
}

/** Adds to the encounter, and brings that into view. A `piece` from an earlier fight takes its own old place. */
export function enlist(operation, newcomer, piece) {
  const { opening } = encounterOf(operation);
  const place = piece?.entrant ? opening.combatants.findIndex(({ id }) => id === newcomer.id) : -1;
  const combatants =
    place < 0
      ? [...opening.combatants, fitted(newcomer, opening.combatants)]
      : opening.combatants.with(place, { ...opening.combatants[place], ...without(newcomer, "side") });
  setEncounter(operation, { opening: { ...opening, combatants }, isShown: true });
}
