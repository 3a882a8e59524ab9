"""The TypeScript example, built in a copy of its folder."""

import json
import shutil

from tests.support.node import ROOT, run
from tests.support.pages import blocks

EXAMPLE = ROOT / "examples" / "typescript"

MISTAKES = [
    'api.POST("/brp/chek", { body: { skill: 5 } })',
    'api.POST("/brp/check", { body: {} })',
    'api.POST("/brp/check", { body: { skill: "5" } })',
    'api.POST("/brp/check", { body: { skill: 5, rng: { dice: { damage: [1] } } } satisfies schema.BrpCheckRequest })',
    'api.POST("/zustaende/transition", { body: { events: [{ type: "gain", condition: "sleepy" }] } })',
    'api.POST("/zustaende/transition", { body: { events: [{ condition: "struck" }] } })',
    '(await ok(api.POST("/brp/check", { body: { skill: 5 } }))).result.outcome === "botch"',
    'item("/brp/check", { notation: "d6" })',
    'item("/odds/brp/check", { skill: 5 })',
    'replyTo(item("/dice/roll", { notation: "d6" }), { status: 200, body: {} }).result.target',
]


# The first connection breaks after the first entry. Given the address and a revealed session, it prints what it got.
BROKEN_FEED = """
import { connect } from "./dist/client.js";
import { follow } from "./dist/feed.js";

const real = fetch;
globalThis.fetch = async (request) => {
  const response = await real(request);
  if (!response.ok || !request.url.endsWith("start=0")) return response;
  let text = "";
  for await (const chunk of response.body) if ((text += Buffer.from(chunk)).includes("event: revealed")) break;
  const cut = text.indexOf("event: entry", text.indexOf("event: entry") + 1);
  return new Response(text.slice(0, cut + 20));
};
const api = connect(process.argv[2]);
for await (const { event, data } of follow(api, process.argv[3])) {
  if (event === "revealed") break;
  console.log(data.index);
}
await follow(api, "none").next().catch(({ problem }) => console.log(problem.code));
"""


def type_checks(document):
    """A program that compiles only if each state fits its input, each example its route, and no mistake is let by."""
    yield 'import { connect, item, ok, replyTo } from "./client.js";'
    yield 'import type * as schema from "./schema.js";'
    yield "declare const api: ReturnType<typeof connect>;"
    schemas = document["components"]["schemas"]
    for name in (name for name in schemas if f"{name}Input" in schemas):
        yield f"(state: schema.{name}): schema.{name}Input => state;"
    for methods in document["paths"].values():
        for content in methods.get("post", {}).get("requestBody", {}).get("content", {}).values():
            request = content["schema"]["$ref"].rpartition("/")[2]
            for example in content["examples"].values():
                yield f"({json.dumps(example['value'])}) satisfies schema.{request};"
    for mistake in MISTAKES:
        yield f"// @ts-expect-error\n{mistake};"


def test_it_installs_compiles_strictly_prints_what_its_readme_shows_and_mends_a_broken_feed(service, http, tmp_path):
    folder = tmp_path / "examples" / "typescript"
    shutil.copytree(EXAMPLE, folder, ignore=shutil.ignore_patterns("node_modules", "dist", "schema.ts"))
    document = http.get("/openapi.json")
    (tmp_path / "openapi").mkdir()
    (tmp_path / "openapi" / "openapi.json").write_bytes(document.content)
    (folder / "src" / "checks.ts").write_text("\n".join(type_checks(document.json())), "utf-8")
    assert json.loads((folder / "tsconfig.json").read_text())["compilerOptions"]["strict"]

    run("npm", "ci", "--prefer-offline", "--no-audit", "--no-fund", cwd=folder)
    built = run("npm", "run", "build", cwd=folder)
    assert "⚠" not in built.stdout + built.stderr
    printed = run("npm", "start", "--silent", "--", service.url, cwd=folder).stdout
    assert [printed] == blocks(EXAMPLE / "README.md", "text")

    session = http.post("/sessions").json()
    for _ in range(3):
        http.post("/dice/roll", json={"notation": "d6", "rng": {"session": session["id"]}})
    http.post(f"/sessions/{session['id']}/reveal", headers={"X-Owner-Token": session["owner_token"]})
    (folder / "broken.mjs").write_text(BROKEN_FEED, "utf-8")
    followed = run("node", "broken.mjs", service.url, session["id"], cwd=folder).stdout
    assert followed.split() == ["0", "1", "2", "session_not_found"]


def test_the_lock_file_pins_contents_and_no_addresses():
    packages = json.loads((EXAMPLE / "package-lock.json").read_text())["packages"]
    assert all("integrity" in entry and "resolved" not in entry for name, entry in packages.items() if name)
