// The games and their operations, as the OpenAPI document has them.

import { childOf, setSchemas, shapeOf } from "./schema.js";

/** The tags that have something to roll: `{name, description, operations, catalogs}`. */
export const games = [];

export const allOperations = () => games.flatMap((game) => game.operations);

export function operationAt(route) {
  return games.flatMap((game) => [...game.operations, ...game.catalogs]).find((each) => each.route === route);
}

export function readDocument(document) {
  setSchemas(document.components.schemas);
  const all = Object.entries(document.paths).flatMap(([route, methods]) =>
    Object.entries(methods).map(([method, entry]) => operationOf(document, route, method, entry)),
  );
  for (const { name, description } of document.tags) {
    const own = all.filter((each) => each.game === name);
    const operations = own.filter((each) => each.request?.properties?.rng);
    const catalogs = own.filter((each) => each.method === "GET" && !each.route.includes("{"));
    if (operations.length) games.push({ name, description, operations, catalogs });
  }
}

function operationOf(document, route, method, entry) {
  const request = entry.requestBody?.content["application/json"];
  const twin = document.paths[`/odds${route}`]?.post;
  return {
    route,
    method: method.toUpperCase(),
    game: entry.tags[0],
    summary: entry.summary,
    description: entry.description ?? "",
    request: request && shapeOf(request.schema),
    reply: replyOf(entry),
    examples: Object.entries(request?.examples ?? {}).map(([name, example]) => ({ name, ...example })),
    languages: entry.parameters?.find(({ name }) => name === "lang")?.schema.enum ?? [],
    isFight: Boolean(request && shapeOf(request.schema).properties?.fight),
    simulationRoute: document.paths[`/simulate${route}`] && `/simulate${route}`,
    oddsRoute: twin && `/odds${route}`,
    odds: twin && childOf(replyOf(twin), "odds"),
  };
}

const replyOf = (entry) => shapeOf(entry.responses[200]?.content?.["application/json"]?.schema);
