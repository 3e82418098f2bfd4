import assert from "node:assert/strict";
import { join } from "node:path";
import { readTree } from "../../../../app/copies/tree.ts";
import { Folder, isInstalled } from "../../../support/command.ts";
import { fates, tried } from "./support.ts";

const NODE = { runner: "node", folder: "", words: ["node", "--test"] } as const;
const ignore = !await isInstalled("node", "--version");
const PRICE = `exports.heavy = (kg) => kg > exports.limit();
exports.limit = () => 20;
exports.unused = (kg) => !kg;
if (!exports.limit) throw new Error("no limit");
`;
const tests = (from: string): string =>
  `const { test } = require("node:test"), assert = require("node:assert"), { heavy } = require("${from}");
test("edge", () => assert.equal(heavy(20), false));
test("above", () => assert.equal(heavy(21), true));
`;

Deno.test("only one of the plan's tests kills, and only a mutant that loaded", { ignore }, async () => {
  using root = new Folder({ "price.js": PRICE, "price.test.js": tests("./price.js") });
  const trials = await tried(root.path, NODE, "price.js", { names: /edge/, isFresh: true });
  const { "1:comparador": edge, "2:constante": above, "3:negacion": unused, "4:negacion": broken } = fates(trials);
  assert.deepEqual([edge, above, unused, broken], ["killed", "survived", "unreached", "does_not_load"]);
  assert.equal(trials["1:comparador"].by.name, "edge");
  assert.match(trials["4:negacion"].output, /price\.js:4\b/);
});

Deno.test("tests that load the user's tree through a workspace link judge nothing", { ignore }, async () => {
  using folder = new Folder({ "shop/index.js": PRICE, "price.test.js": tests("shop"), "node_modules/.keep": "" });
  const root = Deno.realPathSync(folder.path);
  Deno.symlinkSync("../shop", join(root, "node_modules/shop"));
  const tree = readTree(root);
  for (const path of ["node_modules/.keep", "node_modules/shop"]) tree.entries.delete(path);
  tree.entries.set("node_modules", { kind: "link", to: join(root, "node_modules") });
  const trials = await tried(root, NODE, "shop/index.js", { tree, lines: [2], isFresh: true });
  assert.deepEqual([...new Set(Object.values(fates(trials)))], ["crashed"]);
});
