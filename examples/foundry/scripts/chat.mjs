// What the module says to its users: replies in chat, and errors.

import { asText, items } from "./markup.mjs";
import { withMode } from "./versions.mjs";

export const REFEREE = { alias: "Regelverk" };

export async function rendered(reply) {
  // The dice of a bracket or a group all go with its first roll, which leaves the others empty.
  const rolls = reply.rolls.filter(({ foundry }) => foundry.formula !== "0").map((roll) => Roll.fromData(roll.foundry));
  // Foundry draws a message's rolls by itself only if the content has no HTML.
  const dice = await Promise.all(rolls.map((roll) => roll.render()));
  return { rolls, content: `${dice.join("")}<ol>${items(reply.steps.map((step) => step.text))}</ol>` };
}

/** Posts the dice and the steps as a roll by `user`. Only a game master can name another than themselves. */
export async function postToChat(reply, { user, mode, label, speaker }) {
  const { rolls, content } = await rendered(reply);
  const message = withMode({ author: user.id, speaker, rolls, flavor: asText(label), content }, mode);
  if (mode === "self") message.whisper = [user.id];
  if (rolls.length) message.sound = CONFIG.sounds.dice;
  await ChatMessage.create(message);
}

export function complain(error) {
  ui.notifications.error(asText(`Regelverk: ${error.message}`));
  return null;
}
