// The buttons that put a reply's states into the next request.

import { carry, draftOf } from "../drafts.js";
import { getAt, isEmpty, isScalar, same, without } from "../json.js";
import { allOperations } from "../operations.js";
import { blank, childOf, shapeOf } from "../schema.js";
import { answersTo, slotsFor, statesIn } from "../states.js";
import { state } from "../store.js";
import { html } from "../ui.js";
import { brief, phrase, words } from "../words.js";
import { Fold } from "./parts.js";

export const slotsIn = (operation, given) => slotsFor(given.input, operation.request, draftOf(operation).body);

const slotName = (path) => phrase(path.length > 1 && path.at(-1) === "character" ? path.slice(0, -1) : path);

function carryTo(operation, placements, start) {
  carry(operation, placements, start);
  // The button that had the focus is gone.
  document.querySelector("h1").focus();
}

/** The states that have a place of their own in a request, each with that place as its `path`. */
function inOwnPlaces(states, request, body) {
  const ownPlace = (given) => slotsFor(given.input, request, body).find((slot) => answersTo(slot, given.path));
  return states.map((given) => ({ ...given, path: ownPlace(given) })).filter(({ path }) => path);
}

/** A button that shows whether the request already has what it would put there. */
function Use({ placements, children }) {
  const { body } = draftOf(state.operation);
  const isDone = placements.every(({ path, value }) => same(getAt(body, path), value));
  // A fight takes the place of its opening, and of what was done in it.
  const start = placements[0].path[0] === "fight" ? {} : body;
  const use = () => carry(state.operation, placements, start);
  return html`<button type="button" aria-pressed=${isDone} onClick=${use}>
    ${children}
  </button>`;
}

export const UseAs = ({ given, path }) => html`<${Use} placements=${[{ ...given, path }]}>Use as ${slotName(path)}<//>`;

/** Carries on with the states of one reply: each in its own place, or the first two of a kind in each other's. */
export function CarryOn({ states }) {
  const { operation } = state;
  const placed = inOwnPlaces(states, operation.request, draftOf(operation).body);
  if (placed.length === 0) return null;
  const [first, second, ...rest] = placed;
  const what = placed.every(({ noun }) => noun === first.noun) ? `these ${first.noun}s` : "these";
  const swapped = second?.input === first.input && [
    { ...first, path: second.path },
    { ...second, path: first.path },
  ];
  return html`<div class="actions carry-on">
    <${Use} placements=${placed}>Use ${second ? what : `this ${first.noun}`} in the next request<//>
    ${swapped && html`<${Use} placements=${[...swapped, ...rest]}>Swap sides<//>`}
  </div>`;
}

/** Every place in another operation that takes a state. */
export function Elsewhere({ given, summary }) {
  const others = allOperations()
    .filter((other) => other !== state.operation)
    .map((other) => [other, slotsIn(other, given)])
    .filter(([, paths]) => paths.length > 0);
  const button = (other, path) => html`<button type="button" aria-label=${`Use as ${slotName(path)} in ${other.route}`}
    onClick=${() => carryTo(other, [{ ...given, path }])}>${slotName(path)}</button>`;
  const content = () => html`<ul class="elsewhere">
    ${others.map(
      ([other, paths]) => html`<li><code>${other.route}</code>${paths.map((path) => button(other, path))}</li>`,
    )}
  </ul>`;
  return others.length > 0 && html`<${Fold} summary=${summary} content=${content} />`;
}

/** What can follow a reply: settling its open choice, or else using its states. */
export function NextMoves({ exchange }) {
  const states = state.inPlay.filter((given) => given.exchange === exchange.id);
  const pending = statesIn(exchange).find(({ isPending }) => isPending);
  if (pending) return html`<${OpenChoice} exchange=${exchange} pending=${pending} states=${states} />`;
  const homeless = states.filter((given) => slotsIn(exchange.operation, given).length === 0);
  const [given, ...others] = homeless;
  return html`
    <${CarryOn} states=${states} />
    ${
      others.length > 0
        ? html`<${Together} states=${homeless} />`
        : given && html`<${Elsewhere} given=${given} summary=${`Use this ${given.noun} in the next request`} />`
    }
  `;
}

/** The operations that have a place for each of these states, as an attack has for those of its settled choice. */
function Together({ states }) {
  function button(operation) {
    const placed = inOwnPlaces(states, operation.request, draftOf(operation).body);
    if (placed.length < states.length) return null;
    return html`<button type="button" onClick=${() => carryTo(operation, placed)}>
      Use these in ${operation.route}
    </button>`;
  }
  return html`<div class="actions carry-on">${allOperations().map(button)}</div>`;
}

function OpenChoice({ exchange, pending, states }) {
  // An operation that can also run without a pending settles its own, and needs the rest of the request again.
  const start = ({ request }) =>
    request.required.includes("pending") ? blank(request) : without(exchange.request, "ask");
  const isTerm = (value) => isScalar(value) || (Array.isArray(value) && value.every(isScalar));
  const terms = Object.entries(without(pending.value, "index")).filter(([, value]) => isTerm(value) && !isEmpty(value));
  const term = ([key, value]) => `${words(key)}: ${brief(value, childOf(shapeOf({ $ref: pending.schema }), key))}`;
  const button = (operation) => {
    const placements = inOwnPlaces([pending, ...states], operation.request, {});
    return (
      placements[0]?.isPending &&
      html`<button type="button" class="primary"
      onClick=${() => carryTo(operation, placements, start(operation))}>
        Settle it in ${operation.route}
      </button>`
    );
  };
  return html`<div class="callout">
    <strong>A choice is open</strong>
    <small>${terms.map(term).join(" · ")}</small>
    <div class="actions">${allOperations().map(button)}</div>
  </div>`;
}
