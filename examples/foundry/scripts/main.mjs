// Ties the module to Foundry's hooks, and gives macros their functions.

import { complain, postToChat } from "./chat.mjs";
import { parseCommand } from "./commands.mjs";
import { drawPanel } from "./fight/panel.mjs";
import { hear, intervene, keepUp } from "./fight/referee.mjs";
import { callService, inSession } from "./service.mjs";
import { MODULE, registerSettings } from "./settings.mjs";
import { canRunFights, currentMode, typedText } from "./versions.mjs";

/** Runs an operation and posts it to chat. Gives the reply, or null after telling the user what went wrong. */
async function roll(route, body, { label = "", speaker = ChatMessage.getSpeaker() } = {}) {
  const roller = { user: game.user, mode: currentMode() };
  try {
    const reply = await callService(route, inSession(body, { ...roller, note: label }));
    await postToChat(reply, { ...roller, label, speaker });
    return reply;
  } catch (error) {
    return complain(error);
  }
}

Hooks.once("init", () => {
  registerSettings();
  game.modules.get(MODULE).api = { roll, intervene };
  if (!canRunFights()) return;
  Hooks.on("renderCombatTracker", (tracker, element) => drawPanel(tracker.viewed, element));
  Hooks.on("updateCombat", (_combat, change) => void (change.flags?.[MODULE] && ui.combat.render()));
  Hooks.on("createCombatant", (combatant) => void keepUp(combatant.combat));
  Hooks.on("deleteCombatant", (combatant) => void keepUp(combatant.combat));
  Hooks.on("updateCombatant", (combatant, change, _options, userId) => {
    const choice = change.flags?.[MODULE]?.choice;
    if (choice) hear(combatant.combat, combatant.id, game.users.get(userId), choice);
    if (change.hidden === false) keepUp(combatant.combat);
  });
});

// Returning false keeps Foundry from handling the line. It does not wait for a promise, so this hook is not async.
Hooks.on("chatMessage", (_log, line, { speaker }) => {
  try {
    const command = parseCommand(typedText(line));
    if (!command) return true;
    roll(command.route, command.body, { label: command.label, speaker });
  } catch (error) {
    complain(error);
  }
  return false;
});
