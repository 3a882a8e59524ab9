// The characters and other states that replies have given, and that the operation on show can take.

import { show } from "../drafts.js";
import { combatantFrom, enlist } from "../fight/encounter.js";
import { isObject } from "../json.js";
import { allOperations } from "../operations.js";
import { childOf, shapeOf } from "../schema.js";
import { state, update } from "../store.js";
import { html } from "../ui.js";
import { brief, phrase, words } from "../words.js";
import { CarryOn, Elsewhere, slotsIn, UseAs } from "./carrying.js";
import { Fold, Panel } from "./parts.js";
import { Facts } from "./values.js";

/** A sheet lists what matters most first, such as hit points. */
const LEADING_NUMBERS = 2;

export function InPlay() {
  const { inPlay, operation, exchange } = state;
  const usable = inPlay
    .map((given) => ({ given, slots: slotsIn(operation, given) }))
    .filter(({ given, slots }) => slots.length > 0 || given.exchange === exchange?.id);
  if (usable.length === 0) return null;
  const latest = inPlay.filter((given) => given.exchange === inPlay[0].exchange);
  return html`<${Panel} name="in-play" heading="In play">
    ${latest.length > 1 && latest[0].exchange !== exchange?.id && html`<${CarryOn} states=${latest} />`}
    ${usable.map((each) => html`<${Card} key=${each.given.key} ...${each} />`)}
  <//>`;
}

function Card({ given, slots }) {
  const { value, label, schema, input, before } = given;
  const [shape, sent] = [schema, input].map(($ref) => shapeOf({ $ref }));
  const changes = before ? changesOf(sent, before, value) : [];
  const numbers = Object.entries(value)
    .filter(([key, member]) => typeof member === "number" && member !== childOf(sent, key).default)
    .slice(0, LEADING_NUMBERS)
    .filter(([key]) => !changes.some(({ path }) => path[0] === key));
  const forget = () => update({ inPlay: state.inPlay.filter((each) => each !== given) });
  const values = () => html`<div class="result"><${Facts} shape=${shape} value=${value} /></div>`;
  return html`<article aria-label=${label}>
    <header>
      <h3>${label}</h3>
      <button type="button" class="remove" aria-label=${`Take ${label} out of play`} onClick=${forget}>×</button>
    </header>
    <ul class="changes">
      ${numbers.map(([key, number]) => html`<li>${words(key)} <b>${number}</b></li>`)}
      ${changes.map(({ path, from, to }) => html`<li>${phrase(path)} ${from} → <b class="changed">${to}</b></li>`)}
    </ul>
    <div class="actions">
      ${slots.map((path) => html`<${UseAs} given=${given} path=${path} />`)}
      <${ToFight} given=${given} />
    </div>
    <${Elsewhere} given=${given} summary="Use in another operation" />
    <${Fold} summary="All its values" content=${values} />
  </article>`;
}

function ToFight({ given }) {
  const fight = allOperations().find((each) => each.isFight && combatantFrom(each, given));
  function add() {
    enlist(fight, combatantFrom(fight, given), given);
    show(fight, "play");
  }
  return fight && html`<button type="button" onClick=${add}>Add to the encounter</button>`;
}

/** What a reply changed, but not what it only filled in. */
function changesOf(shape, before, after, holder = []) {
  return Object.entries(after).flatMap(([key, now]) => {
    const [field, path] = [childOf(shape, key), [...holder, key]];
    const was = before[key] ?? field.default;
    const [from, to] = [brief(was, field), brief(now, field)];
    if (isObject(now)) return isObject(was) ? changesOf(field, was, now, path) : [];
    return was === undefined || from === to ? [] : [{ path, from, to }];
  });
}
