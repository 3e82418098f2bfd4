import assert from "node:assert/strict";
import * as v from "valibot";
import { readLibrary } from "../../../app/library/manifest.ts";
import { parseConfig } from "../../../app/project/config.ts";
import { checked } from "../../../app/settings/check.ts";
import { jsonIn } from "../../../app/settings/json.ts";
import { filled, listOf, mapOf, mapping, oneOf } from "../../../app/settings/schemas.ts";
import { yamlIn } from "../../../app/settings/yaml.ts";
import { readDraft, taskOf } from "../../../plugins/guard/draft.ts";
import { Folder } from "../../support/command.ts";
import { config } from "../../support/project.ts";

const STEP = mapping({ command: filled, mode: v.optional(oneOf(["fast", "slow"]), "fast") });
const SCHEMA = mapping({ steps: listOf(STEP), notes: v.optional(mapOf(filled)) });

const json = (text) => checked(SCHEMA, jsonIn({ file: "a.json", text }));
const yaml = (text) => checked(SCHEMA, yamlIn({ file: "a.yaml", text }));

function faultsOf(work, lang = "en") {
  try {
    work();
  } catch ({ diagnostics }) {
    return diagnostics.map(({ file, span, message, help }) =>
      [`${file}:${span?.line}`, message[lang], help?.[lang]].filter(Boolean).join(" | ")
    );
  }
  assert.fail("it was accepted");
}

Deno.test("JSON and YAML give the same value, with its defaults", () => {
  const expected = { steps: [{ command: "1.10", mode: "fast" }], notes: new Map([["constructor", "x"]]) };
  assert.deepEqual(json('{"steps": [{"command": "1.10"}], "notes": {"constructor": "x"}}'), expected);
  assert.deepEqual(yaml("steps:\n  - command: 1.10\nnotes: { constructor: x }"), expected);
});

Deno.test("every fault names its file, line, key, cause and remedy, in both languages", () => {
  const text = 'steps:\n  - comand: a\n  - mode: fsat\nnotes:\n  a.b: " "';
  assert.deepEqual(faultsOf(() => yaml(text)), [
    'a.yaml:2 | unknown key: steps[1].comand | did you mean "command"?',
    'a.yaml:3 | "steps[2].command" is missing | "steps[2].command" must be a text that is not blank',
    'a.yaml:3 | "steps[2].mode" cannot be "fsat"; it takes: fast, slow | did you mean "fast"?',
    'a.yaml:5 | "notes["a.b"]" must be a text that is not blank',
  ]);
  assert.deepEqual(faultsOf(() => json('{"steps": [\n[],\n{"command": "a",\n"constructor": 1}]}'), "es"), [
    "a.json:2 | «steps[1]» debe ser un objeto de claves y valores",
    "a.json:4 | clave desconocida: steps[2].constructor | hay: command, mode",
  ]);
});

Deno.test("a task file's faults have their line, and what a flag replaced has none", async () => {
  using folder = new Folder({ "t.yaml": "objective: o\ntype: bugfx\ncriteria:\n  - id: a\n    role: new" });
  const draft = await readDraft(folder.at("t.yaml"));
  const places = (changes) => faultsOf(() => taskOf({ ...draft, ...changes })).map((each) => /:(\w+) /.exec(each)[1]);
  assert.deepEqual(places({}), ["2", "4"]);
  assert.deepEqual(places({ type: "chore" }), ["undefined", "4"]);
  assert.deepEqual(places({ type: "bugfix" }), ["4"]);
});

Deno.test("oracle.json is refused with the key at fault, and other keys are left to their author", async () => {
  const mutation = (more) => ({ mutacion_de_codigo: { objetivos: ["a"], comando: "b", ...more } });
  for (
    const [settings, cause] of [
      [{ esquema: undefined }, /"schema" is missing[^]*"schema" must be "oracle.project\/v1/],
      [{ catalogo_base: null }, /"catalogo_base" must be true or false[^]*oracle.json:1/],
      [{ perfiles: ["python", "python"] }, /"perfiles\[2\]" repeats "python"/],
      [{ sombra: { "a.b": { cota: -1 } } }, /"sombra\["a.b"\].cota" must be an integer, 0 or more/],
      [{ limites: { constructor: 1 } }, /there is no limit "constructor"/],
      [mutation({ paralelo: 1.5 }), /paralelo" must be an integer, 1 or more/],
      [mutation({ timout: 1 }), /unknown key: mutacion_de_codigo.timout[^]*did you mean "timeout"/],
    ]
  ) {
    using folder = new Folder(config(settings));
    const { code, output } = await folder.oracle("test --lang en");
    assert.notEqual(code, 0);
    assert.match(output, cause);
  }
  const accepted = config({ ours: 1, algebra: null, ...mutation({ codigos_de_fallo: 3, timeout: 0.5 }) });
  const { limits } = (await parseConfig({ file: "oracle.json", text: accepted["oracle.json"] })).codeMutation;
  assert.deepEqual([limits.failureCodes, limits.seconds], [[3], 0.5]);
});

Deno.test("a table where a library's manifest takes a text is refused with its key", () => {
  const keys = ["id", "version", "algebra", "sintaxis"];
  using folder = new Folder({ "oracle-biblioteca.toml": keys.map((key) => `${key} = { a = 1 }\n`).join("") });
  const faults = faultsOf(() => readLibrary(folder.path)).join("\n");
  for (const key of keys) assert.match(faults, new RegExp(`\\.toml:undefined \\| "${key}" must be something like`));
});
