// An actor's percentile sheet: reading it from the actor, and writing results back.

import { flags, readFlag } from "../flags.mjs";
import { word } from "../markup.mjs";
import { requireKey } from "../secrets/seal.mjs";
import { callService } from "../service.mjs";
import { MODULE } from "../settings.mjs";
import { isSecret, isShut, keeping, keptOn, ownFlagsOf } from "./kept.mjs";
import { bulletsOf, merged } from "./merge.mjs";

/** The system's fields, each with how a sheet gives it. */
const COUNTS = {
  "system.resources.grub.value": (sheet) => sheet.supplies.grub,
  "system.resources.water.value": (sheet) => sheet.supplies.water,
  "system.resources.booze.value": (sheet) => sheet.supplies.booze,
  "system.resources.bullets.value": bulletsOf,
  "system.rot.value": (sheet) => sheet.rot,
  "system.rot.permanent": (sheet) => sheet.permanent_rot,
  "system.xp.value": (sheet) => sheet.experience,
};

const isPlayed = (actor) => actor.type !== "npc" && actor.hasPlayerOwner;

/**
 * Who keeps the sheet. An unlinked token has an actor of its own, but a player's character outlives the scene, also
 * while it is a friend whose player is away.
 */
export function homeOf(actor) {
  const base = actor.isToken && actor.token.baseActor;
  if (!base) return actor;
  const isAway = readFlag(base, "played") && actor.token.disposition === CONST.TOKEN_DISPOSITIONS.FRIENDLY;
  return (isPlayed(base) || isAway) && !isOneOfSeveral(actor.token) ? base : actor;
}

/** Tokens that have fought as several creatures stay so when a player is given their actor. */
function isOneOfSeveral(token) {
  // Version 1 left a sheet on every token of a player's character, but nothing `imported`.
  const hasFought = (each) => Boolean(ownFlagsOf(each)?.imported);
  const isAnother = (each) => each !== token && each.actorId === token.actorId && hasFought(each);
  return hasFought(token) && token.parent.tokens.filter(isAnother).length > 0;
}

const stored = (actor, name) => keptOn(homeOf(actor), name) ?? keptOn(actor, name);

/** The sheet as the last result left it, or null. */
export const keptSheet = (actor) => stored(actor, "brp");

/** What the actor gave when it was last read: its `character`, and the texts of its `warnings`. */
export const lastImport = (actor) => stored(actor, "imported");

/** The `kept` `sheet` brought up to date, what was `imported` for it, and the warnings that are `news`. */
export async function read(actor, { kept = keptSheet(actor) } = {}) {
  const home = homeOf(actor);
  const isLost = isShut(home, "brp") || (!keptOn(home, "brp") && isShut(actor, "brp"));
  // Without the key, a result would be kept over a sheet that has not been read.
  if (isLost || isSecret(home)) requireKey();
  const { effects = [], flags: _, ...source } = actor.toObject();
  // A status is only an icon, and the importer would warn of it as of any other effect.
  const body = { actor: { ...source, effects: effects.filter(({ statuses }) => !statuses?.length) } };
  const { character, warnings } = (await callService("/brp/convert/foundry", body)).result;
  const [before, texts] = [lastImport(actor), warnings.map(({ text }) => text)];
  return {
    sheet: merged(before?.character, character, kept),
    imported: { character, warnings: texts },
    news: [
      ...(isLost && !kept ? [word("sheetLost")] : []),
      ...texts.filter((text) => !before?.warnings.includes(text)),
    ],
  };
}

/** Keeps a result's sheet. `imported` is that of the reading that it was made from, unless that is kept already. */
export async function keep(actor, sheet, imported) {
  const [home, options] = [homeOf(actor), { [MODULE]: true }];
  const before = imported?.character ?? keptSheet(actor) ?? sheet;
  // An unlinked token follows its actor, except in the fields that were changed on the token.
  const own = written(actor, before, sheet);
  const kept = keeping(home, { brp: sheet, ...(imported && { imported }) });
  const played = !home.isToken && isPlayed(home) && flags({ played: true });
  await home.update({ ...written(home, before, sheet), ...kept, ...played }, options);
  const behind = Object.entries(own).filter(([path, value]) => foundry.utils.getProperty(actor, path) !== value);
  if (behind.length) await actor.update(Object.fromEntries(behind), options);
}

/** Only the difference is applied, so that half a ration, or what someone has typed in the meantime, is not lost. */
function written(actor, before, after) {
  const change = {};
  for (const [path, count] of Object.entries(COUNTS)) {
    const [old, more] = [foundry.utils.getProperty(actor, path), count(after) - count(before)];
    const value = Math.max(0, Number(old ?? 0) + more);
    if (more && !Number.isNaN(value)) change[path] = typeof old === "string" ? String(value) : value;
  }
  for (const condition of [...before.conditions, ...after.conditions]) {
    const has = after.conditions.includes(condition);
    if (has !== before.conditions.includes(condition)) change[`system.conditions.${condition}.value`] = has;
  }
  return change;
}
