// Shows a sheet's conditions on its tokens, as status icons.

import { MODULE } from "../settings.mjs";
import { addStatus } from "../versions.mjs";
import { homeOf, keep, keptSheet } from "./sheet.mjs";

const condition = (id) => (shown) => shown.sheet.conditions.includes(id);

/** Each has one of Foundry's own icons. */
const STATUSES = {
  broken: { icon: "unconscious", overlay: true, on: ({ sheet, broken }) => broken && !sheet.dead },
  injured: { icon: "blood", on: ({ sheet }) => sheet.critical_injuries.length > 0 },
  affected: { icon: "aura", on: ({ sheet }) => sheet.ongoing.length > 0 },
  prone: { icon: "falling", on: ({ stance }) => stance?.prone },
  held: { icon: "net", on: ({ stance }) => stance?.held_by },
  starving: { icon: "degen", on: condition("starving") },
  dehydrated: { icon: "sun", on: condition("dehydrated") },
  sleepless: { icon: "eye", on: condition("sleepless") },
  hypothermic: { icon: "frozen", on: condition("hypothermic") },
};

export function registerStatuses() {
  for (const [name, { icon }] of Object.entries(STATUSES)) {
    addStatus({ id: `${MODULE}-${name}`, name: `REGELVERK.${name}`, img: `icons/svg/${icon}.svg`, hud: false });
  }
}

/** Keeps a result's sheet, and shows it. `stance` is the combatant, while a fight lasts. */
export async function keepAndShow(actor, { sheet, imported, broken, stance }) {
  const [home, wasDead] = [homeOf(actor), keptSheet(actor)?.dead];
  await keep(actor, sheet, imported);
  for (const [name, { on, overlay = false }] of Object.entries(STATUSES)) {
    await setStatus(home, `${MODULE}-${name}`, Boolean(on({ sheet, broken, stance })), overlay);
  }
  // The game master sets this one too, with the tracker's skull.
  if (sheet.dead || wasDead) await setStatus(home, CONFIG.specialStatusEffects.DEFEATED, sheet.dead, true);
}

export const hasFallen = (actor) => homeOf(actor).statuses.has(`${MODULE}-broken`) || Boolean(keptSheet(actor)?.dead);

export async function clearStance(actor) {
  for (const name of ["prone", "held"]) await setStatus(homeOf(actor), `${MODULE}-${name}`, false, false);
}

async function setStatus(actor, id, active, overlay) {
  if (actor.statuses.has(id) !== active) await actor.toggleStatusEffect(id, { active, overlay });
}
