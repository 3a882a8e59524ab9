// The menu of those who can be added to an encounter or a fight.

import { combatantFrom, encounterOf, readyMade } from "../../fight/encounter.js";
import { combatantShape } from "../../fight/shapes.js";
import { without } from "../../json.js";
import { blank } from "../../schema.js";
import { state } from "../../store.js";
import { html } from "../../ui.js";

export const labelOf = (combatant) => String((combatant.character ?? combatant.machine)?.name || combatant.id || "");

export function Newcomers({ operation, label, onPick }) {
  const listed = (combatants) => [...new Map(combatants.map((each) => [labelOf(each), without(each, "count")]))];
  const groups = Object.entries({
    "In play": state.inPlay
      .map((piece) => [piece.label, combatantFrom(operation, piece), piece])
      .filter(([, each]) => each),
    "In the encounter": listed(encounterOf(operation).opening.combatants),
    "Ready-made": listed(readyMade(operation).flatMap(({ value }) => value.combatants)),
    New: [["A blank sheet", blank(combatantShape(operation))]],
  }).filter(([, members]) => members.length > 0);
  function pick({ target }) {
    const [, newcomer, piece] = groups.flatMap(([, members]) => members)[target.selectedIndex - 1];
    target.selectedIndex = 0;
    onPick(newcomer, piece);
  }
  return html`<select class="newcomers" aria-label=${label} onChange=${pick}>
    <option disabled selected hidden>${label}…</option>
    ${groups.map(
      ([name, members]) =>
        html`<optgroup label=${name}>${members.map(([text]) => html`<option>${text}</option>`)}</optgroup>`,
    )}
  </select>`;
}
