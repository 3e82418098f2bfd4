/** What was frozen, and how it is now. */
import { join } from "node:path/posix";
import type { Relations, Rows } from "../../../catalogs/guard/embedded.ts";
import { relativePath } from "../../../app/system/files.ts";
import { objections } from "../../../core/judge.ts";
import { frozenUnder } from "../../gate/mod.ts";
import type { Hashes } from "../model.ts";
import { contentHash } from "../store/snapshot.ts";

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
