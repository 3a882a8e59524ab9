// The fight, as it is kept on the encounter: the players' view in the open, and all else sealed.

import { homeOf } from "../actor/sheet.mjs";
import { flags, readFlag } from "../flags.mjs";
import { opened, sealed } from "../secrets/seal.mjs";
import { MODULE } from "../settings.mjs";

const lastOpened = new WeakMap();

/**
 * The last reply's `fight`, `effects` and `decision`, the `sides`, the `names`, the `players`, and a `stamp` of its
 * own. Null in a browser without the key.
 */
export function stateOf(combat) {
  const text = combat?.getFlag(MODULE, "secret");
  if (!text) return null;
  const last = lastOpened.get(combat);
  const state = (last?.text === text && last.state) || opened(text);
  lastOpened.set(combat, { text, state });
  return state;
}

/** The players' `view`, and the state's `stamp`. */
export const shownOf = (combat) => readFlag(combat, "state") ?? {};

export function keepState(combat, state, view) {
  const stamp = foundry.utils.randomID();
  return combat.update({ ...flags({ state: { view, stamp } }), ...flags({ secret: { ...state, stamp } }, sealed) });
}

export const forgetState = (combat) => combat.update(flags({ state: null, secret: null }));

export const isRunning = (combat) => shownOf(combat).view?.over === false;

export const runningFights = () => game.combats.filter(isRunning);

/** Calls `act` for each combatant of a running fight that passes the test. */
export function forCombatants(test, act) {
  for (const combat of runningFights()) for (const { id } of combat.combatants.filter(test)) act(combat, id);
}

export const fighterIn = ({ fight }, id) => fight.combatants.find((each) => each.id === id);

/** A combatant of the fight, as much of it as this browser may know. */
export function knownOf(combat, id) {
  const { combatants } = stateOf(combat)?.fight ?? shownOf(combat).view;
  return combatants.find((each) => each.id === id);
}

/** The encounter's combatants that share this actor's sheet. */
export const combatantsOf = (combat, actor) =>
  combat.combatants.filter((each) => each.actor && homeOf(each.actor) === homeOf(actor));

/** The actor in a running fight, if it is in one. That has its sheet, and writes over what is done to it elsewhere. */
export const fighterOf = (actor) =>
  runningFights()
    .flatMap((combat) => combatantsOf(combat, actor).map(({ id }) => knownOf(combat, id)))
    .find(Boolean);
