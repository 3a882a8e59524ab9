// The request being written, one for each operation.

import { pointerOf, same, setAt } from "./json.js";
import { addressOf } from "./link.js";
import { inSession, outOfSession, withNextDice, withRng } from "./rng.js";
import { blank } from "./schema.js";
import { openSessionId } from "./session.js";
import { announce, state, update } from "./store.js";
import { withPicksRenewed } from "./weapons.js";
import { phrase } from "./words.js";

export function draftOf(operation) {
  const [first] = operation.examples;
  const fresh = first
    ? { body: first.value, example: first.name }
    : { body: operation.request && blank(operation.request) };
  return state.drafts[operation.route] ?? fresh;
}

/** Whether the draft is still what this exchange was sent from. */
export const isDraft = (exchange) => Boolean(exchange) && same(exchange.draft, draftOf(exchange.operation).body);

/** The draft as it would be sent now. */
export function outgoing(body = draftOf(state.operation).body) {
  return body && openSessionId() ? inSession(body, state.session) : body;
}

export function pathOf(operation) {
  return operation.route + (operation.languages.includes(state.language) ? `?lang=${state.language}` : "");
}

export function show(operation, page = "request") {
  if (operation === state.operation && page === state.page) return;
  const address = addressOf(operation.route, page);
  if (location.hash.split("?")[0] !== address) history.pushState(null, "", address);
  const exchange = state.unfinished[operation.route] ?? null;
  update({ operation, page, exchange, sending: false, unreadable: false, edition: state.edition + 1 });
}

export function edit(body) {
  // The open session is added on the way out, so that no draft is left with a closed one.
  const isAdded = body.rng?.session && body.rng.session === openSessionId();
  const own = isAdded ? outOfSession(body, state.session.voice) : body;
  const { seats } = draftOf(state.operation);
  update({ drafts: { ...state.drafts, [state.operation.route]: { body: own, seats } }, unreadable: false });
}

export function replace(body, { example, seats } = {}) {
  const drafts = { ...state.drafts, [state.operation.route]: { body, example, seats } };
  update({ drafts, unreadable: false, edition: state.edition + 1 });
}

/** Puts states into an operation's request, as `[{path, value, key}]`, and shows it. */
export function carry(operation, placements, start = draftOf(operation).body) {
  const filled = placements.reduce((request, { path, value }) => setAt(request, path, value), start);
  const taken = Object.fromEntries(placements.map(({ path, key }) => [pointerOf(path), key]));
  // The source of the dice goes along to another operation.
  const sourced = withRng(withPicksRenewed(start, filled), draftOf(state.operation).body.rng);
  show(operation);
  replace(withNextDice(sourced, state.lastRng), { seats: { ...draftOf(operation).seats, ...taken } });
  announce(`Filled in: ${placements.map(({ path }) => phrase(path)).join(", ")}.`);
}
