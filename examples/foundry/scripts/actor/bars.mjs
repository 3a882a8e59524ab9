// Hit points and ammunition as a token's bars.

import { flags, readFlag, same } from "../flags.mjs";
import { hasKey } from "../secrets/seal.mjs";
import { KEY_CHANGED, MODULE } from "../settings.mjs";
import { isSecret } from "./kept.mjs";
import { keptSheet, lastImport } from "./sheet.mjs";

function barsOf(actor) {
  const sheet = actor && keptSheet(actor);
  if (!sheet) return null;
  const { hit_points, max_hit_points } = sheet;
  return { bar1: max_hit_points && { value: hit_points, max: max_hit_points }, bar2: roundsOf(sheet, actor) };
}

function roundsOf({ weapons }, actor) {
  const gun = weapons.find(({ ammunition }) => ammunition !== null);
  if (!gun) return null;
  const loaded = lastImport(actor)?.character.weapons.find(({ ref }) => ref === gun.ref);
  return { value: gun.ammunition, max: gun.capacity ?? Math.max(gun.ammunition, loaded?.ammunition ?? 0, 1) };
}

const redraw = (token) => token.object?.renderFlags.set({ refreshBars: true });

export function registerBars() {
  // A bar can name only a field of the system's, and the system has none for hit points.
  CONFIG.Token.documentClass = class extends CONFIG.Token.documentClass {
    getBarAttribute(name, options) {
      const bar = !options?.alternative && (barsOf(this.actor) ?? readFlag(this, "bars"))?.[name];
      if (!bar) return super.getBarAttribute(name, options);
      return { type: "bar", attribute: `${MODULE}.${name}`, editable: false, ...bar };
    }
  };
  Hooks.on("updateActor", (actor, change, _options, userId) => {
    if (!change.flags?.[MODULE]) return;
    for (const token of actor.getDependentTokens()) {
      redraw(token);
      if (userId === game.user.id) publishBars(token);
    }
  });
  Hooks.on("updateToken", (token, change) => {
    if (change.flags?.[MODULE]) redraw(token);
    if (game.user.isActiveGM && ("displayBars" in change || "hidden" in change)) publishBars(token);
  });
  Hooks.on("createToken", (token) => void (game.user.isActiveGM && publishBars(token)));
  Hooks.on(KEY_CHANGED, () => canvas.scene?.tokens.forEach(redraw));
}

/** Players cannot open an NPC's sheet, so a token whose bars the game master shows to all has their figures. */
async function publishBars(token) {
  if (!hasKey() || !token.actor) return;
  const { HOVER, ALWAYS } = CONST.TOKEN_DISPLAY_MODES;
  const isShown = isSecret(token.actor) && !token.hidden && [HOVER, ALWAYS].includes(token.displayBars);
  const bars = isShown ? barsOf(token.actor) : null;
  if (!same(bars, readFlag(token, "bars"))) await token.update(flags({ bars }));
}

/** A new token shows its bars to nobody. */
export async function showBars(token) {
  const { NONE, OWNER } = CONST.TOKEN_DISPLAY_MODES;
  if (token?.displayBars === NONE) await token.update({ displayBars: OWNER });
}
