import assert from "node:assert/strict";
import { Ajv } from "ajv8";
import { schema } from "mutation-testing-report-schema";
import { Folder } from "../../support/command.ts";

const LIB = `// </div><script>alert(1)</script>\r
export const big = (n) => ["😀<b>", n > 9][1];\r
export function unused(n) {\r
\treturn n;\r
}\r
`;
const FILES = { "lib.js": LIB, "check.js": 'import { big } from "./lib.js";\nif (!big(10)) Deno.exit(1);\n' };
const ARGS = ["mutate-code", "--target", "lib.js", "--command", `'${Deno.execPath()}' run --no-config -A check.js`];

Deno.test("merged shards give a report that fits the mutation-testing-elements schema, and a page", async () => {
  using folder = new Folder(FILES);
  for (const i of [1, 2]) {
    await folder.oracle([...ARGS, "--shard", `${i}/2`, "--manifest", `${i}.json`, "--elements", "shard.json"]);
  }
  const page = await folder.oracle("mutate-code merge 1.json 2.json --elements out/r.json --format html --lang en");
  assert.equal(page.code, 1, page.stderr);

  const report = JSON.parse(folder.read("out/r.json"));
  const validate = new Ajv({ strict: false, validateFormats: false }).compile(schema);
  assert.ok(validate(report), JSON.stringify(validate.errors));
  assert.ok(!validate({ ...report, files: { "lib.js": { source: "" } } }));
  const { source, mutants } = report.files["lib.js"];
  const replaced = ({ start, end }) => source.split("\r\n")[start.line - 1].slice(start.column - 1, end.column - 1);
  assert.deepEqual(mutants.map(({ location, replacement, status }) => [replaced(location), replacement, status]), [
    [">", ">=", "Survived"],
    ["9", "10", "Killed"],
    ["1", "2", "Killed"],
    ["n", "undefined", "NoCoverage"],
  ]);

  assert.match(page.stdout, /lib\.js<.*>2 of 4 noticed/);
  assert.ok(page.stdout.includes("😀&#60;b&#62;&#34;, n <mark>&#62;</mark> 9]"));
  assert.match(page.stdout, /not covered · lib\.js:4:1:return/);
});
