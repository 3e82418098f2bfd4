/** `kdd`: finds the base and its contracts, and reads each file once. Nothing is run. */
import { basename, dirname, join } from "node:path";
import type { Context } from "../../app/plugin/plugin.ts";
import { Refusal } from "../../app/refusal.ts";
import { absolute, entryAt, shownPath } from "../../app/system/files.ts";
import { filesIn } from "../../app/system/tree.ts";
import type { Observation } from "../../app/verdict/model.ts";
import { CATALOG } from "../../catalogs/kdd/embedded.ts";
import { Fault } from "../../core/diagnostic.ts";
import { contractFacts } from "./contract_facts.ts";
import { tellFindings } from "./findings.ts";
import { messages } from "./messages.ts";
import { readNode } from "./node.ts";
import { INDEX, nodeFacts } from "./node_facts.ts";

const USUAL_BASE = "knowledge";
const USUAL_CONTRACTS = "contracts";

interface Input {
  readonly folder?: string;
  readonly contracts?: string;
}

export function observeKnowledge(input: Input, { lang }: Context): Observation {
  const base = baseAt(existingFolder(input.folder ?? USUAL_BASE));
  const nodes = new Map(pagesUnder(base).map((path) => [path, readNode(path)]));
  const folder = input.contracts === undefined ? join(base, USUAL_CONTRACTS) : existingFolder(input.contracts);
  const paths = input.contracts === undefined ? [...nodes.keys()] : pagesUnder(folder);
  const contracts = paths.filter((path) => dirname(path) === folder && !basename(path).startsWith("TEMPLATE-"))
    .map((path) => nodes.get(path) ?? readNode(path));
  if (input.contracts !== undefined && contracts.length === 0) {
    throw new Refusal("sin_medidas_aplicables", messages.noContracts(shownPath(folder)));
  }
  const counts = { files: new Set([...nodes.values(), ...contracts]).size, contracts: contracts.length };
  return {
    kind: "observation",
    catalog: CATALOG,
    facts: { ...nodeFacts(base, [...nodes.values()]), ...contracts.length > 0 && contractFacts(contracts) },
    tell: (decision) => tellFindings(decision, counts, lang),
  };
}

function existingFolder(path: string): string {
  const entry = entryAt(path, true);
  if (!entry) throw new Refusal("sin_medidas_aplicables", messages.noFolder(path));
  if (!entry.isDirectory) throw new Fault(messages.notFolder(path));
  return absolute(path);
}

/** People name the repository too, or the folder of contracts, which is what KDD's own script takes. */
function baseAt(folder: string): string {
  const around = basename(folder) === USUAL_CONTRACTS ? [dirname(folder)] : [];
  return [folder, join(folder, USUAL_BASE), ...around].find((each) => entryAt(join(each, INDEX), true)) ?? folder;
}

function pagesUnder(folder: string): string[] {
  return filesIn([folder], { only: (path) => /\.md$/i.test(path) }).filter((path) => entryAt(path, true)?.isFile);
}
