import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { Ajv2020 } from "ajv8/dist/2020.js";
import { Access } from "../../../../plugins/agent/serve/access.ts";
import { hostNameOf, Hosts } from "../../../../plugins/agent/serve/hosts.ts";
import { REPO } from "../../../support/command.ts";
import { call, hasSandbox, Home, PRODUCT, py, script, ts } from "../support.ts";
import { eventsIn, HOLD, Model, Server, TOKEN, usingModel } from "./support.ts";

const OBJECTIVE = { objetivo: "Multiply 17 by 23" };
const printing = (file) =>
  hasSandbox ? py(`print(open("${file}").read())`) : ts(`console.log(Deno.readTextFileSync("${file}"))`);

/** Asks as `server.ask` does, and checks each reply against the server's own description of that route. */
async function describedAsker(server) {
  const description = (await server.ask("/openapi.json", { token: "" })).json;
  const ajv = new Ajv2020({ strict: false, validateFormats: false });
  const unused = new Set(Object.values(description.paths).flatMap(Object.values).map((each) => each.operationId));
  async function ask(path, options = {}) {
    const reply = await server.ask(path, options);
    const fits = (pattern) => new RegExp(`^${pattern.replace(/\{\w+\}/g, "[^/]+")}(\\?|$)`).test(path);
    const operation =
      description.paths[Object.keys(description.paths).find(fits)][options.body === undefined ? "get" : "post"];
    const promised = operation.responses[reply.status];
    assert.ok(promised, `${path} is not described as giving ${reply.status}: ${reply.text}`);
    const schema = promised.content?.["application/json"]?.schema;
    assert.ok(!schema || ajv.validate({ ...schema, components: description.components }, reply.json), ajv.errorsText());
    unused.delete(operation.operationId);
    return reply;
  }
  return { ask, unused };
}

function form(fields) {
  const body = new FormData();
  for (const [name, value] of fields) body.append(name, value);
  return body;
}

Deno.test("the API", async (t) => {
  using home = new Home({
    "config/hooks.ts": `export function before_action(tool) {
      if (tool === "run_command" || tool === "list_workspace") return "not here; I see " + Deno.env.get("MOYTER_API_TOKEN");
    }`,
  });
  await using model = new Model();
  await using server = await Server.start(home, [...usingModel(model), "--quota", "1", "--learn-skills"]);
  const { ask, unused } = await describedAsker(server);

  await t.step("refuses as Moyter does, and starts no run", async () => {
    const health = await ask("/salud", { token: "" });
    assert.deepEqual([health.status, health.json], [200, { estado: "vivo" }]);
    const large = JSON.stringify({ objetivo: "x".repeat(262_144) });
    const attaching = (...adjuntos) => ({ body: { ...OBJECTIVE, adjuntos } });
    const refusals = [
      [404, /no such route/, "/salud/", { token: "" }],
      [404, /no such route/, "/objetivo", { token: "" }],
      [501, /only GET and POST/, "/objetivo", { method: "PUT", body: "" }],
      [401, /Bearer/, "/objetivo", { body: OBJECTIVE, token: "" }],
      [401, /Bearer/, "/objetivo", { body: OBJECTIVE, token: TOKEN.slice(0, -1) }],
      [401, /Bearer/, `/corridas?token=${TOKEN}`, { token: "" }],
      [400, /must be JSON/, "/objetivo", { body: "{" }],
      [400, /must be JSON/, "/objetivo", { body: "" }],
      [400, /must be JSON/, "/objetivo", { body: "[]" }],
      [400, /debe ser JSON/, "/objetivo?idioma=es", { body: new Uint8Array([0xff, 0xfe, 0x7b]) }],
      [400, /"objetivo"/, "/objetivo", { body: {} }],
      [400, /"objetivo"/, "/objetivo", { body: { objetivo: " " } }],
      [400, /"objetivo"/, "/objetivo", { body: { objetivo: 5 } }],
      [400, /adjuntos/, "/objetivo", { body: { ...OBJECTIVE, adjunto: [] } }],
      [413, /262144 bytes/, "/objetivo", { body: large }],
      [413, /262144 bytes/, "/objetivo", { body: new Blob([large]).stream() }],
      [413, /objective is over/, "/corridas", { body: { objetivo: "é".repeat(140_000) } }],
      [413, /quota of 1 MiB/, "/corridas", attaching({ nombre: "a", texto: "x".repeat(2 ** 20 + 1) })],
      [400, /no folders/, "/corridas", attaching({ nombre: "../a", texto: "" })],
      [400, /not base64/, "/corridas", attaching({ nombre: "a", base64: "¿" })],
      [400, /only one/, "/corridas", attaching({ nombre: "a" })],
      [400, /two attachments/, "/corridas", attaching({ nombre: "a", texto: "" }, { nombre: "a", texto: "" })],
      [400, /put @ before/, "/corridas", { body: form([["objetivo", "a b"], ["adjuntos", "a.csv"]]) }],
      [400, /must be JSON/, "/corridas", { body: new Blob(["of unknown length"]).stream() }],
      [400, /unknown key: data/, "/corridas", { body: form([["objetivo", "a b"], ["data", "1,2"]]) }],
      [400, /cannot be read/, "/corridas", { body: "x", headers: { "content-type": "multipart/form-data" } }],
      [400, /"limite"/, "/corridas?limite=-1"],
      [400, /three characters/, "/corridas?q=ab&en=trozos"],
      [404, /no run 9/, "/corridas/9/eventos"],
    ];
    for (const [status, error, path, options] of refusals) {
      const reply = await server.ask(path, options);
      assert.deepEqual([reply.status, error.test(reply.json.error)], [status, true], `${path}: ${reply.text}`);
    }
    assert.deepEqual([model.requests, (await ask("/corridas")).json], [[], { corridas: [] }]);
  });

  await t.step("a body of unknown length draws no warning from the runtime", () => {
    assert.doesNotMatch(server.output, /Deno\.serve/);
  });

  await t.step("another site's name or origin is refused, even with the token", async () => {
    const authorization = `Bearer ${TOKEN}`;
    const cases = [
      [403, { host: "rebound.example" }],
      [403, { host: "rebound.example", origin: "http://rebound.example" }],
      [403, { origin: "https://other.example" }],
      [403, { origin: "http://127.0.0.1:1" }],
      [403, { origin: "null" }],
      [200, { origin: server.url }],
      [200, { host: "localhost:9000", origin: "http://localhost:9000" }],
    ];
    for (const [status, headers] of cases) {
      assert.equal(
        await server.statusWith("/corridas", { authorization, ...headers }),
        status,
        JSON.stringify(headers),
      );
    }
  });

  await t.step("the printed link's key only signs in, and a session cannot renew itself", async () => {
    const key = server.link.split("=")[1];
    const { sesion } = (await ask("/sesion", { body: "", token: key })).json;
    const replies = [await ask("/corridas", { token: key }), await ask("/sesion", { body: "", token: sesion })];
    assert.deepEqual(replies.map(({ status }) => status), [401, 401]);
    assert.deepEqual((await ask("/estado", { token: sesion })).json, {
      modelo: { proveedor: "ollama", nombre: "tiny", url: model.url, estado: "ready" },
      agente: "coder",
      cuota_mib: 1,
      archiva: true,
      en_curso: null,
    });
  });

  await t.step("200 callers at once get one run and 199 refusals, all before that run ends", async () => {
    model.will([HOLD, ...script([PRODUCT], "It is 391.")]);
    const refused = Promise.withResolvers();
    let refusals = 0;
    const headers = { "content-type": "application/x-www-form-urlencoded" };
    const calls = Array.from({ length: 200 }, async () => {
      const reply = await ask("/objetivo", { body: { ...OBJECTIVE, sender: "cron" }, headers });
      if (reply.status === 429 && reply.headers.has("retry-after") && ++refusals === 199) refused.resolve();
      return reply;
    });
    const early = await Promise.race([Promise.all([refused.promise, model.held]).then(() => []), Promise.all(calls)]);
    assert.deepEqual(early.filter(({ status }) => status !== 429), []);
    assert.equal((await ask("/salud")).status, 200);
    assert.equal((await ask("/corridas/1")).json.estado, "running");
    model.release();
    const [{ json }, ...others] = (await Promise.all(calls)).filter(({ status }) => status !== 429);
    assert.deepEqual([json.objetivo, json.informe, json.ok, json.veredicto.codigo, others], [
      OBJECTIVE.objetivo,
      "It is 391.",
      true,
      0,
      [],
    ]);
    assert.deepEqual((await ask("/corridas/1")).json, json);
  });

  await t.step("a run with files is followed, resumed, and leaves its artifact", async () => {
    const page = call("deliver_artifact", { path: 'añó "1".html', content: "<script>alert(1)</script>" });
    model.will(script([printing("año.csv"), HOLD, page], "We sold 1204, 12% more."));
    const body = form([["objetivo", "Sales of the ultrasonic meter"], [
      "adjuntos",
      new File(["Lugo,1204"], "año.csv"),
    ]]);
    const started = await ask("/corridas", { body });
    assert.deepEqual([started.status, started.json.eventos], [202, "/corridas/2/eventos"]);
    await model.held;
    const headers = { authorization: `Bearer ${TOKEN}` };
    let early = "";
    for await (
      const text of (await fetch(server.url + started.json.eventos, { headers })).body.pipeThrough(
        new TextDecoderStream(),
      )
    ) {
      early += text;
      if (eventsIn(early).at(-1)?.type === "observation") break;
    }
    const resuming = { headers: { "last-event-id": String(eventsIn(early).at(-1).id) } };
    const rest = ask(`${started.json.eventos}?desde=1`, resuming);
    model.release();
    const events = [...eventsIn(early), ...eventsIn((await rest).text)];
    assert.deepEqual(events.map(({ id, seq, run }) => [id, seq, run]), events.map((_, i) => [i + 1, i + 1, 2]));
    assert.deepEqual([events[0].attachments, events.at(-1).status], [["año.csv"], "red"]);
    assert.deepEqual(eventsIn((await ask(started.json.eventos)).text), events);
    assert.equal((await ask(`${started.json.eventos}?desde=${events.length}`)).status, 204);

    const { ok, informe, cifras, artefactos } = (await ask("/corridas/2")).json;
    assert.deepEqual([ok, informe.split("\n")[0]], [false, "We sold 1204, 12% [⚠ unbacked] more."]);
    assert.deepEqual(cifras.map(({ estado, fuente }) => [estado, fuente?.texto]), [["backed", "Lugo,1204"], [
      "unbacked",
      undefined,
    ]]);
    const file = await ask(artefactos[0].url);
    assert.deepEqual([file.text, file.headers.get("content-type"), file.headers.get("content-disposition")], [
      "<script>alert(1)</script>",
      "application/octet-stream",
      `attachment; filename="a__ _1_.html"; filename*=UTF-8''a%C3%B1%C3%B3%20%221%22.html`,
    ]);
    assert.match(file.headers.get("content-security-policy"), /sandbox/);
    assert.equal((await ask("/corridas/2/artefactos/..%2F..%2Fruns.sqlite")).status, 404);
    Deno.writeTextFileSync(events.find(({ type }) => type === "artifact").path, "changed");
    assert.equal((await ask(artefactos[0].url)).status, 410);
  });

  await t.step("past runs are found by word, by piece and by step", async () => {
    const found = async (query) => (await ask(`/corridas?${query}`)).json.corridas.map(({ corrida }) => corrida);
    const queries = ["", "limite=1", "q=multiply", "q=sonic", "q=sonic&en=trozos", "q=lugo&en=pasos", "q=%22(%00"];
    assert.deepEqual(await Array.fromAsync(queries, found), [[2, 1], [2], [1], [], [2], [2], []]);
  });

  await t.step("cancelling ends running code, answers the caller who waits, and frees the server", async () => {
    model.will(script([HOLD, ts("await new Promise((resolve) => setTimeout(resolve, 50_000))")], "none"));
    const waiting = ask("/objetivo", { body: OBJECTIVE });
    await model.held;
    model.release();
    const stream = await fetch(`${server.url}/corridas/3/eventos`, { headers: { authorization: `Bearer ${TOKEN}` } });
    for await (const text of stream.body.pipeThrough(new TextDecoderStream())) if (text.includes('"action"')) break;
    assert.equal((await ask("/corridas/3/cancelar", { body: "" })).json.estado, "interrupted");
    assert.deepEqual([(await waiting).status, (await waiting).json.ok], [409, false]);
    assert.equal((await ask("/corridas/3/cancelar", { body: "" })).status, 409);
  });

  await t.step("a model that fails is a 500 with its cause", async () => {
    model.will([]);
    const { status, json } = await ask("/objetivo", { body: OBJECTIVE });
    assert.deepEqual([status, json.estado, json.veredicto.codigo], [500, "error", 2]);
    assert.match(json.error, /out of order/);
  });

  await t.step("hooks apply, skills wait for their own hash, and the token shows nowhere", async () => {
    const skill = call("propose_skill", {
      name: "twice",
      description: "Doubles",
      language: "typescript",
      code: "function run({ n }) { return n * 2; }",
      privileges: ["workspace"],
      tests: [{ args: { n: 2 }, expected: 4 }],
    });
    model.will(script([call("list_workspace"), printing("leak.txt"), skill], "Done."));
    const adjuntos = [{ nombre: "leak.txt", base64: btoa(`key ${TOKEN}`) }];
    const { text, json } = await ask("/objetivo", { body: { objetivo: `Look for ${TOKEN}`, adjuntos } });
    const seen = eventsIn((await ask(`/corridas/${json.corrida}/eventos`)).text).filter(({ outcome }) => outcome);
    assert.deepEqual(seen.slice(0, 2).map(({ text }) => text), [
      "The operator does not allow this: not here; I see undefined",
      "key [MOYTER_API_TOKEN]",
    ]);
    const everything = [text, server.output, ...model.requests, home.read("data/runs.sqlite")];
    assert.deepEqual(everything.filter((each) => each.includes(TOKEN)), []);

    const [{ hash, estado }] = (await ask("/habilidades")).json.habilidades;
    const approving = (name, hash) => ask(`/habilidades/${name}/aprobar`, { body: { hash } });
    const statuses = [(await approving("twice", "0".repeat(64))).status, (await approving("none", hash)).status];
    assert.deepEqual([estado, statuses, (await approving("twice", hash)).json.estado], [
      "waiting",
      [409, 404],
      "active",
    ]);
  });

  assert.deepEqual([...unused], []);
});

Deno.test("over the released archive: a kill and a stop are recorded, and a run that another process has on is not", async () => {
  using home = new Home({ "config/config.json": JSON.stringify({ api: { token: TOKEN } }) });
  cpSync(`${REPO}/tests/release/3fbab59/stored/agent/agent`, home.at("data"), { recursive: true });
  await using model = new Model();
  const starting = () => Server.start(home, usingModel(model), {});
  await using first = await starting();
  const released = JSON.parse(Deno.readTextFileSync(`${REPO}/tests/release/3fbab59/stored/agent/shown.json`));
  assert.deepEqual(
    eventsIn((await first.ask("/corridas/1/eventos")).text),
    released.events.map((event, i) => ({ ...event, run: 1, seq: i + 1, id: i + 1 })),
  );
  const { informe, estado } = (await first.ask("/corridas/1")).json;
  assert.deepEqual([informe, estado], [released.report, released.status]);

  model.will([HOLD]);
  await first.ask("/corridas", { body: OBJECTIVE });
  await model.held;
  await using second = await starting();
  assert.equal((await second.ask("/corridas/2")).json.estado, "unfinished");
  await first.stop("SIGKILL");
  assert.equal(
    (await second.ask("/corridas/2")).json.veredicto.resumen,
    "✗ Interrupted: the process ended before the run did",
  );

  model.will([HOLD]);
  const waiting = second.ask("/objetivo", { body: OBJECTIVE });
  await model.held;
  assert.deepEqual([await second.stop(), (await waiting).json.estado], [143, "interrupted"]);
  assert.deepEqual([...Deno.readDirSync(home.at("data/running"))], []);
});

Deno.test("it starts with no model and no archive, but not with no token, a broken config or a taken port", async () => {
  using home = new Home({ "broken/config.json": `{"api": {"token": "${TOKEN}"` });
  await using server = await Server.start(home, ["--no-transcript", "--allow-host", "Agent.Example"], {
    ORACLE_API_TOKEN: "short",
  });
  assert.match(server.output, /under 16 characters[^]*No model was named/);
  assert.doesNotMatch(server.output, /loopback/);
  assert.equal((await server.ask("/estado", { token: "short" })).json.modelo.estado, "unnamed");
  const { status, json } = await server.ask("/corridas", { body: OBJECTIVE, token: "short" });
  assert.deepEqual([status, json.corrida, /--model/.test(json.error)], [500, null, true]);
  assert.equal(await server.statusWith("/", { host: "agent.example" }), 200);

  const refusals = [
    [/ORACLE_API_TOKEN/, [], {}],
    [/cannot be read as JSON[^]*config\.json/, ["--config-dir", "broken"], {}],
    [/already listening/, ["--port", new URL(server.url).port], undefined],
  ];
  for (const [said, flags, env] of refusals) {
    await using refused = await Server.start(home, flags, env);
    assert.deepEqual([await refused.stop(), said.test(refused.output), refused.output.includes(TOKEN)], [
      2,
      true,
      false,
    ], refused.output);
  }
});

Deno.test("which addresses are exposed, which origins are a proxy's, and when a session ends", () => {
  const exposure = (written) => new Hosts(hostNameOf(written), []).isExposed;
  assert.deepEqual(["localhost", "127.0.0.2", "::1", "[0:0::1]"].filter(exposure), []);
  assert.ok(["0.0.0.0", "::", "192.0.2.1", "localhost.example", "127.0.0.1.example"].every(exposure));
  for (const written of ["", "http://a", "a:80", "a b"]) assert.throws(() => hostNameOf(written), /dirección IP/);
  const proxied = new Hosts("127.0.0.1", ["agent.example"]);
  assert.deepEqual([
    proxied.isOwnOrigin("https://agent.example", "agent.example"),
    proxied.isOwnOrigin("https://agent.example", "127.0.0.1:8422"),
    proxied.isOwnOrigin("https://agent.example:444", "agent.example"),
  ], [true, true, false]);

  const session = new Access(TOKEN).newSession();
  const later = session.replace(/^\d/, "9");
  assert.deepEqual([
    new Access(TOKEN).mayCall(session),
    new Access("other").mayCall(session),
    new Access(TOKEN).mayCall(later),
  ], [true, false, false]);
  const { now } = Date;
  Date.now = () => now() + 31 * 24 * 3600 * 1000;
  try {
    assert.equal(new Access(TOKEN).mayCall(session), false);
  } finally {
    Date.now = now;
  }
});
