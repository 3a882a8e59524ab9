// Brings a kept sheet up to date with its actor. It compares three sheets: what the actor gave last time (`was`),
// what it gives `now`, and what play has made of the first (`kept`).

import { same } from "../flags.mjs";

/** These have fields on the actor, to which every result is written. */
const THE_ACTORS = ["ref", "name", "supplies", "conditions", "rot", "permanent_rot", "experience"];
const KNOWN_ONCE = ["talents", "mutations", "animal_powers"];
const GAUGES = { hit_points: "max_hit_points", bonus: "max_bonus", rating: "max_rating" };

/** The actor has one number for them, loose or in a gun. */
export const bulletsOf = ({ supplies, weapons }) => supplies.bullets + total(weapons.map((each) => each.ammunition));

const total = (numbers) => numbers.reduce((sum, each) => sum + each, 0);

export function merged(was, now, kept) {
  if (!kept) return now;
  if (!was) return fromFirstRelease(now, kept);
  const sheet = byField(was, now, kept, (before, after, own, field) => {
    if (THE_ACTORS.includes(field)) return after;
    if (field === "skills" || field === "attributes") return byField(before, after, own, added);
    if (field === "hit_points") return own === 0 && after ? 0 : added(before, after, own);
    if (field === "max_hit_points") return added(before, after, own, field, 1);
    if (KNOWN_ONCE.includes(field)) return onceEach(list(before ?? [], after ?? [], own ?? []));
    if (Array.isArray(after)) return list(before ?? [], after, own ?? []);
    return item(before, after, own);
  });
  return withBulletsOf(now, kept, sheet);
}

/** The module's version 1 kept no `was`, and wrote nothing to the actor. */
function fromFirstRelease(now, kept) {
  const was = byField(kept, now, kept, (own, after, _, field) => {
    if (["skills", "attributes", "max_hit_points"].includes(field)) return own;
    if (field === "hit_points") return kept.max_hit_points;
    if (!Array.isArray(own)) return own?.ref === after?.ref ? after : own;
    return own.filter((each) => each.ref).map((each) => twin(each, after) ?? each);
  });
  const [rot, permanent_rot] = ["rot", "permanent_rot"].map((field) => Math.max(now[field], kept[field]));
  return { ...merged(was, now, kept), rot, permanent_rot };
}

function byField(was, now, kept, choose) {
  const fields = Object.keys({ ...now, ...kept });
  const values = fields.map((field) => [field, choose(was[field], now[field], kept[field], field)]);
  const whole = Object.fromEntries(values.filter(([, value]) => value !== undefined));
  for (const [left, most] of Object.entries(GAUGES)) {
    if (whole[left] > (whole[most] ?? Infinity)) whole[left] = whole[most];
  }
  return whole;
}

const latest = (was, now, kept) => (same(was, now) ? kept : now);

/** A skill that play has raised by 5 stays 5 above the actor's, and a wound of 5 stays a wound of 5. */
function added(was, now, kept, _field, least = 0) {
  return [was, now, kept].every(Number.isInteger) ? Math.max(least, kept + now - was) : latest(was, now, kept);
}

function item(was, now, kept) {
  const isOneItem = [was, now, kept].every((each) => each?.ref && each.ref === was.ref);
  return isOneItem ? byField(was, now, kept, latest) : latest(was, now, kept);
}

const twin = ({ ref }, among) => (ref ? among.find((each) => each.ref === ref) : undefined);

/** What play has added has no `ref`, and stays. What play has used up comes back only if the actor's is changed. */
function list(was, now, kept) {
  const staying = kept.map((own) => item(twin(own, was), twin(own, now), own)).filter(Boolean);
  return [...staying, ...now.filter((each) => !twin(each, kept) && !was.some((old) => same(old, each)))];
}

/** An item that is added for what play has gained does not replace it, or deleting the item would undo the gain. */
const onceEach = (all) => all.filter(({ ref, id }) => !ref || !id || !all.some((each) => !each.ref && each.id === id));

/** A gun that was there stays as full as it was, as far as the actor's bullets go. */
function withBulletsOf(now, kept, sheet) {
  if (now.supplies.bullets === null) return sheet;
  let bullets = bulletsOf(now);
  const weapons = sheet.weapons.map((weapon) => {
    const loaded = twin(weapon, now.weapons) ?? weapon;
    if (loaded.ammunition === null) return { ...weapon, ammunition: null };
    const ammunition = Math.min(bullets, twin(weapon, kept.weapons)?.ammunition ?? loaded.ammunition);
    bullets -= ammunition;
    return { ...weapon, ammunition };
  });
  return { ...sheet, weapons, supplies: { ...sheet.supplies, bullets } };
}
