// The window in which a game master chooses, enters or changes the world's passphrase.

import { complain } from "../chat.mjs";
import { asText, line, word } from "../markup.mjs";
import { KEY_CHANGED, MODULE } from "../settings.mjs";
import { choosePassphrase, enterPassphrase, hasKey, hasLock } from "./seal.mjs";

const ID = `${MODULE}-passphrase`;
const SHORTEST = 12;

export function registerPassphrase() {
  const texts = { name: "REGELVERK.passphrase", label: "REGELVERK.passphrase", hint: "REGELVERK.hint_passphrase" };
  const menu = { ...texts, icon: "fa-solid fa-key", type: PassphraseWindow, restricted: true };
  game.settings.registerMenu(MODULE, "passphrase", menu);
  // Another game master may have chosen one meanwhile.
  Hooks.on(KEY_CHANGED, () => void foundry.applications.instances.get(ID)?.render());
}

export const askForPassphrase = () =>
  (foundry.applications.instances.get(ID) ?? new PassphraseWindow()).render({ force: true });

function form(name, autocomplete, fields) {
  const input = `<input type="password" autocomplete="${autocomplete}">`;
  const labels = fields.map((field) => `<label>${asText(word(field))} ${input}</label>`);
  return `<form name="${name}">${labels.join("")}<button type="submit">${asText(word(name))}</button></form>`;
}

function formsHtml() {
  const choose = form("choose", "new-password", ["newPassphrase", "newPassphraseAgain"]);
  if (hasKey()) return line("hasPassphrase") + choose;
  if (!hasLock()) return line("noPassphrase", { shortest: SHORTEST }) + choose;
  const forgotten = `<details><summary>${asText(word("forgotten"))}</summary>${line("startAnew")}${choose}</details>`;
  return line("needsPassphrase") + form("unlock", "current-password", ["passphrase"]) + forgotten;
}

async function submit(sent) {
  // Keyboards differ in how they write å, and phones add a space.
  const [typed, again] = [...sent.querySelectorAll("input")].map(({ value }) => value.normalize("NFKC").trim());
  if (sent.name === "unlock") return enterPassphrase(typed);
  if ([...typed].length < SHORTEST) throw new Error(word("shortPassphrase", { shortest: SHORTEST }));
  if (typed !== again) throw new Error(word("unlikePassphrases"));
  return choosePassphrase(typed);
}

class PassphraseWindow extends foundry.applications.api.ApplicationV2 {
  static DEFAULT_OPTIONS = { id: ID, classes: ["regelverk-passphrase"], position: { width: 420 } };

  get title() {
    return `Regelverk: ${word("passphrase")}`;
  }

  async _renderHTML() {
    const element = Object.assign(document.createElement("div"), { innerHTML: formsHtml() });
    element.addEventListener("submit", async (event) => {
      event.preventDefault();
      element.inert = true;
      await submit(event.target).then(() => this.close(), complain);
      element.inert = false;
    });
    return element;
  }

  _replaceHTML(element, content) {
    content.replaceChildren(element);
  }
}
