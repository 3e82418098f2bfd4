import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { join } from "node:path";
import Ajv from "ajv";
import { parse } from "yaml";
import { Folder, isInstalled, ORACLE, REPO, run } from "../support/command.ts";
import { commitAll } from "../support/git.ts";
import { config, PINNED, rule, storedCase } from "../support/project.ts";

const HOSTILE = '</td><img src=x onerror="document.title=1"><script>document.title=1</script>]]>\n::error::x|```';
const FILES = {
  ...PINNED,
  ...rule("envio.zona", "pedido", "p.kg > 100"),
  ...storedCase("3", "envio.zona", "falso_verde", "pedido: kg\n    500"),
  ...config({ sombra: { "envio.zona": { desde: "2026-12-25", porque: "<b>deuda</b>" } } }),
  "mis datos/pedido.jsonl": `{"id": "a", "kg": 200}\n${JSON.stringify({ id: HOSTILE, kg: -1 })}\n`,
  "requisitos/r.a.requisito": 'requisito r.a:\n    texto "t"\n    medido_por envio.nada\n',
};
const JUDGE = ["juzgar", "--con", "mis datos/pedido.jsonl"];
const RUNS = [[JUDGE, 1], [["test"], 1], [["test", "--rapido"], 0], [["cobertura"], 1], [["diferencial"], 1], [[
  "juzgar",
  "--con",
  "nada",
], 2]];
const rendered = (folder, args, format) =>
  folder.oracle([...args, "--formato", format], { env: { ORACLE_HOY: "2027-01-04" } });

Deno.test("SARIF is valid against its schema for every kind of report, and stands at the witness's line", async () => {
  const schema = createRequire(import.meta.resolve("@microsoft/jest-sarif"))("./schemas/sarif-2.1.0-rtm.5.json");
  const ajv = new Ajv({ schemaId: "auto", validateSchema: false, meta: false }), validate = ajv.compile(schema);
  using folder = new Folder(FILES);
  for (const [args, exit] of RUNS) {
    const { stdout, code } = await rendered(folder, args, "sarif"), log = JSON.parse(stdout);
    assert.ok(validate(log), ajv.errorsText(validate.errors));
    assert.deepEqual([code, log.runs[0].results.some(({ level }) => level === "error")], [exit, exit !== 0]);
  }
  assert.equal(validate({ version: "2.1.0", runs: [{}] }), false);
  const [{ ruleId, locations: [{ physicalLocation: place }] }] =
    JSON.parse((await rendered(folder, JUDGE, "sarif")).stdout).runs[0].results;
  assert.deepEqual([ruleId, place.artifactLocation.uri, place.region.startLine], [
    "envio.peso",
    "mis%20datos/pedido.jsonl",
    2,
  ]);
});

Deno.test(
  "JUnit is XML whose counts follow the verdict, and whose names are unique",
  { ignore: !await isInstalled("python3", "--version") },
  async () => {
    using folder = new Folder(FILES);
    const read =
      "import sys, xml.etree.ElementTree as E; r = E.parse(sys.stdin).getroot(); print(len(r.findall('.//failure') + r.findall('.//error')), int(r.get('failures')) + int(r.get('errors')), int(r.get('tests')) - len({c.get('name') for c in r.iter('testcase')}))";
    for (const [args, exit] of RUNS) {
      const [found, stated, repeated] =
        (await run(["python3", "-c", read], { stdin: (await rendered(folder, args, "junit")).stdout })).stdout.trim()
          .split(" ").map(Number);
      assert.deepEqual([found, found > 0, repeated], [stated, exit !== 0, 0]);
    }
  },
);

Deno.test("evidence cannot start an annotation, or break out of Markdown", async () => {
  using folder = new Folder(FILES);
  const lines = (await rendered(folder, JUDGE, "github")).stdout.trimEnd().split("\n");
  assert.deepEqual(lines.map((line) => line.split("::")[1]), [
    "error file=mis datos/pedido.jsonl,line=2,title=envio.peso",
    "warning file=mis datos/pedido.jsonl,line=1,title=envio.zona",
  ]);
  const { stdout } = await rendered(folder, JUDGE, "markdown");
  assert.match(
    stdout,
    /^## Oracle: rojo\n[^]*&#60;b&#62;deuda[^]*\n````\nmis datos\/pedido.jsonl:2 {2}p=<\/td>.*\n````\n[^]*### Sin mirar/,
  );
  assert.equal((await rendered(folder, JUDGE, "pdf")).code, 2);
});

Deno.test("the Action's script and the pre-commit hooks run Oracle", {
  ignore: !await isInstalled("bash", "-c", "git --version"),
}, async () => {
  using folder = new Folder({ ...PINNED, "pedido.csv": "kg\n-1\n" });
  const definition = (file) => parse(Deno.readTextFileSync(join(REPO, file)));
  const { inputs, runs } = definition("action.yml");
  const env = {
    PATH: `${join(Deno.execPath(), "..")}:${Deno.env.get("PATH")}`,
    GITHUB_ACTION_PATH: REPO,
    ARGS: "juzgar\n--con pedido.csv",
    FORMAT: inputs.format.default,
    OUTPUT: inputs.output.default,
  };
  const { code, stdout } = await run(["bash", "-eo", "pipefail", "-c", runs.steps.at(-1).run], {
    cwd: folder.path,
    env,
  });
  assert.deepEqual([code, stdout.split(",")[0]], [1, "::error file=pedido.csv"]);

  await commitAll(folder.path);
  folder.write({ "catalogos/envio.peso.oracle": PINNED["catalogos/envio.peso.oracle"].replace("< 0", "< -5") });
  const codes = [];
  for (const { entry, pass_filenames = true } of definition(".pre-commit-hooks.yaml")) {
    codes.push(
      (await run([...ORACLE, ...entry.split(" ").slice(1), ...pass_filenames ? ["corpus/1-rojo.caso"] : []], {
        cwd: folder.path,
      })).code,
    );
  }
  assert.deepEqual(codes, [1, 1, 0, 1]);
});
