/** Each format of docs/formats.md that is held whole, and what a selector picks from it. */
import assert from "node:assert/strict";
import * as fc from "fast-check";
import { stringify } from "yaml";
import { LineFinder } from "../../../app/evidence/documents/lines.ts";
import { YAML_READER } from "../../../app/evidence/documents/yaml.ts";
import { parseLeniently } from "../../../app/evidence/documents/yaml_lenient.ts";
import { YamlValues } from "../../../app/evidence/documents/yaml_values.ts";
import { writeJson } from "../../../core/json/write.ts";
import { DEFAULT_LIMITS } from "../../../core/limits.ts";
import { rowsIn } from "../../support/sources.ts";

const WORKFLOW = `name: ci
jobs:
  build:
    runs-on: linux
    steps:
      - run: make
  steps:
    runs-on: mac
    steps:
      - run: a
      - uses: ship@main
`;

const POM = `<?xml version="1.0"?>
<project>
  <group name="one">
    <dependency><id>a</id></dependency>
  </group>
  <group name="two">
    <dependency><id>b</id><scope>test</scope></dependency>
    <dependency id="7"><id>c &amp; d</id></dependency>
  </group>
</project>
`;

const TERRAFORM = `resource "bucket" "logs" {
  size = -1.5
  name = "a-\${var.env}\\n"
  open = var.open # who knows
  tags = { team = "x", "cost.center" = 7 }
  rule { port = 22 }
}
resource "bucket" "site" {
  rule { port = 80 }
  rule { port = 443 }
  note = <<-END
    one
      two
    END
}
`;

const DOCKERFILE = `ARG BASE=node:22
FROM --platform=linux/amd64 \${BASE} AS Build
RUN apk add \\
  # a comment
  curl
RUN <<END
curl x | sh
END
from build
ENV A=1 B="x y"
CMD ["node", "a b"]
`;

const BOMB = Array.from({ length: 30 }, (_, i) => `a${i + 1}: &a${i + 1} [*a${i}, *a${i}]\n`).join("");
const only = (rows, ...fields) => rows.map((row) => fields.map((field) => row[field]));

Deno.test("a selector goes through maps and lists, and a row knows the way to it", async () => {
  const read = [
    "_file",
    "_linea",
    "_index",
    "_key",
    "_key1",
    "_clave2",
    "_path",
    "_document",
    "_root.name",
    "_parent.runs-on",
  ];
  const rows = await rowsIn("ci.yml", `a: 1\n---\n${WORKFLOW}`, "$.jobs.*.steps[*]", { read });
  assert.deepEqual(only(rows, ...read), [
    ["ci.yml", 8, 0, "build", "build", 0, "$.jobs.build.steps[0]", 2, "ci", "linux"],
    ["ci.yml", 12, 0, "steps", "steps", 0, "$.jobs.steps.steps[0]", 2, "ci", "mac"],
    ["ci.yml", 13, 1, "steps", "steps", 1, "$.jobs.steps.steps[1]", 2, "ci", "mac"],
  ]);
});

Deno.test("each kind of selector picks its rows, on their own lines", async () => {
  for (
    const [selector, rows] of [
      ["$.jobs.build.steps", [{ run: "make", at: 6 }]],
      ["$..uses", [{ value: "ship@main", at: 11 }]],
      ["$.jobs.*['runs-on']", [{ value: "linux", at: 4 }, { value: "mac", at: 8 }]],
      ["$..[?match(@.run, 'm.*')]", [{ run: "make", at: 6 }]],
      ["$.jobs[?@['runs-on'] == 'mac'].steps[-1, 1]", [{ uses: "ship@main", at: 11 }]],
      ["$.jobs.*.services.*", []],
    ]
  ) assert.deepEqual(await rowsIn("ci.yml", WORKFLOW, selector), rows, selector);
});

Deno.test("each format gives its rows", async () => {
  for (
    const [name, text, selector, rows, options] of [
      ["a.json", '{"d": {\n"b": 1.5,\n"9": null}}', "$.d.*", [{ at: 3 }, { valor: 1.5, at: 2 }], { read: ["valor"] }],
      ["a.json", '{"__proto__":\n{"a": 1}}', "$.*[?@ == 1]", [{ value: 1, at: 2 }]],
      ["a.jsonl", '{"l": [{"a": 1}]}\n{"l": [{"a": 2}]}', "$.l[*]", [{ a: 1, at: 1 }, { a: 2, at: 2 }]],
      ["tsconfig.json", '// x\n{"strict": true, /* y */}', "", [{ strict: true, at: 2 }]],
      ["a.yaml", "# nothing yet\n", "$.a", []],
      ["a.yaml", "a: &a\n  x: 1\n  y: 2\nb:\n  <<: *a\n  y: 3\n", "$.b.*", [{ value: 1, at: 2 }, { value: 3, at: 6 }]],
      ["a.yaml", "3.10: !Ref 1\non: no\nl: [\n  0x10\n]\n", "", [{ "3.10": "1", on: "no", l: [16], at: 1 }]],
      ["Cargo.lock", '[[p]]\nn = "a"\n\n[[p]]\nday = 2025-01-02\nv.k = 1_000\n', "$.p[*]", [{ n: "a", at: 1 }, {
        day: "2025-01-02",
        v: { k: 1000 },
        at: 4,
      }]],
      ["a.toml", 'l = [\n"a",\n{ b = 1 },\n]\n', "$.l[*]", [{ value: "a", at: 2 }, { b: 1, at: 3 }]],
      ["a.xml", '\n<?xml version="1.0"?><a><b n="1">x<!-- c --><![CDATA[<]]></b><c/></a>', "", [{
        a: { b: { n: "1", value: "x<" }, c: "" },
        at: 2,
      }]],
      [
        "setup.cfg",
        '[a.b]\nurl = http://x/#y ; why\nneeds =\n  p>=1; os==2\n  q\nv: 3.10\nbare\nq = "a ; b"\n',
        "$.*",
        [{ url: "http://x/#y", needs: "p>=1; os==2\nq", v: "3.10", bare: "", q: "a ; b", at: 1 }],
      ],
      ["a.service", "[S]\n\tRun=a\n\tRun=b\n[T]\nRun=c\n", "$.*.Run[*]", [
        { value: "a", at: 2 },
        { value: "b", at: 3 },
        { value: "c", at: 5 },
      ]],
      ["a.ini", "[s]\nport=08\non=Yes\nn=\n", "$.s", [{ port: 8, on: true, at: 1 }], {
        declared: { port: "entero", on: "booleano", n: "entero" },
      }],
      ["a.ini", "[Main]\nPORT=8\nX=1\n", "", [{ main: { port: 8, X: "1" }, at: 1 }], {
        declared: { "main.port": "entero" },
      }],
      ["a.ini", 'a = #fff\nb = sh -c "x ; y" ; z\nc = ; none\nd = A=1\n  B=2\ne = x\n  y==1\n', "", [
        { a: "#fff", b: 'sh -c "x ; y"', c: "", d: "A=1\nB=2", e: "x\ny==1", at: 1 },
      ]],
      [".env", 'A= #c\nB=#x\nC="a\\"b"\n', "", [{ A: "", B: "#x", C: 'a"b', at: 1 }]],
      ["a.xml", "<a><b n='12'/></a>", '$.a.b[?@.n == "12" && length(@.n) > 1]', [{ n: "12", at: 1 }]],
      [".env.local", '# c\r\nexport A = a#b # c\r\nB="x\r\ny\\n" # d\r\nC=\r\n', "$.*", [{ value: "a#b", at: 2 }, {
        value: "x\ny\n",
        at: 3,
      }, { value: "", at: 5 }]],
      ["a.tf", TERRAFORM, "$.resource.bucket.*", [
        {
          size: -1.5,
          name: "a-${var.env}\n",
          open: "${var.open}",
          tags: { team: "x", "cost.center": 7 },
          rule: { port: 22 },
          at: 1,
        },
        { rule: [{ port: 80 }, { port: 443 }], note: "one\n  two\n", at: 8 },
      ]],
    ]
  ) assert.deepEqual(await rowsIn(name, text, selector, options), rows, name);
});

Deno.test("one element or block answers the same selectors as several", async () => {
  for (
    const selector of [
      "$.project.group.dependency",
      "$.project.group[*].dependency[*]",
      "$..dependency[*]",
      "$.*.group.dependency[0:]",
    ]
  ) {
    assert.deepEqual(
      only(await rowsIn("pom.xml", POM, selector), "id", "at"),
      [["a", 4], ["b", 7], ["c & d", 8]],
      selector,
    );
  }
  assert.deepEqual(only(await rowsIn("pom.xml", POM, "$..dependency[?!@.scope]"), "id", "@id"), [["a", undefined], [
    "c & d",
    "7",
  ]]);
  const rules = await rowsIn("a.tf", TERRAFORM, "$.resource.*.*.rule[*]", { read: ["_key", "_index"] });
  assert.deepEqual(only(rules, "port", "_key", "_index"), [[22, "logs", 0], [80, "site", 0], [443, "site", 1]]);
});

Deno.test("a Dockerfile is a row for each instruction", async () => {
  const rows = await rowsIn("Dockerfile.dev", DOCKERFILE);
  assert.deepEqual(only(rows, "instruction", "stage", "stage_name", "is_final_stage", "at"), [
    ["ARG", -1, "", false, 1],
    ["FROM", 0, "build", false, 2],
    ["RUN", 0, "build", false, 3],
    ["RUN", 0, "build", false, 6],
    ["FROM", 1, "", true, 9],
    ["ENV", 1, "", true, 10],
    ["CMD", 1, "", true, 11],
  ]);
  assert.deepEqual(only([rows[1], rows[4]], "image", "tag", "is_from_stage", "flags"), [["node", "22", false, {
    platform: "linux/amd64",
  }], ["build", "", true, undefined]]);
  assert.deepEqual([rows[2].args, rows[3].value, rows[5].variables, rows[6].args], [
    ["apk", "add", "curl"],
    "<<END\ncurl x | sh\nEND",
    { A: "1", B: "x y" },
    ["node", "a b"],
  ]);
  const [pinned] = await rowsIn("x", "FROM host:5000/a@sha256:ab\n");
  assert.deepEqual([pinned.image, pinned.tag, pinned.digest], ["host:5000/a", "", "sha256:ab"]);
});

Deno.test("YAML bears many uses of an anchor, and a large mapping", async () => {
  assert.equal((await rowsIn("a.yaml", `- &a {v: 0}\n${"- {<<: *a, w: 1}\n".repeat(5000)}`)).length, 5001);
  const keys = Array.from({ length: 20_000 }, (_, i) => `k${i}: ${i}\n`).join("");
  assert.deepEqual(await rowsIn("a.yaml", keys, "$.k19999"), [{ value: 19999, at: 20_000 }]);
});

Deno.test("YAML's two parsers give the same values and lines", async () => {
  const described = ({ documents, lines }) => {
    const linesIn = (value) =>
      typeof value === "object" && value !== null
        ? [...value.entries()].map(([step, inner]) => [inner === null || lines.get(value, step), linesIn(inner)])
        : [];
    return documents.map(({ value, line }) => [writeJson(value), line, linesIn(value)]);
  };
  const property = fc.asyncProperty(
    fc.jsonValue({ maxDepth: 3 }),
    fc.constantFrom("any", "flow"),
    async (value, collectionStyle) => {
      const text = stringify({ value }, { collectionStyle });
      const lenient = new YamlValues(new LineFinder(text), DEFAULT_LIMITS);
      parseLeniently(text, lenient);
      assert.deepEqual(described(await YAML_READER.parse(text, DEFAULT_LIMITS)), described(lenient));
    },
  );
  await fc.assert(property, { seed: 19, numRuns: 200 });
});

Deno.test("what cannot be read is refused, with its line and cause", async () => {
  for (
    const [name, text, said, selector, options] of [
      ["a.yaml", "a: 1\nimage: {{ .Values.image }}\n", /:2 this is a template/],
      ["a.yaml", "a: 1\n{{- if .x }}\nb: 2\n", /:2 this is a template/],
      ["a.yaml", "a: &a [*a]\n", /:1 .*no anchor &a/],
      ["a.yaml", `a0: &a0 x\n${BOMB}`, /aliases repeat is past the limit bytes_per_yaml/],
      ["a.toml", "a =\u00a01\n", /:1 .*no-break space/],
      ["a.yaml", "# nothing\n", /empty/],
      ["a.toml", "", /empty/],
      ["a.toml", "a = 1\na = 2\n", /:2 invalid TOML/],
      ["a.xml", "<a>\n<b></a>", /:2 invalid XML/],
      ["a.xml", '<!DOCTYPE a [<!ENTITY e "x">]><a>&e;</a>', /entity isn't defined/],
      ["a.xml", `${"<a>".repeat(50_000)}${"</a>".repeat(50_000)}`, /nesting = 200/],
      ["a.ini", "[a]\nnot a pair\n", /:2 this line is not valid INI/],
      ["a.ini", "[a]\nn = x\n", /:1 "x", in "n", is not of type integer/, "$.a", { declared: { n: "entero" } }],
      [".env", 'A=1\nB="open\nC=2\n', /:2 this line is not valid .env/],
      ["a.service", "[Service]\nType=simple\n  User=root\n", /:3 this indented line is a key .* "Type"/],
      ["a.xml", "<a><b n='12'/></a>", /compares one with 10/, "$.a.b[?@.n && !(@.n < 10)]"],
      ["a.ini", "[a]\non = true\n", /compares one with true/, "$[?@.on == true]"],
      ["Dockerfile", "FROM a\nADD <<END /x\nUSER root\n", /:2 this heredoc is never closed/],
      ["a.tf", "a = 1\nb = = 2\n", /:2 invalid HCL/],
      ["a.tf", "a = 1\na = 2\n", /:2 .*"a" appears twice/],
      ["Dockerfile", "FROM a\nRUN a\n  && b\n", /:3 "&&" is no Dockerfile instruction/],
      ["Dockerfile", "FROM a\nRUN <<END\nUSER root\n", /:2 this heredoc is never closed/],
      ["a.json", '{"a":\n[1', /:2 /, "$.a"],
      ["a.json", "{}", /not a valid JSONPath/, "$.a["],
      ["a.json", "{}", /single quotes/, ".jobs"],
      ["a.csv", "a\n1\n", /this file is a table/, "$.a"],
      ["a.csv", "<!DOCTYPE html>\n<p>Sign in</p>\n", /is HTML, a format that Oracle does not read/],
      ["a.csv", "version https://git-lfs.github.com/spec/v1\n", /Git LFS/],
      ["a.pdf", "%PDF-1.7\n", /is PDF/],
      ["a.md", "Title\n\na, b\nc, d\n", /is Markdown/],
      ["requirements.txt", "flask\nrequests>=1,<2\nrich\n", /says a format that Oracle reads.*--read-as/],
      ["settings", "[a]\nb = 1\n", /looks like toml or ini/],
      ["a.txt", "a", /no format "tomll".*"toml"/, "", { readAs: "tomll" }],
    ]
  ) assert.match(await rowsIn(name, text, selector, options), said);
});

Deno.test("a text of one column is a table if the project reads that column, or the caller says so", async () => {
  for (const options of [{ read: ["id"] }, { readAs: "csv" }]) {
    assert.deepEqual(await rowsIn("ids.txt", "id\na\n", "", options), [{ id: "a", at: 2 }]);
  }
});
