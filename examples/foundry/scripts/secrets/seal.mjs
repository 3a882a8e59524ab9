// Foundry sends a world's documents and settings to every browser, so what only a game master may know is encrypted.
// The world's setting `lock` has its key, encrypted in turn by a passphrase. A browser that has been given the
// passphrase keeps the key. The browser's own cryptography is missing on plain HTTP, where many play.

import { xchacha20poly1305 } from "../../vendor/ciphers/chacha.js";
import { bytesToUtf8, managedNonce, randomBytes, utf8ToBytes } from "../../vendor/ciphers/utils.js";
import { scryptAsync } from "../../vendor/hashes/scrypt.js";
import { word } from "../markup.mjs";
import { MODULE, setting } from "../settings.mjs";

const PREFIX = "sealed:";
const KEY_BYTES = 32;
/** A player has the lock, and can guess at the passphrase at leisure. */
const COST = { N: 2 ** 16, r: 8, p: 1 };
/** Texts are padded, so that a length does not tell 9 hit points from 10. */
const BLOCK = 512;

const cipher = managedNonce(xchacha20poly1305);
const toText = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
const toBytes = (text) => Uint8Array.from(atob(text), (character) => character.charCodeAt(0));

/** Null if the key is another. */
function decrypted(key, text) {
  try {
    return cipher(key).decrypt(toBytes(text));
  } catch {
    return null;
  }
}

const lock = () => JSON.parse(setting("lock") || "null");

/** By their locks' ids, since all the worlds of one server share a browser's settings. */
const keys = () => JSON.parse(setting("keys") || "{}");

function worldsKey() {
  const text = game.user.isGM && keys()[lock()?.id];
  return text ? toBytes(text) : null;
}

export const hasLock = () => Boolean(lock());
export const hasKey = () => Boolean(worldsKey());

export function requireKey() {
  if (!hasKey()) throw new Error(word("locked"));
}

const stretched = (passphrase, { salt, cost }) => scryptAsync(passphrase, toBytes(salt), { ...cost, dkLen: KEY_BYTES });

const keepKey = (id, key) => game.settings.set(MODULE, "keys", JSON.stringify({ ...keys(), [id]: toText(key) }));

/** A browser without the key makes a new one, which opens nothing that was sealed before. */
export async function choosePassphrase(passphrase) {
  const [id, key] = hasKey() ? [lock().id, worldsKey()] : [foundry.utils.randomID(), randomBytes(KEY_BYTES)];
  const stretching = { salt: toText(randomBytes(16)), cost: COST };
  const locked = toText(cipher(await stretched(passphrase, stretching)).encrypt(key));
  await keepKey(id, key);
  await game.settings.set(MODULE, "lock", JSON.stringify({ id, ...stretching, key: locked }));
}

export async function enterPassphrase(passphrase) {
  const { id, key: locked, ...stretching } = lock();
  const key = decrypted(await stretched(passphrase, stretching), locked);
  if (!key) throw new Error(word("wrongPassphrase"));
  await keepKey(id, key);
}

export const isSealed = (text) => typeof text === "string" && text.startsWith(PREFIX);

export function sealed(value) {
  requireKey();
  const text = JSON.stringify(value);
  const padded = text.padEnd(BLOCK * Math.ceil(text.length / BLOCK));
  return PREFIX + toText(cipher(worldsKey()).encrypt(utf8ToBytes(padded)));
}

/** Null unless a game master of this world has sealed it, and this browser has the key. */
export function opened(text) {
  const bytes = isSealed(text) && hasKey() && decrypted(worldsKey(), text.slice(PREFIX.length));
  return bytes ? JSON.parse(bytesToUtf8(bytes)) : null;
}
