/** A kill stands as long as nothing changes but tests other than the one that killed. */
import { basename, extname, join } from "node:path";
import type { Tree } from "../../app/copies/tree.ts";
import { textOrNothing } from "../../app/system/files.ts";
import { sha256 } from "../../app/system/hash.ts";
import type { TestResult } from "../../app/test_runs/model.ts";
import type { Identity } from "./identity.ts";

/** A hash of all that a mutant's death by one test depends on. None for a test that is gone, or with no manifest. */
type Fingerprints = (mutant: string, test: string | undefined) => string | undefined;

export function killFingerprints(
  identity: Identity | undefined,
  tree: Tree,
  tests: readonly TestResult[],
): Fingerprints {
  if (!identity) return () => undefined;
  const { fuentes, dependencias, comando, carpeta, limite_memoria, motor_sha256 } = identity;
  const fileOf = new Map(tests.map(({ id, file }) => [id, file]));
  const testFiles = new Set(fileOf.values());
  const others = dependencias.filter(({ ruta }) => !testFiles.has(ruta));
  const shared = sha256(JSON.stringify([fuentes, others, comando, carpeta, limite_memoria, motor_sha256]));
  const texts = new Map([...testFiles].map((file) => [file, textOrNothing(join(tree.root, file))]));
  const hashes = new Map<string, string>();
  return (mutant, test = "") => {
    const file = fileOf.get(test);
    if (file === undefined) return undefined;
    return sha256(
      [shared, mutant, test, hashes.getOrInsertComputed(file, () => hashWithNamed(file, texts))].join("\n"),
    );
  };
}

/** A file of tests may import another, and then it holds that one's name. */
function hashWithNamed(file: string, texts: ReadonlyMap<string, string>): string {
  const named = new Set([file]);
  for (const each of named) {
    for (const other of texts.keys()) if (texts.get(each)!.includes(basename(other, extname(other)))) named.add(other);
  }
  return sha256(JSON.stringify([...named].sort().map((each) => [each, texts.get(each)])));
}
