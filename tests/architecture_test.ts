import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { embeddedModules } from "../.ci/embed.ts";
import { filesUnder, relativePath } from "../app/system/files.ts";
import { Folder, REPO, run } from "./support/command.ts";

/** A place may import only those before it. */
const PLACES = ["core", "dsl", "report", "catalogs", "app", "profiles", "plugins", "cli"].filter((place) =>
  [...Deno.readDirSync(REPO)].some(({ name }) => name === place)
);
const PURE = ["core", "dsl", "report", "catalogs"];

const modules = PLACES.flatMap((place) => filesUnder(join(REPO, place), [".ts"], [])).filter((path) =>
  !path.endsWith(".py.ts")
).map((path) => {
  const code = Deno.readTextFileSync(path).replace(/\/\*\*.*?\*\//gs, "");
  const specifiers = [...code.matchAll(/(?:^(?:import|export|\}).* from |\bimport\()"([^"]+)"/gm)].map((match) =>
    match[1]
  );
  const imports = specifiers.map((specifier) =>
    specifier.startsWith(".") ? relativePath(REPO, join(dirname(path), specifier)) : specifier
  );
  return { name: relativePath(REPO, path), code, imports };
});
const placeOf = (name) => name.split("/")[0];

Deno.test("imports point up the layout, and plugins meet only at their mod.ts", () => {
  assert.ok(modules.find(({ name }) => name === "dsl/load.ts").imports.includes("core/diagnostic.ts"));
  const wrong = modules.flatMap(({ name, imports }) =>
    imports.filter((target) => {
      const reachesIn = placeOf(target) === "plugins" && !name.startsWith(`plugins/${target.split("/")[1]}/`) &&
        !/^plugins\/\w+\/mod\.ts$/.test(target);
      return PLACES.indexOf(placeOf(target)) > PLACES.indexOf(placeOf(name)) ||
        /^(main\.ts|mod\.ts|tests\/)/.test(target) || reachesIn;
    }).map((target) => `${name} → ${target}`)
  );
  assert.deepEqual(wrong, []);
});

Deno.test("the pure places name no runtime, package or clock", () => {
  const impure = modules.filter(({ name, code, imports }) =>
    PURE.includes(placeOf(name)) &&
    (/\b(Deno\.|Date\.now|new Date\(\)|performance\.|Math\.random)/.test(code) ||
      imports.some((target) => !PURE.includes(placeOf(target))))
  );
  assert.deepEqual(impure.map(({ name }) => name), []);
});

Deno.test("core and dsl load, judge and mutate in a process with no permission at all", async () => {
  const url = (path) => JSON.stringify(new URL(`../${path}`, import.meta.url).href);
  const everything = modules.filter(({ name }) => PURE.includes(placeOf(name))).map(({ name }) =>
    `import ${url(name)};`
  ).join("\n");
  using folder = new Folder({
    "pure.js": `${everything}
      import { loadMeasure } from ${url("dsl/load.ts")};
      import { mutantsOf } from ${url("core/mutation/run.ts")};
      import { readJson } from ${url("core/json/read.ts")};
      import { engineOutcome, LANGUAGE, MACROS, measureText } from ${url("tests/support/language.ts")};
      const measure = loadMeasure({ file: "a", text: measureText(["de r p", "donde p.v > 1"]) }, MACROS, LANGUAGE).value;
      console.log(engineOutcome(measure.tree, readJson('{"r": [{"v": 2}]}')).kind, String(mutantsOf(measure).length));`,
  });
  assert.equal(
    (await run([Deno.execPath(), "run", "--quiet", "--no-prompt", "--no-config", folder.at("pure.js")])).output,
    "red 9\n",
  );
});

Deno.test("the embedded catalogs are fresh; `deno task embed` renews them", () => {
  assert.ok(embeddedModules().has(join(REPO, "catalogs", "embedded.ts")));
  for (const [module, text] of embeddedModules()) {
    assert.equal(Deno.readTextFileSync(module), text);
  }
});
