import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { runGate } from "../../../plugins/gate/mod.ts";
import { Folder, isInstalled, REPO } from "../../support/command.ts";

for (const [language, target, tool] of [["python", "pages.py", "python3"], ["typescript", "split.ts", "deno"]]) {
  Deno.test(
    `the ${language} example goes from red to green`,
    { ignore: !await isInstalled(tool, "--version") },
    async () => {
      using folder = new Folder();
      cpSync(join(REPO, "examples/contracts", language), folder.path, { recursive: true });
      const stages = async () =>
        (await runGate(folder.at("task.md"))).failed_stages.flatMap(({ measures }) => measures);
      assert.deepEqual(await stages(), ["gate.pruebas_pasan"]);
      folder.write({ [target]: folder.read(target.replace(/^\w+/, "solution")) });
      assert.deepEqual(await stages(), []);
    },
  );
}
