// One request to the fight, and all that follows from its reply.

import { postToChat, REFEREE, rendered } from "../chat.mjs";
import { asText } from "../markup.mjs";
import { callService, inSession } from "../service.mjs";
import { currentMode } from "../versions.mjs";
import { namesAfter, renamed } from "./names.mjs";
import { fighterIn, keepState } from "./state.mjs";
import { mirror } from "./tracker.mjs";

const REPLIES_IN_THE_STORY = 50;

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
    playersView(reply.result),
    reply.result.decision,
  ]);
  const told = steps.length ? [await inFull({ steps, rolls: reply.rolls }, heading)] : [];
  const story = [...told, ...(state.story ?? [])].slice(0, REPLIES_IN_THE_STORY);
  await keepState(combat, { sides, names, fight, effects, decision, view: { ...view, steps: [] }, story });
  const imports = new Map(arrivals.flatMap(({ combatant, imported }) => (imported ? [[combatant.id, imported]] : [])));
  await Promise.all([tell(reply, view, roller), mirror(combat, from && state, { ...reply.result, names }, imports)]);
  return reply;
}

const playersView = ({ views }) => views.find((each) => each.decision) ?? views[0];

const inFull = async (reply, heading) =>
  (heading ? `<h4>${asText(heading)}</h4>` : "") + (await rendered(reply)).content;

/** The table gets the view's steps and its own side's d100s. Its dice for damage would give an enemy's armour away. */
async function tell(reply, { steps, viewer }, roller) {
  const sideOf = (id) => fighterIn(reply.result, id)?.side;
  const rolls = reply.rolls.filter(({ actor, notation }) => notation === "1d100" && sideOf(actor) === sideOf(viewer));
  if (steps.length) await postToChat({ steps, rolls }, roller);
}

/** The players' combatants. Without any, the table looks on as one of the friendly side. */
function viewers(combat, present, sides, events = []) {
  const friends = [...present, ...events.flatMap((each) => each.combatant ?? [])].filter(
    ({ side }) => side === sides.friendly,
  );
  const players = friends.filter(({ id }) => combat.combatants.get(id)?.actor?.hasPlayerOwner);
  return (players.length ? players : [friends[0] ?? present[0]]).map(({ id }) => id);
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
