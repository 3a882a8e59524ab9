// What in Foundry a fight listens to.

import { reseal, wronglySealed } from "../actor/kept.mjs";
import { clearStance } from "../actor/statuses.mjs";
import { complain } from "../chat.mjs";
import { word } from "../markup.mjs";
import { askForPassphrase } from "../secrets/passphrase.mjs";
import { hasKey, hasLock, opened } from "../secrets/seal.mjs";
import { KEY_CHANGED, MODULE } from "../settings.mjs";
import { noteAll, noted } from "./changes.mjs";
import { drawPanel } from "./panel.mjs";
import { drag, hear, inTurn, keepUp, obey } from "./referee.mjs";
import { standsAt } from "./scene.mjs";
import { fighterIn, forgetState, isRunning, knownOf, runningFights, shownOf, stateOf } from "./state.mjs";
import { isOld, upgrade, whisperOldStories } from "./upgrade.mjs";

/** For the browser that plays. A hook that returns false stops those of other modules, so these return nothing. */
function on(names, handler) {
  const plays = () => game.user.isActiveGM && hasKey();
  for (const name of names) Hooks.on(name, (...values) => void (plays() && handler(...values)));
}

const anyChange = (kind) => [`create${kind}`, `update${kind}`, `delete${kind}`];

/** Calls `act` for each combatant of a running fight that passes the test. */
function forCombatants(test, act) {
  for (const combat of runningFights()) for (const { id } of combat.combatants.filter(test)) act(combat, id);
}

export function registerFights() {
  Hooks.on("renderCombatTracker", (tracker, element) => drawPanel(tracker.viewed, element));
  Hooks.on("updateCombat", (_combat, change) => void (change.flags?.[MODULE] && ui.combat.render()));
  Hooks.on(KEY_CHANGED, () => void ui.combat.render());
  Hooks.on("updateCombatant", playerPressed);
  on(["updateCombat"], gameMasterPressed);
  on(["updateCombatant", "updateToken"], (changed, { hidden }) => hidden === false && reveal(changed));
  on([...anyChange("Combatant"), ...anyChange("ActiveEffect"), "updateToken"], () => runningFights().forEach(keepUp));
  on(anyChange("Wall"), wallsChanged);
  Hooks.on("ready", () => void (needsPassphrase() && askForPassphrase()));
  on(["ready", KEY_CHANGED], takeCharge);
  on(["userConnected"], (user, isConnected) => user.isGM && !isConnected && takeCharge());
  for (const hook of ["ready", KEY_CHANGED]) Hooks.on(hook, () => void (hasKey() && inTurn(whisperOldStories)));
  on(["updateActor"], (_actor, change) => ("ownership" in change || "==ownership" in change) && inTurn(reseal));
  Hooks.on("preMoveToken", mayMove);
  on(["moveToken"], tokenMoved);
  on(anyChange("Item"), (item) => actorChanged(item.parent));
  on(["updateActor"], (actor, change, options) => change.system && !options[MODULE] && actorChanged(actor));
  on(["deleteCombatant"], (combatant) => removed(combatant.combat, [combatant]));
  on(["deleteCombat"], (combat) => removed(combat, combat.combatants));
}

function playerPressed(combatant, change, _options, userId) {
  const choice = game.user.isActiveGM && change.flags?.[MODULE]?.choice;
  if (choice) hear(combatant.combat, combatant.id, game.users.get(userId), JSON.parse(choice));
}

function gameMasterPressed(combat, change, _options, userId) {
  const [press, user] = [opened(change.flags?.[MODULE]?.press), game.users.get(userId)];
  if (press && user.isGM) obey(combat, user, press);
}

/** A world that only rolls in chat has nothing to seal. */
function needsPassphrase() {
  return game.user.isGM && !hasKey() && (hasLock() || game.combats.filter(isOld).length || wronglySealed().length);
}

/** Sees to all that may have happened while this browser did not play. */
function takeCharge() {
  inTurn(reseal);
  for (const combat of game.combats) inTurn(() => catchUp(combat));
  inTurn(whisperOldStories);
}

async function catchUp(combat) {
  await upgrade(combat);
  const state = stateOf(combat);
  if (!state && shownOf(combat).view) {
    // Its passphrase has been forgotten.
    removed(combat, combat.combatants);
    return forgetState(combat);
  }
  if (!state?.decision) return;
  for (const each of combat.combatants) if (!each.hidden && fighterIn(state, each.id)?.hidden) reveal(each);
  noteAll(combat, state);
  keepUp(combat);
}

function removed(combat, combatants) {
  if (!isRunning(combat)) return;
  for (const { id, actor } of combatants) if (actor && knownOf(combat, id)) inTurn(() => clearStance(actor));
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
    (combat, id) => (obstacle ||= obstacleTo(shownOf(combat).view, id, method)),
  );
  if (obstacle) complain(new Error(word(obstacle)));
  return !obstacle;
}

function obstacleTo(view, id, method) {
  const { at, state } = view.combatants.find((each) => each.id === id) ?? {};
  if (!at || state === "fled") return null;
  if (!game.users.activeGM) return "noGameMaster";
  if (view.waiting_for !== id || view.decision?.kind !== "turn") return "notYourTurn";
  return method === "keyboard" ? "noKeys" : null;
}

/** The game master puts a token wherever they like. A move with stops on the way counts once it has arrived. */
function tokenMoved(token, movement, _operation, user) {
  if (movement.pending.waypoints.length) return;
  forCombatants(
    (combatant) => combatant.token === token,
    (combat, id) => {
      const { at } = knownOf(combat, id) ?? {};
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
