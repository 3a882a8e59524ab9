// Values on Foundry's documents. They are kept as text, since Foundry merges an object into the one before it.

import { MODULE } from "./settings.mjs";

export const readFlag = (document, name) => JSON.parse(document?.getFlag(MODULE, name) ?? "null");

/** The change that sets them, for a document's `update`. */
export function flags(values, textOf = JSON.stringify) {
  const texts = Object.entries(values).map(([name, value]) => [`flags.${MODULE}.${name}`, textOf(value)]);
  return Object.fromEntries(texts);
}

export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
