// Stands in for Foundry 13 and 14: one world, and for each user a frame with its own globals and copy of the module.
// It has only what the module may use, nothing deprecated, and refuses what Foundry refuses. It holds to:
//   - hooks, documents and their getters: foundry-vtt-types 13.345, and foundryvtt.com/api/v14/modules/hookEvents.html
//   - the chat line in <p> on 14: AutarchLLC/foundryvtt-acks-core, issue 191
//   - core.messageMode, its values and ChatMessage.applyMode: type declarations of 14, and systems published for it
//   - that only a game master may post as another user: BaseChatMessage's permissions
//   - what a player may write to a combatant: foundryvtt/foundryvtt, issues 10501 and 12386

const MODES = { 13: ["publicroll", "gmroll", "blindroll", "selfroll"], 14: ["public", "gm", "blind", "self", "ic"] };
const PLAYERS_MAY_UPDATE = ["_id", "initiative", "flags", "defeated", "system"];

const isObject = (value) => value?.constructor?.name === "Object";

/** Merges as Foundry does, and gives only what has changed, or undefined. */
function merge(into, change) {
  const changed = {};
  for (const [key, value] of Object.entries(change)) {
    if (isObject(value)) {
      const inner = merge((into[key] ??= {}), value);
      if (inner) changed[key] = inner;
    } else if (into[key] !== value) into[key] = changed[key] = value;
  }
  return Object.keys(changed).length ? changed : undefined;
}

class Collection extends Map {
  constructor(documents) {
    super(documents.map((each) => [each.id, each]));
  }
  *[Symbol.iterator]() {
    yield* this.values();
  }
  filter = (test) => [...this].filter(test);
  some = (test) => [...this].some(test);
}

/** The server: what all users share. */
export class World {
  messages = [];
  clients = [];
  offline = new Set();
  combat = { round: 0, turn: null, flags: {} };
  combatants = [];

  constructor({ generation, language, settings, combatants }) {
    Object.assign(this, { generation, language, settings });
    combatants.forEach((each) => this.add(each));
  }

  add(combatant) {
    const source = { initiative: null, hidden: false, defeated: false, disposition: -1, owner: null, ...combatant };
    this.combatants.push(Object.assign(source, { flags: {}, actor: { ...source.actor, flags: {} } }));
    this.tell("createCombatant", (client) => [client.combatant(source), {}, "gm"]);
  }

  remove(id) {
    const [source] = this.combatants.splice(
      this.combatants.findIndex((each) => each.id === id),
      1,
    );
    this.tell("deleteCombatant", (client) => [client.combatant(source), {}, "gm"]);
  }

  updateCombatant(id, change, userId = "gm") {
    const source = this.combatants.find((each) => each.id === id);
    const allowed = source.owner === userId && Object.keys(change).every((key) => PLAYERS_MAY_UPDATE.includes(key));
    if (userId !== "gm" && !allowed) throw new Error(`${userId} lacks permission to update Combatant [${id}]`);
    const changed = merge(source, change);
    if (changed) this.tell("updateCombatant", (client) => [client.combatant(source), changed, {}, userId]);
  }

  updateCombat(change, userId) {
    if (userId !== "gm") throw new Error(`${userId} lacks permission to update Combat`);
    const changed = merge(this.combat, change);
    if (changed) this.tell("updateCombat", (client) => [client.combat, changed, {}, userId]);
  }

  get turns() {
    const rank = (each) => each.initiative ?? -Infinity;
    return this.combatants.toSorted((a, b) => rank(b) - rank(a) || (a.id > b.id ? 1 : -1));
  }

  tell(hook, argumentsFor) {
    for (const client of this.clients.filter(({ id }) => !this.offline.has(id))) {
      client.call(hook, ...argumentsFor(client));
      if (hook !== "updateCombat") client.render();
    }
  }
}

/** One user's browser. */
export class Client {
  errors = [];
  hooks = {};
  mode = "public";

  constructor(world, id) {
    Object.assign(this, { world, id });
    const client = this;
    this.combat = {
      id: "combat",
      ...flagged(world.combat, (change) => world.updateCombat(change, id)),
      get combatants() {
        return new Collection(world.combatants.map((each) => client.combatant(each)));
      },
      get turns() {
        return world.turns.map((each) => client.combatant(each));
      },
      async updateEmbeddedDocuments(name, updates) {
        if (name !== "Combatant") throw new Error(`${name} is not embedded in Combat`);
        for (const { _id, ...change } of updates) world.updateCombatant(_id, change, id);
      },
    };
  }

  combatant(source) {
    const { id, name, hidden, defeated, disposition, owner } = source;
    const isOwner = this.id === "gm" || owner === this.id;
    const actor = {
      name: source.actor.name,
      hasPlayerOwner: owner !== null,
      toObject: () => structuredClone(source.actor),
      ...flagged(source.actor, (change) => {
        if (!isOwner) throw new Error(`${this.id} lacks permission to update Actor`);
        merge(source.actor, change);
      }),
    };
    const updating = flagged(source, (change) => this.world.updateCombatant(id, change, this.id));
    return {
      id,
      name,
      hidden,
      isOwner,
      actor,
      isDefeated: defeated,
      token: { disposition },
      combat: this.combat,
      ...updating,
    };
  }

  /** Hooks are not awaited, and the first to return false stops the rest. */
  call(hook, ...values) {
    return (this.hooks[hook] ?? []).every((handler) => handler(...values) !== false);
  }

  render() {
    this.call("renderCombatTracker", { viewed: this.combat }, this.tracker, {}, {});
  }

  /** Whether Foundry is left to handle the line. */
  type(text) {
    const paragraph = Object.assign(document.createElement("p"), { textContent: text });
    const line = this.world.generation >= 14 ? paragraph.outerHTML : text;
    return this.call("chatMessage", {}, line, { user: this.id, speaker: { alias: "Player" } });
  }

  async connect(frame) {
    const manifest = await (await fetch("/module/module.json")).json();
    const language = [this.world.language, "en"]
      .map((code) => manifest.languages.find(({ lang }) => lang === code))
      .find(Boolean);
    const texts = await (await fetch(`/module/${language.path}`)).json();
    Object.assign(frame, this.globals(manifest, texts));
    const styles = manifest.styles.map((path) => `<link rel="stylesheet" href="/module/${path}">`);
    frame.document.body.innerHTML = `${styles.join("")}<section id="combat"></section>`;
    this.tracker = frame.document.querySelector("#combat");
    for (const path of manifest.esmodules) await frame.eval(`import("${location.origin}/module/${path}")`);
    this.world.clients.push(this);
    this.call("init");
    this.render();
  }

  globals(manifest, texts) {
    const { world } = this;
    const listen = (name, handler) => (this.hooks[name] ??= []).push(handler);
    const user = (id) => ({ id, name: id.toUpperCase(), isSelf: id === this.id, isActiveGM: id === "gm" });
    const registered = {};
    const core = world.generation >= 14 ? { messageMode: () => this.mode } : { rollMode: () => `${this.mode}roll` };
    return {
      CONFIG: { sounds: { dice: "sounds/dice.wav" } },
      CONST: { TOKEN_DISPOSITIONS: { SECRET: -2, HOSTILE: -1, NEUTRAL: 0, FRIENDLY: 1 } },
      Hooks: { on: listen, once: listen },
      foundry: { utils: { randomID: (length = 16) => crypto.randomUUID().replaceAll("-", "").slice(0, length) } },
      ui: { notifications: { error: (text) => this.errors.push(text) }, combat: { render: () => this.render() } },
      game: {
        release: { generation: world.generation },
        combat: this.combat,
        user: user(this.id),
        users: {
          get: user,
          get activeGM() {
            return world.offline.has("gm") ? null : user("gm");
          },
        },
        modules: new Map([[manifest.id, {}]]),
        i18n: {
          lang: world.language,
          format: (key, values) =>
            key
              .split(".")
              .reduce((at, part) => at[part], texts)
              .replace(/{(\w+)}/g, (_, name) => values[name]),
        },
        settings: {
          register: (module, name, options) => (registered[name] = () => world.settings[name] ?? options.default),
          get: (module, name) => (module === "core" ? core : registered)[name](),
        },
      },
      Roll,
      ChatMessage: this.chatMessage(),
    };
  }

  chatMessage() {
    const { world, id } = this;
    const apply = (message, mode) => {
      if (!MODES[world.generation].includes(mode)) throw new Error(`No such mode: ${mode}`);
      const whisper = /^(gm|blind)/.test(mode) ? ["gm"] : mode.startsWith("self") ? [id] : [];
      return Object.assign(message, { whisper, blind: mode.startsWith("blind") });
    };
    return {
      [world.generation >= 14 ? "applyMode" : "applyRollMode"]: apply,
      getSpeaker: ({ alias = "Selected" } = {}) => ({ alias }),
      async create(message) {
        if (id !== "gm" && (message.author ?? id) !== id) throw new Error("A player cannot write as another.");
        world.messages.push(JSON.parse(JSON.stringify({ author: id, ...message })));
      },
    };
  }
}

function flagged(source, update) {
  return {
    update: async (change) => update(change),
    getFlag: (scope, name) => source.flags[scope]?.[name],
    setFlag: async (scope, name, value) => update({ flags: { [scope]: { [name]: value } } }),
  };
}

class Roll {
  static fromData(data) {
    if (data.class !== "Roll" || !data.terms.every((term) => term.evaluated)) throw new Error("Not a Roll.");
    return Object.assign(new this(), data);
  }
  async render() {
    return `<div class="dice-roll">${this.formula} = ${this.total}</div>`;
  }
}

export async function open(scene) {
  window.world = new World(scene);
  window.users = {};
  for (const id of scene.users) {
    const frame = Object.assign(document.createElement("iframe"), { name: id, width: 300, height: 800 });
    document.body.append(frame);
    window.users[id] = new Client(window.world, id);
    await window.users[id].connect(frame.contentWindow);
  }
}
