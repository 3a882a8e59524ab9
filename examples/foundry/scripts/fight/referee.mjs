// Plays the fight in the active game master's browser, which alone calls the service, one request at a time.

import { same } from "../flags.mjs";
import { word } from "../markup.mjs";
import { hasKey, requireKey } from "../secrets/seal.mjs";
import { whisper } from "../secrets/whispers.mjs";
import { changesIn, hasChanges, leaveOut, noted, putBack, takeNotes } from "./changes.mjs";
import { renamed } from "./names.mjs";
import { open } from "./opening.mjs";
import { inTurn } from "./queue.mjs";
import { gameMaster, play, positionIn } from "./request.mjs";
import { isHidden, takesPart } from "./roster.mjs";
import { placeOf, standsAt } from "./scene.mjs";
import { fighterIn, shownOf, stateOf } from "./state.mjs";
import { place } from "./tracker.mjs";
import { upgrade } from "./upgrade.mjs";

/** The fields of an option's event that the game master may set. */
export const FIGURES = ["modifier", "distance", "cover"];

/** Runs `work` with a list of warnings, which are whispered to the game master however it ends. */
async function warning(work) {
  const warnings = [];
  try {
    return await work(warnings);
  } finally {
    await whisper(game.user, warnings);
  }
}

function start(combat) {
  return inTurn(async () => (await running(combat)) || warning((warnings) => open(combat, warnings)));
}

/** The state of a running fight, or null. */
async function running(combat) {
  requireKey();
  await upgrade(combat);
  await hideMidAction(combat, stateOf(combat));
  const state = stateOf(combat);
  return state?.decision ? state : null;
}

/**
 * An `edit` must wait for a turn, and the chat would name them until then. So the fight is resumed with them hidden.
 * Those whom the action is about do wait, or the table would not be told how it ends.
 */
async function hideMidAction(combat, state) {
  if (!state?.decision || state.decision.kind === "turn") return;
  const { target, targets, other_targets: others = [] } = state.fight.under_way.action;
  const busy = [state.fight.turn, state.decision.actor, target, ...(targets ?? []), ...others.map((it) => it.target)];
  const hiding = combat.combatants.filter((each) => isHidden(each) && !busy.includes(each.id)).map(({ id }) => id);
  const hides = ({ id, hidden }) => !hidden && hiding.includes(id);
  if (!state.fight.combatants.some(hides)) return;
  const combatants = state.fight.combatants.map((each) => (hides(each) ? { ...each, hidden: true } : each));
  await play(combat, { ...state, fight: { ...state.fight, combatants } }, { resume: true });
}

/** Does what a game master has pressed. */
export function obey(combat, user, { value, ...choice }) {
  if (value === "start") return start(combat);
  if (value === "end") return intervene(combat, [{ type: "end" }]);
  return hear(combat, stateOf(combat)?.decision?.actor, user, choice);
}

/** Takes what `user` chose for the combatant `actor`, unless the fight has gone on since the buttons were drawn. */
export function hear(combat, actor, user, { stamp, option, figures = {}, mode }) {
  inTurn(async () => {
    if (!hasKey() && !user.isGM) return whisper(user, [word("locked")]);
    const asked = stateOf(combat);
    await follow(combat).catch(async (error) => {
      if (!user.isSelf) await whisper(user, [word("notHeard")]);
      throw error;
    });
    const state = stateOf(combat);
    const chosen = asked?.stamp === stamp && asked.decision?.actor === actor && asked.decision.options[option];
    if (!chosen || !same(chosen, state.decision?.options[option])) return;
    const { label, event } = chosen;
    const set = FIGURES.filter((name) => name in event && name in figures).map((name) => [name, figures[name]]);
    // A monster's name and its label stay with the game master: one may be hidden, and the other has its skill.
    const shown = shownOf(combat).view.decision?.options[option]?.label;
    const roller = shown ? { user, mode, label: shown, speaker: speakerOf(combat, actor) } : { ...gameMaster(), mode };
    await decide(combat, state, { ...event, ...Object.fromEntries(set) }, user, { roller, heading: label });
  });
}

/** A player's drag is a move. The token ends where the fight says, which is where it began if the move is refused. */
export function drag(combat, actor, user) {
  inTurn(async () => {
    const [state, token] = [await running(combat), combat.combatants.get(actor)?.token];
    const fighter = state && token && fighterIn(state, actor);
    if (!fighter?.at || fighter.fled || standsAt(token, fighter.at)) return;
    noted(combat).placed.delete(actor);
    const roller = { user, mode: "public", label: "", speaker: speakerOf(combat, actor) };
    await decide(combat, state, { type: "move", actor, destination: placeOf(token) }, user, { roller });
    await place(combat, fighterIn(stateOf(combat), actor));
  });
}

function speakerOf(combat, id) {
  const { actor, token, name } = combat.combatants.get(id) ?? {};
  return ChatMessage.getSpeaker({ actor, token, alias: name });
}

async function decide(combat, state, event, user, how) {
  // What the game master has changed meanwhile goes in before any monster takes another turn.
  const holds = hasChanges(combat, state);
  try {
    await play(combat, state, { events: [event], acting_for: user.isGM ? null : [event.actor], play_on: !holds }, how);
  } catch (error) {
    if (user.isSelf) throw error;
    return whisper(user, [renamed(state, error.message)]);
  }
  await follow(combat);
  if (holds && stateOf(combat).decision?.automatic) await play(combat, stateOf(combat), {});
}

/** Sends the game master's events. Gives the reply, or null after showing what went wrong. */
export function intervene(combat, events) {
  return inTurn(async () => {
    const state = game.user.isActiveGM && (await running(combat));
    // A fight that is over would write its old sheets over the actors'.
    if (!state) throw new Error(word("noFight"));
    return play(combat, state, { events });
  });
}

export const keepUp = (combat) => inTurn(() => follow(combat));

/** Tells the fight what has been changed in Foundry. The rules want a turn for it. */
async function follow(combat) {
  const state = await running(combat);
  if (state?.decision.kind !== "turn" || !hasChanges(combat, state)) return;
  return warning(async (warnings) => {
    const tried = combat.combatants.filter(takesPart);
    // What is noted while the service is being called stays for the next time.
    const notes = takeNotes(combat);
    try {
      await sendChanges(combat, state, await changesIn(combat, state, notes, warnings), warnings);
    } catch (error) {
      putBack(combat, notes);
      throw error;
    }
    leaveOut(combat, tried);
  });
}

/** One that is refused is dropped, so that it does not block the others. */
async function sendChanges(combat, state, changes, warnings) {
  while (changes.length) {
    try {
      return await play(combat, state, { events: changes.map(({ event }) => event) }, { arrivals: changes });
    } catch (error) {
      const position = positionIn("events", error);
      if (position === null) throw error;
      const [{ event, combatant }] = changes.splice(position, 1);
      const name = combatant?.name ?? word("scene");
      warnings.push(word(event.type === "join" ? "leftOut" : "notTaken", { name, reason: error.message }));
    }
  }
}
