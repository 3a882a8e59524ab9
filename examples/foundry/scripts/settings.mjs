// The module's settings.

export const MODULE = "regelverk";

const SETTINGS = {
  url: { name: "Service URL", hint: "Whoever rolls in chat must reach it too. Use HTTPS if Foundry does." },
  key: { name: "API key", hint: "Only if the service asks for one. Every player can read it." },
  session: { name: "Session id", hint: "Optional. Every roll then goes into that session's verifiable log." },
  monsters: {
    name: "Monsters",
    hint: "What the game master decides for combatants that no player owns. It holds from when they join.",
    choices: { ask: "Everything", turns: "Their turns, but no parries or choices", auto: "Nothing" },
    default: "ask",
  },
};

export function registerSettings() {
  for (const [name, own] of Object.entries(SETTINGS)) {
    game.settings.register(MODULE, name, { scope: "world", config: true, type: String, default: "", ...own });
  }
}

export const setting = (name) => game.settings.get(MODULE, name).trim();
