// The buttons below the combat tracker.

import { asText, complain, word } from "../chat.mjs";
import { MODULE } from "../settings.mjs";
import { currentMode } from "../versions.mjs";
import { sheetOf, stateOf } from "./flags.mjs";
import { FIGURES, hear, intervene, start } from "./referee.mjs";

const drawn = new WeakMap();

export function drawPanel(combat, tracker) {
  const state = stateOf(combat);
  const html = !combat ? "" : state?.decision ? decisionHtml(combat, state) : startHtml(combat, state);
  const old = tracker.querySelector(".regelverk-panel");
  const look = `${combat?.id} ${state?.stamp} ${html}`;
  // Foundry redraws the tracker often, and that must not wipe a figure that is being typed.
  if (old && drawn.get(old) === look) return;
  old?.remove();
  if (!html) return;
  const panel = Object.assign(document.createElement("div"), { className: "regelverk-panel", innerHTML: html });
  for (const each of panel.querySelectorAll("button")) {
    each.addEventListener("click", () => press(combat, state, panel, each.value).catch(complain));
  }
  drawn.set(panel, look);
  tracker.append(panel);
}

const line = (name, values) => `<p>${asText(word(name, values))}</p>`;

function button(value, label, { suggested = false } = {}) {
  return `<button type="button" value="${value}"${suggested ? ' class="suggested"' : ""}>${asText(label)}</button>`;
}

function startHtml(combat, state) {
  const side = state?.effects.winner;
  const outcome = state ? line(side ? "won" : "draw", { side }) : "";
  if (!game.user.isActiveGM) return outcome;
  const kept = combat.combatants.some(({ actor }) => sheetOf(actor));
  return outcome + button("start", word("start")) + (kept ? button("afresh", word("startAfresh")) : "");
}

function decisionHtml(combat, { fight, effects, decision }) {
  const { name } = effects.combatants.find(({ id }) => id === decision.actor);
  if (!game.user.isActiveGM && !combat.combatants.get(decision.actor)?.isOwner) return line("waiting", { name });
  const { character } = fight.combatants.find(({ id }) => id === decision.actor);
  const fields = FIGURES.filter((figure) => decision.options.some(({ event }) => figure in event)).map(
    (figure) => `<label>${asText(word(figure))} <input type="number" name="${figure}"></label>`,
  );
  return [
    line(decision.kind, { name }),
    line("hitPoints", { left: character.hit_points, most: character.max_hit_points }),
    `<div class="figures">${fields.join("")}</div>`,
    ...decision.options.map(({ label }, position) =>
      button(position, label, { suggested: position === decision.default }),
    ),
    game.user.isActiveGM && decision.kind === "turn" ? button("end", word("end")) : "",
  ].join("");
}

async function press(combat, state, panel, value) {
  if (value === "start" || value === "afresh") return start(combat, { afresh: value === "afresh" });
  if (value === "end") return intervene(combat, [{ type: "end" }]);
  if (!game.users.activeGM) throw new Error(word("noGameMaster"));
  const typed = [...panel.querySelectorAll("input")].filter((input) => input.value);
  const choice = JSON.stringify({
    stamp: state.stamp,
    option: Number(value),
    figures: Object.fromEntries(typed.map((input) => [input.name, input.valueAsNumber])),
    mode: currentMode(),
    // Foundry passes on only what has changed, and the same button may have to be pressed again.
    press: foundry.utils.randomID(),
  });
  const { actor } = state.decision;
  if (game.user.isActiveGM) return hear(combat, actor, game.user, choice);
  // Foundry's server lets only an owner write to a combatant, and says who did. A query would not tell the sender.
  await combat.combatants.get(actor).setFlag(MODULE, "choice", choice);
}
