// The states in play, each followed from reply to reply.
//
// A piece is `{key, label, value, before, schema, input, noun, path, exchange, origin}`. Names do not tell pieces
// apart: a reply's state is the next version of whichever piece was sent in its place.

import { randomId } from "./ids.js";
import { pointerOf, same } from "./json.js";
import { answersTo, sentAs, slotsFor, statesIn } from "./states.js";
import { title, unused } from "./words.js";

const MOST_IN_PLAY = 48;

/** The pieces after an exchange, its own first. `settled` is the id of the exchange whose open choice it settles. */
export function inPlayAfter(inPlay, exchange, settled) {
  const { operation, request, seats } = exchange;
  const hasSlot = ({ input, path }) =>
    slotsFor(input, operation.request, request).some((slot) => answersTo(slot, path));
  // A nameless state deep in a report, such as the gear of one roll, is a detail and no piece in play.
  const matters = (each) => each.path.length === 1 || each.value.name || each.value.ref || hasSlot(each);
  let older = inPlay;
  const fresh = [];
  for (const given of statesIn(exchange).filter((each) => !each.isPending && matters(each))) {
    const sent = sentAs(given, exchange);
    const origin = (sent || hasSlot(given)) && JSON.stringify([operation.route, given.path, sent?.value]);
    const clues = [
      ({ value }) => value.ref && value.ref === given.value.ref,
      ({ key, value }) => sent && key === seats?.[pointerOf(sent.path)] && value.name === given.value.name,
      (piece) => piece.exchange === settled && piece.path.at(-1) === given.path.at(-1),
      (piece) => origin && piece.origin === origin,
      ({ value }) => sent && same(value, sent.value),
    ];
    const kin = older.filter(({ schema }) => schema === given.schema);
    const known = clues.map((clue) => kin.find(clue)).find(Boolean);
    older = older.filter((piece) => piece !== known);
    fresh.push({ ...version(given, known, [...fresh, ...older]), exchange: exchange.id, origin, before: sent?.value });
  }
  return [...fresh, ...older].slice(0, Math.max(MOST_IN_PLAY, fresh.length));
}

/** A state as the next version of a known piece, or as a new one, with a label that none of the others has. */
export function version({ value, schema, input, noun, path }, known, others) {
  const name = value.name || value.ref || title(noun);
  const labels = others.map(({ label }) => label);
  const label = known?.name === name ? known.label : unused(name, labels);
  return { key: known?.key ?? randomId(), name, label, value, schema, input, noun, path, entrant: known?.entrant };
}
