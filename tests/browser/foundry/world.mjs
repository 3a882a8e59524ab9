// The stand-in's server: what all users share, and the hooks that a change calls. See stand_in.mjs.

const PLAYERS_MAY_UPDATE = ["_id", "initiative", "flags", "defeated", "system"];

export const isGM = (userId) => ["gm", "assistant"].includes(userId);

const isObject = (value) => value?.constructor?.name === "Object";

export const getProperty = (from, path) => path.split(".").reduce((at, part) => at?.[part], from);

/** Merges as Foundry does, and gives only what has changed, or undefined. A key with dots is a path. */
function merge(into, change, old = into) {
  const changed = {};
  for (const [path, sent] of Object.entries(change)) {
    const [key, ...rest] = path.split(".");
    const value = rest.length ? { [rest.join(".")]: sent } : sent;
    if (isObject(value)) {
      const inner = merge((into[key] ??= {}), value, old[key] ?? {});
      if (inner) merge((changed[key] ??= {}), inner);
    } else if (old[key] !== value) into[key] = changed[key] = value;
  }
  return Object.keys(changed).length ? changed : undefined;
}

const newDelta = () => ({ system: {}, flags: {}, items: [], effects: [] });

export class World {
  messages = [];
  clients = [];
  offline = new Set();
  /** By user: the settings that their browser keeps. They outlast a reload, and never reach the server. */
  browsers;
  changes = 0;
  combat = { id: "combat", round: 0, turn: null, flags: {} };
  combatants = [];
  actors = {};
  tokens = {};
  walls = {};
  /** Each move's token and waypoints. */
  moves = [];

  constructor({ generation, language, system, users, settings, browsers, grid, walls, combatants }) {
    Object.assign(this, { generation, language, system, users, settings, browsers });
    this.grid = { type: 1, size: 100, distance: 1, units: "m", ...grid };
    for (const each of walls) this.addWall(each);
    for (const each of combatants) this.add(each);
  }

  get online() {
    return this.clients.filter(({ id }) => !this.offline.has(id));
  }

  get activeGM() {
    return ["gm", "assistant"].find((id) => this.users.includes(id) && !this.offline.has(id)) ?? null;
  }

  post(message) {
    this.messages.push(message);
    for (const client of this.online) client.drawMessage(message);
  }

  /** Puts a token of the actor on the scene, unlinked as by default, and in the encounter. */
  add({ id, name, actor, owner = null, hidden = false, defeated = false, token }) {
    const actorId = actor._id ?? id;
    this.actors[actorId] ??= { items: [], effects: [], flags: {}, ...structuredClone(actor), _id: actorId, owner };
    const usual = {
      x: 0,
      y: 0,
      width: 1,
      height: 1,
      disposition: -1,
      actorLink: false,
      displayBars: 0,
      level: "ground",
    };
    this.tokens[id] = { ...usual, hidden, flags: {}, ...token, actorId, delta: newDelta() };
    this.tell("createToken", (documents) => [documents.token(id), {}, "gm"]);
    this.combatants.push({ id, name, hidden, defeated, initiative: null, flags: {} });
    this.tell("createCombatant", (documents) => [documents.combatant(id), {}, "gm"]);
  }

  remove(id) {
    this.combatants = this.combatants.filter((each) => each.id !== id);
    this.tell("deleteCombatant", (documents) => [documents.combatant(id), {}, "gm"]);
  }

  /** Deletes the encounter and its tokens, and makes another with new ones. */
  nextScene(combatants) {
    this.tell("deleteCombat", (documents) => [documents.combat(), {}, "gm"]);
    this.combat = { id: `${this.combat.id}+`, round: 0, turn: null, flags: {} };
    this.combatants = [];
    for (const each of combatants) this.add(each);
  }

  ownerOf = (tokenId) => this.actors[this.tokens[tokenId].actorId].owner;

  permit(userId, allowed, what) {
    if (!isGM(userId) && !allowed) throw new Error(`${userId} lacks permission to update ${what}`);
  }

  updateCombatant(id, change, userId = "gm") {
    const fields = Object.keys(change).map((path) => path.split(".")[0]);
    const allowed = this.ownerOf(id) === userId && fields.every((each) => PLAYERS_MAY_UPDATE.includes(each));
    this.permit(userId, allowed, "Combatant");
    const source = this.combatants.find((each) => each.id === id);
    const changed = merge(source, change);
    if (changed) this.tell("updateCombatant", (documents) => [documents.combatant(id), changed, {}, userId]);
  }

  updateCombat(change, userId) {
    this.permit(userId, false, "Combat");
    const changed = merge(this.combat, change);
    if (changed) this.tell("updateCombat", (documents) => [documents.combat(), changed, {}, userId]);
  }

  get turns() {
    const rank = (each) => each.initiative ?? -Infinity;
    return this.combatants.toSorted((a, b) => rank(b) - rank(a) || (a.id > b.id ? 1 : -1));
  }

  updateToken(id, change, userId = "gm") {
    this.permit(userId, this.ownerOf(id) === userId, "Token");
    const changed = merge(this.tokens[id], change);
    if (changed) this.tell("updateToken", (documents) => [documents.token(id), changed, {}, userId]);
  }

  /** There is an update for each checkpoint, and one for the end. */
  moveToken(id, waypoints, userId = "gm", method = "dragging") {
    const mover = this.clients.find((each) => each.id === userId);
    const plan = { method, origin: { ...this.tokens[id] }, destination: waypoints.at(-1) };
    if (!mover.call("preMoveToken", mover.documents.token(id), plan, {})) return;
    this.moves.push([id, waypoints]);
    waypoints.forEach(({ x, y, checkpoint }, position) => {
      if (![x, y].every(Number.isInteger)) throw new Error("A token stands on whole pixels.");
      const movement = { pending: { waypoints: waypoints.slice(position + 1) } };
      if (!checkpoint && movement.pending.waypoints.length) return;
      this.updateToken(id, { x, y }, userId);
      this.tell("moveToken", (documents, client) => [documents.token(id), movement, {}, client.user(userId)]);
    });
  }

  addWall({ id, ...wall }) {
    this.walls[id] = { move: 20, sight: 20, door: 0, ds: 0, levels: [], flags: {}, ...wall };
    this.tell("createWall", (documents) => [documents.wall(id), {}, "gm"]);
  }

  updateWall(id, change) {
    const changed = merge(this.walls[id], change);
    if (changed) this.tell("updateWall", (documents) => [documents.wall(id), changed, {}, "gm"]);
  }

  // An actor's `id` is that of a world's actor, or of an unlinked token. The token's is the world's with a delta on top.

  actorSource(id) {
    const { actorId, delta } = this.tokens[id] ?? { actorId: id, delta: newDelta() };
    const source = structuredClone(this.actors[actorId]);
    merge(source, { system: delta.system, flags: delta.flags });
    for (const list of ["items", "effects"]) {
      const inherited = source[list].filter(({ _id }) => !delta[list].some((each) => each._id === _id));
      source[list] = [...inherited, ...structuredClone(delta[list]).filter((each) => !each._tombstone)];
    }
    return source;
  }

  #writable(id, userId) {
    this.permit(userId, this.actorSource(id).owner === userId, "Actor");
    return this.tokens[id]?.delta ?? this.actors[id];
  }

  updateActor(id, change, options = {}, userId = "gm") {
    const changed = merge(this.#writable(id, userId), change, this.actorSource(id));
    if (changed) this.tell("updateActor", (documents) => [documents.actor(id), changed, options, userId]);
  }

  duplicate(id, _id) {
    this.actors[_id] = { ...structuredClone(this.actors[id]), _id };
    this.tell("createActor", (documents) => [documents.actor(_id), {}, "gm"]);
  }

  /** `owner` is a player, or null. */
  handOver(id, owner) {
    this.actors[id].owner = owner;
    const change = { [this.generation >= 14 ? "ownership" : "==ownership"]: { [owner]: 3 } };
    this.tell("updateActor", (documents) => [documents.actor(id), change, {}, "gm"]);
  }

  /** `kind` is Item or ActiveEffect. */
  embed(id, kind, source, userId = "gm") {
    this.#put(id, kind, source._id, [source], userId);
    this.tell(`create${kind}`, (documents) => [{ parent: documents.actor(id) }, {}, userId]);
  }

  discard(id, kind, _id, userId = "gm") {
    this.#put(id, kind, _id, id in this.tokens ? [{ _id, _tombstone: true }] : [], userId);
    this.tell(`delete${kind}`, (documents) => [{ parent: documents.actor(id) }, {}, userId]);
  }

  #put(id, kind, _id, sources, userId) {
    const [holder, list] = [this.#writable(id, userId), { Item: "items", ActiveEffect: "effects" }[kind]];
    holder[list] = [...holder[list].filter((each) => each._id !== _id), ...sources];
  }

  tell(hook, argumentsFor) {
    this.changes++;
    for (const client of this.online) {
      client.call(hook, ...argumentsFor(client.documents, client));
      if (hook.endsWith("Combatant")) client.render();
    }
  }
}
