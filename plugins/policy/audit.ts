/** What one contract's gate cannot see: how targets fit together, what has no contract, and how strong the tests are. */
import type { InputOf } from "../../app/plugin/params.ts";
import type { Context } from "../../app/plugin/plugin.ts";
import { absolute, entryAt, relativePath, shownPath } from "../../app/system/files.ts";
import { factsNotice } from "../../app/verdict/facts.ts";
import type { Observation } from "../../app/verdict/model.ts";
import { Fault } from "../../core/diagnostic.ts";
import { INSPECTED_LANGUAGES } from "../../profiles/inspection.ts";
import { languageOfFile } from "../../profiles/mod.ts";
import type { Report } from "../../report/model.ts";
import type { GATING } from "../gate/input.ts";
import { type Contract, findContracts, gateChange, readContract } from "../gate/mod.ts";
import type { Plan } from "../mutation/mod.ts";
import { observeComposition } from "./composition.ts";
import { messages } from "./messages.ts";
import { observationOf, type Seen } from "./observation.ts";
import { observeOrphans } from "./orphans.ts";
import type { AUDIT_INPUT } from "./input.ts";
import { type Audited, inspectFiles, readingOf, Tree } from "./sources.ts";

const AUDITS = ["composition", "orphans", "annotations", "mutation"] as const;
export type Audit = typeof AUDITS[number];

interface AuditOptions extends Pick<Plan, "jobs" | "progress"> {
  /** All four, unless some are given. */
  readonly audits: readonly Audit[];
  /** The paths of the contracts whose targets are mutated; all, unless given. */
  readonly mutate?: readonly string[];
}

export function gateAudit(input: InputOf<typeof AUDIT_INPUT>, { progress }: Context): Promise<Observation> {
  const { folder = ".", contracts, only, jobs } = input;
  const isFolder = entryAt(folder, true)?.isDirectory;
  const named = isFolder ? contracts : [folder, ...contracts];
  const mutate = named.length > 0 ? named : undefined;
  return observeAudits(isFolder ? folder : ".", { audits: only.flat(), mutate, jobs, progress });
}

type CiInput = InputOf<typeof GATING> & { base: string; all: boolean; jobs?: number; facts: boolean };

/** The gate on a change, with the audits. */
export async function gateCi({ jobs, facts, ...options }: CiInput, context: Context): Promise<Report> {
  const audits = AUDITS.filter((each) => each !== "orphans");
  const result = await gateChange({
    ...options,
    lang: context.lang,
    project: await context.projectIfAny(),
    audit: (root, mutate) => observeAudits(root, { audits, mutate, jobs, progress: context.progress }),
  });
  return facts ? factsNotice(result.facts) : result.report;
}

/** Its JSON has a member for each audit, with what ccdd-gate's tool of that name answers, less its `ok`. */
export async function observeAudits(root: string, options: AuditOptions): Promise<Observation> {
  const tree = new Tree(root),
    contracts = findContracts(root, false),
    audits = options.audits.length > 0 ? options.audits : AUDITS;
  const functions = contracts.filter(({ kind }) => kind === "function");
  const readsCode = audits.includes("composition") || audits.includes("annotations");
  const wanted = functions.flatMap(({ target, tests }) => audits.includes("composition") ? [target, tests] : [target]);
  const paths = readsCode ? [...new Set(wanted)].filter(isInspectable) : [];
  const inspected = new Map((await inspectFiles(paths)).map((file, at) => [paths[at], file]));
  const named = options.mutate ? functionsNamed(options.mutate, contracts) : functions;
  const mutated = audits.includes("mutation") ? named.filter(({ target }) => isInspectable(target)) : [];
  const audited = { tree, contracts, inspected, mutated };
  const observers: Record<Audit, () => Seen | Promise<Seen>> = {
    composition: () => observeComposition(audited),
    orphans: () => observeOrphans(audited),
    annotations: () => observeAnnotations(audited),
    mutation: async () => (await import("./strength.ts")).observeStrength(audited, options),
  };
  const parts = new Map<Audit, Seen>();
  for (const audit of AUDITS.filter((each) => audits.includes(each))) parts.set(audit, await observers[audit]());
  const all = [...parts.values()], skipped = AUDITS.filter((each) => !parts.has(each));
  const unread = (readsCode ? functions : parts.has("mutation") ? named : [])
    .flatMap(({ target }) => target ?? []).filter((target): boolean => !isInspectable(target))
    .map((target) => (entryAt(target) ? messages.targetNotInspected : messages.targetMissing)(shownPath(target)));
  const isAudited = (contract: Contract): boolean =>
    parts.has("orphans") || inspected.has(contract.target!) || mutated.includes(contract);
  return observationOf({
    facts: Object.assign({
      politica_contrato: contracts.map((contract) => ({
        archivo: contract.file,
        error: contract.fault?.message.en ?? (contract.kind === "function" && !contract.target ? "no target" : ""),
        auditado: isAudited(contract),
      })),
      ...paths.length > 0 && { politica_lectura: [...inspected.values()].map((it) => readingOf(it.file, it.error)) },
    }, ...all.map(({ facts }) => facts)),
    without: all.flatMap(({ without = [] }) => without),
    idle: [...paths.length > 0 ? [] : ["targets"], ...all.flatMap(({ idle = [] }) => idle)],
    lines: [
      messages.audited(functions.length, contracts.length - functions.length),
      ...unread.map((text) => ({ tone: "warning", text } as const)),
      ...all.flatMap(({ lines }) => lines ?? []),
      ...skipped.length > 0 ? [{ tone: "warning", text: messages.auditsSkipped(skipped) } as const] : [],
    ],
    json: Object.fromEntries([...parts].map(([audit, { json }]) => [audit, json])),
  });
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

function observeAnnotations({ tree, contracts, inspected }: Audited): Seen {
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
  };
}
