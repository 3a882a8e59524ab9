// Stands in for Foundry 13 and 14: one world, and for each user a frame with its own globals and copy of the module.
// It has only what the module may use, nothing deprecated, and refuses what Foundry refuses. `world.mjs` is the
// server, `documents.mjs` a user's documents, and this file the rest of a user's browser. It holds to:
//   - hooks, documents, applications and constants: fvtt-types 13.346, and foundryvtt.com/api/v14
//   - the chat line in <p> on 14: AutarchLLC/foundryvtt-acks-core, issue 191
//   - core.messageMode, its values and ChatMessage.applyMode: type declarations of 14, and systems published for it
//   - CONFIG.statusEffects by id on 14: foundryvtt/pf2e, pull request 21981, and foundryvtt/crucible, 688
//   - that 14 draws an effect without a duration only with `showIcon`: foundryvtt/crucible, issue 1089
//   - that only a game master may post as another user: BaseChatMessage's permissions
//   - what a player may write to a combatant: foundryvtt/foundryvtt, issues 10501 and 12386
//   - that a token's `x` and `y` lag behind its source: foundryvtt/foundryvtt, issues 11122 and 11398
//   - that a setting of the scope `client` stays in one browser: foundryvtt/foundryvtt, issues 4804 and 7737
//   - that a change of owners comes as `==ownership` on 13, and that a token's delta may be null: published modules, and
//     foundryvtt/foundryvtt, issue 13097
//   - an actor's fields, and that its sheet is an ActorSheetV2: superseva/mutant-year-zero, data-model.js

import { TokenDocument, documentsOf } from "./documents.mjs";
import { World, getProperty, isGM } from "./world.mjs";

const MODES = { 13: ["publicroll", "gmroll", "blindroll", "selfroll"], 14: ["public", "gm", "blind", "self", "ic"] };
const SENSES = { NONE: 0, LIMITED: 10, NORMAL: 20, PROXIMITY: 30, DISTANCE: 40 };
const CONST = {
  TOKEN_DISPOSITIONS: { SECRET: -2, HOSTILE: -1, NEUTRAL: 0, FRIENDLY: 1 },
  TOKEN_DISPLAY_MODES: { NONE: 0, CONTROL: 10, OWNER_HOVER: 20, HOVER: 30, OWNER: 40, ALWAYS: 50 },
  ACTIVE_EFFECT_SHOW_ICON: { NEVER: 0, CONDITIONAL: 1, ALWAYS: 2 },
  WALL_MOVEMENT_TYPES: { NONE: 0, NORMAL: 20 },
  WALL_DOOR_TYPES: { NONE: 0, DOOR: 1, SECRET: 2 },
  WALL_DOOR_STATES: { CLOSED: 0, OPEN: 1, LOCKED: 2 },
};

/** One user's browser. */
class Client {
  errors = [];
  hooks = {};
  settings = [];
  menus = [];
  mode = "public";
  /** By token: its bars, as they were when it was last told to draw them. */
  bars = {};

  constructor(world, id) {
    Object.assign(this, { world, id });
    this.config = {
      sounds: { dice: "sounds/dice.wav" },
      statusEffects: world.generation >= 14 ? { dead: { id: "dead", showIcon: 2 } } : [{ id: "dead" }],
      specialStatusEffects: { DEFEATED: "dead" },
      Token: { documentClass: TokenDocument },
    };
    this.documents = documentsOf(this);
  }

  user(id) {
    const { world } = this;
    return {
      id,
      name: id.toUpperCase(),
      isSelf: id === this.id,
      isGM: isGM(id),
      get isActiveGM() {
        return id === world.activeGM;
      },
    };
  }

  setting = (name) => this.settings.find(({ key }) => key === name);

  /** Hooks are not awaited, and the first to return false stops the rest. */
  call(hook, ...values) {
    return (this.hooks[hook] ?? []).every((handler) => handler(...values) !== false);
  }

  render() {
    this.call("renderCombatTracker", { viewed: this.documents.combat() }, this.tracker, {}, {});
  }

  /** Foundry sends every message to everyone, but draws a whisper only for those whom it concerns. */
  drawMessage({ author, whisper = [], content, flags = {} }) {
    if (whisper.length && ![author, ...whisper].includes(this.id)) return;
    const element = Object.assign(this.chat.ownerDocument.createElement("article"), { innerHTML: content });
    this.call("renderChatMessageHTML", { getFlag: (scope, name) => flags[scope]?.[name] }, element, {});
    this.chat.append(element);
  }

  /** Whether Foundry is left to handle the line. */
  type(text) {
    const paragraph = Object.assign(document.createElement("p"), { textContent: text });
    const line = this.world.generation >= 14 ? paragraph.outerHTML : text;
    return this.call("chatMessage", {}, line, { user: this.id, speaker: { alias: "Player" } });
  }

  /** What the tracker's skull does. */
  async toggleDefeated(id) {
    const combatant = this.documents.combatant(id);
    const defeated = !combatant.isDefeated;
    await combatant.update({ defeated });
    await combatant.actor.toggleStatusEffect("dead", { overlay: true, active: defeated });
  }

  /** The entries in the header's menu of a token's sheet. */
  headerControls(id) {
    const controls = [];
    this.call("getHeaderControlsActorSheetV2", { document: this.documents.token(id).actor }, controls);
    return controls;
  }

  async connect(frame) {
    const manifest = await (await fetch("/module/module.json")).json();
    const language = [this.world.language, "en"]
      .map((code) => manifest.languages.find(({ lang }) => lang === code))
      .find(Boolean);
    const texts = await (await fetch(`/module/${language.path}`)).json();
    Object.assign(frame, this.globals(manifest, texts, frame));
    const styles = manifest.styles.map((path) => `<link rel="stylesheet" href="/module/${path}">`);
    frame.document.body.innerHTML = `${styles.join("")}<section id="combat"></section><section id="chat"></section>`;
    [this.tracker, this.chat] = frame.document.querySelectorAll("section");
    // As on plain HTTP.
    delete frame.Crypto.prototype.subtle;
    for (const path of manifest.esmodules) await frame.eval(`import("${location.origin}/module/${path}")`);
    this.world.clients.push(this);
    this.call("init");
    for (const message of this.world.messages) this.drawMessage(message);
    this.call("ready");
    this.render();
  }

  globals(manifest, texts, frame) {
    const { world, documents } = this;
    const user = (id) => this.user(id);
    const listen = (name, handler) => (this.hooks[name] ??= []).push(handler);
    const storeOf = ({ scope }) => (scope === "client" ? (world.browsers[this.id] ??= {}) : world.settings);
    const core = world.generation >= 14 ? { messageMode: () => this.mode } : { rollMode: () => `${this.mode}roll` };
    const randomID = (length = 16) => crypto.randomUUID().replaceAll("-", "").slice(0, length);
    return {
      CONFIG: this.config,
      CONST: { ...CONST, [world.generation >= 14 ? "EDGE_SENSE_TYPES" : "WALL_SENSE_TYPES"]: SENSES },
      Hooks: { on: listen, once: listen, callAll: (...values) => this.call(...values) },
      canvas: { scene: documents.scene() },
      foundry: { utils: { randomID, getProperty }, applications: applications(frame.document) },
      ui: { notifications: { error: (text) => this.errors.push(text) }, combat: { render: () => this.render() } },
      game: {
        release: { generation: world.generation },
        system: { id: world.system },
        get combat() {
          return documents.combat();
        },
        get actors() {
          return documents.actors();
        },
        get combats() {
          return documents.combats();
        },
        scenes: [documents.scene()],
        user: user(this.id),
        users: {
          get: user,
          get activeGM() {
            return world.activeGM && user(world.activeGM);
          },
        },
        modules: new Map([[manifest.id, {}]]),
        i18n: {
          lang: world.language,
          localize: (key) => getProperty(texts, key) ?? key,
          format: (key, values) => getProperty(texts, key).replace(/{(\w+)}/g, (_, name) => values[name]),
        },
        settings: {
          register: (_module, name, options) => this.settings.push({ key: name, ...options }),
          registerMenu: (_module, _name, menu) => this.menus.push(menu),
          set: async (_module, name, value) => {
            const isTheWorlds = this.setting(name).scope === "world";
            world.permit(this.id, !isTheWorlds, "Setting");
            storeOf(this.setting(name))[name] = value;
            for (const each of isTheWorlds ? world.online : [this]) each.setting(name).onChange?.(value);
          },
          get: (module, name) =>
            module === "core" ? core[name]() : (storeOf(this.setting(name))[name] ?? this.setting(name).default),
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
      getWhisperRecipients: (name) => (name === "GM" ? world.users.filter(isGM).map((each) => this.user(each)) : []),
      getSpeaker: ({ actor, alias = actor?.name ?? "Selected" } = {}) => ({ alias }),
      async create(message) {
        if (!isGM(id) && (message.author ?? id) !== id) throw new Error("A player cannot write as another.");
        world.post(JSON.parse(JSON.stringify({ author: id, ...message })));
      },
    };
  }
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

function applications(page) {
  const instances = new Map();
  class ApplicationV2 {
    #rendering = Promise.resolve();

    constructor(options) {
      this.options = { ...this.constructor.DEFAULT_OPTIONS, ...options };
    }

    /** One at a time, and only with `force` if it is not open. */
    render(options = {}) {
      return (this.#rendering = this.#rendering.catch(() => {}).then(() => this.#render(options)));
    }

    async close() {
      await this.#rendering;
      this.element?.remove();
      this.element = null;
      instances.delete(this.options.id);
    }

    async _prepareContext() {
      return {};
    }

    async #render(options) {
      if (!this.element && !options.force) return this;
      const result = await this._renderHTML(await this._prepareContext(options), options);
      if (!this.element) {
        this.element = Object.assign(page.createElement("div"), { className: this.options.classes.join(" ") });
        this.element.innerHTML = '<h1></h1><section class="window-content"></section>';
        this.element.firstChild.textContent = this.title;
        page.body.append(this.element);
        instances.set(this.options.id, this);
      }
      this._replaceHTML(result, this.element.lastChild, options);
      return this;
    }
  }
  return { instances, api: { ApplicationV2 } };
}

/** Opens a user's browser, or reloads it. */
export async function load(id) {
  const { world, users } = window;
  world.offline.delete(id);
  world.clients = world.clients.filter((each) => each.id !== id);
  document.querySelector(`iframe[name=${id}]`)?.remove();
  const frame = Object.assign(document.createElement("iframe"), { name: id, width: 300, height: 800 });
  document.body.append(frame);
  users[id] = new Client(world, id);
  await users[id].connect(frame.contentWindow);
}

export function leave(id) {
  const { world } = window;
  world.offline.add(id);
  world.tell("userConnected", (_documents, client) => [client.user(id), false]);
}

export async function open(scene) {
  window.world = new World(scene);
  window.users = {};
  for (const id of scene.users) await load(id);
}
