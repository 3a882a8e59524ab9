// What combatants are called. Namesakes are numbered as the players come to see them, since a lone "Ghoul 2" would tell
// of another. So an enemy who joins hidden has a name in the fight that only the game master reads, and the state's
// `names` has, by its id, the one that the table uses: null until it is seen.

import { word } from "../markup.mjs";

const stemOf = (name) => [...name].slice(0, 100).join("");

export const nameOf = ({ names }, { id, character }) => names?.[id] ?? character.name;

const namesInUse = (state) => new Set(state.fight?.combatants.map((each) => nameOf(state, each)));

function unusedName(wanted, taken) {
  let name = stemOf(wanted);
  for (let number = 2; taken.has(name); number++) name = `${stemOf(wanted)} ${number}`;
  taken.add(name);
  return name;
}

/** Names the entrants of those who are about to join. */
export function christen(state, arrivals) {
  const taken = namesInUse(state);
  const isUsed = (name) => state.fight?.combatants.some(({ character }) => character.name === name);
  let number = Object.keys(state.names ?? {}).length;
  function unseenName(name) {
    const whole = word("unseen", { name: stemOf(name), number: ++number });
    return isUsed(whole) ? unseenName(name) : whole;
  }
  for (const { entrant, isUnseen } of arrivals) {
    const { character } = entrant;
    character.name = isUnseen ? unseenName(character.name) : unusedName(character.name, taken);
  }
}

/** The `names` once the fight has gone on from `state`, with these arrivals. */
export function namesAfter(combat, state, fight, arrivals) {
  const unseen = arrivals.filter(({ isUnseen }) => isUnseen).map(({ combatant }) => [combatant.id, null]);
  const names = { ...state.names, ...Object.fromEntries(unseen) };
  const taken = namesInUse({ fight, names });
  for (const { id, hidden } of fight.combatants) {
    if (names[id] === null && !hidden) names[id] = unusedName(combat.combatants.get(id)?.name ?? id, taken);
  }
  return names;
}

/** A copy in whose texts those who have been seen have the table's names. */
export function renamed({ fight, names }, value) {
  const seen = fight.combatants.filter(({ id }) => names?.[id]);
  const rename = (text) => seen.reduce((all, { id, character }) => all.split(character.name).join(names[id]), text);
  return JSON.parse(JSON.stringify(value), (_, each) => (typeof each === "string" ? rename(each) : each));
}
