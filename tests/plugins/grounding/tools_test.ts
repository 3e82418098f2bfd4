import assert from "node:assert/strict";
import { Folder } from "../../support/command.ts";
import { mcpClient } from "../../support/mcp_client.ts";
import { config } from "../../support/project.ts";

const RANGE = { min: 4, max: 20, unit: "mA" };
const UNBACKED = { report: "It is 77.", evidence: ["88"] };

Deno.test("each answer fits its tool's outputSchema, and has its text in `result`", async () => {
  using folder = new Folder({});
  await using mcp = await mcpClient(folder, "--tools", "grounding");
  assert.deepEqual(mcp.tools.map(({ outputSchema }) => outputSchema.required.includes("result")), Array(10).fill(true));
  const cases = [
    ["check_grounding", { report: "It is 77.", evidence: ["77"] }, /^It is 77\.$/],
    ["check_grounding", UNBACKED, /^It is 77\.\n\n> [^]*77 {2}NOT BACKED/],
    ["check_consistency", {}, /^sin_evidencia$/],
    ["check_consistency", { sums: [{ label: "a", total: 3, parts: { x: 1, y: "2" } }] }, /^verde\na: comes to 3;/],
    ["verify_numeric", { expression: "1/0", claimed_result: 1 }, /^error\n.*division by zero/],
    ["check_units", { sums: [{ terms: ["W", "V"] }] }, /^rojo\n/],
    [
      "check_scaling",
      { scalings: [{ input: { value: 3, unit: "mA" }, input_range: RANGE, output_range: RANGE }] },
      /^rojo\n.*OUT OF RANGE/,
    ],
    ["flag_unverified_judgments", { report: "Fine.", judgments: ["Fine"] }, /^Fine\.\n\n> [^]*- Fine \(line 1\)/],
    ["flag_unverified_judgments", { report: "Fine.", judgments: [] }, /^Fine\.$/],
  ];
  for (const [name, given, pattern] of cases) {
    assert.match((await mcp.call(name, given)).structuredContent.result, pattern);
  }
  const long = await mcp.call("check_grounding", { report: "it is 5; ".repeat(9000), evidence: [] });
  assert.ok(long.structuredContent.omitidos.result > 0);
});

Deno.test("a project's replacement and shadow decide for the tool as for the verb", async () => {
  const id = "respaldo.toda_cifra_tiene_respaldo";
  const replaced = {
    ...config(),
    [`catalogos/${id}.oracle`]: `measure ${id}:
    from cifra_de_informe c
    where c.lecturas_respaldadas < c.lecturas
    summary count(1)
    threshold <= 1 by contract
    scope universal
    blind_spot "does NOT see one unbacked figure"
`,
  };
  const shadowed = config({ sombra: { [id]: { desde: "2026-01-01", porque: "old reports" } } });
  for (const [files, passes] of [[config(), false], [replaced, true], [shadowed, true]]) {
    using folder = new Folder(files);
    await using mcp = await mcpClient(folder, "--tools", "grounding");
    const { structuredContent } = await mcp.call("check_grounding", UNBACKED);
    const { code } = await folder.oracle(["check_grounding", JSON.stringify(UNBACKED)]);
    assert.deepEqual([structuredContent.ok, code], [passes, passes ? 0 : 1]);
  }
});
