// Keeps the drafts, the pieces in play and the unfinished rolls while the tab is reloaded or shows another page.

import { secrets } from "./memory.js";
import { operationAt } from "./operations.js";
import { state } from "./store.js";

export function keepWork() {
  const unfinished = Object.values(state.unfinished).map((each) => ({ ...each, operation: each.operation.route }));
  secrets.set("work", { drafts: state.drafts, inPlay: state.inPlay, unfinished });
}

export function restoreWork() {
  const { unfinished = [], ...rest } = secrets.get("work") ?? {};
  Object.assign(state, rest);
  for (const each of unfinished) {
    const operation = operationAt(each.operation);
    if (operation) state.unfinished[operation.route] = { ...each, operation };
  }
}
