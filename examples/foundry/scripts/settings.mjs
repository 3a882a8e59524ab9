// The module's settings.

import { word } from "./markup.mjs";

export const MODULE = "regelverk";

/** The hook for when the world's passphrase has changed, or this browser has been given it. */
export const KEY_CHANGED = `${MODULE}.keyChanged`;

const choices = (...values) => Object.fromEntries(values.map((value) => [value, `REGELVERK.monsters_${value}`]));

const SETTINGS = {
  url: {},
  key: {},
  session: {},
  monsters: { choices: choices("ask", "turns", "auto"), default: "ask" },
  scene: { type: Boolean, default: true },
  brp: {},
  noir: {},
  zustaende: {},
};

const textsOf = (name) => ({ name: `REGELVERK.setting_${name}`, hint: `REGELVERK.hint_${name}` });

export function registerSettings() {
  const usual = { scope: "world", config: true, type: String, default: "" };
  for (const [name, own] of Object.entries(SETTINGS)) {
    game.settings.register(MODULE, name, { ...usual, ...textsOf(name), ...own });
  }
  const [unseen, onChange] = [{ ...usual, config: false }, () => Hooks.callAll(KEY_CHANGED)];
  game.settings.register(MODULE, "lock", { ...unseen, onChange });
  game.settings.register(MODULE, "keys", { ...unseen, scope: "client", onChange });
  game.settings.register(MODULE, "fights", { ...unseen, scope: "client" });
}

export function setting(name) {
  const value = game.settings.get(MODULE, name);
  return typeof value === "string" ? value.trim() : value;
}

const GAMES = { brp: "brp", noir: "noir", zustaende: "zustaende", machines: "zustaende" };

const gameOf = (route) => GAMES[route.split("/")[1]];

/** Those of the game that a route belongs to, if any are set. */
export function houseRules(route) {
  const name = gameOf(route);
  if (!name || !setting(name)) return undefined;
  try {
    return JSON.parse(setting(name));
  } catch {
    // `word` would take the braces of the hint's example for a blank.
    throw badHouseRules(route, game.i18n.localize(textsOf(name).hint));
  }
}

export const badHouseRules = (route, reason) =>
  new Error(word("badSetting", { name: word(`setting_${gameOf(route)}`), reason }));
