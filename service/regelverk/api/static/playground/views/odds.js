// The odds of the request being written.

import { draftOf } from "../drafts.js";
import { same, without } from "../json.js";
import { childOf } from "../schema.js";
import { call } from "../service.js";
import { state } from "../store.js";
import { html, useEffect, useState } from "../ui.js";
import { percent, title, words } from "../words.js";
import { Bars, Chart } from "./chart.js";
import { Panel } from "./parts.js";

const PAUSE_MILLISECONDS = 200;
const HEADLINES = ["success", "hit"];

export function Odds() {
  const { operation, exchange, apiKey } = state;
  const body = without(draftOf(operation).body, "rng");
  const question = JSON.stringify(body);
  const [answer, setAnswer] = useState(null);
  useEffect(() => {
    const outdated = new AbortController();
    async function ask() {
      const reply = await call("POST", operation.oddsRoute, { body, signal: outdated.signal });
      if (!outdated.signal.aborted) setAnswer({ question, ...reply });
    }
    const timer = setTimeout(ask, answer ? PAUSE_MILLISECONDS : 0);
    return () => {
      clearTimeout(timer);
      outdated.abort();
    };
  }, [question, apiKey]);
  const result = exchange?.status === 200 && same(without(exchange.request, "rng"), body) ? exchange.body.result : {};
  const questions = answer?.status === 200 ? Object.entries(answer.body.odds) : [];
  const isYesOrNo = ([, chances]) => typeof chances[0]?.value === "boolean";
  const yeses = questions.filter(isYesOrNo).map(([name, chances]) => ({
    label: words(name),
    probability: chances.find(({ value }) => value)?.probability ?? 0,
    hit: result[name] === true,
  }));
  const headline = yeses.find(({ label }) => HEADLINES.includes(label));
  const others = yeses.filter((each) => each !== headline);
  const chart = ([name, chances]) => html`<figure key=${name}>
    <figcaption title=${childOf(operation.odds, name).description}>${title(name)}</figcaption>
    <${Chart} name=${name} chances=${chances} rolled=${result[name]} />
  </figure>`;
  return html`<${Panel} name="odds" heading="Odds" aside=${html`<small>calculated, not sampled</small>`}
    aria-busy=${answer?.question !== question}>
    ${headline && html`<p class="headline"><b>${percent(headline.probability)}</b> chance of ${headline.label}</p>`}
    ${questions.filter((each) => !isYesOrNo(each)).map(chart)}
    ${others.length > 0 && html`<figure><figcaption>Chance of</figcaption><${Bars} bars=${others} /></figure>`}
    ${answer?.status !== 200 && html`<small>${answer?.body.detail ?? "Calculating…"}</small>`}
  <//>`;
}
