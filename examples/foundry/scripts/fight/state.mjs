// The fight, as it is kept. Foundry sends the encounter to every browser, so only the one that plays has it whole.

import { homeOf, keptSheet } from "../actor/sheet.mjs";
import { flags, readFlag } from "../flags.mjs";
import { MODULE, setting } from "../settings.mjs";

const NO_SHEET = { character: { max_hit_points: 1 }, fled: true };

const keptHere = () => JSON.parse(setting("fights") || "{}");

export const isKeptHere = (combat) => keptHere()[combat.id]?.stamp === readFlag(combat, "state").stamp;

/**
 * The last reply's `fight`, `effects` and `decision`, the players' `view`, the `sides`, the `names`, the game master's
 * `story`, and a `stamp` of its own. Where it is not kept, it is only what `shared` leaves of that.
 */
export function stateOf(combat) {
  const state = readFlag(combat, "state");
  return state && isKeptHere(combat) ? keptHere()[combat.id] : state;
}

export async function keepState(combat, unstamped) {
  const state = { ...unstamped, stamp: foundry.utils.randomID() };
  const others = Object.entries(keptHere()).filter(([id]) => game.combats.has(id));
  await game.settings.set(MODULE, "fights", JSON.stringify({ ...Object.fromEntries(others), [combat.id]: state }));
  await combat.update(flags({ state: shared(combat, state) }));
}

/** The view, and who has acted. With the sheets that the actors keep, that lets another browser take the fight over. */
function shared(combat, { fight, effects, decision, view, sides, names, stamp }) {
  const isFriend = ({ side }) => side === sides.friendly;
  const combatants = fight.combatants.map((each) => (isFriend(each) ? each : { ...each, character: undefined }));
  // An enemy's roll that waits for a choice has its skill, so the fight is left as it was before that roll.
  const isSecret = decision?.kind === "choice" && !isFriend(fighterIn({ fight }, decision.actor));
  return {
    fight: (isSecret && readFlag(combat, "state")?.fight) || { ...fight, combatants },
    effects: { winner: effects.winner, down: effects.down },
    decision: decision && { actor: decision.actor, kind: decision.kind },
    view,
    sides,
    names,
    stamp,
  };
}

/** For a state that is not kept here. An enemy whose actor is gone has left. */
export function withSheets(combat, state) {
  const combatants = state.fight.combatants.map((each) => {
    const actor = combat.combatants.get(each.id)?.actor;
    const character = each.character ?? (actor && keptSheet(actor));
    return { ...each, ...(character ? { character } : NO_SHEET) };
  });
  return { ...state, fight: { ...state.fight, combatants }, story: keptHere()[combat.id]?.story };
}

export const runningFights = () => game.combats.filter((combat) => readFlag(combat, "state")?.decision);

export const fighterIn = ({ fight }, id) => fight.combatants.find((each) => each.id === id);

/** The encounter's combatants that share this actor's sheet. */
export const combatantsOf = (combat, actor) =>
  combat.combatants.filter((each) => each.actor && homeOf(each.actor) === homeOf(actor));

/** The actor in a running fight, if it is in one. That has its sheet, and writes over what is done to it elsewhere. */
export const fighterOf = (actor) =>
  runningFights()
    .flatMap((combat) => combatantsOf(combat, actor).map(({ id }) => fighterIn(stateOf(combat), id)))
    .find(Boolean);
