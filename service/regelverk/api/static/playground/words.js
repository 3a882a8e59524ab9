// The API's names and values, as words for people.

import { isEmpty, isScalar } from "./json.js";
import { childOf, memberOf } from "./schema.js";

export const words = (name) => String(name).replaceAll("_", " ");

export function title(name) {
  const text = words(name);
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** A path as a phrase: `["combatants", 0]` is "combatant 1". */
export function phrase(path) {
  const word = (key, place) => (typeof path[place + 1] === "number" ? singular(words(key)) : words(key));
  return path.map((key, place) => (typeof key === "number" ? key + 1 : word(key, place))).join(" ");
}

export const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;

/** The name itself, or with the first number that makes it none of those that are taken. */
export function unused(name, taken, joint = " ") {
  let candidate = name;
  for (let number = 2; taken.includes(candidate); number++) candidate = name + joint + number;
  return candidate;
}

/** One item of a list with this name. */
export const singular = (name) => name.replace(/ies$/, "y").replace(/(?<!s)s$/, "");

/** A value in a few words. `shape` tells an enum's member, which is worded, from a user's text, which is not. */
export function brief(value, shape = {}) {
  if (isEmpty(value)) return "none";
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (isScalar(value)) return shape.enum ? words(value) : String(value);
  if (Array.isArray(value)) {
    const items = value.map((item) => brief(item, childOf(shape)));
    return items.join(items.some((item) => item.includes(", ")) ? "; " : ", ");
  }
  return nameOf(value) ?? briefFields(value, memberOf(shape, value));
}

const nameOf = ({ name, ref, id }) => [name, ref, id].find((each) => each && typeof each === "string");

function briefFields(value, shape) {
  const field = ([key, item]) => {
    const name = shape.kind === "map" ? key : words(key);
    const text = brief(item, childOf(shape, key));
    return item === true ? name : key === "type" ? text : `${name} ${text}`;
  };
  return Object.entries(value)
    .filter(([, item]) => !isEmpty(item) && item !== false)
    .map(field)
    .join(", ");
}

export function percent(probability) {
  if (probability > 0 && probability < 0.0005) return "<0.1%";
  if (probability < 1 && probability >= 0.9995) return ">99.9%";
  return `${Number((probability * 100).toFixed(1))}%`;
}
