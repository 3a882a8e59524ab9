// A request as code to paste. The API key is left to a variable, so that the code is safe to share.

import { pretty } from "./json.js";

const KEY = "REGELVERK_API_KEY";
const PYTHON_WORDS = new Map([
  [true, "True"],
  [false, "False"],
  [null, "None"],
]);

const shellQuoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;
const pythonLiteral = (value) => PYTHON_WORDS.get(value) ?? JSON.stringify(value);
const lines = (...all) => all.filter(Boolean).join("\n");

export const SNIPPETS = {
  curl: ({ url, body, keyed }) =>
    [
      `curl ${shellQuoted(url)}`,
      keyed && `-H "Authorization: Bearer $${KEY}"`,
      body && "-H 'Content-Type: application/json'",
      body && `-d ${shellQuoted(pretty(body))}`,
    ]
      .filter(Boolean)
      .join(" \\\n  "),

  fetch: ({ url, body, keyed }) =>
    lines(
      keyed && `const key = globalThis.process?.env.${KEY} ?? prompt("API key");`,
      `const response = await fetch(${JSON.stringify(url)}, {`,
      `  method: "${body ? "POST" : "GET"}",`,
      "  headers: {",
      body && '    "Content-Type": "application/json",',
      keyed && '    Authorization: "Bearer " + key,',
      "  },",
      body && `  body: JSON.stringify(${pretty(body, { indent: "  " })}),`,
      "});",
      "const reply = await response.json();",
      "console.log(reply);",
    ),

  Python: ({ url, body, keyed }) =>
    lines(
      keyed && "import os\n",
      "import httpx\n",
      `response = httpx.${body ? "post" : "get"}(`,
      `    ${JSON.stringify(url)},`,
      keyed && `    headers={"Authorization": "Bearer " + os.environ["${KEY}"]},`,
      body && `    json=${pretty(body, { literal: pythonLiteral, step: "    ", indent: "    " })},`,
      ")",
      "print(response.json())",
    ),
};
