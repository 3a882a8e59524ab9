// The encounter: who fights, on which side, from where, and who decides for them.

import { encounterOf, enlist, fromExample, readyMade, setEncounter } from "../../fight/encounter.js";
import { combatantShape } from "../../fight/shapes.js";
import { sideClass } from "../../fight/standing.js";
import { FormContext } from "../../form/context.js";
import { JsonInput } from "../../form/controls.js";
import { Field, Fields } from "../../form/field.js";
import { isAtFault } from "../../form/frames.js";
import { isObject, setAt } from "../../json.js";
import { childOf } from "../../schema.js";
import { html, useContext, useState } from "../../ui.js";
import { weaponsOf } from "../../weapons.js";
import { title } from "../../words.js";
import { Fold, Panel } from "../parts.js";
import { choicesIn } from "./choices.js";
import { labelOf, Newcomers } from "./newcomers.js";

const IN_A_ROW = ["side", "count", "position", "control"];

const isOpening = (value) => Array.isArray(value?.combatants) && value.combatants.every(isObject);

/** `children` stand at its foot. A simulation plays everyone on `auto`, so it has no use for `control`. */
export function Encounter({ operation, problem, hidesControl, children }) {
  const encounter = encounterOf(operation);
  const { opening, example } = encounter;
  // Combatants have no identity while their ids can be edited, so their folds start anew when the list changes.
  const [edition, setEdition] = useState(0);
  const change = (changed) => setEncounter(operation, { opening: changed, isShown: encounter.isShown });
  function load({ target }) {
    const chosen = readyMade(operation).find(({ name }) => name === target.value);
    if (example || confirm("Replace the encounter that you have changed?")) {
      setEncounter(operation, { ...fromExample(chosen), isShown: encounter.isShown });
    }
    setEdition(edition + 1);
  }
  const examples = html`<select class="examples" aria-label="Ready-made encounter" value=${example ?? ""}
    onChange=${load}>
    <option value="" disabled hidden>Load a ready-made one…</option>
    ${readyMade(operation).map(({ name, summary }) => html`<option value=${name}>${summary ?? name}</option>`)}
  </select>`;
  function entrant(value, place) {
    const set = (changed) => change(setAt(opening, ["combatants", place], changed));
    const remove = () => {
      setEdition(edition + 1);
      set(undefined);
    };
    return html`<${Entrant} key=${`${edition}/${place}`} shape=${combatantShape(operation)} value=${value}
      path=${["combatants", place]} colour=${sideClass(opening.combatants, value.side)} onChange=${set}
      onRemove=${remove} inRow=${IN_A_ROW.filter((key) => !(hidesControl && key === "control"))} />`;
  }
  const form = { problem, choicesAt: (path) => choicesIn(opening, path) };
  const paste = (value) => isOpening(value) && change({ combatants: value.combatants, max_rounds: value.max_rounds });
  const more = () => html`
    <${Field} shape=${childOf(operation.request, "max_rounds")} value=${opening.max_rounds} path=${["max_rounds"]}
      label="Max rounds" onChange=${(value) => change(setAt(opening, ["max_rounds"], value))} />
    <div class="control">
      <${JsonInput} aria-label="The encounter as JSON" value=${opening} onChange=${paste} />
    </div>`;
  return html`<${Panel} name="encounter" heading="Encounter" aside=${examples}>
    <${FormContext.Provider} value=${form}>
      <ul>${opening.combatants.map(entrant)}</ul>
      <${Newcomers} operation=${operation} label="Add a combatant" onPick=${(...picked) => enlist(operation, ...picked)} />
      <${Fold} summary="Rounds, and the encounter as JSON" content=${more} />
    <//>
    ${children}
  <//>`;
}

function Entrant({ colour, inRow, onRemove, ...props }) {
  const { shape, value, path, onChange } = props;
  const form = useContext(FormContext);
  const [unfolded, setUnfolded] = useState(false);
  const isOpen = unfolded || (isAtFault(form, path) && !inRow.some((key) => isAtFault(form, [...path, key])));
  const field = (
    key,
  ) => html`<${Field} key=${key} shape=${childOf(shape, key)} value=${value[key]} path=${[...path, key]}
    label=${key === "position" ? "Metres" : title(key)} onChange=${(part) => onChange(setAt(value, [key], part))} />`;
  return html`<li class=${`entrant ${colour}`} aria-label=${labelOf(value)}>
    <div class="head">
      <button type="button" class="fold" aria-expanded=${isOpen} onClick=${() => setUnfolded(!isOpen)}>
        <b>${labelOf(value)}</b><small>${weaponsOf(value)?.join(", ")}</small>
      </button>
      <button type="button" class="remove" aria-label=${`Remove ${labelOf(value)}`} onClick=${onRemove}>×</button>
    </div>
    <div class="in-a-row">${inRow.map(field)}</div>
    ${isOpen && html`<div class="sheet"><${Fields} ...${props} except=${IN_A_ROW} upfront=${["tactics"]} /></div>`}
  </li>`;
}
