// Which fields make up each game's short stat block. What they take is in their schemas, and one that a schema lacks is
// left out. A path begins at the combatant, and `sheet` in it is its `character` or its `machine`.

import { t } from "../language.js";

/**
 * @typedef {object} StatBlock
 * @property {() => [string, any][]} starters The combatants to start from, which the service accepts as they are.
 * @property {string[]} figures The single values.
 * @property {Section[]} sections
 *
 * @typedef {object} Section A list that is picked from: the items of `catalog`, or else what the schema or the examples have.
 * @property {"values" | "items" | "names" | "parts"} kind Numbers by name, items with `figures`, items that are a name and
 *   what it does, or the combatant's own optional `fields` with their `figures`.
 * @property {string} path
 * @property {string} [catalog]
 * @property {string[]} [figures]
 * @property {string[]} [fields]
 * @property {any} [start] What a new value starts as, or what a new item has beside its schema's least.
 */

const AVERAGE = { strength: 11, agility: 11 };

/** @type {Record<string, StatBlock>} By route. */
export const STAT_BLOCKS = {
  "/brp/fight": {
    starters: () => [
      [t("A new character"), { character: { attributes: { ...AVERAGE, wits: 11, empathy: 11 } } }],
      [t("A new monster"), { control: "auto", character: { kind: "monster", attributes: AVERAGE } }],
    ],
    figures: [
      "sheet/kind",
      ...["strength", "agility", "wits", "empathy", "instinct"].map((each) => `sheet/attributes/${each}`),
      ...["hit_points", "armor/rating", "natural_armor", "supplies/bullets"].map((each) => `sheet/${each}`),
    ],
    sections: [
      { kind: "items", path: "sheet/weapons", catalog: "/brp/catalog/weapons", figures: ["damage", "bonus", "range"] },
      { kind: "values", path: "sheet/skills", catalog: "/brp/catalog/skills", start: 50 },
      { kind: "names", path: "sheet/mutations", catalog: "/brp/catalog/mutations" },
      { kind: "names", path: "sheet/animal_powers", catalog: "/brp/catalog/animal-powers" },
      { kind: "names", path: "sheet/talents", catalog: "/brp/catalog/talents" },
      { kind: "names", path: "sheet/traits", catalog: "/brp/catalog/traits" },
    ],
  },
  "/noir/fight": {
    starters: () => [
      [
        t("A new character"),
        {
          character: { wound_threshold: 8, endurance: 10, will_to_live: 10 },
          skills: { melee: 8, melee_defense: 8, movement: 8 },
        },
      ],
    ],
    figures: [
      ...["wound_threshold", "endurance", "will_to_live", "armor", "fate"].map((each) => `sheet/${each}`),
      ...["damage_bonus", "sheet/wounds", "sheet/daze", "sheet/minor"],
    ],
    sections: [
      { kind: "items", path: "weapons", figures: ["kind", "damage"] },
      { kind: "values", path: "skills", start: 10 },
    ],
  },
  "/zustaende/fight": {
    starters: () => [
      [t("A new character"), { character: {}, protection: { pool: 3 } }],
      [t("A new machine"), { control: "auto", machine: { ai: true }, protection: { pool: 3 } }],
    ],
    figures: ["sheet/minor", "sheet/ai", "sheet/bots"],
    sections: [
      {
        kind: "items",
        path: "weapons",
        figures: ["test/pool", "test/bonus", "penetration", "range"],
        start: { test: { pool: 3 } },
      },
      {
        kind: "parts",
        path: "tests",
        fields: ["protection", "opening", "rally", "medicine", "technique"],
        figures: ["pool", "bonus"],
        start: { pool: 3 },
      },
    ],
  },
};

/** A combatant's other fields that a game master sets. The rest are the fight's own counts, or are in the stat block. */
export const SETTINGS = [
  "id",
  "tactics",
  "at",
  "bulk",
  "hidden",
  "cover",
  "initiative",
  "surprise",
  "surprised",
  "prone",
  "machine",
  "create",
];

/** What rules keep count of on a sheet. Only the JSON shows these. */
export const INTERNALS = ["ref", "clocks", "this_round", "stabilized_wounds", "unconscious_rounds", "disarmed_rounds"];
