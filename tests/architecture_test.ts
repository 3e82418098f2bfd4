import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { embeddedModules } from "../.ci/embed.ts";
import { filesUnder, relativePath } from "../app/system/files.ts";
import { fieldsRead, relationsRead } from "../core/measure/plan.ts";
import { loadMeasure } from "../dsl/load.ts";
import { builtInNotes } from "../app/verdict/notes.ts";
import { LANGUAGE, MACROS } from "./support/language.ts";
import { Folder, REPO, run } from "./support/command.ts";

/** A place may import only those before it. */
const PLACES = ["core", "dsl", "report", "catalogs", "app", "profiles", "plugins", "cli"].filter((place) =>
  [...Deno.readDirSync(REPO)].some(({ name }) => name === place)
);
const PLUGINS = [...Deno.readDirSync(join(REPO, "plugins"))].map(({ name }) => name).sort();
const PURE = ["core", "dsl", "report", "catalogs"];

const modules = PLACES.flatMap((place) => filesUnder(join(REPO, place), [".ts", ".tsx"], [])).filter((path) =>
  !/\.(py|[cm]js)\.ts$/.test(path)
).map((path) => {
  const code = Deno.readTextFileSync(path).replace(/\/\*\*.*?\*\//gs, "");
  const found = (pattern) =>
    [...code.matchAll(pattern)].map(([, specifier]) =>
      specifier.startsWith(".") ? relativePath(REPO, join(dirname(path), specifier)) : specifier
    );
  return {
    name: relativePath(REPO, path),
    code,
    imports: found(/(?:^(?:import|export|\}).* from |\bimport\()"([^"]+)"/gm),
    loadsAtOnce: found(/^(?:import|export) (?!type )[^;]*? from "([^"]+)"/gm),
  };
});
const placeOf = (name) => name.split("/")[0];

Deno.test("imports point up the layout, and plugins meet only at their mod.ts or input.ts", () => {
  assert.ok(modules.find(({ name }) => name === "dsl/load.ts").imports.includes("core/diagnostic.ts"));
  const wrong = modules.flatMap(({ name, imports }) =>
    imports.filter((target) => {
      const reachesIn = placeOf(target) === "plugins" && !name.startsWith(`plugins/${target.split("/")[1]}/`) &&
        !/^plugins\/\w+\/(mod|input)\.ts$/.test(target);
      return PLACES.indexOf(placeOf(target)) > PLACES.indexOf(placeOf(name)) ||
        /^(main\.ts|mod\.ts|tests\/)/.test(target) || reachesIn;
    }).map((target) => `${name} → ${target}`)
  );
  assert.deepEqual(wrong, []);
});

const pluginOf = (name) => /^plugins\/(\w+)\//.exec(name)?.[1];
const byName = new Map(modules.map((module) => [module.name, module]));

/** All that can be reached from `start` in one step or more. */
function reachedFrom(start, next) {
  const reached = new Set(next(start));
  for (const each of reached) next(each).forEach((further) => reached.add(further));
  return reached;
}

Deno.test("no module is in a circle of imports, counting those of types and those made on use", () => {
  const importsOf = (name) => byName.get(name)?.imports ?? [];
  assert.ok(reachedFrom("plugins/docs/plugin.ts", importsOf).has("plugins/docs/page.ts"));
  assert.deepEqual([...byName.keys()].filter((name) => reachedFrom(name, importsOf).has(name)), []);
});

Deno.test("no plugin needs one that needs it", () => {
  const needs = (plugin) =>
    modules.filter(({ name }) => pluginOf(name) === plugin).flatMap(({ imports }) => imports.map(pluginOf))
      .filter((other) => other && other !== plugin);
  assert.ok(needs("solve").includes("gate"));
  assert.deepEqual(PLUGINS.filter((plugin) => reachedFrom(plugin, needs).has(plugin)), []);
});

Deno.test("main.ts lists every folder of plugins/, and a start loads only their declarations", () => {
  const listed = [...Deno.readTextFileSync(join(REPO, "main.ts")).matchAll(/"\.\/plugins\/(\w+)\/plugin\.ts"/g)];
  assert.deepEqual(listed.map(([, name]) => name).sort(), PLUGINS);
  const loaded = PLUGINS.flatMap((plugin) => [
    ...reachedFrom(`plugins/${plugin}/plugin.ts`, (name) => byName.get(name)?.loadsAtOnce ?? []),
  ]);
  assert.ok(loaded.includes("app/plugin/params.ts"));
  const isHeavy = (name) => /^(plugins|profiles|catalogs)\//.test(name) && !name.endsWith("/input.ts");
  assert.deepEqual(loaded.filter((name) => isHeavy(name) || !byName.has(name) && name !== "node:path"), []);
});

Deno.test("cli/ imports no plugin, and alone listens for signals; nothing changes folder", () => {
  const matching = (pattern) => modules.filter(({ code }) => pattern.test(code)).map(({ name }) => name);
  assert.deepEqual(
    modules.filter(({ name, imports }) => placeOf(name) === "cli" && imports.some(pluginOf)).map(({ name }) => name),
    [],
  );
  assert.deepEqual(matching(/addSignalListener/), ["cli/interrupts.ts"]);
  assert.deepEqual(matching(/Deno\.cwd\(/), ["app/system/call.ts", "cli/run.ts"]);
  assert.deepEqual(matching(/\bchdir\(/), []);
});

Deno.test("a plugin's measures read, show and are staged by what its catalog declares", async () => {
  const names = modules.map(({ name }) => name).filter((name) => /^catalogs\/\w+\/embedded\.ts$/.test(name));
  assert.ok(names.includes("catalogs/gate/embedded.ts"));
  const wrong = [];
  for (const name of names) {
    const { CATALOG: { measures, relations, stages } } = await import(`../${name}`);
    for (const [file, text] of Object.entries(measures)) {
      const measure = loadMeasure({ file, text }, MACROS, LANGUAGE).value;
      const { stage, show = [] } = builtInNotes(text);
      const fields = relationsRead(measure).flatMap((relation) => Object.keys(relations[relation] ?? {}));
      const undeclared = [
        ...relationsRead(measure).filter((relation) => !relations[relation]),
        ...fieldsRead(measure).filter(({ relation, field }) => relation && !relations[relation]?.[field]).map((
          { field },
        ) => field),
        ...show.filter((field) => !fields.includes(field)),
        ...stage === undefined || stages.includes(stage) ? [] : [stage],
        ...file.endsWith(`/${measure.id}.oracle`) ? [] : [measure.id],
      ];
      wrong.push(...undeclared.map((each) => `${name}: ${file}: ${each}`));
    }
  }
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
