// What to show of how someone stands. Fields are picked by name, from a combatant, its sheets and its effects.

import { catalog, nameOfItem } from "../catalogs.js";
import { isEmpty, isObject } from "../json.js";
import { t, tn } from "../language.js";
import { brief, words } from "../words.js";
import { sideKey } from "./combatants.js";

const ALWAYS = ["daze", "wounds"];
const UNLESS_ZERO = ["penalty", "stagger", "cover", "bulk", "fate", "rot", "bullets", "bots", "held_by"];
const IN_A_FIGHT = ["initiative", "field"];
/** Those of a sheet that the game master most often sets by hand. */
export const HEALTH = ["hit_points", ...ALWAYS, "conditions"];
const LISTS = ["conditions", "crippled", "critical_injuries", "ongoing"];
/** By list, the table that names its ids, where those say too little: `eye` is a Gouged Eye. */
const TABLES = { critical_injuries: "/brp/catalog/critical-injuries" };
const FLAGS = ["prone", "surprised", "dead"];
/** Fields that are worth a mark unless they have this value. */
const USUAL = { life: "alive", consciousness: "alert" };
const FATES = ["dead", "dying", "down", "fled"];
const GRAVE = ["dead", "dying", "destroyed"];

export const combatantIn = (result, id) => result.fight.combatants.find((each) => each.id === id);

/** A function from an id to what the steps call that combatant. */
export function namesIn(result) {
  const names = new Map(result?.effects.combatants.map(({ id, name }) => [id, name]));
  return (id) => names.get(id) ?? id;
}

/** The sides in the order in which they joined, which gives each its colour. */
export const sidesOf = (combatants) => [...new Set(combatants.map(({ side }) => side))];

export function sideClass(combatants, side) {
  return `side-${[...new Set(sidesOf(combatants).map(sideKey))].indexOf(sideKey(side)) % 5}`;
}

/** Gives `{health, vitals, figures, marks}`, from objects that may be half typed. `fate` is the fight's word on it. */
export function conditionOf(objects, { fate = undefined, also = [] } = {}) {
  const holders = objects.flatMap((each) => [each, each?.supplies]).filter(isObject);
  const all = (key) => holders.map((holder) => holder[key]).filter((value) => !isEmpty(value));
  const figure = (key) => all(key).map((value) => [words(key), brief(value)]);
  const items = (key) => all(key).flat().filter(Boolean);
  const ids = [
    fate,
    ...Object.entries(USUAL).flatMap(([key, usual]) => all(key).filter((value) => value !== usual)),
    ...FLAGS.filter((key) => all(key).includes(true)),
  ];
  const marks = [
    ...ids.filter(Boolean).map((id) => ({ text: words(id), isGrave: id === fate || GRAVE.includes(id) })),
    ...LISTS.flatMap((key) => items(key).map((item) => markOf(key, item))),
  ];
  const [[now], [most]] = [all("hit_points"), all("max_hit_points")];
  const loaded = items("weapons").filter(({ ammunition }) => ammunition != null);
  return {
    health: most !== undefined && { now: now ?? most, most },
    vitals: ALWAYS.flatMap(figure),
    figures: [
      ...[...also, ...UNLESS_ZERO].flatMap(figure).filter(([, value]) => value !== "0"),
      ...all("dying_rounds").map((count) => [t("rounds to live"), count]),
      ...loaded.map(({ name, ammunition }) => [t("{name} ammo", { name }), ammunition]),
    ],
    marks: marks.filter((mark, place) => marks.findIndex(({ text }) => text === mark.text) === place),
  };
}

function markOf(key, item) {
  if (typeof item === "string") {
    const text = key === "crippled" ? t("{part} crippled", { part: words(item) }) : words(item);
    return { text, isGrave: GRAVE.includes(item) };
  }
  const listed = TABLES[key] && catalog(TABLES[key]).find(({ id }) => id === item.id);
  const name = item.name ?? (listed ? nameOfItem(listed) : words(item.id ?? item.type ?? item.kind ?? brief(item)));
  if (item.seconds_to_live == null) return { text: name, isGrave: false };
  return { text: t("{name}: dies in {time}", { name, time: duration(item.seconds_to_live) }), isGrave: true };
}

function duration(seconds) {
  if (seconds >= 48 * 3600) return tn(Math.floor(seconds / (24 * 3600)), "{count} day", "{count} days");
  if (seconds >= 2 * 3600) return `${Math.floor(seconds / 3600)} h`;
  return seconds >= 120 ? `${Math.floor(seconds / 60)} min` : `${seconds} s`;
}

/** Everyone by turn, and then those who have none. */
export function standings({ fight, effects }) {
  const ids = new Set([...effects.order, ...fight.combatants.map(({ id }) => id)]);
  return [...ids].map((id) => {
    const place = fight.combatants.findIndex((each) => each.id === id);
    const [combatant, own] = [fight.combatants[place], effects.combatants[place]];
    const fate = FATES.find((each) => effects[each]?.includes(id));
    const holders = [combatant, combatant.character, combatant.machine, own.effects];
    const isOut = effects.down.includes(id) || effects.fled.includes(id);
    return { combatant, name: own.name, isOut, ...conditionOf(holders, { fate, also: IN_A_FIGHT }) };
  });
}
