// What can be pressed on a map: combatants and doors. They are buttons, and so have the focus and a name.

import { t } from "../../language.js";
import { boxOf } from "../../map/frame.js";
import { pointsOf, spotAt } from "../../map/walls.js";
import { html, useLayoutEffect, useRef, useState } from "../../ui.js";
import { singly } from "../parts.js";
import { confirms, isDrag, pointOf, stepFrom, styleAt } from "./steering.js";

/**
 * @typedef {object} Token
 * @property {string} key
 * @property {string} name
 * @property {{x: number, y: number}} at
 * @property {string} colour
 * @property {number} [bulk]
 * @property {number} [count]
 * @property {boolean} [isOut]
 * @property {boolean} [isHidden]
 * @property {boolean} [hasTurn]
 */

const LEAST_PIXELS = 20;
const MOST_PIXELS = 34;
const NAMED_WITHIN_PIXELS = 44;

/** "Krin" is K, and "ghoul-3" is G3. */
const initials = (name) => ([...name][0] ?? "?").toUpperCase() + (name.match(/\d{1,2}$/)?.[0] ?? "");

export function Tokens({ tokens, ...props }) {
  const { view } = props;
  const size = Math.min(MOST_PIXELS, Math.max(LEAST_PIXELS, view.scale * 1.2));
  const spots = Map.groupBy(tokens, ({ at }) => `${at.x} ${at.y}`);
  // Those on one spot stand in a ring round it, so that each can be reached.
  function pixelsOf(token) {
    const crowd = spots.get(`${token.at.x} ${token.at.y}`);
    const angle = (2 * Math.PI * crowd.indexOf(token)) / crowd.length;
    const radius = crowd.length > 1 ? size * 0.35 * Math.sqrt(crowd.length) : 0;
    const { x, y } = view.pixels(token.at);
    return { x: x - radius * Math.cos(angle), y: y - radius * Math.sin(angle) };
  }
  const all = tokens.map(pixelsOf);
  const hasRoom = (own) =>
    all.every((other) => other === own || Math.hypot(other.x - own.x, other.y - own.y) > NAMED_WITHIN_PIXELS);
  return tokens.map(
    (token, place) => html`<${Piece} key=${token.key} token=${token} pixels=${all[place]} size=${size}
      isNamed=${hasRoom(all[place])} ...${props} />`,
  );
}

/** It is carried by the pointer or the arrow keys, and nothing changes until it is put down. */
function Piece({ token, pixels, size, isNamed, view, walls, onPut, onPick }) {
  const { name, at, count } = token;
  const [carried, setCarried] = useState(null);
  const [press, button] = [useRef(null), useRef(null)];
  useLayoutEffect(
    () => void (carried && !press.current && button.current.scrollIntoView({ block: "nearest" })),
    [carried],
  );
  async function put(point) {
    await onPut(token, point);
    setCarried(null);
  }
  const drop = () => {
    press.current = null;
    setCarried(null);
  };
  const handlers = {
    onPointerDown(event) {
      if (event.button !== 0) return;
      event.currentTarget.setPointerCapture(event.pointerId);
      press.current = { clientX: event.clientX, clientY: event.clientY, isDragged: false };
    },
    onPointerMove(event) {
      if (!press.current) return;
      press.current.isDragged ||= isDrag(press.current, event);
      if (press.current.isDragged) setCarried(spotAt(walls, pointOf(view, event)));
    },
    onPointerUp(event) {
      if (press.current?.isDragged) put(spotAt(walls, pointOf(view, event)));
      else if (press.current) onPick?.(token);
      press.current = null;
    },
    onKeyDown(event) {
      const next = stepFrom(carried ?? at, event);
      if (next) setCarried(next);
      else if (confirms(event) && carried) put(carried);
      else if (event.key === "Escape") drop();
      else return;
      event.preventDefault();
    },
    // A pointer's press is dealt with above, since the end of a drag is a click too.
    onClick: ({ detail }) => detail === 0 && onPick?.(token),
    onPointerCancel: drop,
    onBlur: () => press.current || drop(),
  };
  const sizes = { "--size": `${size}px`, "--bulk": `${(Number(token.bulk) || 0) * view.scale}px` };
  const states = [token.isOut && "out", token.isHidden && "unseen", carried && "carried"].filter(Boolean);
  return html`<button type="button" class=${["token", token.colour, ...states].join(" ")} ref=${button} title=${name}
    style=${{ ...styleAt(carried ? view.pixels(carried) : pixels), ...sizes }} aria-current=${token.hasTurn}
    aria-label=${t("{name} at {x}, {y}", { name, ...(carried ?? at) })} ...${onPut && handlers}>
    ${initials(name)}${(isNamed || count > 1) && html`<span>${name}${count > 1 && ` ×${count}`}</span>`}
  </button>`;
}

export function Doors({ view, walls, onToggle }) {
  const size = `${Math.min(12, Math.max(6, view.scale))}px`;
  function door(wall, place) {
    if (!wall?.id || pointsOf(wall).length === 0) return null;
    const label = wall.open ? t("Close {id}", wall) : t("Open {id}", wall);
    return html`<button type="button" key=${place} class=${wall.open ? "handle open" : "handle"} aria-label=${label}
      title=${label} style=${{ ...styleAt(view.pixels(boxOf(wall.points))), "--size": size }}
      onClick=${singly(() => onToggle(place, label))} />`;
  }
  return walls.map(door);
}
