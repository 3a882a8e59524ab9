// Sends a request, and takes in its reply.

import { draftOf, isDraft, outgoing, pathOf } from "./drafts.js";
import { randomId } from "./ids.js";
import { same, setAt, without } from "./json.js";
import { inPlayAfter } from "./pieces.js";
import { replayOf, withMoreDice } from "./rng.js";
import { loadRules, roll } from "./rolling.js";
import { call } from "./service.js";
import { announce, state, update } from "./store.js";

let latest;

export async function send(request) {
  const { operation, language } = state;
  const { body: draft, seats } = draftOf(operation);
  const id = (latest = randomId());
  const started = performance.now();
  update({ sending: true });
  const reply = await (request ? roll(operation, request) : call("GET", pathOf(operation)));
  const milliseconds = performance.now() - started;
  const exchange = { id, operation, request, draft, seats, language, ...reply, milliseconds };
  const isShown = id === latest && operation === state.operation;
  update({ ...gainsFrom(exchange), ...(isShown && { exchange, sending: false }) });
  if (reply.status === 200) loadRules();
}

function gainsFrom(exchange) {
  const { operation, request, body } = exchange;
  if (!body.result && !body.needed) return {};
  const settles = (other) => body.result && request.pending && same(other.body.result?.pending, request.pending);
  const settled = Object.values(state.unfinished).find(settles);
  const unfinished = without(state.unfinished, operation.route, settled?.operation.route);
  if (body.needed || body.result.pending) unfinished[operation.route] = exchange;
  if (body.needed) return { unfinished };
  return { unfinished, inPlay: inPlayAfter(state.inPlay, exchange, settled?.id ?? null), lastRng: request.rng };
}

/** While dice are asked for, this enters them. Only a changed request with none typed starts anew. */
export function sendDraft() {
  const prompt = document.querySelector("form.needed");
  const isTyped = prompt && new FormData(prompt).getAll("face").some(Boolean);
  if (state.unreadable) announce("The request is not valid JSON. Mend it, or change a field of the form.");
  else if (prompt && (isTyped || isDraft(state.exchange))) prompt.requestSubmit();
  else if (!state.sending) send(outgoing());
}

/** Answers `dice_needed`. The draft is left as it is, so that the next roll asks again. */
export function sendDice(faces) {
  const { request, body } = state.exchange;
  const asked = isDraft(state.exchange) ? request : setAt(outgoing(), ["rng", "dice"], request.rng?.dice);
  if (!state.sending) send(withMoreDice(asked, body.needed.purpose, faces));
}

/** Words the roll on show in the current language, by replaying it. */
export async function reword() {
  const { exchange, language } = state;
  const request = exchange?.status === 200 && replayOf(exchange.request, exchange.body, state.session?.facts);
  if (!request) return;
  const { status, body } = await call("POST", pathOf(exchange.operation), { body: request });
  if (status === 200 && state.exchange?.id === exchange.id && state.language === language) {
    update({ exchange: { ...exchange, body, language } });
  }
}
