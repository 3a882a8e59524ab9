// The map of a fight: where everyone is, how they came there, and moving on it.

import { readJson } from "../../fight/encounter-file.js";
import { act, arrange } from "../../fight/moves.js";
import { combatantIn, namesIn, sideClass, standings } from "../../fight/standing.js";
import { t } from "../../language.js";
import { readMap } from "../../map/universal-vtt.js";
import { announce } from "../../store.js";
import { html } from "../../ui.js";
import { Board } from "../map/board.js";
import { MapEditor } from "../map/editor.js";
import { Panel, takingFiles } from "../parts.js";

/** The paths of the last move, and more faintly the others of this round and the one before. */
function pathsIn(moves) {
  const results = moves.map(({ result }) => result).filter(Boolean);
  const last = results.at(-1);
  const colourOf = (id) => sideClass(last.fight.combatants, combatantIn(last, id)?.side);
  return results.flatMap((result) =>
    result.events
      .filter(({ path, round }) => path?.length > 1 && (result === last || round >= last.fight.round - 1))
      .map(({ path, actor }) => ({ points: path, colour: colourOf(actor), isOld: result !== last })),
  );
}

function sceneOf(moves, result) {
  const { combatants, map, turn } = result.fight;
  const tokens = standings(result)
    .filter(({ combatant }) => !combatant.fled)
    .map(({ combatant: { id, at, bulk, side, hidden }, name, isOut }) => {
      const colour = sideClass(combatants, side);
      return { key: id, name, at, bulk, isOut, isHidden: hidden, hasTurn: id === turn, colour };
    });
  return { walls: map?.walls ?? [], tokens, paths: pathsIn(moves) };
}

/** Only to look at. */
export const MapOfRun = ({ move }) => html`<div class="map"><${Board} ...${sceneOf([move], move.result)} /></div>`;

export function FightMap({ operation, moves, result, onPick }) {
  const scene = sceneOf(moves, result);
  const { decision } = result;
  const actor = decision?.kind === "turn" ? decision.actor : null;
  const send = (event, label) => arrange(operation, () => event, label);
  function changeMap(change, label) {
    const eventOf = ({ fight: { map } }) => ({ type: "map", map: { arms_length: map?.arms_length, ...change(map) } });
    arrange(operation, eventOf, label);
  }
  const walk = (destination) => act(operation, () => ({ type: "move", actor, destination }), t("Move"));
  const place = ({ key, name }, at) => send({ type: "edit", target: key, at }, t("Moved {name}", { name }));
  function onDoor(position, label) {
    const { id, open } = scene.walls[position];
    send({ type: "map", [open ? "close" : "open"]: [id] }, label);
  }
  async function open(file) {
    try {
      const { map } = await readMap(operation, readJson(await file.text()));
      changeMap(() => map, t("Opened {name}", file));
    } catch ({ message }) {
      announce(`${file.name}: ${message}`);
    }
  }
  const boardFor = (tool) => ({
    ...scene,
    onDoor,
    onWalls: (change, label) => changeMap((map) => ({ walls: change(map?.walls ?? []) }), label),
    onPick: ({ key }) => onPick(key),
    onPut: (token, at) => (tool === "move" && token.key === actor ? walk(at) : place(token, at)),
    onSpot: tool === "move" && actor ? walk : undefined,
  });
  const going = t("Press a spot, and {name} goes there.", { name: namesIn(result)(actor) });
  const moving = {
    move: [t("Move"), actor ? going : t("You can step in once this decision is settled.")],
    place: [t("Place"), t("Drag a token to put it anywhere, at no cost.")],
  };
  return html`<${Panel} name="map" heading=${t("Map")} ...${takingFiles(open)}>
    ${decision ? html`<${MapEditor} moving=${moving} boardFor=${boardFor} />` : html`<${Board} ...${scene} />`}
  <//>`;
}
