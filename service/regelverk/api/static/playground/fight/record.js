// The fight so far, one for each game: a list of moves, each `{keys, steps, rolls, result}`.
//
// The browser keeps `{moves, read}`. A session's log is laid over those moves, from the index that `read` has for it,
// so every device in the session has the same fight. A sealed roll is a move with `sealed` and no `result`.

import { isObject, without } from "../json.js";
import { preferences } from "../memory.js";
import { allOperations } from "../operations.js";
import { visibleLog } from "../session.js";
import { announce, state, update } from "../store.js";

/** A result can be 100 kB, and a browser keeps about 5 MB. */
const UNDOS_AFTER_A_RELOAD = [20, 3, 0];

const fights = () => allOperations().filter(({ isFight }) => isFight);

export function restoreFights() {
  state.fights = Object.fromEntries(fights().map(({ route }) => [route, preferences.get(`fight${route}`)]));
}

export const latestResult = (moves) => moves.findLast(({ result }) => result)?.result;

export function movesOf({ route }) {
  const { moves = [], read = {} } = state.fights[route] ?? {};
  if (!state.session) return moves;
  const { id } = state.session.facts;
  const keyOf = (index) => `${id}/${index}`;
  function take(sofar, { index, route: called, request, status, reply }) {
    const { steps, rolls, result } = reply;
    if (called === "/sealed") return [...sofar, { keys: [], steps, rolls, sealed: request.rng }];
    if (called !== route || status !== 200) return sofar;
    return after(sofar, request, { keys: [keyOf(index)], steps, rolls, result }, keyOf(request.fight?.index));
  }
  return visibleLog(state.session)
    .filter(({ index }) => index >= (read[id] ?? 0))
    .reduce(take, moves);
}

/** The same text for a fight whatever the order of its fields, and whoever has the `control`. */
function gistOf(fight) {
  const sorted = (object) => Object.fromEntries(Object.entries(object).toSorted(([a], [b]) => a.localeCompare(b)));
  return JSON.stringify(fight, (_, value) => (isObject(value) ? sorted(without(value, "control")) : value));
}

/** The moves with one more. It follows the move whose fight it was sent, so one that follows an earlier is an undo. */
function after(moves, { fight }, move, parentKey) {
  if (!fight) return [move];
  let parent = moves.findLastIndex(({ keys }) => keys.includes(parentKey));
  if (parent < 0) parent = moves.findLastIndex(({ result }) => result && gistOf(result.fight) === gistOf(fight));
  const isLatest = moves.findLastIndex(({ result }) => result) === parent;
  const kept = isLatest && parent >= 0 ? moves : moves.slice(0, parent + 1);
  if (parent < 0 || move.steps.length > 0 || move.result.events.length > 0) return [...kept, move];
  // Nothing happened: the fight was only taken up again.
  return kept.with(parent, { ...kept[parent], keys: [...kept[parent].keys, ...move.keys], result: move.result });
}

export function setMoves({ route }, moves) {
  const read = { ...state.fights[route]?.read };
  if (state.session) read[state.session.facts.id] = (visibleLog(state.session).at(-1)?.index ?? -1) + 1;
  update({ fights: { ...state.fights, [route]: { moves, read } } });
  const last = moves.findLastIndex(({ result }) => result);
  const lighter = (undos) =>
    moves.map((move, place) => (place < last - undos ? without(move, "result", "rolls") : move));
  const isKept = UNDOS_AFTER_A_RELOAD.some((undos) =>
    preferences.set(`fight${route}`, { moves: lighter(undos), read }),
  );
  if (!isKept) announce("The browser would not store the fight, so a reload would lose it.");
}

/** Before a session is left, so that its fights can go on without it. */
export function keepFights() {
  for (const operation of state.session ? fights() : []) setMoves(operation, movesOf(operation));
}
