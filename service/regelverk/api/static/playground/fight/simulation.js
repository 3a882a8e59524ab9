// Runs a simulation in ranges, so that it can be watched and stopped, and replays single runs.
//
// `state.simulation` is `{operation, opening, runs, seed, tally, previous, isRunning, problem, replay}`. `previous` is
// the `{opening, tally}` of the last simulation of another opening.

import { same } from "../json.js";
import { loadRules, roll } from "../rolling.js";
import { call } from "../service.js";
import { state, update } from "../store.js";
import { added } from "./tally.js";

const FIRST_RUNS = 50;
const RANGE_MILLISECONDS = 400;

let running;

const change = (changes) => update({ simulation: { ...state.simulation, ...changes } });

export function stop() {
  running?.abort();
  if (state.simulation) change({ isRunning: false });
}

export async function simulate(operation, opening, runs, seed) {
  stop();
  running = new AbortController();
  const { signal } = running;
  const last = state.simulation?.operation === operation ? state.simulation : {};
  const previous =
    last.tally && !same(last.opening, opening) ? { opening: last.opening, tally: last.tally } : last.previous;
  update({ simulation: { operation, opening, runs, seed, previous, isRunning: true } });
  let tally;
  for (let size = FIRST_RUNS; (tally?.runs ?? 0) < runs;) {
    const index = tally?.runs ?? 0;
    const body = { ...opening, seed, index, runs: Math.min(size, runs - index) };
    const started = performance.now();
    const reply = await call("POST", operation.simulationRoute, { body, signal });
    if (signal.aborted) return;
    if (reply.status !== 200) return change({ problem: reply.body, isRunning: false });
    tally = added(tally, reply.body);
    change({ tally });
    const fitting = (reply.body.runs * RANGE_MILLISECONDS) / (performance.now() - started);
    size = Math.ceil(Math.min(4 * size, Math.max(fitting, FIRST_RUNS / 5)));
  }
  change({ isRunning: false });
}

/** Plays one run of the simulation on show, or of the previous, as a fight. It is never rolled in a session. */
export async function replay({ opening, tally }, index, label) {
  const { operation } = state.simulation;
  const combatants = opening.combatants.map((each) => ({ ...each, control: "auto" }));
  const request = { ...opening, combatants, rng: { seed: tally.seed, index } };
  const { status, body } = await roll(operation, request);
  change(status === 200 ? { replay: { label, request, move: body }, problem: null } : { problem: body });
  loadRules();
}

export const closeReplay = () => change({ replay: null });
