// The request as JSON to edit, and as code to copy.

import { edit, isDraft, outgoing, pathOf } from "../drafts.js";
import { isObject, pretty, same } from "../json.js";
import { replayOf } from "../rng.js";
import { urlOf } from "../service.js";
import { SNIPPETS } from "../snippets.js";
import { state, update } from "../store.js";
import { html, useRef, useState } from "../ui.js";
import { Code, Coloured, CopyButton, Panel, Segments } from "./parts.js";

export function CodePanel() {
  const body = outgoing();
  const forms = [...(body ? ["JSON"] : []), ...Object.keys(SNIPPETS)];
  const [wanted, setWanted] = useState("JSON");
  const form = forms.includes(wanted) ? wanted : forms[0];
  const url = urlOf(pathOf(state.operation));
  const { exchange, session } = state;
  const isRolled = body && exchange?.status === 200 && isDraft(exchange);
  const replay = isRolled && replayOf(exchange.request, exchange.body, session?.facts);
  const note = replay ? "This gives the roll on show again." : "This rolls anew: the session's seed is still secret.";
  const text =
    form === "JSON" ? pretty(body) : SNIPPETS[form]({ url, body: replay || body, keyed: state.apiKey !== "" });
  function choose(chosen) {
    update({ unreadable: false });
    setWanted(chosen);
  }
  const aside = html`
    <${Segments} label="Show the request as" choices=${forms} chosen=${form} onChoose=${choose} />
    <${CopyButton} text=${text} what=${`the request as ${form}`}>Copy<//>
  `;
  return html`<${Panel} name="as-code" heading="The request as code" aside=${aside}>
    ${form === "JSON" ? html`<${Editor} body=${body} />` : html`<${Code} text=${text} label=${form} />`}
    ${form !== "JSON" && isRolled && html`<small>${note}</small>`}
  <//>`;
}

/** A transparent text box over a coloured copy of its text. */
function Editor({ body }) {
  const typed = useRef(null);
  const isCurrent = typed.current && (typed.current.error ? state.unreadable : same(typed.current.body, body));
  const { text, error } = isCurrent ? typed.current : { text: pretty(body) };
  function onInput({ target: { value } }) {
    let parsed;
    try {
      parsed = JSON.parse(value);
      if (!isObject(parsed)) throw new Error("A request is an object, in braces.");
    } catch ({ message }) {
      typed.current = { text: value, error: message };
      return update({ unreadable: true });
    }
    typed.current = { text: value, body: outgoing(parsed) };
    edit(parsed);
  }
  return html`
    <div class="editor">
      <pre aria-hidden="true"><${Coloured} text=${`${text}\n`} /></pre>
      <textarea aria-label="The request as JSON" aria-invalid=${Boolean(error)} aria-describedby="json-error"
        spellcheck=${false} autocapitalize="off" autocomplete="off" value=${text} onInput=${onInput} />
    </div>
    ${error && html`<p class="fault" id="json-error">${error}</p>`}
  `;
}
