// Plays the fight in the active game master's browser, which alone calls the service, one request at a time.

import { complain, postToChat, whisper, word } from "../chat.mjs";
import { callService, inSession } from "../service.mjs";
import { currentMode } from "../versions.mjs";
import { keepState, stateOf } from "./flags.mjs";
import { newcomers } from "./roster.mjs";
import { mirror } from "./tracker.mjs";

/** The fields of an option's event that whoever presses its button may set. */
export const FIGURES = ["modifier", "distance", "cover"];

let queue = Promise.resolve();
const inTurn = (work) => (queue = queue.then(work).catch(complain));

export function start(combat, { afresh }) {
  return inTurn(async () => {
    if (stateOf(combat)?.decision) return;
    const sides = { friendly: word("friendly"), hostile: word("hostile") };
    const { entrants, leftOut } = await newcomers(combat, { sides, afresh });
    if (new Set(entrants.map(({ side }) => side)).size < 2) throw new Error(word("twoSides"));
    await play(combat, { combatants: entrants }, { sides, leftOut });
  });
}

/** Takes what `user` chose for the combatant `actor`, unless the fight has gone on since the buttons were drawn. */
export function hear(combat, actor, user, choice) {
  if (!game.user.isActiveGM) return;
  inTurn(async () => {
    const { stamp, option, figures, mode } = JSON.parse(choice);
    const state = stateOf(combat);
    if (state?.stamp !== stamp || state.decision?.actor !== actor) return;
    const { label, event } = state.decision.options[option];
    const set = FIGURES.filter((name) => name in event && name in figures).map((name) => [name, figures[name]]);
    const combatant = combat.combatants.get(actor);
    const speaker = ChatMessage.getSpeaker({
      actor: combatant?.actor,
      token: combatant?.token,
      alias: combatant?.name,
    });
    try {
      await goOn(combat, state, [{ ...event, ...Object.fromEntries(set) }], { user, mode, label, speaker });
    } catch (error) {
      if (user.isSelf) throw error;
      return whisper(user, [error.message]);
    }
    await followTracker(combat);
  });
}

/** Sends the game master's events. Gives the reply, or null after showing what went wrong. */
export function intervene(combat, events) {
  return inTurn(() => {
    const state = stateOf(combat);
    if (!state || !game.user.isActiveGM) throw new Error(word("noFight"));
    return goOn(combat, state, events);
  });
}

export function keepUp(combat) {
  if (game.user.isActiveGM) inTurn(() => followTracker(combat));
}

/** Lets in those who were added to the tracker, and lets go of those who were removed. The rules want a turn for it. */
async function followTracker(combat) {
  const state = stateOf(combat);
  if (state?.decision?.kind !== "turn") return;
  const present = state.fight.combatants;
  const { entrants, leftOut } = await newcomers(combat, { ...state, present });
  const gone = present.filter(({ id, fled }) => !fled && !combat.combatants.has(id));
  const events = [
    ...entrants.map((combatant) => ({ type: "join", combatant })),
    ...gone.map(({ id }) => ({ type: "leave", target: id })),
  ];
  if (events.length) await goOn(combat, { ...state, leftOut }, events);
  else if (leftOut.length > state.leftOut.length) await keepState(combat, { ...state, leftOut });
}

async function goOn(combat, state, events, roller) {
  const body = { fight: state.fight, events };
  try {
    return await play(combat, body, state, roller);
  } catch (error) {
    if (error.rule !== "core.pending") throw error;
    // The session is a new one, or has a reply that never came here. Its log will show that the fight was resumed.
    return play(combat, { ...body, resume: true }, state, roller);
  }
}

async function play(combat, body, { sides, leftOut }, roller = gameMaster()) {
  // A public entry would have every sheet in it. A narrated one has what chat has.
  const reply = await callService(
    "/brp/fight",
    inSession(body, { ...roller, note: roller.label, whenOpen: "narrated" }),
  );
  const { fight, effects, decision } = reply.result;
  await keepState(combat, { stamp: foundry.utils.randomID(), sides, leftOut, fight, effects, decision });
  if (reply.steps.length) await postToChat(reply, roller);
  await mirror(combat, reply.result);
  return reply;
}

const gameMaster = () => ({ user: game.user, mode: currentMode(), label: "", speaker: { alias: "Regelverk" } });
