// All that differs between Foundry's versions.

const since = (generation) => game.release.generation >= generation;

/** Before 13, the combat tracker is another kind of application. */
export const canRunFights = () => since(13);

/** What the user typed in chat. Since 14 it comes as HTML, in paragraphs. */
export function typedText(line) {
  if (!since(14) || !line.startsWith("<p")) return line;
  const { body } = new DOMParser().parseFromString(line, "text/html");
  for (const end of body.querySelectorAll("p, br")) end.after("\n");
  return body.textContent;
}

/** Who is to see this user's rolls, by the names of 14: `public`, `ic`, `gm`, `blind` or `self`. */
export function currentMode() {
  if (since(14)) return game.settings.get("core", "messageMode");
  return game.settings.get("core", "rollMode").replace(/roll$/, "");
}

export function withMode(message, mode) {
  return since(14) ? ChatMessage.applyMode(message, mode) : ChatMessage.applyRollMode(message, `${mode}roll`);
}
