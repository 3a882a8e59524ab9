// A session's log, and the verdict on it.

import { replayLink } from "../link.js";
import { operationAt } from "../operations.js";
import { replayOf } from "../rng.js";
import { unseal, visibleLog } from "../session.js";
import { state } from "../store.js";
import { html, useState } from "../ui.js";
import { counted, words } from "../words.js";
import { Tray } from "./dice.js";
import { Fold } from "./parts.js";
import { Outcome } from "./reply.js";
import { Steps } from "./steps.js";

const ENTRIES_AT_A_TIME = 10;

export function Log({ session }) {
  const [shown, setShown] = useState(ENTRIES_AT_A_TIME);
  const entries = visibleLog(session).filter(({ hash }) => hash);
  return html`
    <ol class="log" aria-label="Log, latest first">
      ${entries
        .slice(-shown)
        .toReversed()
        .map((entry) => html`<${Entry} key=${entry.index} entry=${entry} session=${session} />`)}
    </ol>
    ${
      entries.length > shown &&
      html`<button type="button" class="quiet" onClick=${() => setShown(shown + ENTRIES_AT_A_TIME)}>
        Show earlier entries
      </button>`
    }
  `;
}

function Entry({ entry: { index, route, request, status, reply, hash, isSealed }, session: { facts, ownerToken } }) {
  const isHidden = route === "/sealed";
  const rolls = status === 200 ? reply.rolls.map(({ purpose, total }) => `${words(purpose)} ${total}`) : [reply.title];
  const gist = [request.rng?.by, request.rng?.note, rolls.join(", ")].filter(Boolean).join(" · ");
  const summary = html`<b>${index}</b>${!isHidden && html`<code>${route}</code>`}
    ${isSealed && html`<span class="status">sealed</span>`}<small>${gist}</small>
    <code class="hash">${hash.slice(0, 8)}</code>`;
  function content() {
    if (isHidden) {
      return html`<${Tray} rolls=${reply.rolls} /><${Steps} steps=${reply.steps} />
        <small>The session's owner can unseal what was asked and what came of it.</small>`;
    }
    const replay = replayOf(request, { rng: { session: facts.id, index } }, facts);
    return html`<${Outcome} operation=${operationAt(route)} status=${status} body=${reply} />
      <div class="actions">
        ${replay && html`<a href=${replayLink(route, replay, state.language)}>Replay from the seed</a>`}
        ${
          isSealed &&
          ownerToken &&
          html`<button type="button" onClick=${() => unseal({ indices: [index] })}>Unseal for everyone</button>`
        }
      </div>`;
  }
  return html`<li><${Fold} name="part" summary=${summary} content=${content} /></li>`;
}

const listed = (indices) => `${indices.length === 1 ? "entry" : "entries"} ${indices.join(", ")}`;

export function Verdict({ session: { verdict, entries, facts } }) {
  const { valid, complete, entered, sealed, problems, lost } = verdict;
  if (!valid || !complete || lost.length > 0) {
    return html`<div class="callout bad">
      <strong>Not verified</strong>
      ${lost.length > 0 && html`<p>The log has lost or changed ${listed(lost)}, whose hash this tab has kept.</p>`}
      ${!complete && html`<p>The log does not end at the session's last hash.</p>`}
      ${problems.map(({ index, text }) => html`<p>${index !== null && `Entry ${index}: `}${text}</p>`)}
    </div>`;
  }
  const isFair = facts.seed_source === "service";
  const chain = `the chain of ${counted(entries.length, "entry", "entries")}`;
  return html`<div class=${isFair ? "callout good" : "callout warning"}>
    <strong>${isFair ? "Verified" : "Consistent, but not proven fair"}</strong>
    ${!isFair && html`<p>Whoever opened the session chose its seed, and could know every die beforehand.</p>`}
    <p>The seed fits the commitment, and ${chain} is whole. Every die on show that was rolled follows from the seed.</p>
    ${entered.length > 0 && html`<p>Entered dice cannot be proven: ${listed(entered)}.</p>`}
    ${sealed.length > 0 && html`<p>Still sealed: ${listed(sealed)}.</p>`}
  </div>`;
}
