import assert from "node:assert/strict";
import { ENGLISH, project } from "../engines/projects.ts";
import { Folder } from "../support/command.ts";

Deno.test("notes name the cell that made a column text, and only the columns that are empty, in large files too", async () => {
  const table = (rows) => `kg,code,name,pad,gap\n${`1.5,7,a,${"x".repeat(500)},\n`.repeat(rows)}5x,A7,7,x,\n2,8,b,x,\n`;
  using folder = new Folder({
    ...project({
      "a.filter": "from small t / where t.kg > 1",
      "a.sum": "from large t / summary sum(t.kg)",
      "a.words": "from small t / where t.name > 1",
      "a.codes": 'from small t / where t.code == "9"',
      "a.filled": 'from large t / where t.name == "z" or contains(t.pad, "z")',
      "a.empty": "from large t / where has(t.gap) and t.gap > 1",
    }),
    "small.csv": table(3),
    "large.csv": table(2500),
  });
  const { code, output } = await folder.oracle(["judge", "--with", "small.csv", "--with", "large.csv", ...ENGLISH]);
  assert.equal(code, 2);
  assert.deepEqual(output.match(/\S+(?= has no value in any row)/g), ['"large.gap"']);
  assert.deepEqual(output.match(/the column .* was read as text.*/g), [
    `the column "kg" was read as text, because '5x', at small.csv:5, is no number`,
    `the column "kg" was read as text, because '5x', at large.csv:2502, is no number`,
  ]);
});
