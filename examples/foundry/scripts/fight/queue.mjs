// A browser does one thing to its fights at a time.

import { complain } from "../chat.mjs";

let queue = Promise.resolve();
export const inTurn = (work) => (queue = queue.then(work).catch(complain));
