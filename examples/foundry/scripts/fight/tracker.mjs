// Shows the fight in Foundry's own documents: the tracker, the tokens and the actors.

import { showBars } from "../actor/bars.mjs";
import { clearStance, keepAndShow } from "../actor/statuses.mjs";
import { noted } from "./changes.mjs";
import { nameOf } from "./names.mjs";
import { inTurn } from "./queue.mjs";
import { standsAside } from "./roster.mjs";
import { standsAt, walk } from "./scene.mjs";
import { fighterIn, forCombatants, isRunning, knownOf } from "./state.mjs";

/** `before` is the state that the request went on from, and `imports` has what was imported for it, by combatant. */
export async function mirror(combat, before, after, imports) {
  const { fight, events, names } = after;
  const present = fight.combatants.filter(({ id }) => combat.combatants.has(id));
  const ranks = ranksOf(after);
  await Promise.all(present.map((each) => keepSheet(combat, after, each, imports.get(each.id))));
  const rows = present.map((each) => {
    const { defeated, ...changed } = marksChanged(before, after, each.id);
    // Whoever has only stepped aside would not come back with a skull.
    const isAside = each.fled && combat.combatants.has(each.id) && standsAside(combat.combatants.get(each.id));
    return {
      _id: each.id,
      ...(names[each.id] !== null && { name: nameOf(after, each) ?? each.id }),
      initiative: ranks.get(each.id) ?? 0,
      ...changed,
      ...(defeated !== undefined && !isAside && { defeated }),
    };
  });
  await combat.updateEmbeddedDocuments("Combatant", rows);
  const turn = combat.turns.findIndex(({ id }) => id === fight.turn);
  await combat.update({ round: fight.round, turn: turn < 0 ? null : turn });
  for (const fighter of present) {
    const { id } = fighter;
    const token = combat.combatants.get(id)?.token;
    if (!marks(before, id)) await showBars(token);
    if (token?.hidden && marksChanged(before, after, id).hidden === false) await token.update({ hidden: false });
    if (!before || fighter.side !== fighterIn(before, id)?.side) await showSide(token, fighter, after.sides);
    const path = events.flatMap((each) => (each.actor === id && each.path ? each.path.slice(1) : []));
    await place(combat, fighter, path);
  }
}

/** An NPC's side follows its token, so a macro's change must show there. So must that of one who may lose its player. */
async function showSide(token, { side }, sides) {
  const { FRIENDLY, HOSTILE } = CONST.TOKEN_DISPOSITIONS;
  const isFriendly = side === sides.friendly;
  if (token && isFriendly !== (token.disposition === FRIENDLY)) {
    await token.update({ disposition: isFriendly ? FRIENDLY : HOSTILE });
  }
}

async function keepSheet(combat, { effects }, fighter, imported) {
  const { actor } = combat.combatants.get(fighter.id);
  const { broken } = effects.combatants.find(({ id }) => id === fighter.id).effects;
  const stance = effects.over ? null : fighter;
  if (actor) await keepAndShow(actor, { sheet: fighter.character, imported, broken, stance });
}

/** Puts the token where the fight has it, unless the game master has put it elsewhere since, or it has left. */
export async function place(combat, { id, at, fled }, path = []) {
  const token = combat.combatants.get(id)?.token;
  if (!at || !token || (fled && !path.length) || noted(combat).placed.has(id) || standsAt(token, at)) return;
  await walk(token, [...path.slice(0, -1), at]);
}

/** Foundry breaks ties in its own way, so initiative counts down the order. The hidden leave no gap in the count. */
function ranksOf(state) {
  let hundredths = 0;
  const ranks = new Map();
  for (const id of state.effects.order.toReversed()) {
    hundredths += fighterIn(state, id).hidden ? 1 : 100 - (hundredths % 100);
    ranks.set(id, hundredths / 100);
  }
  return ranks;
}

function marks(state, id) {
  const fighter = state && fighterIn(state, id);
  return fighter && { defeated: fighter.fled || state.effects.down.includes(id), hidden: fighter.hidden };
}

/** Only what the fight has changed. A skull or an eye that the game master has just clicked may be waiting for a turn. */
function marksChanged(before, after, id) {
  const old = marks(before, id);
  return Object.fromEntries(Object.entries(marks(after, id)).filter(([name, value]) => value !== old?.[name]));
}

export function removed(combat, combatants) {
  if (!isRunning(combat)) return;
  for (const { id, actor } of combatants) if (actor && knownOf(combat, id)) inTurn(() => clearStance(actor));
}

/** Foundry hides a token and its row in the tracker apart. To show either is to show both. */
export function reveal(shown) {
  forCombatants(
    (combatant) => [combatant, combatant.token].includes(shown),
    (combat, id) => {
      const combatant = combat.combatants.get(id);
      for (const each of [combatant, combatant.token]) if (each?.hidden) inTurn(() => each.update({ hidden: false }));
    },
  );
}
