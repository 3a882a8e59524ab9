// Ties the module to Foundry's hooks, and gives macros their functions.

import { registerBars } from "./actor/bars.mjs";
import { keptSheet } from "./actor/sheet.mjs";
import { registerStatuses } from "./actor/statuses.mjs";
import { openSheet, registerWindow } from "./actor/window.mjs";
import { complain } from "./chat.mjs";
import { parseCommand } from "./commands.mjs";
import { registerFights } from "./fight/hooks.mjs";
import { intervene } from "./fight/referee.mjs";
import { rollInChat } from "./roll.mjs";
import { registerPassphrase } from "./secrets/passphrase.mjs";
import { registerWhispers } from "./secrets/whispers.mjs";
import { MODULE, registerSettings } from "./settings.mjs";
import { canRunFights, typedText } from "./versions.mjs";

/** Gives the reply, or null after telling the user what went wrong. */
const roll = (route, body, { label, speaker } = {}) => rollInChat(route, body, { label, speaker }).catch(complain);

Hooks.once("init", () => {
  registerSettings();
  game.modules.get(MODULE).api = { roll, intervene, openSheet, sheetOf: keptSheet };
  if (!canRunFights()) return;
  registerPassphrase();
  registerWhispers();
  registerStatuses();
  registerBars();
  registerWindow();
  registerFights();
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
