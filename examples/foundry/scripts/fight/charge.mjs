// What a game master's browser does as it comes to be the one that plays.

import { reseal, wronglySealed } from "../actor/kept.mjs";
import { hasKey, hasLock } from "../secrets/seal.mjs";
import { noteAll } from "./changes.mjs";
import { inTurn } from "./queue.mjs";
import { keepUp } from "./referee.mjs";
import { fighterIn, forgetState, shownOf, stateOf } from "./state.mjs";
import { removed, reveal } from "./tracker.mjs";
import { isOld, upgrade, whisperOldStories } from "./upgrade.mjs";

/** A world that only rolls in chat has nothing to seal. */
export function needsPassphrase() {
  return game.user.isGM && !hasKey() && (hasLock() || game.combats.filter(isOld).length || wronglySealed().length);
}

/** Sees to all that may have happened while this browser did not play. */
export function takeCharge() {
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
