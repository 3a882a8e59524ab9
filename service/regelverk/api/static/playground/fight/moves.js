// What can be done in a fight. Each is one request, or a few.

import { randomId } from "../ids.js";
import { preferences } from "../memory.js";
import { inSession, withMoreDice } from "../rng.js";
import { loadRules, roll } from "../rolling.js";
import { openSessionId } from "../session.js";
import { announce, state, update } from "../store.js";
import { setShown } from "./encounter.js";
import { latestResult, movesOf, setMoves } from "./record.js";

/** Whose dice are real: `none`, the `players`' (all who are not on `auto`), or `all`. */
export const realDice = () => state.realDice ?? preferences.get("realDice") ?? "none";

export function setRealDice(realDice) {
  preferences.set("realDice", realDice);
  update({ realDice });
}

/** The service judges the count. This only keeps a wild one from hanging the page. */
const MOST_ALIKE = 100;

function idsOf({ id, count }) {
  return count > 1 ? Array.from({ length: Math.min(count, MOST_ALIKE) }, (_, place) => `${id}-${place + 1}`) : [id];
}

/** A session cannot mix real dice with its own, so there the players' dice mean all. */
function withDice(request, real) {
  if (openSessionId()) return inSession({ ...request, rng: real === "none" ? {} : { dice: {} } }, state.session);
  const players = (request.fight ?? request).combatants.filter(({ control }) => control !== "auto");
  const dice = { none: {}, players: { dice: {}, dice_for: players.flatMap(idsOf) }, all: { dice: {} } }[real];
  return { ...request, rng: { seed: randomId(), ...dice } };
}

export const isBusy = () => Boolean(state.attempt?.isSent);

/** Gives whether the move was made. If not, `state.attempt` says why. */
async function attempt(operation, request, label) {
  if (isBusy()) return false;
  update({
    attempt: { ...(state.attempt?.problem.needed ? state.attempt : { operation, request, label }), isSent: true },
  });
  const { status, body } = await roll(operation, request);
  if (status === 200 && !request.rng.session) {
    const { steps, rolls, result } = body;
    setMoves(operation, [...(request.fight ? movesOf(operation) : []), { keys: [], steps, rolls, result }]);
  }
  if (status === 200 && request.combatants) setShown(operation, false);
  if (body.latest != null) announce("Someone else was first. The fight has gone on.");
  update({ attempt: status === 200 || body.latest != null ? null : { operation, request, label, problem: body } });
  loadRules();
  return status === 200;
}

/** A session takes a fight that it did not give only as one that is resumed. */
function goingOn(operation) {
  const { result, keys } = movesOf(operation).findLast((move) => move.result);
  const isForeign = openSessionId() && !keys.includes(`${openSessionId()}/${result.fight.index}`);
  return { fight: result.fight, ...(isForeign && { resume: true }) };
}

export const start = (operation, opening) => attempt(operation, withDice(opening, realDice()), "The fight opens");

export function act(operation, event, label) {
  return attempt(operation, withDice({ ...goingOn(operation), events: [event] }, realDice()), label);
}

/** Takes the automatic turn that is due. */
export const playOn = (operation) => attempt(operation, withDice(goingOn(operation), realDice()), "Play on");

export function enterDice(faces) {
  const { operation, request, label, problem } = state.attempt;
  attempt(operation, withMoreDice(request, problem.needed.purpose, faces), label);
}

/** Sends a refused move again, as a new opening in its session. */
export function resume() {
  const { operation, request, label } = state.attempt;
  attempt(operation, { ...request, resume: true }, label);
}

export const dropAttempt = () => isBusy() || update({ attempt: null });

/** Puts everyone on `auto`, and lets the service roll. A long fight takes more than one request. */
export async function playToTheEnd(operation) {
  for (let result; !(result = latestResult(movesOf(operation))).effects.over;) {
    const combatants = result.fight.combatants.map((each) => ({ ...each, control: "auto" }));
    const request = { fight: { ...result.fight, combatants }, ...(openSessionId() && { resume: true }) };
    if (!(await attempt(operation, withDice(request, "none"), "Play to the end"))) return;
  }
}

/** The place of the move that an undo goes back to, or -1. Taking an automatic turn up again would play it. */
export function undoPlace(moves) {
  const last = moves.findLastIndex(({ result }) => result);
  const canStand = ({ result }) => result && !(openSessionId() && result.decision?.automatic);
  return moves.findLastIndex((move, place) => place < last && canStand(move));
}

/** In a session an undo is logged, so that everyone sees it. */
export async function undo(operation) {
  const moves = movesOf(operation);
  const place = undoPlace(moves);
  if (isBusy() || place < 0) return;
  dropAttempt();
  if (!openSessionId()) return setMoves(operation, moves.slice(0, place + 1));
  await attempt(
    operation,
    withDice({ fight: moves[place].result.fight, resume: true, play_on: false }, "none"),
    "Undo",
  );
}
