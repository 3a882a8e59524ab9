// One request to the fight, and all that follows from its reply.

import { postToChat, REFEREE } from "../chat.mjs";
import { word } from "../markup.mjs";
import { confideReply } from "../secrets/whispers.mjs";
import { callService, inSession } from "../service.mjs";
import { currentMode } from "../versions.mjs";
import { namesAfter, renamed } from "./names.mjs";
import { playersAfter } from "./roster.mjs";
import { fighterIn, keepState } from "./state.mjs";
import { mirror } from "./tracker.mjs";
import { playersView, viewers } from "./view.mjs";

export const gameMaster = () => ({ user: game.user, mode: currentMode(), label: "", speaker: REFEREE });

/**
 * Opens a fight, or goes on from `state`. `roller` is whom chat shows it under, `heading` is for the game master alone,
 * and `arrivals` are the combatants whose sheets the body brings, each with what was `imported`.
 */
export async function play(combat, state, body, { roller = gameMaster(), heading, arrivals = [] } = {}) {
  const { sides, fight: from } = state;
  const views = viewers(combat, body.combatants ?? from.combatants, sides, body.events);
  const reply = await send({ ...body, fight: from, views }, roller);
  const { fight, effects } = reply.result;
  const names = namesAfter(combat, state, fight, arrivals);
  const [steps, view, decision] = renamed({ fight, names }, [
    reply.steps,
    playersView(reply.result, sides),
    reply.result.decision,
  ]);
  const players = playersAfter(combat, state, fight);
  await keepState(combat, { sides, names, players, fight, effects, decision }, { ...view, steps: [] });
  const imports = new Map(arrivals.flatMap(({ combatant, imported }) => (imported ? [[combatant.id, imported]] : [])));
  await Promise.all([
    tellTheTable(reply, view, roller),
    steps.length && confideReply({ steps, rolls: reply.rolls }, heading ?? word("inFull")),
    mirror(combat, from && state, { ...reply.result, names, sides }, imports),
  ]);
  return reply;
}

/** It gets the view's steps and its own side's d100s. Its dice for damage would give an enemy's armour away. */
async function tellTheTable(reply, { steps, viewer }, roller) {
  const sideOf = (id) => fighterIn(reply.result, id)?.side;
  const rolls = reply.rolls.filter(({ actor, notation }) => notation === "1d100" && sideOf(actor) === sideOf(viewer));
  if (steps.length) await postToChat({ steps, rolls }, roller);
}

async function send(body, { user }) {
  // Any other entry would show the players what their views do not.
  const call = (more) => callService("/brp/fight", inSession({ ...body, ...more }, { user, mode: "gm" }));
  try {
    return await call({});
  } catch (error) {
    if (error.rule !== "core.pending") throw error;
    // The session is a new one, or has a reply that never came here. Its log will show that the fight was resumed.
    return call({ resume: true });
  }
}

/** The position in the list `field` that a refusal points at, or null. */
export function positionIn(field, { pointer = "" }) {
  const [, first, position] = pointer.split("/");
  return first === field && position ? Number(position) : null;
}
