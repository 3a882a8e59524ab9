// A roll outside a fight, which is made from the browser of whoever rolls.

import { postToChat } from "./chat.mjs";
import { confideReply } from "./secrets/whispers.mjs";
import { callService, inSession } from "./service.mjs";
import { currentMode } from "./versions.mjs";

/** Runs an operation, posts it to chat, and gives the reply. */
export async function rollInChat(route, body, { label = "", speaker = ChatMessage.getSpeaker(), whenOpen } = {}) {
  const roller = { user: game.user, mode: currentMode() };
  const reply = await callService(route, inSession(body, { ...roller, note: label, whenOpen }));
  await postToChat(reply, { ...roller, label, speaker });
  return reply;
}

/** Likewise, for the game masters alone. */
export async function rollInSecret(route, body, heading) {
  const reply = await callService(route, inSession(body, { user: game.user, mode: "gm", note: heading }));
  await confideReply(reply, heading, { open: true });
  return reply;
}
