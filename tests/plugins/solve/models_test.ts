import assert from "node:assert/strict";
import { services } from "../../app/providers/services.ts";
import { Folder } from "../../support/command.ts";
import { TYPESCRIPT } from "../gate/contracts.ts";

const adds = (body) => `export function add(a: number, b: number): number {\n  return ${body};\n}\n`;

Deno.test("solve and review work on servers that reject their settings, and say so once", async () => {
  const code = "```\n" + adds("a + b") + "```";
  await using server = services([code, code, { json: { findings: [] } }]);
  using folder = new Folder({ ...TYPESCRIPT, "add.ts": adds("0") });
  const on = (model) => `--provider openai --model ${model} --url ${server.url} --lang en`;
  const solved = await folder.oracle(
    `gate solve task.md --json --no-sandbox --candidates 2 --temperature 0 ${on("gpt-6")}`,
  );
  assert.deepEqual([solved.code, solved.stderr.match(/gpt-6 does not take the temperature/g)?.length], [0, 1]);
  assert.match(solved.stdout, /"fallbacks": \[\s*"gpt-6 does not take the temperature/);
  const review = await folder.oracle(`gate review tests task.md --json ${on("deepseek-v4")}`);
  assert.deepEqual([review.code, JSON.parse(review.stdout).findings], [0, []]);
  for (const told of [review.stderr, JSON.parse(review.stdout).fallbacks[0]]) {
    assert.match(told, /deepseek-v4 cannot be held to a reply's schema/);
  }
});
