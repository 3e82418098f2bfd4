import assert from "node:assert/strict";
import { mcpOf } from "./mcp.ts";
import { assertNothingLost, pinned, RELEASES, THIS_BUILD } from "./releases.ts";

Deno.test("the MCP server keeps what each release offered", async (t) => {
  const today = await mcpOf(THIS_BUILD);
  for (const release of RELEASES) {
    const released = pinned(release, "mcp");

    await t.step(`${release}: the tools of each set`, () => assertNothingLost(released.sets, today.sets));

    await t.step(`${release}: a tool that runs commands still needs --allow-commands`, () => {
      const guarded = Object.keys(released.tools).filter((name) => !released.sets["with no flag"].includes(name));
      assert.deepEqual(guarded.filter((name) => today.sets["with no flag"].includes(name)), []);
    });

    await t.step(`${release}: arguments and annotations`, () => assertNothingLost(released.tools, today.tools));

    await t.step(`${release}: no call needs an argument that it did not`, () => {
      const demanded = Object.entries(released.required).flatMap(([name, before]) => {
        const hadHolder = (path) => released.tools[name].includes(`${path.replace(/\.\w+$/, "")}: object`);
        const added = (today.required[name] ?? []).filter((path) => !before.includes(path) && hadHolder(path));
        return added.map((path) => `${name} ${path}`);
      });
      assert.deepEqual(demanded, []);
    });

    await t.step(`${release}: the keys of each answer, and the code of each error`, () => {
      const called = Object.keys(released.answers).map((call) => call.split(",")[0]);
      assert.deepEqual(Object.keys(released.tools).filter((name) => !called.includes(name)), []);
      assertNothingLost(released.answers, today.answers);
    });
  }
});
