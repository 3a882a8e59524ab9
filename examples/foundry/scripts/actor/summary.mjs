// A percentile sheet as HTML.

import { asText, line, word } from "../markup.mjs";
import { bulletsOf } from "./merge.mjs";

/** `term(kind, id)` gives the service's word for something, in the user's language. */
export function summaryHtml(sheet, term) {
  const { weapons, armor, gear, supplies, hit_points, max_hit_points } = sheet;
  const figures = (kind, values, unit = "") =>
    Object.entries(values).flatMap(([id, value]) => (value === null ? [] : `${term(kind, id)} ${value}${unit}`));
  const traits = [...sheet.mutations, ...sheet.animal_powers, ...sheet.talents, ...(sheet.traits ?? [])];
  const rows = {
    conditions: [
      ...(sheet.dead ? [word("dead")] : []),
      ...sheet.conditions.map((id) => term("condition", id)),
      ...sheet.critical_injuries.map(({ id, name }) => name ?? term("injury", id)),
      ...sheet.ongoing.map(({ id, name }) => name ?? term("ongoing", id)),
    ],
    attributes: figures("attribute", sheet.attributes),
    skills: figures("skill", sheet.skills, "%"),
    weapons: weapons.map((each) => `${each.name} (${[each.damage, ...wear(each), ...rounds(each)].join(", ")})`),
    armor: armor ? [`${armor.name ?? ""} ${armor.rating}/${armor.max_rating}`] : [],
    gear: gear.map((each) => [each.name, ...wear(each)].join(" ")),
    // What was gained in play is called by its id.
    traits: traits.map(({ id, name }) => (name === id ? term("trait", id) : name)),
    supplies: figures("foundry.count", { ...supplies, bullets: bulletsOf(sheet), xp: sheet.experience }),
    rot: sheet.rot + sheet.permanent_rot ? [`${sheet.rot} + ${sheet.permanent_rot}`] : [],
  };
  const list = Object.entries(rows)
    .filter(([, values]) => values.length)
    .map(([name, values]) => `<dt>${asText(word(name))}</dt><dd>${asText(values.join(" · "))}</dd>`);
  const health = max_hit_points ? line("hitPoints", { left: hit_points, most: max_hit_points }) : "";
  return `${health}<dl>${list.join("")}</dl>`;
}

const wear = ({ bonus, max_bonus }) => (max_bonus ? [`+${bonus}${bonus < max_bonus ? `/${max_bonus}` : ""}%`] : []);

const rounds = ({ ammunition }) => (ammunition === null ? [] : [word("loaded", { rounds: ammunition })]);
