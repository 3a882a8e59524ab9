// The buttons below the combat tracker. A player's are drawn from the view alone.

import { complain } from "../chat.mjs";
import { asText, button, items, line, word } from "../markup.mjs";
import { askForPassphrase } from "../secrets/passphrase.mjs";
import { hasKey, sealed } from "../secrets/seal.mjs";
import { MODULE } from "../settings.mjs";
import { currentMode } from "../versions.mjs";
import { nameOf } from "./names.mjs";
import { FIGURES, obey } from "./referee.mjs";
import { fighterIn, shownOf, stateOf } from "./state.mjs";

const LOOKS = { hurt: "looksHurt", down: "looksDown", dead: "looksDead", fled: "looksFled" };
const drawn = new WeakMap();

export function drawPanel(combat, tracker) {
  const shown = shownOf(combat);
  const html = combat ? panelHtml(combat, shown.view) : "";
  const old = tracker.querySelector(".regelverk-panel");
  const look = `${combat?.id} ${shown.stamp} ${html}`;
  // Foundry redraws the tracker often, and that must not wipe a figure that is being typed.
  if (old && drawn.get(old) === look) return;
  old?.remove();
  if (!html) return;
  const panel = Object.assign(document.createElement("div"), { className: "regelverk-panel", innerHTML: html });
  for (const each of panel.querySelectorAll("button")) {
    each.addEventListener("click", () => press(combat, shown, panel, each.value).catch(complain));
  }
  drawn.set(panel, look);
  tracker.append(panel);
}

function panelHtml(combat, view) {
  const outcome = view?.over ? line(view.winner ? "won" : "draw", { side: view.winner }) : "";
  if (!game.user.isGM) return view && !view.over ? playersHtml(combat, view) : outcome;
  if (!hasKey()) return line("locked") + button("passphrase", word("passphrase"));
  const state = stateOf(combat);
  return state?.decision ? gameMastersHtml(state) : outcome + button("start", word("start"));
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
  const next = view.combatants.find(({ id }) => id === view.waiting_for);
  const isMine = view.decision && combat.combatants.get(next.id)?.isOwner;
  const top = isMine
    ? decisionHtml(view.decision, next.character)
    : next
      ? line("waiting", next)
      : line("waitingForGm");
  const hurt = view.combatants.filter(({ state }) => state in LOOKS);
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

async function press(combat, { stamp, view }, panel, value) {
  if (value === "passphrase") return askForPassphrase();
  if (!game.users.activeGM) throw new Error(word("noGameMaster"));
  const typed = [...panel.querySelectorAll("input")].filter((input) => input.value);
  const choice = {
    stamp,
    option: Number(value),
    figures: Object.fromEntries(typed.map((input) => [input.name, input.valueAsNumber])),
    mode: currentMode(),
    // Foundry passes on only what has changed, and the same button may have to be pressed again.
    press: foundry.utils.randomID(),
  };
  if (game.user.isActiveGM) return obey(combat, game.user, { value, ...choice });
  if (game.user.isGM) return combat.setFlag(MODULE, "press", sealed({ value, ...choice }));
  // Foundry's server lets only an owner write to a combatant, and says who did. A query would not tell the sender.
  return combat.combatants.get(view.waiting_for).setFlag(MODULE, "choice", JSON.stringify(choice));
}
