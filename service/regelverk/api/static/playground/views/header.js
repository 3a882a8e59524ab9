// The top of the page: the games, their operations, and the settings.

import { setApiKey } from "../access.js";
import { addressOf } from "../link.js";
import { preferences } from "../memory.js";
import { allOperations, games } from "../operations.js";
import { reword } from "../sending.js";
import { state, update } from "../store.js";
import { html, useEffect, useLayoutEffect, useRef, useState } from "../ui.js";

const PAGES = { play: "Run a fight", simulate: "Simulate it" };

/** Another game opens at the same kind of page, if it has one. */
function entranceOf(operations) {
  const fight = state.page !== "request" && operations.find(({ isFight }) => isFight);
  return fight ? addressOf(fight.route, state.page) : `#${operations[0].route}`;
}

export function Header() {
  return html`<header class="top">
    <span class="brand"><img src="static/icon.svg" alt="" width="26" height="26" />Regelverk</span>
    <nav class="games" aria-label="Games">
      ${games.map(
        ({ name, description, operations }) => html`<a href=${entranceOf(operations)} title=${description}
          aria-current=${name === state.operation.game}>${name}</a>`,
      )}
    </nav>
    <div class="settings">
      <a href="docs">API reference</a>
      <${Language} />
      <${ApiKey} />
      <${Theme} />
    </div>
  </header>`;
}

export function Operations() {
  const { operations, catalogs } = games.find(({ name }) => name === state.operation.game);
  const folders = new Set(operations.map(({ route }) => route.split("/")[1]));
  const shortName = (route) => (folders.size === 1 && route.split("/").slice(2).join("/")) || route.slice(1);
  const link = (each, name) => html`<a key=${each.route} href=${`#${each.route}`} title=${each.summary}
    aria-current=${each === state.operation && state.page === "request" && "page"}>${name}</a>`;
  const fight = operations.find(({ isFight }) => isFight);
  const pageLink = ([page, name]) => html`<a key=${page} class="featured" href=${addressOf(fight.route, page)}
    aria-current=${page === state.page && "page"}>${name}</a>`;
  const [unfolded, setUnfolded] = useState(false);
  const showsTables = unfolded || catalogs.includes(state.operation);
  const nav = useRef();
  // On a phone the row scrolls.
  useEffect(() => {
    nav.current.scrollLeft = nav.current.querySelector("[aria-current=page]").offsetLeft - nav.current.clientWidth / 3;
  }, [state.operation, state.page]);
  return html`<nav class="operations" aria-label="Operations" ref=${nav}>
    ${fight && Object.entries(PAGES).map(pageLink)}
    ${operations.map((each) => link(each, shortName(each.route)))}
    ${
      catalogs.length > 0 &&
      html`<button type="button" class="more" aria-expanded=${showsTables} onClick=${() => setUnfolded(!unfolded)}>
        Tables
      </button>`
    }
    ${showsTables && catalogs.map((each) => link(each, each.route.split("/").at(-1)))}
  </nav>`;
}

function Language() {
  const nameOf = (code) => new Intl.DisplayNames(code, { type: "language" }).of(code);
  function choose({ target: { value: language } }) {
    preferences.set("language", language);
    update({ language });
    reword();
  }
  return html`<select aria-label="Language of the steps" title="Language of the steps"
    value=${state.language} onChange=${choose}>
    ${allOperations()[0].languages.map((code) => html`<option value=${code} lang=${code}>${nameOf(code)}</option>`)}
  </select>`;
}

function ApiKey() {
  const popover = useRef();
  function save(event) {
    event.preventDefault();
    popover.current.hidePopover();
    setApiKey(event.target.elements.key.value.trim());
  }
  return html`
    <button type="button" popovertarget="api-key">${state.apiKey ? "API key ✓" : "API key"}</button>
    <form id="api-key" popover="auto" ref=${popover} onSubmit=${save}>
      <label for="key">API key</label>
      <small>
        Needed only if this service has keys. It stays in this tab, and is never put in a link or in copied code.
      </small>
      <input id="key" type="password" autocomplete="off" autofocus pattern="\\s*[!-~]*\\s*"
        title="A key has only visible ASCII characters." defaultValue=${state.apiKey} />
      <button class="primary">Use this key</button>
    </form>
  `;
}

function Theme() {
  const [theme, setTheme] = useState(() => preferences.get("theme"));
  useLayoutEffect(() => void (document.documentElement.dataset.theme = theme ?? "system"), [theme]);
  function flip() {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    const other = (theme ?? system) === "dark" ? "light" : "dark";
    const chosen = other === system ? null : other;
    preferences.set("theme", chosen);
    setTheme(chosen);
  }
  return html`<button type="button" class="theme" aria-label="Switch between light and dark" onClick=${flip}>
    <svg viewBox="0 0 16 16" aria-hidden="true">
      <circle cx="8" cy="8" r="6.5" /><path d="M8 1.5a6.5 6.5 0 0 1 0 13z" />
    </svg>
  </button>`;
}
