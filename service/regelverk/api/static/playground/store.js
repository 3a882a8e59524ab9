// All that the page knows. Views read `state`, and actions change it with `update`.

export const state = {
  /** The operation on show. */
  operation: null,
  /** How it is shown: as a `request` or, if it is a fight, to `play` or to `simulate`. */
  page: "request",
  /** By route: `{body, example, seats}`: the request being written, the example that it still is, and its pieces. */
  drafts: {},
  /** Rises when a draft is replaced whole, so that the form folds itself anew. */
  edition: 0,
  /** Whether the JSON editor holds text that is not JSON. */
  unreadable: false,
  sending: false,
  /** The last request with its reply: `{id, operation, request, status, body, milliseconds}`. */
  exchange: null,
  /** By route, the exchange that left a choice open or asked for dice. */
  unfinished: {},
  /** The `rng` of the last request that got a result. */
  lastRng: null,
  /** The latest version of each character, machine and other state that replies have given. */
  inPlay: [],
  /** By id, the entries of `/rules`. */
  rules: null,
  session: null,
  /** Why no session could be opened or joined. */
  joinProblem: null,
  /** By route, the encounter being set up, as `fight/encounter.js` has it. */
  encounters: {},
  /** By route, the fight so far, as `fight/record.js` has it. */
  fights: {},
  /** The move that is on its way, was refused or waits for dice: `{operation, request, label, isSent, problem}`. */
  attempt: null,
  /** Whose dice are real in a fight, once that has been chosen. */
  realDice: null,
  /** The latest simulation, as `fight/simulation.js` has it. */
  simulation: null,
  language: "en",
  apiKey: "",
  /** A short confirmation, shown and read out. */
  notice: "",
};

let listener = () => {};
let noticeTimer;

export function onUpdate(callback) {
  listener = callback;
}

export function update(changes) {
  Object.assign(state, changes);
  listener();
}

export function announce(notice) {
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => update({ notice: "" }), 4000);
  update({ notice });
}
