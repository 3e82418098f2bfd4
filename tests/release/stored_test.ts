import assert from "node:assert/strict";
import { cpSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { TANGLED } from "./inputs.ts";
import { folderOf, RELEASES, THIS_BUILD, Workplace } from "./releases.ts";
import { ATTESTATION_REQUEST, guardState } from "./stored.ts";

/** A copy of what the release wrote, for this build to open. */
class Stored extends Workplace {
  constructor(release, name) {
    super(THIS_BUILD);
    cpSync(join(folderOf(release), "stored", name), this.path, { recursive: true });
  }

  async json(code, args, options = {}) {
    return JSON.parse(await this.expect(code, args, options));
  }

  stored(name) {
    return JSON.parse(this.read(name));
  }
}

const pick = (row, ...keys) => keys.map((key) => row[key]);

/** `actual` may have more keys than `expected`, at any depth. */
function assertHolds(actual, expected, path = "") {
  if (typeof expected !== "object" || expected === null) {
    return assert.equal(actual, expected, `${path} is ${JSON.stringify(actual)}, not ${JSON.stringify(expected)}`);
  }
  if (Array.isArray(expected)) assert.equal(actual?.length, expected.length, `the length of ${path}`);
  for (const [key, member] of Object.entries(expected)) assertHolds(actual?.[key], member, `${path}.${key}`);
}

for (const release of RELEASES) {
  Deno.test(`${release}: oracle.json, a measure, cases, a declaration, a requirement and a fixture`, async () => {
    using place = new Stored(release, "project");
    const tested = await place.json(0, "test --json");
    assert.deepEqual(tested.casos.map((each) => pick(each, "id", "esperado", "obtenido", "valor")), [
      ["001-rojo", "rojo", "rojo", 1],
      ["002-verde", "verde", "verde", 0],
      ["003-peso-observed", "rojo", "rojo", 1],
    ]);
    assertHolds(tested.diferencial, { fixtures: 1, problemas: [] });
    // oracle.json turns the base catalog on.
    assert.ok(tested.meta.some(({ id }) => id === "meta.toda_medida_lee_campos_que_existen"));

    const { medidas } = await place.json(1, "judge --with heavy.json --json");
    assertHolds(medidas, [{
      id: "envio.peso",
      umbral: "<= 0",
      porque: "nada pesa menos que nada",
      alcance: "NO ve la balanza",
      testigos: [{ p: { id: "ñandú", kg: -7 } }],
    }]);

    const facts = await place.json(0, "test --quick --facts");
    const fields = facts.campo_declarado.filter(({ relacion }) => relacion === "pedido");
    assertHolds(fields, [{ campo: "id", tipo: "texto" }, { campo: "kg", tipo: "entero", unidad: "kg" }]);
    assertHolds(facts.caso.map(({ procedencia }) => procedencia), ["construida", "construida", "observada"]);
    assert.match(await place.expect(0, "coverage"), /envio\.pesa .*envio\.peso.*el embalaje/);
    assert.match(await place.expect(0, "case revalidate corpus/envio/003-peso-observed.caso"), /003-peso-observed/);

    place.put({ "reference.txt": "changed\n" });
    assert.match(await place.expect(1, "differential"), /stale.*reference/);
  });

  Deno.test(`${release}: a library's manifest`, async () => {
    using place = new Stored(release, "library");
    assert.match(await place.expect(0, "library installed"), /house\.rules 0\.1\.0 .*in use/);
    const listed = await place.expect(0, "library list policies/oracle_bibliotecas/oracle_biblioteca_house_rules");
    assert.match(listed, /envio\.peso[^]*NO ve la balanza/);
    assertHolds((await place.json(1, "judge --with red.json --json")).medidas, [{ id: "envio.peso", valor: 1 }]);
  });

  Deno.test(`${release}: a complexity baseline bears what it recorded, and no more`, async () => {
    using place = new Stored(release, "complexity");
    place.put({ "old.js": TANGLED });
    await place.expect(0, "gate complexity old.js --baseline baseline.json");
    assert.match(await place.expect(1, "gate complexity old.js"), /old\.js:1/);
    place.put({ "old.js": TANGLED.replace("go()", "if (a) go()") });
    assert.match(await place.expect(1, "gate complexity old.js --baseline baseline.json"), /old\.js:1/);
  });

  Deno.test(`${release}: manifests of code mutation merge into their round`, async () => {
    using place = new Stored(release, "mutation");
    const written = [1, 2].flatMap((shard) => place.stored(`shard-${shard}.json`).completados);
    const { mutantes } = await place.json(0, "mutate-code merge ../shard-1.json ../shard-2.json --json");
    const rows = (mutants) => mutants.map((each) => pick(each, "id", "estado", "cambio", "diff", "salida")).sort();
    assert.equal(written.length, 3);
    assert.deepEqual(rows(mutantes), rows(written));
  });

  Deno.test(`${release}: the signatures of a contract and a rubric, and a signed exception`, async () => {
    using place = new Stored(release, "signing");
    const gate = "gate run task.md --keys ../key.pub";
    assert.match(
      await place.expect(0, gate),
      /signed by owner[^]*2027-03-31, by owner: negatives are added, as agreed/,
    );
    const expired = await place.json(1, `${gate} --json`, { env: { ORACLE_HOY: "2027-04-01" } });
    assert.equal(expired.stage, "gate2-complexity");
    assert.match(
      await place.expect(0, "gate rubric eval-agent --check --keys ../key.pub --verbose"),
      /✓ policy\.rubric_is_signed/,
    );
    place.put({ "task.md": place.read("tree/task.md").replace("cyclomatic_max: 1", "cyclomatic_max: 9") });
    assert.match(await place.expect(2, gate), /budget\.cyclomatic_max +signed=1 +actual=9/);
  });

  // A person reads a request. All that Oracle does with one is to find it again.
  Deno.test(`${release}: a request for an exception is found again, and kept`, async () => {
    using place = new Stored(release, "signing");
    const requests = () => readdirSync(place.at("tree/.oracle/requests"));
    const [name] = requests();
    const before = place.stored(`tree/.oracle/requests/${name}`);
    const { result } = await place.json(0, "mcp", { stdin: `${JSON.stringify(ATTESTATION_REQUEST)}\n` });
    assert.equal(result.structuredContent.hash, before.hash);
    assert.deepEqual(requests(), [name]);
    assert.deepEqual(place.stored(`tree/.oracle/requests/${name}`), before);
  });

  Deno.test(`${release}: saved eval runs, a judge's audit and scripted replies`, async () => {
    using place = new Stored(release, "evals");
    assert.match(await place.expect(1, "eval compare before.json after.json"), /regressed \(1\): refund/);
    const { schema: _schema, ...saved } = place.stored("tree/after.json");
    const replayed = await place.json(1, "eval run eval.md --outputs after.json --save again.json --json");
    assert.equal(replayed.failing[0].id, "refund");
    assertHolds(place.stored("tree/again.json"), saved);

    const judged = await place.json(0, "eval judge eval.md --script judge.json --json");
    assertHolds(judged, { stage: "tier2-judge", judge: { judgments: Array(2).fill({ reason: "It answers." }) } });
    place.remove("tree/eval.audit.json");
    assert.equal((await place.json(2, "eval judge eval.md --script judge.json --json")).stage, "judge-audit");
  });

  Deno.test(`${release}: the guard's ledger and baseline, with a task that goes on to its close`, async () => {
    using place = new Stored(release, "guard");
    Deno.mkdirSync(dirname(place.at(guardState(place))), { recursive: true });
    Deno.renameSync(place.at("guard-state"), place.at(guardState(place)));
    const written = place.read("tree/.oracle/guard/ledger.jsonl").trim().split("\n").map((line) => JSON.parse(line));
    assert.equal(written.length, 4);
    assertHolds((await place.json(0, "guard log --json")).entries, written);

    const { guard } = await place.json(1, "guard status --json");
    assertHolds(guard.task, {
      objective: "Fix the sum",
      type: "bugfix",
      run_id: written[0].run_id,
      hash: written[0].contract,
      criteria: [{ id: "C1", role: "regression", command: "sh check.sh", state: "violated" }],
      frozen: [{ path: "frozen.txt" }],
    });
    assertHolds(guard.findings, { new: [], known: [{ fingerprint: written[3].facts.findings[0].fingerprint }] });

    place.put({ "frozen.txt": "b\n", "add.sh": "echo $(($1 + $2))\n" });
    await place.expect(0, "guard restore");
    assert.equal(place.read("tree/frozen.txt"), "a\n");
    assert.match(await place.expect(0, "guard close"), /1 of 1 criteria proven.*task closed/);
  });

  Deno.test(`${release}: the agent's skills and its archive`, async () => {
    using place = new Stored(release, "agent");
    const usable = place.stored("agent/skills.json").items.map((skill) => ({ ...skill, standing: "active" }));
    assert.equal(usable[0].name, "twice");
    assertHolds((await place.json(0, "agent skills --json")).items, usable);
    assert.match(await place.expect(0, "agent runs product"), /Multiply 17 by 23/);
    assert.match(await place.expect(0, "agent runs --fragment ultipl"), /Multiply 17 by 23/);
    const shown = await place.json(0, "agent show 1 --json");
    assertHolds(shown, place.stored("shown.json"));
    assert.ok(shown.events.some(({ type, text }) => type === "observation" && text === "391"));
  });
}
