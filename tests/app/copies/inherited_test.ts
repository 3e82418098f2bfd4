import assert from "node:assert/strict";
import { Folder, run } from "../../support/command.ts";

const source = (path) => JSON.stringify(import.meta.resolve(`../../../app/${path}.ts`));
const IN_A_COPY = `import { environmentFor } from ${source("copies/environment")};
import { supervise } from ${source("system/supervise")};
const env = environmentFor(Deno.cwd(), { root: "/nowhere", entries: new Map() }, []);
const line = "git init -q && git add a && git ls-files && echo $CARGO_TARGET_DIR $KEPT";
console.log((await supervise(["sh", "-c", line], { env, seconds: 60 })).stdout);`;

Deno.test("a run in a copy inherits neither a hook's repository nor a shared Cargo target", async () => {
  using folder = new Folder({ "copy/a": "", "user/b": "" });
  await run(["git", "init", "-q"], { cwd: folder.at("user") });
  const variables = [
    `GIT_DIR=${folder.at("user/.git")}`,
    `GIT_INDEX_FILE=${folder.at("user/.git/index")}`,
    `CARGO_TARGET_DIR=${folder.at("shared")}`,
    "KEPT=yes",
  ];
  const { output } = await run(["env", ...variables, Deno.execPath(), "eval", IN_A_COPY], { cwd: folder.at("copy") });
  assert.match(output, /^a\n.*copy\.cargo yes$/m);
  assert.throws(() => Deno.statSync(folder.at("user/.git/index")), Deno.errors.NotFound);
});
