// The order of turns, with each combatant's health, conditions and place.

import { sideClass, standings } from "../../fight/standing.js";
import { html } from "../../ui.js";

/** `earlier` is the result before, to show what has changed. With `onPick`, each name is a button. */
export function Roster({ result, earlier, onPick }) {
  const { combatants, turn } = result.fight;
  const before = new Map((earlier ? standings(earlier) : []).map((each) => [each.combatant.id, each]));
  const places = combatants.filter(({ position, fled }) => position != null && !fled).map(({ position }) => position);
  const span = [Math.min(...places), Math.max(...places)];
  const card = (standing) => {
    const { id, side } = standing.combatant;
    return html`<${Card} key=${id} ...${standing} was=${before.get(id)} span=${span} hasTurn=${id === turn}
      colour=${sideClass(combatants, side)} onPick=${onPick} />`;
  };
  return html`<ol class="roster" aria-label="Order of turns">${standings(result).map(card)}</ol>`;
}

function Change({ from, to }) {
  if (typeof from !== "number" || from === to) return null;
  return html` <i class="change">${to > from ? "+" : "−"}${Math.abs(to - from)}</i>`;
}

function Card({ combatant, name, fate, health, vitals, figures, marks, was, span, hasTurn, colour, onPick }) {
  const { id, side, position, control } = combatant;
  const [west, east] = span;
  const vital = ([label, value]) =>
    html`<span>${label} <b>${value}</b><${Change} from=${new Map(was?.vitals).get(label)} to=${value} /></span>`;
  const share = (part, whole) => `${whole > 0 ? (100 * part) / whole : 50}%`;
  return html`<li class=${`${colour} ${fate ? "out" : ""}`} aria-label=${name} aria-current=${hasTurn}>
    <header>
      ${onPick ? html`<button type="button" onClick=${() => onPick(id)}>${name}</button>` : html`<b>${name}</b>`}
      <small>${side}${control === "auto" && onPick && " · auto"}</small>
      <span class="vitals">
        ${
          health &&
          html`<span>
            <b>${health.now}</b> / ${health.most} hp<${Change} from=${was?.health.now} to=${health.now} />
          </span>`
        }
        ${vitals.map(vital)}
      </span>
    </header>
    ${
      health &&
      html`<div class="health" aria-hidden="true"><span style=${{ width: share(health.now, health.most) }} /></div>`
    }
    <p class="marks">
      ${fate && html`<strong class="fate">${fate}</strong>`}
      ${marks.map((mark) => html`<strong>${mark}</strong>`)}
      ${figures.map(([label, value]) => html`<span>${label} <b>${value}</b></span>`)}
      ${
        position != null &&
        fate !== "fled" &&
        html`<span class="place">
          <span aria-hidden="true"><i style=${{ left: share(position - west, east - west) }} /></span>${position} m
        </span>`
      }
    </p>
  </li>`;
}
