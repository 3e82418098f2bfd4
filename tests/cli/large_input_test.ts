import assert from "node:assert/strict";
import { fenced } from "../../report/formats/markdown.ts";
import { Folder } from "../support/command.ts";

Deno.test("a fence is found for a text with more runs of backticks than a call takes arguments", () => {
  assert.match(fenced(`${"`a` ".repeat(200_000)}\`\`\`\``), /^`{5}\n`a` /);
});

Deno.test("YAML whose aliases multiply is refused, with that cause", async () => {
  const levels = Array.from({ length: 11 }, (_, i) => `a${i + 1}: &a${i + 1} [${Array(9).fill(`*a${i}`)}]\n`);
  using folder = new Folder({ "task.yaml": `a0: &a0 [1]\n${levels.join("")}` });
  using state = new Folder();
  const { code, stderr } = await folder.oracle("guard start --from task.yaml --lang en", {
    env: { ORACLE_STATE_DIR: state.path },
  });
  assert.equal(code, 2);
  assert.match(stderr, /task.yaml:1[^]*its aliases expand to too many values/);
});
