import assert from "node:assert/strict";
import { sha256 } from "../../../app/system/hash.ts";
import { generateKey } from "../../../app/system/signing.ts";
import { touchedContracts } from "../../../plugins/check/sensors/contracts.ts";
import { Folder } from "../../support/command.ts";
import { typed, TYPESCRIPT } from "../gate/contracts.ts";
import { Repository } from "./repository.ts";
import { sensed } from "./sensed.ts";

const TESTS = TYPESCRIPT["add_test.ts"];
const EDITED = `// easier\n${TESTS}`;
const approving = (tests, more) => typed({ require_test_approval: true, tests_sha256: sha256(tests), ...more });
const APPROVED = { ...TYPESCRIPT, "task.md": approving(TESTS) };
const TOUCHED = "contract-touched task.md:1 tocado";
const REWRITTEN = "contract add_test.ts:1 reescrito";

const CASES = [
  ["other code", APPROVED, { "other.ts": "", "notes.md": "---\ntask: none\n---\n" }],
  ["its target", APPROVED, { "add.ts": "" }, TOUCHED],
  ["tests that nobody approved", TYPESCRIPT, { "add_test.ts": EDITED }, TOUCHED],
  ["approved tests", APPROVED, { "add_test.ts": EDITED }, REWRITTEN],
  ["approved tests, deleted", APPROVED, { "add_test.ts": null }, REWRITTEN],
  [
    "tests that the change approves itself",
    APPROVED,
    { "add_test.ts": EDITED, "task.md": approving(EDITED) },
    REWRITTEN,
  ],
  ["tests whose approval it drops", APPROVED, { "add_test.ts": EDITED, "task.md": typed() }, REWRITTEN],
  ["a new contract", {}, APPROVED, TOUCHED],
  ["a deleted contract", APPROVED, { "task.md": null }, "contract task.md:1 borrado"],
  ["one deleted with its target", APPROVED, { "task.md": null, "add.ts": null }, "contract-touched task.md:1 retirado"],
  ["one that moved", APPROVED, { "task.md": null, "sum.md": approving(TESTS) }, "contract-touched sum.md:1 tocado"],
];

for (const [name, before, after, ...expected] of CASES) {
  Deno.test(`a change to ${name}`, async () => {
    using repository = await Repository.changed(before, after);
    assert.deepEqual(await sensed(repository, touchedContracts, "cambio"), expected);
  });
}

Deno.test("signed tests may change only under a new signature that the base trusts", async () => {
  using keys = new Folder();
  await generateKey(keys.at("other"), "stranger", undefined);
  const trusted = await generateKey(keys.at("key"), "reviewer", undefined);
  using repository = await Repository.changed({ ...TYPESCRIPT, ".oracle/trusted_keys": trusted });
  const sign = async (key) =>
    assert.equal((await repository.oracle(["gate", "sign", "task.md", "--key", keys.at(key)])).code, 0);
  await sign("key");
  await repository.commit("Sign");
  await repository.git("branch", "--force", "main");
  repository.write({ "add_test.ts": EDITED });
  await sign("other");
  const { reds, json } = await repository.check("--quick");
  assert.deepEqual(reds, ["diff.sin_contratos_rotos add_test.ts:1"]);
  assert.equal(json.hallazgos[0].reproduce, "oracle gate ci --base main");
  await sign("key");
  assert.deepEqual(await sensed(repository, touchedContracts, "cambio"), [TOUCHED]);
});
