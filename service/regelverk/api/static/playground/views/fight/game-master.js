// What the game master may do: to the fight, and to one combatant.

import { eventShape, interventions, resultShape } from "../../fight/shapes.js";
import { combatantIn, namesIn } from "../../fight/standing.js";
import { childOf } from "../../schema.js";
import { html } from "../../ui.js";
import { title } from "../../words.js";
import { Facts } from "../values.js";
import { Dialog } from "./dialog.js";
import { intervention } from "./event.js";

const NAMES = { join: "Add someone", leave: "Take out", transition: "Apply an event", end: "End the fight" };

/** With an `id`, the events that are done to that combatant. Without, those that need no single one. */
export function Interventions({ operation, result, id, onDraft }) {
  const fits = (type) => {
    const { target, targets } = eventShape(operation, type).properties;
    return id ? target || targets : !target;
  };
  const button = (type) => {
    const name = NAMES[type] ?? title(type);
    const label = id ? `${name}: ${namesIn(result)(id)}` : name;
    return html`<button type="button" disabled=${result.decision?.kind !== "turn"}
      onClick=${() => onDraft({ ...intervention(operation, result, type, id), label })}>${name}</button>`;
  };
  const waits = result.decision && result.decision.kind !== "turn";
  return html`<div class="actions">${interventions(operation).filter(fits).map(button)}</div>
    ${waits && html`<small>You can step in once the ${result.decision.kind} is settled.</small>`}`;
}

export function SheetDialog({ onClose, ...props }) {
  const { operation, result, id } = props;
  const combatant = combatantIn(result, id);
  const shape = childOf(resultShape(operation, "fight", "combatants"));
  const { character, machine, weapons, skills, tactics } = combatant;
  const own = character ? "character" : "machine";
  return html`<${Dialog} heading=${namesIn(result)(id)} onClose=${onClose}>
    <${Interventions} ...${props} />
    <div class="result">
      <${Facts} shape=${childOf(shape, own)} value=${combatant[own]} />
      <${Facts} shape=${shape} value=${{ machine: character && machine, weapons, skills, tactics }} />
    </div>
  <//>`;
}
