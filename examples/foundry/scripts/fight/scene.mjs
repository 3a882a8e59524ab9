// Between a scene, in pixels, and a fight's map, in metres.

import { readFlag, same } from "../flags.mjs";
import { senseTypes, wallsAround } from "../versions.mjs";

const UNITS = [
  [/^(m|met(er|re)[sn]?|)$/, 1],
  [/^(ft|feet|foot|fot|fuß|fuss|')$/, 0.3048],
  [/^(yds?|yards?)$/, 0.9144],
];
const CENTIMETRE = 0.01;
const MOST_BULK = 100;

/** NaN for a scene whose units are not known here. */
export function metresPerPixel({ grid }) {
  const units = grid.units.trim().toLowerCase().replace(/\.$/, "");
  const [, metres] = UNITS.find(([pattern]) => pattern.test(units)) ?? [];
  return (metres * grid.distance) / grid.size;
}

function pointOf({ x, y }, scene) {
  const metres = (pixels) => Math.round(pixels * metresPerPixel(scene) * 100) / 100;
  return { x: metres(x), y: metres(y) };
}

/** A token's own `x` and `y` lag behind while it glides. Those of its source do not. */
export const placeOf = (token) => pointOf(token.getCenterPoint(token._source), token.parent);

/** What brings all of a token's neighbours within arm's length. A small one may stand in a corner of its square. */
export function bulkOf({ _source: { width, height }, parent: scene }) {
  const beyond = [width, height].map((squares) => Math.abs(squares - 1) / 2);
  if (scene.grid.isGridless && Math.max(width, height) < 1) return 0;
  const squares = scene.grid.isSquare ? Math.hypot(...beyond) : Math.max(...beyond);
  return Math.min(MOST_BULK, pointOf({ x: squares * scene.grid.size, y: 0 }, scene).x);
}

/** A token stands on whole pixels, and a combatant on whole centimetres. */
export function standsAt(token, { x, y }) {
  const place = placeOf(token);
  return Math.hypot(place.x - x, place.y - y) <= CENTIMETRE + metresPerPixel(token.parent);
}

/** The fight has found the way, and Foundry's own test of the walls must not stop it at a corner. */
export function walk(token, path) {
  const [scale, corner] = [metresPerPixel(token.parent), token.getCenterPoint({ ...token._source, x: 0, y: 0 })];
  const waypoints = path.map(({ x, y }) => ({
    x: Math.round(x / scale - corner.x),
    y: Math.round(y / scale - corner.y),
  }));
  return token.move(waypoints, { constrainOptions: { ignoreWalls: true, ignoreCost: true } });
}

/** The map of the scene that a token is on. */
export function mapAround(token) {
  const scene = token.parent;
  const walls = wallsAround(token).flatMap((wall) => wallOf(wall, scene) ?? []);
  if (scene.grid.isGridless) return { walls };
  const neighbour = scene.grid.size * (scene.grid.isSquare ? Math.SQRT2 : 1);
  return { walls, arms_length: pointOf({ x: neighbour + 2, y: 0 }, scene).x + CENTIMETRE };
}

/** One can see through a window and past terrain, so only a plain wall blocks sight. */
function wallOf(wall, scene) {
  const [movement, sight] = [wall.move !== CONST.WALL_MOVEMENT_TYPES.NONE, wall.sight === senseTypes().NORMAL];
  const [x1, y1, x2, y2] = wall.c;
  const points = [pointOf({ x: x1, y: y1 }, scene), pointOf({ x: x2, y: y2 }, scene)];
  if (!(movement || sight) || same(...points)) return null;
  const isDoor = wall.door !== CONST.WALL_DOOR_TYPES.NONE;
  return {
    points,
    id: isDoor ? wall.id : null,
    blocks: movement && sight ? "all" : movement ? "movement" : "sight",
    open: isDoor && wall.ds === CONST.WALL_DOOR_STATES.OPEN,
    cover: readFlag(wall, "cover") ?? 0,
  };
}

/** The event that makes the fight's map `before` into the scene's, or null. A large map is not sent for a door. */
export function mapEvent(before, after) {
  const shape = ({ walls }) => walls.map(({ points, id, blocks, cover }) => [points, id, blocks, cover]);
  if (!before || !same(shape(before), shape(after))) return { type: "map", map: after };
  const doors = after.walls.filter(({ open }, position) => open !== before.walls[position].open);
  const ids = (open) => doors.filter((door) => door.open === open).map(({ id }) => id);
  return doors.length ? { type: "map", open: ids(true), close: ids(false) } : null;
}
