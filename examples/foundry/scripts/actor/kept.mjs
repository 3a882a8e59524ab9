// What is kept beside an actor. It is sealed unless a player owns the actor.

import { flags, same } from "../flags.mjs";
import { isSealed, opened, sealed } from "../secrets/seal.mjs";
import { MODULE } from "../settings.mjs";

/** `waiting` is only read, by `upgrade.mjs`. */
const NAMES = ["brp", "imported", "waiting"];

export const isSecret = (actor) => !actor.hasPlayerOwner;

/** Null if there is none, or this browser cannot open it. */
export function keptOn(actor, name) {
  const text = actor.getFlag(MODULE, name);
  if (!isSealed(text)) return JSON.parse(text ?? "null");
  const { of, value = null } = opened(text) ?? {};
  // What a player has copied from another actor is not opened for them.
  return isSecret(actor) || of === actor.id ? value : null;
}

export const isShut = (actor, name) => isSealed(actor.getFlag(MODULE, name)) && !keptOn(actor, name);

const isSealedAsItShouldBe = (actor, name) => isSealed(actor.getFlag(MODULE, name)) === isSecret(actor);

function changeFor(actor, entries) {
  const textOf = (value) => (isSecret(actor) ? sealed({ of: actor.id, value }) : JSON.stringify(value));
  return flags(Object.fromEntries(entries), textOf);
}

/** The change that keeps them, for the actor's `update`. */
export function keeping(actor, values) {
  const isNew = ([name, value]) => !isSealedAsItShouldBe(actor, name) || !same(keptOn(actor, name), value);
  return changeFor(actor, Object.entries(values).filter(isNew));
}

/** Also for a copy of an actor, which is sealed as the original's until then. */
export async function keepAnew(actor, names = NAMES) {
  const entries = names.map((name) => [name, keptOn(actor, name)]).filter(([, value]) => value);
  if (entries.length) await actor.update(changeFor(actor, entries));
}

const misplaced = (actor) => NAMES.filter((name) => !isSealedAsItShouldBe(actor, name) && keptOn(actor, name));

/** Read from the token, since Foundry makes its actor only when that is asked for. */
export const ownFlagsOf = ({ actorLink, _source }) => !actorLink && _source.delta?.flags?.[MODULE];

/** Those who have gained or lost a player, or whose sheets an earlier version has left open. The world's come first. */
export function wronglySealed() {
  const onTokens = [...game.scenes].flatMap(({ tokens }) =>
    tokens.filter(ownFlagsOf).flatMap(({ actor }) => actor ?? []),
  );
  return [...game.actors, ...onTokens].filter((actor) => misplaced(actor).length);
}

export async function reseal() {
  for (const actor of wronglySealed()) await keepAnew(actor, misplaced(actor));
}
