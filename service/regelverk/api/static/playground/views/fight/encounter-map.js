// The encounter's map.

import { nameOf } from "../../fight/combatants.js";
import { editCombatant, editEncounter, encounterOf } from "../../fight/encounter.js";
import { sideClass } from "../../fight/standing.js";
import { FormContext } from "../../form/context.js";
import { Fields } from "../../form/field.js";
import { isAtFault } from "../../form/frames.js";
import { setAt, without } from "../../json.js";
import { t } from "../../language.js";
import { isOnMap, offMap, onMap } from "../../map/placing.js";
import { surveyed } from "../../map/universal-vtt.js";
import { isPoint } from "../../map/walls.js";
import { childOf, pared } from "../../schema.js";
import { html, useContext } from "../../ui.js";
import { MapEditor } from "../map/editor.js";
import { Fold, singly } from "../parts.js";

export function EncounterMap({ operation }) {
  const form = useContext(FormContext);
  const { opening, rows } = encounterOf(operation);
  const { combatants, map } = opening;
  const edit = (change, label) => editEncounter(operation, change, { label });
  const button = (text, change, label) =>
    html`<button type="button" class="quiet" onClick=${singly(() => edit(change, label))}>${text}</button>`;
  if (!isOnMap(opening)) {
    return html`<div class="no-map">
      ${button(t("Add a map"), (old) => ({ ...onMap(old), map: {} }), t("Added a map"))}
      <small>${t("Or drop a Universal VTT file here.")}</small>
    </div>`;
  }
  const shape = childOf(operation.request, "map");
  const { walls, fault } = surveyed(operation, map);
  // Once they are edited, a file's walls are the encounter's own.
  const setWalls = (changed, label) => {
    const own = map?.universal_vtt ? pared(childOf(shape, "walls"), changed) : changed;
    edit((old) => ({ ...old, map: { ...without(old.map, "universal_vtt", "metres_per_square"), walls: own } }), label);
  };
  const tokens = combatants
    .map((each, place) => {
      const { at, bulk, count, hidden: isHidden, side } = each;
      const colour = sideClass(combatants, side);
      return { key: rows[place], place, name: nameOf(each), at, bulk, count, isHidden, colour };
    })
    .filter(({ at }) => isPoint(at));
  const board = {
    walls: walls ?? [],
    tokens,
    onWalls: (change, label) => walls && setWalls(change(walls), label),
    onDoor: (place, label) => setWalls(setAt(walls, [place, "open"], !walls[place].open), label),
    onPut: ({ place, name }, at) =>
      editCombatant(operation, place, { ...combatants[place], at }, t("Moved {name}", { name })),
  };
  const isAmiss = isAtFault(form, ["map"]);
  const figures = () => html`<${Fields} shape=${shape} value=${map ?? {}} path=${["map"]} room=${Infinity}
    key=${Boolean(map?.universal_vtt)} except=${["universal_vtt", map?.universal_vtt ? "walls" : "metres_per_square"]}
    onChange=${(changed) => edit((old) => ({ ...old, map: changed }), null)} />`;
  return html`<div class="map" role="group" aria-label=${t("Map")}>
    <div class="files">
      <b>${t("Map")}</b>
      ${tokens.length < combatants.length && button(t("Put everyone on it"), onMap, t("Changed the encounter"))}
      ${button(t("Remove the map"), offMap, t("Removed the map"))}
    </div>
    ${fault && html`<p class="callout bad" role="alert">${fault}</p>`}
    <${MapEditor} moving=${{ place: [t("Place"), t("Drag a token. Press a door to open or close it.")] }}
      boardFor=${() => board} />
    <${Fold} key=${isAmiss} summary=${t("The map in figures")} content=${figures} startsOpen=${isAmiss} />
  </div>`;
}
