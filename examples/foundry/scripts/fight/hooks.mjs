// What in Foundry a fight listens to.

import { clearStance } from "../actor/tokens.mjs";
import { complain } from "../chat.mjs";
import { word } from "../markup.mjs";
import { MODULE } from "../settings.mjs";
import { noteAll, noted } from "./changes.mjs";
import { drawPanel } from "./panel.mjs";
import { drag, hear, inTurn, keepUp } from "./referee.mjs";
import { standsAt } from "./scene.mjs";
import { fighterIn, runningFights, stateOf } from "./state.mjs";

/** A hook that returns false stops those of other modules, so these return nothing. */
function on(names, handler) {
  for (const name of names) Hooks.on(name, (...values) => void (game.user.isActiveGM && handler(...values)));
}

const anyChange = (kind) => [`create${kind}`, `update${kind}`, `delete${kind}`];

/** Calls `act` for each combatant of a running fight that passes the test. */
function forCombatants(test, act) {
  for (const combat of runningFights()) for (const { id } of combat.combatants.filter(test)) act(combat, id);
}

export function registerFights() {
  Hooks.on("renderCombatTracker", (tracker, element) => drawPanel(tracker.viewed, element));
  Hooks.on("updateCombat", (_combat, change) => void (change.flags?.[MODULE] && ui.combat.render()));
  Hooks.on("userConnected", () => void ui.combat.render());
  on(["updateCombatant"], (combatant, change, _options, userId) => {
    const choice = change.flags?.[MODULE]?.choice;
    if (choice) hear(combatant.combat, combatant.id, game.users.get(userId), choice);
  });
  on(["updateCombatant", "updateToken"], (changed, { hidden }) => hidden === false && reveal(changed));
  on([...anyChange("Combatant"), ...anyChange("ActiveEffect"), "updateToken"], () => runningFights().forEach(keepUp));
  on(anyChange("Wall"), wallsChanged);
  on(["ready"], () => runningFights().forEach(catchUp));
  Hooks.on("preMoveToken", mayMove);
  on(["moveToken"], tokenMoved);
  on(anyChange("Item"), (item) => actorChanged(item.parent));
  on(["updateActor"], (actor, change, options) => change.system && !options[MODULE] && actorChanged(actor));
  on(["deleteCombatant"], (combatant) => removed(combatant.combat, [combatant]));
  on(["deleteCombat"], (combat) => removed(combat, combat.combatants));
}

function catchUp(combat) {
  const state = stateOf(combat);
  for (const each of combat.combatants) if (!each.hidden && fighterIn(state, each.id)?.hidden) reveal(each);
  noteAll(combat, state);
  keepUp(combat);
}

function removed(combat, combatants) {
  const state = stateOf(combat);
  if (!state?.decision) return;
  for (const { id, actor } of combatants) if (actor && fighterIn(state, id)) inTurn(() => clearStance(actor));
}

/** Foundry hides a token and its row in the tracker apart. To show either is to show both. */
function reveal(shown) {
  forCombatants(
    (combatant) => [combatant, combatant.token].includes(shown),
    (combat, id) => {
      const combatant = combat.combatants.get(id);
      for (const each of [combatant, combatant.token]) if (each?.hidden) inTurn(() => each.update({ hidden: false }));
    },
  );
}

function wallsChanged() {
  for (const combat of runningFights()) {
    noted(combat).walls = true;
    keepUp(combat);
  }
}

/** Stops a player's move in their own browser, before the token has shown them what lies beyond. */
function mayMove(token, { method, origin, destination }) {
  if (game.user.isGM || (origin.x === destination.x && origin.y === destination.y)) return true;
  let obstacle;
  forCombatants(
    (combatant) => combatant.token === token,
    (combat, id) => (obstacle ||= obstacleTo(stateOf(combat), id, method)),
  );
  if (obstacle) complain(new Error(word(obstacle)));
  return !obstacle;
}

function obstacleTo(state, id, method) {
  const { at, fled } = fighterIn(state, id) ?? {};
  if (!at || fled) return null;
  if (!game.users.activeGM) return "noGameMaster";
  if (state.decision.actor !== id || state.decision.kind !== "turn") return "notYourTurn";
  return method === "keyboard" ? "noKeys" : null;
}

/** The game master puts a token wherever they like. A move with stops on the way counts once it has arrived. */
function tokenMoved(token, movement, _operation, user) {
  if (movement.pending.waypoints.length) return;
  forCombatants(
    (combatant) => combatant.token === token,
    (combat, id) => {
      const { at } = fighterIn(stateOf(combat), id) ?? {};
      if (!at || standsAt(token, at)) return;
      if (!user.isGM) return drag(combat, id, user);
      noted(combat).placed.add(id);
      keepUp(combat);
    },
  );
}

function actorChanged(changed) {
  forCombatants(
    ({ actor, token }) => actor && changed && [actor, token?.baseActor].includes(changed),
    (combat, id) => {
      noted(combat).edited.add(id);
      noted(combat).leftOut.delete(id);
      keepUp(combat);
    },
  );
}
