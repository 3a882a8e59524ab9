// The parts of a fight's schema.

import { childOf, memberOf, tagsOf } from "../schema.js";

export const combatantShape = (operation) => childOf(childOf(operation.request, "combatants"));

const eventsShape = (operation) => childOf(childOf(operation.request, "events"));
export const eventShape = (operation, type) => memberOf(eventsShape(operation), { type });

/** The shape at a path in the result. */
export const resultShape = (operation, ...path) => ["result", ...path].reduce(childOf, operation.reply);

/** The types of the game master's events, which are those that no combatant is the actor of. */
export const interventions = (operation) =>
  tagsOf(eventsShape(operation)).filter((type) => !eventShape(operation, type).properties.actor);
