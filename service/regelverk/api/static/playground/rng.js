// Changes to a request's `rng`.

import { isEmpty, setAt, without } from "./json.js";

export const withRng = (request, rng) => setAt(request, ["rng"], isEmpty(rng) ? undefined : rng);

/** A session brings its own seed and index. */
export function inSession(request, { facts, voice }) {
  return withRng(request, { ...voice, ...without(request.rng, "seed", "index"), session: facts.id });
}

/** Also without what a session's `voice` added. */
export function outOfSession(request, voice = {}) {
  const added = Object.keys(voice).filter((key) => request.rng?.[key] === voice[key]);
  return withRng(request, without(request.rng, "session", ...added));
}

export function withMoreDice(request, purpose, faces) {
  return setAt(request, ["rng", "dice", purpose], [...(request.rng?.dice?.[purpose] ?? []), ...faces]);
}

/** For the request after one with the `last` rng: dice from the same source, but not the same dice. */
export function withNextDice(request, last) {
  const rng = without(request.rng);
  if (rng.dice) rng.dice = {};
  if (rng.seed != null && rng.seed === last?.seed) rng.index = (last.index ?? 0) + 1;
  return withRng(request, rng);
}

/** The request that gives this reply again, or null while its seed is secret. */
export function replayOf(request, reply, revealed) {
  const replies = reply.replies?.map(({ body }) => body) ?? [reply];
  const position = replies.findIndex((each) => each.rng);
  if (position < 0) return null;
  const report = replies[position].rng;
  const seed = report.seed ?? (revealed?.id === report.session ? revealed.seed : null);
  if (seed == null) return null;
  const index = report.index - position;
  return withRng(request, { ...without(request.rng, "session", "index"), seed, ...(index > 0 && { index }) });
}
