/** What was frozen, and how it is now. */
import { basename, dirname, join } from "node:path/posix";
import type { Relations, Rows } from "../../../catalogs/guard/embedded.ts";
import { relativePath } from "../../../app/system/files.ts";
import { objections } from "../../../core/judge.ts";
import { frozenUnder } from "../../gate/mod.ts";
import type { Session } from "../memory.ts";
import type { Baseline, Hashes } from "../store/baseline.ts";
import { contentHash } from "../store/snapshot.ts";

/** A `conftest.py` above a frozen Python file can turn its tests off, so where there was none, there must be none. */
export function frozenHashes(baseline: Baseline | undefined, session: Session | undefined): Hashes {
  const frozen = { ...session?.frozen, ...baseline?.frozen };
  const conftests: Record<string, string> = {};
  for (let path of Object.keys(frozen).filter((each) => /test.*\.py$/.test(basename(each)))) {
    while (path !== "." && path !== "..") {
      path = dirname(path);
      const conftest = join(path, "conftest.py");
      if (!baseline?.tree.has(conftest)) conftests[conftest] = "";
    }
  }
  return { ...conftests, ...frozen };
}

export function frozenFacts(root: string, frozen: Hashes): Rows {
  const guardia_congelado = Object.entries(frozen).map(([archivo, esperado]) => ({
    archivo,
    linea: 1,
    esperado,
    actual: contentHash(join(root, archivo)),
  }));
  return { guardia_congelado };
}

/** The gate's own word on the contracts that the baseline does not hold: new ones, and those that were already amiss. */
export async function sealRows(
  root: string,
  frozen: Hashes,
  accepted: Hashes = {},
): Promise<Relations["guardia_sello"][]> {
  return (await frozenUnder(root, { root })).flatMap(({ contract, report, files }) => {
    const archivo = relativePath(root, contract.path);
    const against = objections(report).map(({ id }) => id);
    const actual = files.map((path) => contentHash(path).slice(0, 16)).join("");
    const detalle = `${relativePath(root, contract.tests ?? contract.path)} (${against.join(", ")})`;
    return Object.hasOwn(frozen, archivo)
      ? []
      : [{ archivo, linea: 1, objeciones: against.length, actual, aceptado: accepted[archivo] ?? "", detalle }];
  });
}
