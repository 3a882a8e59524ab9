// Takes up the fights that earlier versions have stored. Up to 2.0 the encounter had all of a fight in the open. In 2.1
// it lacked the enemies' sheets and rolls, which their actors had, and one browser kept the whole, with its story.

import { keptOn } from "../actor/kept.mjs";
import { keptSheet } from "../actor/sheet.mjs";
import { word } from "../markup.mjs";
import { confide, folded } from "../secrets/whispers.mjs";
import { MODULE, setting } from "../settings.mjs";
import { noteAll } from "./changes.mjs";
import { play } from "./request.mjs";
import { keepState, shownOf } from "./state.mjs";
import { onlookersView } from "./view.mjs";

const keptHere = () => JSON.parse(setting("fights") || "{}");

export const isOld = (combat) => "fight" in shownOf(combat);

export async function upgrade(combat) {
  if (!isOld(combat)) return;
  const [shown, kept] = [shownOf(combat), keptHere()[combat.id]];
  const { sides, names, fight, effects, decision } = kept?.stamp === shown.stamp ? kept : shown;
  const state = { sides, names, fight, effects, decision };
  if (!decision) return keepState(combat, state, onlookersView({ ...effects, over: true }));
  noteAll(combat, state);
  return play(combat, { ...state, fight: completed(combat, state, shown.view) }, {});
}

/** An enemy whose actor is gone has left, and that breaks off an action under way. */
function completed(combat, { fight, decision, names, sides }, view) {
  const actorOf = ({ id }) => combat.combatants.get(id)?.actor;
  const sheetOf = (fighter) => fighter.character ?? (actorOf(fighter) && keptSheet(actorOf(fighter)));
  const nameOf = ({ id }) => names[id] ?? view.combatants.find((each) => each.id === id)?.name;
  const gone = (fighter) => ({ ...fighter, character: { name: nameOf(fighter), max_hit_points: 1 }, fled: true });
  const combatants = fight.combatants.map((it) => (sheetOf(it) ? { ...it, character: sheetOf(it) } : gone(it)));
  if (fight.combatants.some((each) => !sheetOf(each) && !each.fled)) {
    return { ...fight, combatants, under_way: null, action: null, ends_turn: false };
  }
  if (decision.kind !== "choice" || fight.under_way) return { ...fight, combatants };
  const [keeper] = combatants.filter(({ side }) => side !== sides.friendly).flatMap((each) => actorOf(each) ?? []);
  return { ...fight, combatants, under_way: keptOn(keeper, "waiting") };
}

/** The other worlds of the server have theirs in the same setting. */
export async function whisperOldStories() {
  for (const combat of game.combats.filter((each) => !isOld(each))) {
    const { [combat.id]: kept, ...others } = keptHere();
    if (kept?.story.length) await confide(folded(word("inFull"), kept.story.toReversed().join("<hr>")));
    if (kept) await game.settings.set(MODULE, "fights", JSON.stringify(others));
  }
}
