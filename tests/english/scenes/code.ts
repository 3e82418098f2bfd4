/** Checking a change, task contracts, policies and code mutation. */
import { CONTRACT, DOUBLE, POLICIES, TANGLED, WRONG_DOUBLE } from "../../release/inputs.ts";
import { commitAll } from "../../support/git.ts";
import { standInGitHub } from "../../support/github.ts";

const PRICE = "export function total(unit, count) {\n  return count >= 10 ? unit * count * 0.9 : unit * count;\n}\n";
const PRICE_TEST = `import assert from "node:assert/strict";
import { total } from "./price.js";

Deno.test("nine pay in full", () => assert.equal(total(10, 9), 90));
Deno.test("ten get a discount", () => assert.equal(total(10, 10), 90));
Deno.test("none is free", () => assert.equal(total(10, 0), 0));
`;
const OPINION = JSON.stringify([{
  json: { findings: [{ severity: "minor", quote: "double", problem: "Nothing is below 0." }] },
  repeat: true,
}]);
const nothing = () => "";

export async function change(stage) {
  stage.put({ "deno.json": "{}", "price.js": PRICE, "price.test.js": PRICE_TEST });
  await stage.ask(2, "check");
  await commitAll(stage.tree);
  await stage.ask(1, "check --quick --base HEAD");
  stage.put({ "notes.md": "Prices.\n" });
  await stage.ask(0, "check --quick --base HEAD");
  stage.edit("price.js", ">= 10", "> 10");
  stage.edit("price.test.js", "10), 90", "10), 100");
  stage.edit("price.test.js", 'Deno.test("none', 'Deno.test.ignore("none');
  stage.put({
    "old.js": `// deno-lint-ignore-file\n${TANGLED}export function quiet() {\n  try { old(1); } catch {}\n}\n`,
    ".env": `DB_PASSWORD=${"hunter2".repeat(2)}\n`,
  });
  await stage.ask(1, "check --base HEAD --budget 2 --summary ../report.md");
  await stage.ask(0, "check comment ../report.md --pr acme/shop#1");
  await stage.ask(undefined, "check replay old-tests --base HEAD");
  await stage.ask(undefined, "check accept nothing price.js --reason why --base HEAD");
  await stage.scaffold(0, "check accept behaviour price.test.js --reason 'sales moved it' --base HEAD");
  await stage.ask(1, "check --quick --base HEAD");
}

export async function contract(stage) {
  stage.put(CONTRACT);
  stage.write({ "solution.ts": DOUBLE, "wrong.ts": WRONG_DOUBLE, "opinion.json": OPINION });
  await commitAll(stage.tree);
  await stage.ask(0, "gate lint task.md");
  await stage.ask(0, "gate approve task.md --check");
  await stage.ask(0, "gate keygen --key ../key --name owner");
  stage.env.ORACLE_TRUSTED_KEYS = stage.at("key.pub");
  await stage.ask(0, "gate sign task.md");
  await stage.ask(0, "gate run task.md");
  stage.put({ "double.ts": DOUBLE.replace("n * 2", "n > 0 ? n * 2 : n + n") });
  await stage.ask(1, "gate run task.md");
  await stage.ask(0, "gate attest task.md --reason 'a table' --expires 2027-03-31");
  stage.put({ "double.ts": WRONG_DOUBLE, "orphan.ts": "export const orphan = (a) => a;\n" });
  await stage.ask(1, "gate ci --base HEAD");
  await stage.ask(1, "gate audit --only composition,orphans,annotations");
  await stage.ask(0, "gate solve task.md --stub ../wrong.ts --stub ../solution.ts --no-sandbox");
  for (const subject of ["tests task.md", "code double.ts", "design task.md"]) {
    await stage.ask(0, `gate review ${subject} --script ../opinion.json`);
  }
  stage.put({ "double.check.ts": "// no longer what was approved\n" });
  await stage.ask(2, "gate run task.md");
  await stage.ask(1, "gate approve task.md --check");
  await stage.scaffold(0, "gate new blank.md");
  await stage.ask(1, "gate lint blank.md");
}

export async function github(stage) {
  Object.assign(stage.env, standInGitHub(stage).env);
  stage.put({ ...CONTRACT, "old.js": TANGLED });
  stage.put({ "verdict.md": await stage.ask(1, "gate complexity old.js --format markdown") });
  await stage.ask(0, "gate github comment verdict.md --pr acme/shop#1");
  await stage.scaffold(0, "gate github scaffold cart.md --issue acme/shop#1");
  await stage.ask(0, "gate github decompose task.md --issue acme/shop#1");
  await stage.ask(0, "gate github link task.md --issue acme/shop#1");
  await stage.ask(0, "gate github labels cart.md");
  await stage.ask(0, "gate github status");
}

export async function policies(stage) {
  stage.put({
    ...POLICIES,
    "old.js": TANGLED,
    "bad.js": "function (",
    "page.md": "[gone](gone.md) [there](#nowhere)\n",
    ".env": `DB_PASSWORD=${"hunter2".repeat(2)}\n`,
  });
  // Evidence is the same in every language.
  await stage.ask(0, "sense old.js", { readable: nothing });
  await stage.ask(0, "gate metrics old.js");
  await stage.ask(1, "gate complexity old.js --fail-at medium");
  await stage.ask(0, "gate complexity old.js --write-baseline baseline.json");
  await stage.ask(0, "gate complexity old.js --baseline baseline.json");
  await stage.ask(2, "gate complexity bad.js");
  stage.remove("tree/bad.js");
  for (const verb of ["gate rules", "gate linters", "gate scan", "guard docs --require NEWS.md"]) {
    await stage.ask(1, verb);
  }
  await stage.ask(0, "gate rubric");
  await stage.ask(undefined, "gate rubric --check");
}

export async function knowledge(stage) {
  stage.example("kdd");
  await stage.ask(0, "kdd");
  stage.put({ "knowledge/stray.md": "See [the rest](rest.md).\n" });
  await stage.ask(1, "kdd");
}

export async function mutation(stage) {
  stage.put({ "price.js": "export const isBulk = (count) => count >= 10;\n", "try.js": 'import "./price.js";\n' });
  const round = "mutate-code --target price.js --command 'deno run --no-config try.js'";
  await stage.ask(1, `${round} --manifest ../round.json --jobs 1`);
  await stage.ask(1, "mutate-code merge ../round.json");
  await stage.ask(2, "mutate-code --target price.js --command false");
}
