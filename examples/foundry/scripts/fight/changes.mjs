// Makes what has been changed in Foundry during a fight into the game master's events.

import { same } from "../flags.mjs";
import { isHidden, newcomers, newSideOf, readingOf, standsAside, takesPart } from "./roster.mjs";
import { bulkOf, mapAround, mapEvent, placeOf, standsAt } from "./scene.mjs";
import { fighterIn, stateOf } from "./state.mjs";

const notes = new Map();

const nothingNew = () => ({ placed: new Set(), edited: new Set(), walls: false });

/** What this browser has seen, and the fight has not yet heard of. All but `walls` are sets of combatants' ids. */
export function noted(combat) {
  if (!notes.has(combat.id)) notes.set(combat.id, { ...nothingNew(), leftOut: new Set() });
  return notes.get(combat.id);
}

/** The notes do not outlast a reload, so whatever may have changed is noted. */
export function noteAll(combat, { fight }) {
  const { edited, placed } = Object.assign(noted(combat), { walls: true });
  for (const { id, at } of fight.combatants) {
    const token = combat.combatants.get(id)?.token;
    edited.add(id);
    if (at && token && !standsAt(token, at)) placed.add(id);
  }
}

export const forgetNotes = (combat) => notes.delete(combat.id);

/** Gives the notes, and clears all but `leftOut`. */
export function takeNotes(combat) {
  const taken = noted(combat);
  notes.set(combat.id, { ...taken, ...nothingNew() });
  return taken;
}

export function putBack(combat, taken) {
  const since = noted(combat);
  for (const kind of ["placed", "edited"]) for (const id of taken[kind]) since[kind].add(id);
  since.walls ||= taken.walls;
}

/** Those of them who did not get in are not tried again until their actors change. */
export function leaveOut(combat, tried) {
  const state = stateOf(combat);
  for (const { id } of tried.filter((each) => !fighterIn(state, each.id))) noted(combat).leftOut.add(id);
}

const isOnMap = (fight) => fight.combatants.some(({ at }) => at);

/** Each change has an `event`, and the `combatant` that it is about. With a new sheet it has what was `imported`. */
export async function changesIn(combat, state, { walls, edited, placed }, warnings) {
  return [
    ...(walls ? wallChanges(combat, state) : []),
    ...(await joins(combat, state, warnings)),
    ...(await sheetChanges(combat, state, edited, warnings)),
    // Last, since whoever leaves may end the fight.
    ...trackerChanges(combat, state, placed),
  ];
}

export function hasChanges(combat, state) {
  const { walls, edited, placed } = noted(combat);
  const others = [...edited, ...placed, ...waiting(combat, state), ...trackerChanges(combat, state, placed)];
  return walls || others.length > 0;
}

function wallChanges(combat, { fight }) {
  const token = fight.combatants.map(({ id }) => combat.combatants.get(id)?.token).find(Boolean);
  const event = isOnMap(fight) && token && mapEvent(fight.map, mapAround(token));
  return event ? [{ event }] : [];
}

function waiting(combat, { fight }) {
  const known = new Set([...fight.combatants.map(({ id }) => id), ...noted(combat).leftOut]);
  return combat.combatants.filter((each) => !known.has(each.id) && takesPart(each));
}

async function joins(combat, state, warnings) {
  const found = await newcomers(waiting(combat, state), state, isOnMap(state.fight), warnings);
  return found.map(({ entrant, ...rest }) => ({ ...rest, event: { type: "join", combatant: entrant } }));
}

async function sheetChanges(combat, { fight }, edited, warnings) {
  const changes = [];
  for (const { id, character: old } of fight.combatants.filter((each) => edited.has(each.id))) {
    const combatant = combat.combatants.get(id);
    const reading = combatant?.actor && (await readingOf(combatant, warnings, { kept: old, failure: "notTaken" }));
    const character = reading && { ...reading.sheet, name: old.name };
    if (reading && !same(character, old)) {
      changes.push({ combatant, imported: reading.imported, event: { type: "edit", target: id, character } });
    }
  }
  return changes;
}

/** The skull of someone who has fallen is the fight's own, and taking it off heals nobody. */
function trackerChanges(combat, { fight, effects, sides, players }, placed) {
  const [edits, leaves] = [[], []];
  for (const fighter of fight.combatants) {
    const { id, fled } = fighter;
    const combatant = combat.combatants.get(id);
    const isOff = !combatant || combatant.isDefeated || standsAside(combatant);
    if (!combatant || (isOff && !effects.down.includes(id))) {
      if (!fled) leaves.push({ combatant, event: { type: "leave", target: id } });
      continue;
    }
    const side = newSideOf(combatant, fighter, sides);
    const fields = {
      ...(fled && !isOff && { fled: false }),
      ...(side && { side }),
      ...(combatant.actor?.hasPlayerOwner &&
        players?.includes(id) === false && { side: sides.friendly, control: "ask" }),
      ...(isHidden(combatant) !== fighter.hidden && { hidden: !fighter.hidden }),
      ...tokenChanges(combatant.token, fighter, placed.has(id) || fled),
    };
    if (Object.keys(fields).length) edits.push({ combatant, event: { type: "edit", target: id, ...fields } });
  }
  return [...edits, ...leaves];
}

function tokenChanges(token, { at, bulk }, wasPut) {
  if (!at || !token) return {};
  const isResized = bulkOf(token) !== bulk;
  return {
    ...(isResized && { bulk: bulkOf(token) }),
    ...((wasPut || isResized) && !standsAt(token, at) && { at: placeOf(token) }),
  };
}
