import assert from "node:assert/strict";
import { join } from "node:path";
import { Copy } from "../../../app/copies/copy.ts";
import { environmentFor } from "../../../app/copies/environment.ts";
import { readTree } from "../../../app/copies/tree.ts";
import { supervise } from "../../../app/system/supervise.ts";
import { Folder, isInstalled } from "../../support/command.ts";

const hasPython = await isInstalled("python3", "--version");

const FINDER = `import sys, importlib.util
class Finder:
    @staticmethod
    def find_spec(name, path=None, target=None):
        if name == "mapped":
            return importlib.util.spec_from_file_location(name, ROOT + "/lib/other_name/__init__.py")
sys.meta_path.append(Finder)
`;
const REPORT = `import importlib, sys
for name in sys.argv[1:]:
    try:
        print(importlib.import_module(name).__file__)
    except ModuleNotFoundError:
        print("missing")
`;

Deno.test("a copy imports what the user's tree imports, however it was installed", { ignore: !hasPython }, async () => {
  const sources = [
    "libs/shop/src/acme/shop/price.py",
    "lib/other_name/__init__.py",
    "lib/linked/__init__.py",
    "src/whole/__init__.py",
    "tools/yaml/__init__.py",
    "tools/colorsys.py",
    "tools/unlisted/__init__.py",
  ];
  const kept = Object.fromEntries(sources.map((path) => [`tree/${path}`, ""]));
  using folder = new Folder(kept);
  const [root, copy] = ["tree", "copy"].map((name) => join(Deno.realPathSync(folder.path), name));
  await supervise(["python3", "-m", "venv", "--without-pip", join(root, ".venv")], { seconds: 60 });
  const [{ name: version }] = Deno.readDirSync(join(root, ".venv/lib"));
  const site = join(root, ".venv/lib", version, "site-packages");
  const installed = {
    "shop.pth": `${root}/libs/shop/src\n`,
    "finder.pth": "import finder\n",
    "finder.py": `ROOT = ${JSON.stringify(root)}\n${FINDER}`,
    "yaml/__init__.py": "",
    "whole/__init__.py": "",
    "whole-1.dist-info/RECORD": "whole/__init__.py,,\n",
    "whole-1.dist-info/direct_url.json": `{"url": "file://${root}"}`,
  };
  for (const [path, text] of Object.entries(installed)) {
    Deno.mkdirSync(join(site, path, ".."), { recursive: true });
    Deno.writeTextFileSync(join(site, path), text);
  }
  Deno.symlinkSync(join(root, "lib/linked"), join(site, "linked"));
  const tree = readTree(root);
  new Copy(copy, tree).restore();
  const env = environmentFor(copy, tree, sources.map((path) => ({ path, language: "python" })));
  const names = ["acme.shop.price", "mapped", "linked", "whole", "yaml", "unlisted", "colorsys"];
  const ran = await supervise([join(root, ".venv/bin/python"), "-c", REPORT, ...names], {
    cwd: copy,
    env,
    seconds: 60,
  });
  const found = ran.stdout.trim().split("\n");
  assert.equal(ran.stderr, "");
  assert.match(found.pop()!, /python3[^/]*\/colorsys\.py$/);
  assert.deepEqual(found, [
    ...sources.slice(0, 4).map((path) => join(copy, path)),
    `${site}/yaml/__init__.py`,
    "missing",
  ]);
});
