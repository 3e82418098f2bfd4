/** What one contract's gate cannot see: how targets fit together, what has no contract, and how strong the tests are. */
import { absolute, entryAt, relativePath, shownPath } from "../../app/system/files.ts";
import { Fault } from "../../core/diagnostic.ts";
import { INSPECTED_LANGUAGES, type InspectedFile } from "../../profiles/inspection.ts";
import { languageOfFile } from "../../profiles/mod.ts";
import { type Contract, findContracts, readContract } from "../gate/mod.ts";
import { observeComposition } from "./composition.ts";
import { messages } from "./messages.ts";
import { type Audit, type AuditOptions, AUDITS } from "./mod.ts";
import { observeOrphans } from "./orphans.ts";
import { inspectFiles, readingOf, Tree } from "./sources.ts";
import type { Observation } from "./verdict.ts";

/** What the audits share. */
export interface Audited {
  readonly tree: Tree;
  readonly contracts: readonly Contract[];
  /** Targets, and for composition their tests, by absolute path: those that exist, in a language that is inspected. */
  readonly inspected: ReadonlyMap<string, InspectedFile>;
  readonly mutated: readonly Contract[];
}

export async function observeAudits(root: string, options: AuditOptions): Promise<Observation> {
  const tree = new Tree(root), contracts = findContracts(root), audits = options.audits ?? AUDITS;
  const functions = contracts.filter(({ kind }) => kind === "function");
  const readsCode = audits.includes("composition") || audits.includes("annotations");
  const wanted = functions.flatMap(({ target, tests }) => audits.includes("composition") ? [target, tests] : [target]);
  const paths = readsCode ? [...new Set(wanted)].filter(isInspectable) : [];
  const inspected = new Map((await inspectFiles(paths)).map((file, at) => [paths[at], file]));
  const named = options.mutate ? functionsNamed(options.mutate, contracts) : functions;
  const mutated = audits.includes("mutation") ? named.filter(({ target }) => isInspectable(target)) : [];
  const audited = { tree, contracts, inspected, mutated };
  const observers: Record<Audit, () => Observation | Promise<Observation>> = {
    composition: () => observeComposition(audited),
    orphans: () => observeOrphans(audited),
    annotations: () => observeAnnotations(audited),
    mutation: async () => (await import("./strength.ts")).observeStrength(audited, options.jobs),
  };
  const parts = new Map<Audit, Observation>();
  for (const audit of AUDITS.filter((each) => audits.includes(each))) parts.set(audit, await observers[audit]());
  const all = [...parts.values()], skipped = AUDITS.filter((each) => !parts.has(each));
  const unread = (readsCode ? functions : parts.has("mutation") ? named : []).filter(({ target }) =>
    target && !isInspectable(target)
  );
  const isAudited = (contract: Contract): boolean =>
    parts.has("orphans") || inspected.has(contract.target!) || mutated.includes(contract);
  return {
    facts: Object.assign({
      politica_contrato: contracts.map((contract) => ({
        archivo: contract.file,
        error: contract.fault?.message.en ?? (contract.kind === "function" && !contract.target ? "no target" : ""),
        auditado: isAudited(contract),
      })),
      ...paths.length > 0 && { politica_lectura: [...inspected.values()].map((it) => readingOf(it.file, it.error)) },
    }, ...all.map(({ facts }) => facts)),
    round: parts.get("mutation")?.round,
    without: paths.length > 0 ? [] : ["politica.composicion_verificada", "politica.anotaciones_definidas"],
    lines: [
      messages.audited(functions.length, contracts.length - functions.length),
      ...unread.map(({ target }) => ({ tone: "warning", text: whyUnread(target!) } as const)),
      ...all.flatMap(({ lines }) => lines ?? []),
      ...skipped.length > 0 ? [{ tone: "warning", text: messages.auditsSkipped(skipped) } as const] : [],
    ],
    json: Object.fromEntries([...parts].map(([audit, { json }]) => [audit, json])),
    fields: Object.assign({ "politica.contratos_auditables": ["error"] }, ...all.map(({ fields }) => fields)),
  };
}

/** A group stands for its children. */
function functionsNamed(paths: readonly string[], contracts: readonly Contract[]): Contract[] {
  const named = new Set(paths.map((path) => {
    const found = contracts.find((each) => each.path === absolute(path));
    if (!found) throw new Fault(messages.notAContract(readContract(path).file));
    return found;
  }));
  for (const { children } of named) for (const each of contracts) if (children.includes(each.path)) named.add(each);
  return [...named].filter(({ kind }) => kind === "function");
}

function isInspectable(path?: string): path is string {
  return path !== undefined && entryAt(path) !== undefined && INSPECTED_LANGUAGES.includes(languageOfFile(path)!);
}

function whyUnread(target: string): ReturnType<typeof messages.targetMissing> {
  return (entryAt(target) ? messages.targetNotInspected : messages.targetMissing)(shownPath(target));
}

function observeAnnotations({ tree, contracts, inspected }: Audited): Observation {
  const targets = [...inspected].filter(([path]) => contracts.some(({ target }) => target === path));
  const failures = targets.filter(([, file]) => file.undefinedAnnotations.length > 0).map(([path, file]) => ({
    target: relativePath(tree.root, path),
    detail: [...new Set(file.undefinedAnnotations.map(({ name }) => name))].sort().join(", "),
  }));
  return {
    facts: {
      politica_anotacion: targets.flatMap(([, { file, undefinedAnnotations }]) =>
        (undefinedAnnotations.length > 0 ? undefinedAnnotations : [{ name: "", line: 1 }]).map(({ name, line }) => ({
          archivo: file,
          linea: line,
          nombre: name,
        }))
      ),
    },
    json: { checked: targets.length, failures },
    fields: { "politica.anotaciones_definidas": ["nombre"] },
  };
}
