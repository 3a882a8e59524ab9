// What in Foundry a fight listens to.

import { keepAnew, reseal } from "../actor/kept.mjs";
import { complain } from "../chat.mjs";
import { word } from "../markup.mjs";
import { askForPassphrase } from "../secrets/passphrase.mjs";
import { hasKey, opened } from "../secrets/seal.mjs";
import { KEY_CHANGED, MODULE } from "../settings.mjs";
import { noted } from "./changes.mjs";
import { needsPassphrase, takeCharge } from "./charge.mjs";
import { drawPanel } from "./panel.mjs";
import { inTurn } from "./queue.mjs";
import { drag, hear, keepUp, obey } from "./referee.mjs";
import { standsAt } from "./scene.mjs";
import { forCombatants, knownOf, runningFights, shownOf } from "./state.mjs";
import { removed, reveal } from "./tracker.mjs";
import { whisperOldStories } from "./upgrade.mjs";

/** For the browser that plays. A hook that returns false stops those of other modules, so these return nothing. */
function on(names, handler) {
  const plays = () => game.user.isActiveGM && hasKey();
  for (const name of names) Hooks.on(name, (...values) => void (plays() && handler(...values)));
}

const anyChange = (kind) => [`create${kind}`, `update${kind}`, `delete${kind}`];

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
  on(["updateActor"], (_actor, change) => ("ownership" in change || "==ownership" in change) && ownersChanged());
  on(["createActor"], (actor) => inTurn(() => keepAnew(actor)));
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

function ownersChanged() {
  inTurn(reseal);
  runningFights().forEach(keepUp);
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
