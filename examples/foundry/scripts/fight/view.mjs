// Which of the fight's views the table is shown.

import { fighterIn } from "./state.mjs";

/** The players' combatants. Without any, the table looks on as one of the friendly side. */
export function viewers(combat, present, sides, events = []) {
  const friends = [...present, ...events.flatMap((each) => each.combatant ?? [])].filter(
    ({ side }) => side === sides.friendly,
  );
  const players = friends.filter(({ id }) => combat.combatants.get(id)?.actor?.hasPlayerOwner);
  return (players.length ? players : friends.slice(0, 1)).map(({ id }) => id);
}

/** A viewer whom the game master has just put on another side has that side's sheets. */
export function playersView(result, sides) {
  const views = result.views.filter(({ viewer }) => fighterIn(result, viewer).side === sides.friendly);
  return views.find((each) => each.decision) ?? views[0] ?? onlookersView(result.effects);
}

export const onlookersView = ({ over, winner }) => ({ over, winner, combatants: [], decision: null, steps: [] });
