/** The modules among some sensed files, who imports whom, and how far each is from an entry point. */
import type { Row } from "../app/verdict/model.ts";
import { absolute, relativePath } from "../app/system/files.ts";
import { isTestFile } from "../app/test_files.ts";
import type { ModuleSystem, Profile, SensedFile } from "./profile.ts";

export type ModuleFacts = Readonly<Record<"modulo" | "importa" | "importa_fuera" | "alcanzable", Row[]>>;

/** They stand as the importer of what no module needs to import. */
const OUTSIDE = "<entrada>", TEST_RUNNER = "<tests>";

function isNamedAsTest(path: string): boolean {
  // What lies in `spec/` may be the product's, but then the product imports it, and it is no test for that.
  return isTestFile(relativePath(".", path).replace(/^(\.\.\/)+/, "").replace(/(^|\/)specs?\//, "$1tests/"));
}

export async function moduleFacts(
  sensed: readonly SensedFile[],
  profiles: readonly Profile[],
  isEntry: (path: string) => boolean,
): Promise<ModuleFacts> {
  const facts: ModuleFacts = { modulo: [], importa: [], importa_fuera: [], alcanzable: [] };
  for (const { languages, modulesOf } of profiles) {
    const own = sensed.filter(({ language }) => languages.includes(language));
    const files = new Map(own.map((file) => [absolute(file.file), file]));
    if (modulesOf && own.length > 0) addModules(facts, files, await modulesOf(new Set(files.keys())), isEntry);
  }
  return facts;
}

function addModules(
  facts: ModuleFacts,
  files: ReadonlyMap<string, SensedFile>,
  system: ModuleSystem,
  isEntry: (path: string) => boolean,
): void {
  const { nameOf } = system, declared = new Set(system.entryPoints());
  const links = new Map(
    [...files].map((
      [path, { imports }],
    ) => [path, imports.map((each) => ({ ...each, targets: system.resolve(path, each) }))]),
  );
  const entries = [...files].filter(([path, { isScript }]) =>
    isEntry(path) || (!isNamedAsTest(path) && (isScript || declared.has(path)))
  )
    .map(([path]) => path);
  // Breadth first, so each module is put down to the nearest entry point.
  const reached = new Map(entries.map((path) => [path, { from: path, hops: 0 }]));
  for (const [path, { from, hops }] of reached) {
    for (const next of links.get(path)!.flatMap(({ targets }) => targets)) {
      if (!reached.has(next)) reached.set(next, { from, hops: hops + 1 });
    }
  }
  for (const [path, { file, lines, isEmpty }] of files) {
    // What the product itself imports is no test, whatever it is called.
    const a = nameOf(path), es_test = isNamedAsTest(path) && !reached.has(path), seen = new Set([path]);
    facts.modulo.push({
      nombre: a,
      es_test,
      lineas: lines,
      es_paquete_vacio: isEmpty && file.endsWith("__init__.py"),
      archivo: file,
    });
    for (const { specifier, line, targets } of links.get(path)!) {
      if (targets.length === 0) {
        facts.importa_fuera.push({ a, especificador: specifier, es_test, archivo: file, linea: line });
      }
      for (const target of targets.filter((each) => !seen.has(each) && seen.add(each))) {
        facts.importa.push({ a, b: nameOf(target), es_test, archivo: file, linea: line });
      }
    }
    // A test reaches itself and nothing more.
    const { from, hops } = reached.get(path) ?? { from: es_test ? path : undefined, hops: 0 };
    if (from === path) facts.importa.push({ a: es_test ? TEST_RUNNER : OUTSIDE, b: a, es_test: false });
    if (from && entries.length > 0) facts.alcanzable.push({ desde: nameOf(from), hasta: a, saltos: hops });
  }
}
