/** The modules among some sensed files, who imports whom, and how far each is from an entry point. */
import type { Row } from "../app/sensed.ts";
import { absolute, relativePath } from "../app/system/files.ts";
import type { ModuleSystem, Profile, SensedFile } from "./profile.ts";

export interface ModuleFacts {
  readonly modulo: Row[];
  readonly importa: Row[];
  readonly importa_fuera: Row[];
  readonly alcanzable: Row[];
}

/** They stand as the importer of what no module needs to import. */
const OUTSIDE = "<entrada>", TEST_RUNNER = "<tests>";

const TEST_FILE =
  /(^|\/)(tests?|__tests__|__mocks__|specs?)\/|(^|\/)(test_[^/]*|conftest|tests?)\.\w+$|[._](test|spec)\.\w+$/;

export function isTestFile(path: string): boolean {
  return TEST_FILE.test(relativePath(".", path).replace(/^(\.\.\/)+/, ""));
}

export async function moduleFacts(
  sensed: readonly SensedFile[],
  profiles: readonly Profile[],
  isEntry: (path: string) => boolean,
): Promise<ModuleFacts> {
  const facts: ModuleFacts = { modulo: [], importa: [], importa_fuera: [], alcanzable: [] };
  for (const { languages, modulesOf } of profiles) {
    const own = sensed.filter(({ language }) => Object.values(languages).includes(language));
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
  const { nameOf } = system,
    edges = new Map<string, Set<string>>(),
    tests = new Set([...files.keys()].filter(isTestFile));
  for (const [path, { file, lines, imports, isEmpty }] of files) {
    const a = nameOf(path), es_test = tests.has(path), targets = new Set<string>();
    facts.modulo.push({
      nombre: a,
      es_test,
      lineas: lines,
      es_paquete_vacio: isEmpty && file.endsWith("__init__.py"),
      archivo: file,
    });
    for (const imported of imports) {
      const found = system.resolve(path, imported), place = { archivo: file, linea: imported.line };
      if (found.length === 0) facts.importa_fuera.push({ a, especificador: imported.specifier, es_test, ...place });
      for (const target of found.filter((each) => each !== path && !targets.has(each))) {
        targets.add(target);
        facts.importa.push({ a, b: nameOf(target), es_test, ...place });
      }
    }
    edges.set(path, targets);
  }
  const declared = new Set(system.entryPoints());
  const entries = [...files].filter(([path, { isScript }]) =>
    isEntry(path) || (!tests.has(path) && (isScript || declared.has(path)))
  )
    .map(([path]) => path);
  for (const path of entries) facts.importa.push({ a: OUTSIDE, b: nameOf(path), es_test: false });
  for (const path of tests) facts.importa.push({ a: TEST_RUNNER, b: nameOf(path), es_test: false });
  if (entries.length === 0) return;
  // Breadth first, so each module is put down to the nearest entry point. A test reaches itself and nothing more.
  const reached = new Map(entries.map((path) => [path, { from: path, hops: 0 }]));
  for (const [path, { from, hops }] of reached) {
    for (const next of edges.get(path)!) if (!reached.has(next)) reached.set(next, { from, hops: hops + 1 });
  }
  for (const path of tests) if (!reached.has(path)) reached.set(path, { from: path, hops: 0 });
  for (const [path, { from, hops }] of reached) {
    facts.alcanzable.push({ desde: nameOf(from), hasta: nameOf(path), saltos: hops });
  }
}
