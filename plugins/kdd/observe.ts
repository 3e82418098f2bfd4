/** `kdd`: finds the base and its contracts, and reads each file once. Nothing is run. */
import { basename, dirname, join } from "node:path";
import { CONTRACT_TYPE } from "../../app/contracts/kdd.ts";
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
import { type KnowledgeNode, readNode } from "./node.ts";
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
  const contracts = input.contracts === undefined
    ? contractsAmong([...nodes.values()], join(base, USUAL_CONTRACTS))
    : contractsIn(existingFolder(input.contracts), nodes);
  const counts = { files: new Set([...nodes.values(), ...contracts]).size, contracts: contracts.length };
  return {
    kind: "observation",
    catalog: CATALOG,
    facts: { ...nodeFacts(base, [...nodes.values()]), ...contracts.length > 0 && contractFacts(contracts) },
    tell: (decision) => tellFindings(decision, counts, lang),
  };
}

/** Where the usual folder has none, those kept elsewhere must not pass unread. */
function contractsAmong(nodes: readonly KnowledgeNode[], folder: string): KnowledgeNode[] {
  const filled = nodes.filter(({ path }) => !isTemplate(path));
  const usual = filled.filter(({ path }) => dirname(path) === folder);
  return usual.length > 0 ? usual : filled.filter(({ matter }) => matter?.data.type === CONTRACT_TYPE);
}

function contractsIn(folder: string, nodes: ReadonlyMap<string, KnowledgeNode>): KnowledgeNode[] {
  const paths = pagesUnder(folder).filter((path) => dirname(path) === folder && !isTemplate(path));
  if (paths.length === 0) throw new Refusal("sin_medidas_aplicables", messages.noContracts(shownPath(folder)));
  return paths.map((path) => nodes.get(path) ?? readNode(path));
}

function isTemplate(path: string): boolean {
  return basename(path).startsWith("TEMPLATE-");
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
  return [...around, folder, join(folder, USUAL_BASE)].find((each) => entryAt(join(each, INDEX), true)) ?? folder;
}

function pagesUnder(folder: string): string[] {
  return filesIn([folder], { only: (path) => /\.md$/i.test(path) }).filter((path) => entryAt(path, true)?.isFile);
}
