// One user's documents in the stand-in. Each is one object for as long as it lasts, and reads the world as it is now.

import { isGM } from "./world.mjs";

class Collection extends Map {
  constructor(documents) {
    super(documents.map((each) => [each.id, each]));
  }
  *[Symbol.iterator]() {
    yield* this.values();
  }
  filter = (test) => [...this].filter(test);
  forEach = (act) => [...this].forEach(act);
}

class Document {
  constructor(client, id, fields = []) {
    Object.assign(this, { client, id, world: client.world, documents: client.documents });
    for (const field of fields) Object.defineProperty(this, field, { get: () => this._source[field] });
  }
  getFlag(scope, name) {
    return this._source.flags[scope]?.[name];
  }
  setFlag(scope, name, value) {
    return this.update({ flags: { [scope]: { [name]: value } } });
  }
}

class Actor extends Document {
  constructor(client, key) {
    super(client, key, ["name", "type", "system"]);
    this.isToken = key in this.world.tokens;
    this.token = this.isToken ? this.documents.token(key) : null;
    this.uuid = this.isToken ? `Scene.scene.Token.${key}.Actor.${this._source._id}` : `Actor.${key}`;
  }
  get _source() {
    return this.world.actorSource(this.id);
  }
  get hasPlayerOwner() {
    return this._source.owner !== null;
  }
  get isOwner() {
    return isGM(this.client.id) || this._source.owner === this.client.id;
  }
  get statuses() {
    return new Set(this._source.effects.flatMap((each) => each.statuses));
  }
  toObject() {
    return this._source;
  }
  async update(change, options) {
    this.world.updateActor(this.id, change, options, this.client.id);
  }
  getDependentTokens() {
    const ids = Object.keys(this.world.tokens).filter((id) => [id, this.world.tokens[id].actorId].includes(this.id));
    return ids.map(this.documents.token);
  }
  async toggleStatusEffect(id, { active, overlay = false }) {
    const known = Object.values(this.client.config.statusEffects).find((each) => each.id === id);
    if (!known) throw new Error(`Invalid status ID "${id}" provided to Actor#toggleStatusEffect`);
    if (this.world.generation >= 14 && known.showIcon !== 2) throw new Error(`"${id}" may get no icon.`);
    if (active === this.statuses.has(id)) return;
    if (active) this.world.embed(this.id, "ActiveEffect", { _id: id, statuses: [id], overlay }, this.client.id);
    else this.world.discard(this.id, "ActiveEffect", id, this.client.id);
  }
}

export class TokenDocument extends Document {
  constructor(client, id) {
    const fields = ["disposition", "hidden", "displayBars", "actorLink", "actorId"];
    super(client, id, [...fields, ...(client.world.generation >= 14 ? ["level"] : [])]);
    // These stay where the token began, as if its animation never ended.
    Object.assign(this, { x: this._source.x, y: this._source.y });
    const draw = () => (client.bars[id] = ["bar1", "bar2"].map((name) => this.getBarAttribute(name)));
    this.object = { renderFlags: { set: ({ refreshBars }) => refreshBars && draw() } };
  }
  get _source() {
    return this.world.tokens[this.id];
  }
  get parent() {
    return this.documents.scene();
  }
  get baseActor() {
    return this.documents.actor(this._source.actorId);
  }
  get actor() {
    return this._source.actorLink ? this.baseActor : this.documents.actor(this.id);
  }
  getBarAttribute() {
    return null;
  }
  getCenterPoint({ x = this.x, y = this.y, width = this._source.width, height = this._source.height } = {}) {
    const { size } = this.world.grid;
    return { x: x + (width * size) / 2, y: y + (height * size) / 2, elevation: 0 };
  }
  async update(change) {
    this.world.updateToken(this.id, change, this.client.id);
  }
  async move(waypoints) {
    this.world.moveToken(this.id, waypoints, this.client.id);
    return true;
  }
}

class Wall extends Document {
  constructor(client, id) {
    super(client, id, ["c", "move", "sight", "door", "ds"]);
    const { levels } = this._source;
    if (this.world.generation >= 14) this.includedInLevel = (level) => !levels.length || levels.includes(level.id);
  }
  get _source() {
    return this.world.walls[this.id];
  }
  async update(change) {
    this.world.updateWall(this.id, change);
  }
}

class Scene extends Document {
  constructor(client, id) {
    super(client, id);
    const { type, ...grid } = this.world.grid;
    this.grid = { ...grid, isGridless: type === 0, isSquare: type === 1 };
    if (this.world.generation >= 14) this.levels = new Collection([{ id: "ground" }, { id: "roof" }]);
  }
  get tokens() {
    return new Collection(Object.keys(this.world.tokens).map(this.documents.token));
  }
  get walls() {
    return new Collection(Object.keys(this.world.walls).map(this.documents.wall));
  }
}

class Combatant extends Document {
  constructor(client, id) {
    super(client, id, ["name", "hidden"]);
    this._source = this.world.combatants.find((each) => each.id === id);
    this.combat = this.documents.combat();
  }
  get token() {
    return this.documents.token(this.id);
  }
  get actor() {
    return this.token.actor;
  }
  get isOwner() {
    return this.actor.isOwner;
  }
  get isDefeated() {
    return this._source.defeated || this.actor.statuses.has("dead");
  }
  async update(change) {
    this.world.updateCombatant(this.id, change, this.client.id);
  }
}

class Combat extends Document {
  _source = this.world.combat;
  get combatants() {
    return new Collection(this.world.combatants.map(({ id }) => this.documents.combatant(id)));
  }
  get turns() {
    return this.world.turns.map(({ id }) => this.documents.combatant(id));
  }
  async update(change) {
    this.world.updateCombat(change, this.client.id);
  }
  async updateEmbeddedDocuments(name, updates) {
    if (name !== "Combatant") throw new Error(`${name} is not embedded in Combat`);
    for (const { _id, ...change } of updates) this.world.updateCombatant(_id, change, this.client.id);
  }
}

export function documentsOf(client) {
  function once(classOf) {
    const made = new Map();
    return (id) => made.get(id) ?? made.set(id, new (classOf())(client, id)).get(id);
  }
  const [combat, scene] = [once(() => Combat), once(() => Scene)];
  const actor = once(() => Actor);
  return {
    actor,
    actors: () => new Collection(Object.keys(client.world.actors).map(actor)),
    token: once(() => client.config.Token.documentClass),
    wall: once(() => Wall),
    combatant: once(() => Combatant),
    scene: () => scene("scene"),
    combat: () => combat(client.world.combat.id),
    combats: () => new Collection([combat(client.world.combat.id)]),
  };
}
