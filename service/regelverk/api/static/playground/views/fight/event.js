// One event as a form: the game master's, or an option with more of its fields.

import { fitted } from "../../fight/encounter.js";
import { act, dropAttempt } from "../../fight/moves.js";
import { eventShape } from "../../fight/shapes.js";
import { combatantIn, HEALTH } from "../../fight/standing.js";
import { FormContext } from "../../form/context.js";
import { Field, Fields } from "../../form/field.js";
import { same, setAt } from "../../json.js";
import { blank, childOf } from "../../schema.js";
import { state } from "../../store.js";
import { html, useState } from "../../ui.js";
import { title } from "../../words.js";
import { Prose } from "../parts.js";
import { Problem } from "../problem.js";
import { choicesInEvent } from "./choices.js";
import { Dialog } from "./dialog.js";
import { Newcomers } from "./newcomers.js";

/** What the game master is most likely to have come for. */
const UPFRONT = [
  "count",
  "modifier",
  "distance",
  "cover",
  "then_end",
  "winner",
  "control",
  "position",
  "damage",
  "penetration",
];

/** A game master's event to start from. An edit starts as the combatant now is. */
export function intervention(operation, result, type, id) {
  const shape = eventShape(operation, type);
  const has = (key) => key in shape.properties;
  const present = type === "edit" ? Object.entries(combatantIn(result, id)).filter(([key]) => has(key)) : [];
  const whom = has("targets") ? { targets: id ? [id] : [] } : has("target") && { target: id };
  const event = { ...blank(shape), ...Object.fromEntries(present), type, ...whom };
  return { label: title(type), event: type === "join" ? { type } : event };
}

export function EventDialog({ operation, result, draft, onClose }) {
  const [event, setEvent] = useState(draft.event);
  const [edition, setEdition] = useState(0);
  const { type } = event;
  const shape = eventShape(operation, type);
  const problem = state.attempt?.problem;
  async function submit(submission) {
    submission.preventDefault();
    const isSent = ([key, value]) =>
      type !== "edit" || ["type", "target"].includes(key) || !same(value, draft.event[key]);
    const isMade = await act(operation, Object.fromEntries(Object.entries(event).filter(isSent)), draft.label);
    if (isMade || !state.attempt || state.attempt.problem?.needed) onClose();
  }
  function close() {
    dropAttempt();
    onClose();
  }
  function pick(newcomer) {
    setEvent({ type, combatant: fitted(newcomer, result.fight.combatants) });
    setEdition(edition + 1);
  }
  const form = { problem, prefix: "/events/0", choicesAt: (path) => choicesInEvent(result, event, path) };
  const part =
    type === "join"
      ? event.combatant && {
          shape: childOf(shape, "combatant"),
          value: event.combatant,
          path: ["combatant"],
          onChange: (combatant) => setEvent({ type, combatant }),
        }
      : { shape, value: event, path: [], onChange: setEvent };
  const except = ["type", "actor", ...(type === "edit" ? ["target"] : [])];
  return html`<${Dialog} heading=${draft.label} onClose=${close}>
    <form novalidate onSubmit=${submit}>
      <small><${Prose} text=${shape.description ?? ""} /></small>
      ${type === "join" && html`<${Newcomers} operation=${operation} label="Who joins" onPick=${pick} />`}
      <${FormContext.Provider} value=${form}>
        ${type === "edit" && html`<${Health} shape=${shape} event=${event} onChange=${setEvent} />`}
        ${part && html`<${Fields} key=${edition} ...${part} except=${except} room=${3} upfront=${UPFRONT} />`}
      <//>
      ${problem && !problem.needed && html`<${Problem} problem=${problem} />`}
      <footer><button class="primary" disabled=${!part}>Do it</button></footer>
    </form>
  <//>`;
}

/** A short cut to the fields that lie deep in the sheet. */
function Health({ shape, event, onChange }) {
  const holder = event.character ? "character" : "machine";
  const sheet = childOf(shape, holder);
  const field = (key) => html`<${Field} key=${key} shape=${childOf(sheet, key)} value=${event[holder][key]}
    path=${[holder, key]} label=${title(key)} onChange=${(value) => onChange(setAt(event, [holder, key], value))} />`;
  return event[holder] && HEALTH.filter((key) => key in sheet.properties).map(field);
}
