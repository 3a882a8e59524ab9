// An actor's window: its percentile sheet, and a button for each thing that the service says it may do.

import { complain } from "../chat.mjs";
import { combatantsOf, fighterOf } from "../fight/state.mjs";
import { same } from "../flags.mjs";
import { asText, button, items, line, word } from "../markup.mjs";
import { rollInChat, rollInSecret } from "../roll.mjs";
import { askForPassphrase } from "../secrets/passphrase.mjs";
import { hasKey } from "../secrets/seal.mjs";
import { callService, messages } from "../service.mjs";
import { MODULE } from "../settings.mjs";
import { isSecret } from "./kept.mjs";
import { homeOf, read } from "./sheet.mjs";
import { hasFallen, keepAndShow } from "./statuses.mjs";
import { summaryHtml } from "./summary.mjs";

const SYSTEM = "mutant-year-zero";

export function registerWindow() {
  if (game.system.id !== SYSTEM) return;
  Hooks.on("getHeaderControlsActorSheetV2", ({ document: actor }, controls) => {
    const onClick = () => openSheet(actor);
    if (actor.isOwner)
      controls.push({ action: MODULE, icon: "fa-solid fa-percent", label: "REGELVERK.sheet", onClick });
  });
  Hooks.on("updateActor", (actor) => redraw(actor));
  for (const hook of ["createItem", "updateItem", "deleteItem"]) Hooks.on(hook, (item) => redraw(item.parent));
  for (const hook of ["updateCombat", "deleteCombat"]) Hooks.on(hook, () => redraw(null, { fights: true }));
}

function redraw(changed, { fights = false } = {}) {
  for (const each of foundry.applications.instances.values()) {
    if (!(each instanceof SheetWindow)) continue;
    const { actor, wasFighting } = each;
    const isStale = fights ? isFighting(actor) !== wasFighting : changed && [actor, homeOf(actor)].includes(changed);
    if (isStale) each.render().catch(complain);
  }
}

export async function openSheet(actor) {
  if (game.user.isGM && isSecret(actor) && !hasKey()) return void (await askForPassphrase());
  const id = `${MODULE}-${actor.uuid.replaceAll(".", "-")}`;
  const shown = foundry.applications.instances.get(id) ?? new SheetWindow(actor, { id });
  await shown.render({ force: true }).catch(complain);
}

const isFighting = (actor) => Boolean(fighterOf(actor));

/** The steps tell of the sheet, so an NPC's are as secret as that. */
function roll(actor, label, route, body) {
  if (isSecret(actor)) return rollInSecret(route, body, `${actor.name}: ${label}`);
  return rollInChat(route, body, { label, speaker: ChatMessage.getSpeaker({ actor }), whenOpen: "narrated" });
}

async function keepResult(actor, character, { imported }) {
  const { effects } = (await callService("/brp/validate", { character })).result;
  const hadFallen = hasFallen(actor);
  await keepAndShow(actor, { sheet: character, imported, broken: effects.broken });
  if (!hadFallen || hasFallen(actor)) return;
  // The skull that the last fight gave would keep them out of the encounter's next.
  for (const combat of game.combats) {
    for (const combatant of combatantsOf(combat, actor)) await combatant.update({ defeated: false });
  }
}

class SheetWindow extends foundry.applications.api.ApplicationV2 {
  static DEFAULT_OPTIONS = { classes: ["regelverk-sheet"], position: { width: 420 }, window: { resizable: true } };

  #helperId = "";
  isBusy = false;
  #unfolded = new Set(["choice", "recovery"]);

  constructor(actor, options) {
    super(options);
    this.actor = actor;
  }

  get title() {
    return `${word("sheet")}: ${this.actor.name}`;
  }

  /** Helping changes the helper's sheet too, so the user must own both. */
  get #helpers() {
    const isFree = (each) => each !== homeOf(this.actor) && !isFighting(each);
    return game.actors.filter((each) => each.hasPlayerOwner && each.isOwner && isFree(each));
  }

  /** The actor and its helper, as they are now. */
  async #read() {
    const helper = this.#helpers.find(({ id }) => id === this.#helperId);
    return { own: await read(this.actor), helper, helping: helper && (await read(helper)) };
  }

  async _prepareContext() {
    const words = await messages();
    const term = (kind, id) => words.get(`term.brp.${kind}:${id}`) ?? id;
    this.wasFighting = isFighting(this.actor);
    if (this.wasFighting)
      return { term, own: { sheet: fighterOf(this.actor).character ?? (await read(this.actor)).sheet } };
    const { own, helping } = await this.#read();
    const body = { character: own.sheet, helper: helping && { character: helping.sheet } };
    return { term, own, helping, options: (await callService("/brp/options", body)).result.options };
  }

  async _renderHTML(context) {
    const { term, own, options } = context;
    const rest = options ? this.#optionsHtml(options) + warningsHtml(own) : line("fighting");
    const element = Object.assign(document.createElement("div"), { innerHTML: summaryHtml(own.sheet, term) + rest });
    for (const each of element.querySelectorAll("button")) {
      each.addEventListener("click", () => this.#press(context, each.value));
    }
    for (const each of element.querySelectorAll("details")) {
      each.addEventListener("toggle", () => this.#unfolded[each.open ? "add" : "delete"](each.dataset.group));
    }
    element.querySelector("select")?.addEventListener("change", ({ target }) => {
      this.#helperId = target.value;
      this.render().catch(complain);
    });
    return element;
  }

  _replaceHTML(element, content) {
    content.replaceChildren(element);
  }

  #optionsHtml(options) {
    const helpers = this.#helpers.map(
      ({ id, name }) => `<option value="${id}"${id === this.#helperId ? " selected" : ""}>${asText(name)}</option>`,
    );
    const picker = `<label>${asText(word("helper"))} <select><option></option>${helpers.join("")}</select></label>`;
    const groups = [...new Set(options.map(({ group }) => group))].map((group) => {
      const buttons = options.map((each, position) => (each.group === group ? button(position, each.label) : ""));
      return this.#folded(group, buttons.join(""));
    });
    const afresh = game.user.isGM ? this.#folded("reset", button("afresh", word("afresh"))) : "";
    return (helpers.length ? picker : "") + groups.join("") + afresh;
  }

  #folded(group, html) {
    const heading = `<summary>${asText(word(`group_${group}`))}</summary>`;
    return `<details data-group="${asText(group)}"${this.#unfolded.has(group) ? " open" : ""}>${heading}${html}</details>`;
  }

  async #press(context, value) {
    if (this.isBusy) return;
    this.isBusy = true;
    try {
      if (isFighting(this.actor)) throw new Error(word("fighting"));
      await (value === "afresh" ? this.#importAfresh() : this.#take(context, context.options[Number(value)]));
    } catch (error) {
      complain(error);
    }
    await this.render().catch(complain);
    this.isBusy = false;
  }

  async #importAfresh() {
    const reading = await read(this.actor, { kept: null });
    await keepResult(this.actor, reading.sheet, reading);
  }

  /** An option picks items by their position, so it holds only for the sheet that it was listed for. */
  async #take(drawn, { label, route, body }) {
    const { own, helper, helping } = await this.#read();
    if (!same([own.sheet, helping?.sheet], [drawn.own.sheet, drawn.helping?.sheet])) throw new Error(word("changed"));
    const { result } = await roll(this.actor, label, route, { ...body, character: own.sheet });
    await keepResult(this.actor, result.character, own);
    if (result.healer) await keepResult(helper, result.healer, helping);
  }
}

function warningsHtml({ news, imported }) {
  const warnings = [...new Set([...news, ...imported.warnings])];
  return warnings.length ? `<ul>${items(warnings)}</ul>` : "";
}
