// What is kept on Foundry's documents. It is kept as text, since Foundry merges an object into the one before it.

import { MODULE } from "../settings.mjs";

const read = (document, name) => JSON.parse(document?.getFlag(MODULE, name) ?? "null");

/** The last reply's `fight`, `effects` and `decision`, a `stamp` of its own, the `sides`, and who is `leftOut`. */
export const stateOf = (combat) => read(combat, "state");

export const keepState = (combat, state) => combat.setFlag(MODULE, "state", JSON.stringify(state));

/** The sheet as the actor's last fight left it, or null. */
export const sheetOf = (actor) => read(actor, "brp");

export async function keepSheet(actor, sheet) {
  const text = JSON.stringify(sheet);
  if (actor.getFlag(MODULE, "brp") !== text) await actor.setFlag(MODULE, "brp", text);
}
