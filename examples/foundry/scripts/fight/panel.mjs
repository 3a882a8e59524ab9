// The buttons below the combat tracker. A player's are drawn from the view alone.

import { complain } from "../chat.mjs";
import { asText, button, items, line, word } from "../markup.mjs";
import { MODULE } from "../settings.mjs";
import { currentMode } from "../versions.mjs";
import { nameOf } from "./names.mjs";
import { FIGURES, hear, intervene, keepUp, start } from "./referee.mjs";
import { fighterIn, isKeptHere, stateOf } from "./state.mjs";

const LOOKS = { hurt: "looksHurt", down: "looksDown", dead: "looksDead", fled: "looksFled" };
const drawn = new WeakMap();

export function drawPanel(combat, tracker) {
  const state = stateOf(combat);
  const html = combat ? panelHtml(combat, state) : "";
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
  if (old?.querySelector("details")?.open) panel.querySelector("details")?.toggleAttribute("open");
  drawn.set(panel, look);
  tracker.append(panel);
}

function panelHtml(combat, state) {
  if (!state?.decision) {
    const side = state?.effects.winner;
    const outcome = state ? line(side ? "won" : "draw", { side }) : "";
    return outcome + (game.user.isActiveGM ? button("start", word("start")) + storyHtml(state) : "");
  }
  if (!game.user.isActiveGM) return playersHtml(combat, state.view);
  return isKeptHere(combat) ? gameMastersHtml(state) + storyHtml(state) : button("takeOver", word("takeOver"));
}

function storyHtml(state) {
  if (!state?.story?.length) return "";
  return `<details><summary>${asText(word("inFull"))}</summary>${state.story.join("<hr>")}</details>`;
}

function gameMastersHtml(state) {
  const { decision } = state;
  const fighter = fighterIn(state, decision.actor);
  const [{ at }, character] = [fighter, { ...fighter.character, name: nameOf(state, fighter) }];
  const wanted = (figure) => !(at && figure === "distance") && decision.options.some(({ event }) => figure in event);
  const fields = FIGURES.filter(wanted).map(
    (figure) => `<label>${asText(word(figure))} <input type="number" name="${figure}"></label>`,
  );
  const end = decision.kind === "turn" ? button("end", word("end")) : "";
  return decisionHtml(decision, character, `<div class="figures">${fields.join("")}</div>`) + end;
}

function playersHtml(combat, view) {
  const next = view?.combatants.find(({ id }) => id === view.waiting_for);
  const isMine = view?.decision && combat.combatants.get(next.id)?.isOwner;
  const top = isMine
    ? decisionHtml(view.decision, next.character)
    : next
      ? line("waiting", next)
      : line("waitingForGm");
  const hurt = (view?.combatants ?? []).filter(({ state }) => state in LOOKS);
  return `${top}<ul>${items(hurt.map(({ name, state }) => word(LOOKS[state], { name })))}</ul>`;
}

function decisionHtml({ kind, options, default: suggested }, { name, hit_points, max_hit_points }, figures = "") {
  return [
    line(kind, { name }),
    line("hitPoints", { left: hit_points, most: max_hit_points }),
    figures,
    ...options.map(({ label }, position) => button(position, label, { suggested: position === suggested })),
  ].join("");
}

async function press(combat, state, panel, value) {
  if (value === "start") return start(combat);
  if (value === "takeOver") return keepUp(combat);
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
