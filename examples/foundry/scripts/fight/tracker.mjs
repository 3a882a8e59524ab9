// Shows the fight in Foundry's own documents: the order, the round, the turn, who is out, and the sheets.

import { keepSheet } from "./flags.mjs";

export async function mirror(combat, { fight, effects }) {
  const shown = fight.combatants.filter(({ id }) => combat.combatants.has(id));
  const rows = shown.map(({ id, character, fled }) => ({
    _id: id,
    name: character.name ?? id,
    // Foundry breaks ties in its own way, so this counts down the order, and is not the roll.
    initiative: fled ? 0 : effects.order.length - effects.order.indexOf(id),
    defeated: fled || effects.down.includes(id),
  }));
  await combat.updateEmbeddedDocuments("Combatant", rows);
  const turn = combat.turns.findIndex(({ id }) => id === fight.turn);
  await combat.update({ round: fight.round, turn: turn < 0 ? null : turn });
  for (const { id, character } of shown) {
    const actor = combat.combatants.get(id)?.actor;
    if (actor) await keepSheet(actor, character);
  }
}
