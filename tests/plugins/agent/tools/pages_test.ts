import assert from "node:assert/strict";
import { createSocket } from "node:dgram";
import { delimiter } from "node:path";
import { typedIn } from "../../../../plugins/agent/tools/authored.ts";
import { Chromium } from "../../../../plugins/agent/tools/browser/chromium.ts";
import { FailedChecks } from "../../../../plugins/agent/tools/browser/failures.ts";
import { Page } from "../../../../plugins/agent/tools/browser/page.ts";
import { runStep } from "../../../../plugins/agent/tools/browser/steps.ts";
import { request } from "../../../../plugins/agent/tools/web/request.ts";
import { runningServers } from "../../../../plugins/agent/tools/servers/registry.ts";
import { entryAt } from "../../../../app/system/files.ts";
import { isInstalled } from "../../../support/command.ts";
import { assertEach, call, hasSandbox, Home, script } from "../support.ts";
import { commanded, eventually, standingsOf } from "./support.ts";

const hasChromium = await isInstalled("chromium", "--version");
const hasShell = await isInstalled("sh", "-c", ":");

const write = (path, content) => call("write_file", { path, content });
const verify = (source, ...steps) => call("verify_web", { ...source, steps });
const on = (action, selector, more) => ({ action, selector, ...more });
const js = (expression, more) => ({ action: "assert_js", expression, ...more });

const SHOP = `<!doctype html><meta charset="utf-8"><meta name="viewport" content="initial-scale=1"><h1>Café 48250</h1>
<form><input id="price" value="5"><select id="times"><option value="1">Once<option value="23">Often</select></form>
<a href="." target="_blank">Again</a> <button id="add">Add</button> <p id="total"></p> <ul></ul> <p id="help" hidden>Help</p>
<script type="module" src="js/app.js"></script>`;
const APP = `const $ = (selector) => document.querySelector(selector);
const show = () => $("#total").textContent = localStorage.total ?? "none";
$("form").onsubmit = (event) => { event.preventDefault(); $("ul").append(document.createElement("li")); };
$("#add").onclick = () => confirm("Sure?") && setTimeout(() => {
  localStorage.total = $("#price").value * $("#times").value;
  show();
}, 99);
show();`;

Deno.test("a page is driven in Chromium: what it computes is evidence, and what was typed is not", {
  ignore: !hasChromium,
}, async () => {
  using home = new Home();
  const { seen, standings, code } = await commanded(home, [], [
    write("shop/index.html", SHOP),
    write("shop/js/app.js", APP),
    verify(
      { path: "/workspace/shop", timeout_ms: 20_000 },
      on("fill", "#price", { text: 17 }),
      on("fill", "#times", { text: "Often" }),
      on("press", "#price", { key: "Enter" }),
      on("assert_count", "li", { equals: 1 }),
      on("click", "a"),
      on("click", "#add"),
      on("assert_text", "#total", { equals: 391 }),
      { action: "reload" },
      on("assert_text", "#total", { contains: "391" }),
      on("assert_text", "h1", { contains: "Café" }),
      on("assert_hidden", "#help"),
      js("() => Number(localStorage.total) > 300"),
      js("const n = await Promise.resolve(localStorage.total); return [n.length];", { equals: [3] }),
      js("48251"),
      { action: "eval", expression: "42" },
      js("localStorage.total * 2", { equals: 48252 }),
      on("click", "#add"),
    ),
  ], "The total is 391, and twice that 782. Also 48250, 48251, 48252 and 42.");
  assert.match(
    seen[2],
    /^failed: The page was NOT verified.\n(✓ .*\n){15}✗ assert_js .*: it is 782, and not 48252\nsteps not run: 1$/,
  );
  const typed = { 48250: "echoed", 48251: "echoed", 42: "echoed", 48252: "unbacked" };
  assert.deepEqual([standings, code], [{ 391: "backed", 782: "backed", ...typed }, 1]);
});

/** The steps share one browser, which is most of what they cost. */
async function assertCauses() {
  const html =
    `<meta charset="utf-8"><title>Shop</title><button id="buy">Buy</button><button id="off" disabled>Off</button>
    <p id="saved" hidden>Saved</p><p id="error"></p><div class="veil" style="position: fixed; inset: 0"></div>
    <h2 style="text-transform: uppercase">Café <i hidden>gone</i></h2>
    <div style="position: relative"><template shadowrootmode="open"><button class="inner"><slot></slot></button></template>In</div>`;
  const reply = { status: 200, headers: { "content-type": "text/html" }, body: new TextEncoder().encode(html) };
  await using browser = new Chromium(1024);
  const page = new Page(browser, { url: "http://page.localhost/", answer: () => reply }, 1);
  await page.open();
  const cases = [
    [on("click", "#pay"), "no element matches the selector #pay; the page has #buy, #off, #saved, #error"],
    [on("click", "#buy"), "the element is covered by div.veil"],
    [on("click", "#off"), "the element is disabled"],
    [on("click", "text=Buy"), "text=Buy is not a valid CSS selector"],
    [on("assert_text", "#saved", { equals: "Saved" }), "the element exists, but is not visible"],
    [on("assert_text", "#error", { equals: "" }), undefined],
    [on("assert_text", "h2", { equals: "Café" }), undefined],
    [on("assert_text", "h2", { equals: "CAFÉ" }), undefined],
    [on("assert_text", "h2", { equals: "café" }), 'it is "CAFÉ", and not "café"'],
    [on("assert_text", "h2", { contains: "gone" }), 'it is "CAFÉ", which does not contain "gone"'],
    [on("click", ".inner"), undefined],
    [on("assert_text", "title", { equals: "Shop" }), undefined],
  ];
  for (const [step, cause] of cases) assert.equal((await runStep(step, page)).objection?.en, cause);
  await assert.rejects(runStep(js("new Promise(() => {})"), page), /\b5 s/);
}

Deno.test(
  "each failure is called by its cause, and the page reaches no network",
  { ignore: !hasChromium },
  async () => {
    using home = new Home();
    const listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
    const datagrams = createSocket("udp4");
    await new Promise((resolve) => datagrams.bind(0, "127.0.0.1", resolve));
    let reached = 0;
    datagrams.on("message", () => reached++);
    const accepting = listener.accept().then((connection) => (reached++, connection.close()), () => {});
    const host = `127.0.0.1:${listener.addr.port}`;
    const outgoing =
      `<link rel="preconnect" href="http://${host}"><script src="http://${host}/cdn.js"></script><img src="gone.png">
    <script>
      new WebSocket("ws://${host}/");
      new Worker(URL.createObjectURL(new Blob(['fetch("http://${host}/worker").catch(() => {})'])));
      const iceServers = [{ urls: "stun:127.0.0.1:${datagrams.address().port}" }, { urls: "turn:${host}?transport=tcp", username: "a", credential: "b" }];
      const peer = new RTCPeerConnection({ iceServers });
      peer.createDataChannel("x");
      peer.setLocalDescription();
      console.error("no", "stock");
      missing();
    </script>`;
    const cases = [
      [
        verify({ html: outgoing }, { action: "wait", ms: 600 }, js("true")),
        /^failed: The page was NOT verified.[^]*\n✓ assert_js true: true$/,
      ],
      [
        verify({ html: "x" }, on("assert_text", "p", { equal: "x" })),
        /assert_text takes {selector, equals\|contains}; nothing was run/,
      ],
      [verify({ html: "x" }, { action: "hover" }), /step 1 needs an action among/],
      [verify({ url: `http://${host}/` }), /is not the address of a running server/],
      [verify({ path: "../config" }), /there is no page/],
      [
        call("deliver_artifact", {
          filename: "sum.html",
          content: "<p>48250<p id=n><script>n.append(17 * 23)</script>",
        }),
        /^ok/,
      ],
      // It asserts nothing, so the failures above still stand.
      [verify({}, { action: "eval", expression: "document.body.innerText" }), /^ok: [^]*48250 391$/],
    ];
    const replies = script(cases.map(([each]) => each), "It shows 391 and 48250.");
    const [run] = await Promise.all([home.run(replies, { objective: "Make a page" }), assertCauses()])
      .finally(() => (listener.close(), datagrams.close(), accepting));
    assertEach(run.seen, cases.map(([, pattern]) => pattern));
    const problems = [
      /cdn.js, and there is no network/,
      /GET \/gone.png, which is not among/,
      /error: no stock/,
      /missing is not defined \(\/:\d+\)/,
      /WebSocket/,
    ];
    for (const problem of problems) assert.match(run.seen[0], problem);
    assert.equal(reached, 0);
    assert.deepEqual(standingsOf(run.of("report")), { 391: "backed", 48250: "echoed" });
    assert.ok(run.failing.includes("ninguna_falla_queda_sin_enmendar"));
  },
);

Deno.test("a late error fails a page, and only that page's mending makes the run green", {
  ignore: !hasChromium,
}, async () => {
  using home = new Home();
  const shows = (path) => verify({ path }, on("assert_visible", "h1"));
  const { seen, code, output } = await commanded(home, [], [
    write("a.html", "<h1>A</h1><script>setTimeout(() => null.x, 4000)</script>"),
    write("b.html", "<h1>B</h1>"),
    shows("a.html"),
    shows("b.html"),
    write("a.html", "<h1>A</h1>"),
    verify({ html: "<h1>A</h1>" }, on("assert_visible", "h1")),
  ], "Hice las dos páginas, y se ven bien.");
  assertEach(seen.slice(2), [/^failed: [^]*TypeError/, /^ok: [^]*still stands for: a.html\./, /^ok/, /^ok: [^]*h1$/]);
  assert.equal(code, 0, output);
});

Deno.test("what makes up for a page's failure", () => {
  const files = new Map([["a.html", "a"], ["b.html", "b"]]);
  const workspace = { files: () => [...files.keys()].map((path) => ({ path })), read: (path) => files.get(path) };
  const failures = new FailedChecks();
  const mends = (page, asserts) => (failures.passed({ page, asserts }, workspace), failures.areMended);
  failures.failed({ page: "a.html", asserts: true }, workspace);
  assert.deepEqual([mends("b.html", true), mends(undefined, true), mends("a.html", false)], [false, false, false]);
  assert.ok(mends("a.html", true));
  failures.failed({ page: "a.html", asserts: false }, workspace, true);
  assert.ok(!mends("a.html", true));
  files.set("app.js", "mended");
  assert.ok(mends("a.html", false));
  failures.failed({ page: "a.html", asserts: true }, workspace);
  failures.failed({ asserts: true }, workspace);
  files.delete("a.html");
  assert.ok(mends("b.html", true));
});

Deno.test("a browser is stopped at its memory", { ignore: !hasChromium || Deno.build.os !== "linux" }, async () => {
  using home = new Home();
  const { seen } = await home.run(script([verify({ html: "x" }, { action: "wait", ms: 10_000 })], "x"), {
    memoryMiB: 1,
  });
  assertEach(seen, [/^failed: [^]*passed 1 MiB of memory/]);
});

/** Stops whatever a test left running, however it ended. */
function serversOf(home) {
  const list = () => runningServers(home.at("data"));
  return { list, [Symbol.asyncDispose]: () => Promise.all(list().map(({ folder }) => folder.stop())) };
}

const isRefused = (url) => fetch(url).then((response) => response.body.cancel().then(() => false), () => true);
const ask = async (url, more) => {
  const { status, body, contentType } = await request(new URL(url), { mostBytes: 1e6, ...more });
  return `${status} ${contentType.split(";")[0]} ${new TextDecoder().decode(body).trim()}`;
};

Deno.test("a served page outlives the command, shows only its own files, and can be stopped", async () => {
  using home = new Home();
  await using servers = serversOf(home);
  const { seen, code, output } = await commanded(home, [], [
    ...Object.entries({
      "site/index.html": "home",
      "site/a b/index.html": "inner",
      "site/.env": "key",
      "notes.txt": "mine",
    })
      .map((file) => write(...file)),
    call("serve_web", { path: "site", public: true }),
    call("serve_web", { files: { "../index.html": "x" } }),
    call("serve_web", {}),
    call("serve_web", { path: "site", ttl_seconds: 1e9 }),
  ], "The page is served until it expires, in 6 hours.");
  assertEach(seen.slice(4), [
    /^failed: the operator did not give --tunnel/,
    /^failed: .*not a path inside/,
    /^failed: there is no page/,
    /^ok: web\d+ {2}http:\/\/127.0.0.1:\d+\/ {2}until .*\n.*copy of: a b\/index.html, index.html\./,
  ]);
  assert.equal(code, 0, output);
  const [{ record: { id, url, expires } }] = servers.list();
  assert.ok(Math.abs(Date.parse(expires) - Date.now() - 6 * 3600_000) < 600_000);
  assert.equal(await ask(url), "200 text/html home");
  assert.equal(await (await fetch(`${url}a%20b`)).text(), "inner");
  for (const path of [".env", "..%2fnotes.txt", "notes.txt", "0"]) assert.match(await ask(url + path), /^404/);
  assert.match(await ask(`${url}%ff`), /^400/);
  assert.match(await ask(url, { method: "DELETE" }), /^405/);
  assert.match(await ask(url, { headers: { host: "rebound.example" } }), /^403/);

  const browsing = hasChromium
    ? [{ equal: "home" }, { equals: "home" }].map((expected) =>
      verify({ url: url.replace("127.0.0.1", "localhost") }, on("assert_text", "body", expected))
    )
    : [];
  const actions = [call("list_servers"), call("stop_server", { server_id: "web1" }), ...browsing];
  const later = await home.run(script(actions, "The tests pass."));
  assertEach(later.seen, [
    /^ok: web.*\(of another run\)$/,
    new RegExp(`no server web1 is running; these are: ${id}`),
    ...hasChromium ? [/^failed/, /^ok: .*hold: 1/] : [],
  ]);
  assert.equal(later.failing.includes("los_tests_se_corrieron"), !hasChromium);
  assert.equal(later.facts.accion_de_agente.at(-1).clase, hasChromium ? "navegador" : "detencion");
  const stopped = await home.agent(["servers", "--stop", id, "--json"]);
  assert.deepEqual([stopped.code, JSON.parse(stopped.stdout).servers], [0, []]);
  assert.ok(await isRefused(url));
  assert.deepEqual([...Deno.readDirSync(home.at("data/servers"))], []);
});

Deno.test("a server ends by its time to live", async () => {
  using home = new Home();
  await using servers = serversOf(home);
  const { seen } = await home.run(script([call("serve_web", { files: { "game.html": "x" }, ttl_seconds: 1 })], "x"));
  const [url] = /http\S+\/game.html/.exec(seen[0]);
  await eventually(() => servers.list().length === 0);
  assert.ok(await isRefused(url));
});

Deno.test(
  "a tunnel opens only when enabled, and ends with its server, even a killed one",
  { ignore: !hasShell },
  async () => {
    using home = new Home();
    await using servers = serversOf(home);
    home.write({
      "bin/cloudflared": `#!/bin/sh
      [ -e '${home.at("tried")}' ] || { : > '${
        home.at("tried")
      }'; echo 'failed to request https://api.trycloudflare.com/tunnel' >&2; exit 1; }
      echo "$PPID $* key=$OPENAI_API_KEY" >> '${home.at("calls")}'
      trap "echo ended >> '${home.at("ended")}'; exit" TERM
      printf 'INF |  https://plain-words' >&2; echo '.trycloudflare.com  |' >&2
      sleep 600 & wait`,
    });
    Deno.chmodSync(home.at("bin/cloudflared"), 0o755);
    const env = {
      PATH: home.at("bin") + delimiter + Deno.env.get("PATH"),
      MOYTER_ENABLE_TUNNEL: "1",
      OPENAI_API_KEY: "made-up-key",
    };
    const serve = (text) => call("serve_web", { files: { "index.html": text }, public: true });
    home.write({ "my logo.svg": "<svg/>", "salaries.csv": "1" });
    const attached = ["--attach", "my logo.svg", "--attach", "salaries.csv"];
    const ofWorkspace = [write("index.html", '<img src="my%20logo.svg">'), call("serve_web", { public: true })];
    const { seen } = await commanded(home, attached, [serve("a"), serve("b"), ...ofWorkspace], "x", { env });
    const published = /^ok: .* https:\/\/plain-words.trycloudflare.com\/ /;
    assertEach(seen, [/^failed: the tunnel gave no address.*failed to request/, published, /^ok/, published]);
    assert.match(seen[3], /copy of: index.html, my logo.svg\. /);
    const [first, second] = home.read("calls").trim().split("\n").map((line) =>
      /^(\d+) tunnel --config \S+cloudflared.yml --no-autoupdate --url (\S+) key=$/.exec(line)
    );
    assert.equal(await ask(first[2], { headers: { host: "plain-words.trycloudflare.com" } }), "200 text/html b");
    assert.equal(entryAt(home.at("ended")), undefined);
    const stopping = await home.run(script([call("stop_server", { server_id: /web\d+/.exec(seen[1])[0] })], "x"));
    assertEach(stopping.seen, [/was stopped/]);
    Deno.kill(Number(second[1]), "SIGKILL");
    await eventually(() =>
      entryAt(home.at("ended")) && home.read("ended").split("\n").length > 2 && servers.list().length === 0
    );
  },
);

Deno.test("a page that an earlier run left is a model's words too", { ignore: !hasSandbox }, async () => {
  using home = new Home({ "data/workspace/index.html": "<p>48250</p>" });
  const actions = [call("run_command", { command: "cat index.html" })];
  const run = await home.run(script(actions, "It is 48250."), { workspaceMode: "persistent" });
  assert.deepEqual(standingsOf(run.of("report")), { 48250: "echoed" });
});

Deno.test("a page's text and values are typed, and its layout is not", () => {
  const html =
    `<h2 class="col-6">7 left</h2><td colspan=3 data-n="8">4<b>82</b>51</td><!-- 9 --><style>p { margin: 5px }</style>
    <script>for (let i = 0; i < 4; i++) n += 1; out.textContent = 12; const total = 48250;</script>`;
  const numbers = new Set(typedIn("a.html", html).match(/\d+/g));
  assert.deepEqual(["7", "8", "9", "12", "48250", "48251"].filter((each) => !numbers.has(each)), []);
  assert.deepEqual(["1", "2", "3", "5", "6"].filter((each) => numbers.has(each)), []);
});
