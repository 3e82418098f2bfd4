/** A test that fails in a copy, on the base too, may only lack what a copy lacks, such as `.git`. */
import { commandToRun, findSuites, runSuite } from "../../../app/test_runs/mod.ts";
import type { Relations, Rows } from "../../../catalogs/check/embedded.ts";
import type { Judged } from "../judged.ts";

const SECONDS = 120;

/** The old failures that pass in the work tree itself, by the command of their suite. */
export async function passingInPlace({ facts, change, command }: Judged): Promise<PassingInPlace> {
  const { diff_fallo = [] }: Rows = facts;
  const old = diff_fallo.filter(({ antes }) => antes === "failed");
  const found: PassingInPlace = new Map();
  for (const suite of old.length > 0 ? await findSuites(change, command) : []) {
    const own = old.filter(({ archivo }) => suite.folder === "" || archivo.startsWith(`${suite.folder}/`));
    if (own.length === 0) continue;
    const only = own.map(({ archivo, test }) => ({ file: archivo, name: test }));
    const { tests } = await runSuite(suite, { root: change.root, seconds: SECONDS, only });
    const passed = tests.filter(({ outcome }) => outcome === "passed");
    const passes = ({ archivo, test }: Relations["diff_fallo"]): boolean =>
      passed.some(({ file, name }) => file === archivo && name === test);
    found.set(commandToRun(suite, []), own.filter(passes));
  }
  return found;
}

export type PassingInPlace = Map<string, Relations["diff_fallo"][]>;
