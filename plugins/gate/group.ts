import { dirname } from "node:path";
import { parseAllDocuments } from "yaml";
import { relativePath } from "../../app/system/files.ts";
import type { Rows } from "../../catalogs/gate/embedded.ts";
import { type Contract, readContract } from "./contract.ts";
import { atKey } from "./facts.ts";
import { isFile, textAt } from "./files.ts";
import type { Outcome } from "./outcome.ts";

/** These contracts and all those under them, each once, children before their groups. */
export function withDescendants(contracts: readonly Contract[]): Contract[] {
  const seen = new Set<string>();
  const ordered: Contract[] = [];
  const visit = (contract: Contract): void => {
    if (seen.has(contract.path)) return;
    seen.add(contract.path);
    for (const path of contract.children) if (isFile(path) && !seen.has(path)) visit(readContract(path));
    ordered.push(contract);
  };
  contracts.forEach(visit);
  return ordered;
}

/** A child that is there and has no outcome yet is waiting for this very group. */
export function groupFacts(group: Contract, outcomeAt: (path: string) => Outcome | undefined): Rows {
  const named = (path: string): string => relativePath(dirname(group.path), path);
  return {
    contrato_hijo: group.children.map((path) => ({
      ...atKey(group, "children"),
      hijo: named(path),
      existe: isFile(path),
      veredicto: outcomeAt(path)?.verdict ?? "INVALID",
      etapa: outcomeAt(path)?.stage ?? (isFile(path) ? "integration-cycle" : ""),
    })),
    contrato_spec: group.specs.map((path) => ({
      ...atKey(group, "conforms_to" in group.data ? "conforms_to" : "produces"),
      spec: named(path),
      existe: isFile(path),
      error: isFile(path) ? parseError(path) : "",
    })),
  };
}

function parseError(path: string): string {
  try {
    if (/\.json$/i.test(path)) JSON.parse(textAt(path));
    const documents = /\.ya?ml$/i.test(path) ? parseAllDocuments(textAt(path), { uniqueKeys: false }) : [];
    return documents.flatMap(({ errors }) => errors).at(0)?.message.split("\n")[0] ?? "";
  } catch (error) {
    return (error as Error).message;
  }
}
