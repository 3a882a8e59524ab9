// The API key.

import { secrets } from "./memory.js";
import { loadRules } from "./rolling.js";
import { send } from "./sending.js";
import { resumeSession } from "./session.js";
import { announce, state, update } from "./store.js";

/** Every refusal of the old key goes, and what was only being read is asked for again. */
export function setApiKey(apiKey) {
  const kept = (problem) => (problem?.code === "unauthorized" ? null : problem);
  const { exchange, session, attempt, simulation } = state;
  secrets.set("apiKey", apiKey);
  update({
    apiKey,
    exchange: kept(exchange?.body) ? exchange : null,
    joinProblem: kept(state.joinProblem),
    session: session && { ...session, problem: kept(session.problem) },
    attempt: kept(attempt?.problem) ? attempt : null,
    simulation: simulation && { ...simulation, problem: kept(simulation.problem) },
  });
  announce(apiKey ? "The API key is sent with each request." : "No API key is sent.");
  if (!state.operation.request) send();
  resumeSession();
  loadRules();
}
