// Whispers. Foundry sends them to every browser, and merely does not draw them, so those to game masters are sealed.

import { REFEREE, rendered } from "../chat.mjs";
import { asText, items, line } from "../markup.mjs";
import { KEY_CHANGED, MODULE } from "../settings.mjs";
import { opened, sealed } from "./seal.mjs";

const CLASS = `${MODULE}-sealed`;

export async function whisper(user, lines) {
  if (!lines.length) return;
  const content = `<ul>${items(lines)}</ul>`;
  await (user.isGM ? confide(content) : ChatMessage.create({ speaker: REFEREE, whisper: [user.id], content }));
}

export async function confide(html) {
  await ChatMessage.create({
    speaker: REFEREE,
    whisper: ChatMessage.getWhisperRecipients("GM").map(({ id }) => id),
    content: `<div class="${CLASS}">${line("sealedWhisper")}</div>`,
    flags: { [MODULE]: { secret: sealed({ html }) } },
  });
}

export function folded(heading, html, { open = false } = {}) {
  return `<details${open ? " open" : ""}><summary>${asText(heading)}</summary>${html}</details>`;
}

/** All of a reply's dice and steps. */
export const confideReply = async (reply, heading, how) =>
  confide(folded(heading, (await rendered(reply)).content, how));

export function registerWhispers() {
  let unread = [];
  Hooks.on("renderChatMessageHTML", (message, element) => {
    const place = game.user.isGM && element.querySelector(`.${CLASS}`);
    if (place && !show(message, place)) unread.push([message, place]);
  });
  Hooks.on(KEY_CHANGED, () => {
    unread = unread.filter(([message, place]) => !show(message, place));
  });
}

/** Foundry does not clean a flag's HTML, but only a game master can have sealed it. */
function show(message, place) {
  const html = opened(message.getFlag(MODULE, "secret"))?.html;
  if (html) place.innerHTML = html;
  return Boolean(html);
}
