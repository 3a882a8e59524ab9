// The fight, as it is kept. Foundry sends the encounter to every browser, so only the one that plays has it whole.

import { homeOf, keptSheet } from "../actor/sheet.mjs";
import { flags, readFlag } from "../flags.mjs";
import { MODULE, setting } from "../settings.mjs";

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
  const keeper = keeperOfTheRolls(combat, state);
  await keeper?.update(flags({ waiting: state.fight.under_way }));
  await combat.update(flags({ state: shared(state, keeper) }));
}

const enemiesIn = ({ fight, sides }) => fight.combatants.filter(({ side }) => side !== sides.friendly);

const enemyActors = (combat, state) => enemiesIn(state).flatMap(({ id }) => combat.combatants.get(id)?.actor ?? []);

/** Rolls that wait for a choice show an enemy's skill, so an enemy's actor keeps them. */
const keeperOfTheRolls = (combat, state) => (state.fight.under_way?.check ? enemyActors(combat, state)[0] : null);

/** The view, and who has acted. With what the actors keep, that lets another browser take the fight over. */
function shared(state, keeper) {
  const { fight, effects, decision, view, sides, names, stamp } = state;
  const enemies = enemiesIn(state);
  const combatants = fight.combatants.map((each) => (enemies.includes(each) ? { ...each, character: null } : each));
  return {
    fight: { ...fight, combatants, ...(keeper && { under_way: null }) },
    effects: { winner: effects.winner, down: effects.down },
    decision: decision && { actor: decision.actor, kind: decision.kind },
    view,
    sides,
    names,
    stamp,
  };
}

/** For a state that is not kept here. An enemy whose actor is gone has left, and that breaks off an action under way. */
export function completed(combat, state) {
  const fight = { ...state.fight, combatants: state.fight.combatants.map((each) => withSheet(combat, state, each)) };
  if (fight.combatants.some(({ fled }, position) => fled !== state.fight.combatants[position].fled)) {
    Object.assign(fight, { under_way: null, action: null, ends_turn: false });
  } else if (state.decision.kind === "choice") fight.under_way ??= readFlag(enemyActors(combat, state)[0], "waiting");
  return { ...state, fight, story: keptHere()[combat.id]?.story };
}

function withSheet(combat, { view, names }, fighter) {
  const actor = combat.combatants.get(fighter.id)?.actor;
  const character = fighter.character ?? (actor && keptSheet(actor));
  if (character) return { ...fighter, character };
  const name = names[fighter.id] ?? view.combatants.find(({ id }) => id === fighter.id)?.name;
  return { ...fighter, character: { name, max_hit_points: 1 }, fled: true };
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
