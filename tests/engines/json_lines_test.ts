import assert from "node:assert/strict";
import { Folder, isInstalled } from "../support/command.ts";
import { complaintOf, ENGLISH, project } from "./projects.ts";

const ignore = !await isInstalled("duckdb", "-version");

Deno.test("DuckDB takes a .json that holds JSON Lines, and no single document", { ignore }, async () => {
  using folder = new Folder({
    ...project({ "a.b": "from t t / where t.v > 1" }),
    "export.json": '{"v": 1}\r\n{"v": 2}\r\n{"v": 3}\r\n',
    "list.json": '[\n{"v": 1},\n{"v": 2}\n]\n',
    "relations.json": '{"t": [{"v": 1}]}\n',
  });
  const { code, output } = await folder.oracle(["judge", "--engine", "duckdb", "--with", "t=export.json", ...ENGLISH]);
  assert.equal(code, 1, output);
  assert.match(output, /a.b +2 /);
  for (const name of ["list.json", "relations.json"]) {
    const complaint = await complaintOf(folder, { engine: "duckdb", evidence: [`t=${folder.at(name)}`] });
    assert.match(complaint, /looks like a single JSON document/);
  }
});
