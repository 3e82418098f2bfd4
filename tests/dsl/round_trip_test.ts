import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Fault } from "../../core/diagnostic.ts";
import { object, writeJson } from "../../core/json/write.ts";
import { LABELS } from "../../core/vocabulary.ts";
import { printTree, readDocument } from "../../dsl/document.ts";
import { loadCase, loadDeclaration, loadMeasure } from "../../dsl/load.ts";
import { randomEvidence, randomMeasure } from "../support/generate.ts";
import { LANGUAGE, MACROS } from "../support/language.ts";
import { Random } from "../support/random.ts";

const AWKWARD = [
  "no",
  "not",
  "y",
  "and",
  "true",
  "null",
  "de",
  "donde",
  "where",
  "peso neto",
  "año",
  "a.b-c.0",
  "Net wt. (kg)",
  "in",
  "a`b",
  "$x",
  "a,b",
  "a=b",
  "a:b",
  "1st",
  "contains",
  "unitless",
];

/** Renames aliases, fields, relations and columns to words that a surface could mistake for its own. */
function awkward(node, random, names = new Map()) {
  if (!Array.isArray(node) || node[0] === "filas") return node;
  return node.map((item, i) => {
    const isName = typeof item === "string" &&
      (["de", "campo", "col", "hecho", "requiere"].includes(node[0]) ? i > 0 : /^[cg]\d$/.test(item));
    if (!isName) return awkward(item, random, names);
    if (!names.has(item)) names.set(item, random.chance(0.5) ? item : random.pick(AWKWARD));
    return names.get(item);
  });
}

function randomCall(random) {
  const [, id, , [, , expression]] = randomMeasure(random, "a.b");
  const name = random.pick([...MACROS.keys()]);
  const ofShortForm = {
    permitidos: ["p", expression, ["[]", "a", 1n]],
    rango: ["p", expression, -1n, expression],
    referencia: ["p", "s", "q", expression, ["campo", "q", "id"]],
    frescura: ["p", expression, 2n],
    proporcion: ["p", expression, 0.02],
  };
  const middle = Object.hasOwn(ofShortForm, name)
    ? ofShortForm[name]
    : name.startsWith("peor")
    ? ["p", expression, random.pick([1n, -2.5])]
    : name.includes("par")
    ? ["p", "q", expression]
    : ["p", expression];
  return [
    name,
    id,
    "r",
    ...middle,
    random.pick(["", 'di "hola"\n']),
    random.pick(["tanteo", "sin_declarar"]),
    random.pick(["del_origen", "sin_declarar"]),
    "ñ",
  ];
}

function randomCase(random) {
  const evidence = [...randomEvidence(random, { mess: 0.05, nested: false })];
  const rename = (name) => random.chance(0.2) ? `${random.pick(AWKWARD)}${name}` : name;
  return object({
    id: "a-1",
    fecha: "2026-01-01",
    origen: object({ repo: "r", [random.pick(AWKWARD)]: [1n, 2.0] }),
    titulo: "t",
    etiqueta: random.pick(LABELS),
    sintoma: random.many(1, 3, () => random.pick(["", " x ", "medida: y"])).join("\n"),
    como_se_detecto: "mutacion",
    medida: random.pick(["a.b", null]),
    evidencia: new Map(evidence.map(([name, rows]) => [rename(name), rows])),
    leccion: "l",
  });
}

function randomRelation(random) {
  const field = (name) =>
    random.chance(0.5) ? ["campo", name, "texto", "sin_unidad"] : random.chance(0.5)
      ? random.pick([
        ["campo", `${random.pick(["_", "#", "A.b ", "a:", "`", '"', "$"])}${name}`, "fecha", "sin_unidad", "D/M/YYYY"],
        ["campo", name, "dinero", random.pick(["USD", "$", '"', "sin_unidad"]), ...random.pick([[], [","]])],
      ])
      : ["campo", name, "flotante", random.pick(["m/s", "sin_unidad", ...AWKWARD])];
  const variants = random.many(0, 2, (i) => ["variante", random.pick(AWKWARD) + i, field("variantes")]);
  return [
    "relacion",
    "r",
    ["campos", field("alcance"), field("b")],
    ...variants.length > 0 ? [["variantes", "b", ...variants]] : [],
    ["alcance", "x"],
  ];
}

const SAMPLES = {
  "a measure": ["measure", (random) => awkward(randomMeasure(random, "a.b", { mess: 0.1 }), random)],
  "a measure with the additions": [
    "measure",
    (random) => awkward(randomMeasure(random, "a.b", { mess: 0.1, additions: true }), random),
  ],
  "a macro call": ["measure", randomCall],
  "a case": ["case", randomCase],
  "a relation": ["relation", randomRelation],
};

for (const [what, [kind, make]] of Object.entries(SAMPLES)) {
  Deno.test(`${what}, printed in either language and read, is the same tree`, () => {
    for (let seed = 0; seed < 600; seed++) {
      const tree = make(new Random(seed));
      for (const surface of ["es", "en"]) {
        const text = printTree(kind, tree, MACROS, surface), read = readDocument({ file: "a", text }, kind, MACROS);
        assert.deepEqual([writeJson(read.tree), read.surface], [writeJson(tree), surface], `seed ${seed}:\n${text}`);
      }
    }
  });
}

const LOADERS = {
  measure: (source) => loadMeasure(source, MACROS, LANGUAGE),
  case: (source) => loadCase(source, LANGUAGE.limits),
  relation: loadDeclaration,
};

function loadsOrExplains(kind, text) {
  try {
    LOADERS[kind]({ file: "a", text });
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    assert.ok(error.diagnostics.every(({ file, message }) => file === "a" && message.es && message.en));
  }
}

Deno.test("any text gives a tree or a diagnostic, never a crash", async () => {
  const piece = fc.oneof(
    fc.string({ unit: "binary", maxLength: 3 }),
    fc.constantFrom("\n", "    ", "(", '"', "`", "$a", "[", "{", ",", ":", "[]", "null", " no "),
  );
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(12), piece), { maxLength: 4 });
  await fc.assert(
    fc.property(
      fc.nat(),
      fc.constantFrom(...Object.values(SAMPLES)),
      fc.constantFrom("es", "en", "json"),
      edits,
      (seed, [kind, make], form, changes) => {
        const tree = make(new Random(seed));
        let text = form === "json" ? writeJson(tree) : printTree(kind, tree, MACROS, form);
        for (const [at, cut, inserted] of changes) {
          text = text.slice(0, at % text.length) + inserted +
            text.slice(at % text.length + cut);
        }
        loadsOrExplains(kind, text);
      },
    ),
    { seed: 1, numRuns: 6000 },
  );
  await fc.assert(
    fc.property(fc.constantFrom(...Object.keys(LOADERS)), fc.string({ unit: "binary" }), loadsOrExplains),
    {
      seed: 1,
      numRuns: 500,
    },
  );
});

Deno.test("a tree of any shape gives a measure or a diagnostic", () => {
  for (let seed = 0; seed < 3000; seed++) {
    const random = new Random(seed), [kind, make] = random.pick(Object.values(SAMPLES));
    const spoil = (node) =>
      random.chance(0.02)
        ? random.pick([null, [], 1n, "x", new Map(), [[]], ["$"]])
        : Array.isArray(node)
        ? node.filter(() => !random.chance(0.01)).map(spoil)
        : node instanceof Map
        ? new Map([...node].map(([key, item]) => [key, spoil(item)]))
        : node;
    loadsOrExplains(kind, writeJson(spoil(make(random))));
  }
});

Deno.test("nesting past any stack is a diagnostic", () => {
  for (
    const condition of ["(".repeat(50_000), "no ".repeat(50_000), "1" + " + 1".repeat(50_000), "f(".repeat(50_000)]
  ) {
    assert.throws(
      () => LOADERS.measure({ file: "a", text: `medida a.b:\n    de r p\n    donde ${condition}\n` }),
      Fault,
    );
  }
  assert.throws(() => LOADERS.measure({ file: "a", text: "[".repeat(50_000) }), /anidamiento/);
});
