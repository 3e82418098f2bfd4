/** The flags of `mutar-codigo`, over what `oracle.json` sets up, as a plan. */
import { isAbsolute } from "node:path";
import type { Project } from "../../app/project/project.ts";
import { absolute, relativePath } from "../../app/system/files.ts";
import {
  lastTag,
  type LineRange,
  messages as mutationMessages,
  type Plan,
  type Selection,
} from "../../plugins/mutation/mod.ts";
import { misuse } from "../../app/plugin/params.ts";
import { type Flag, FLAGS } from "../flags.ts";
import type { Invocation } from "../invocation.ts";
import { messages } from "../../app/plugin/messages.ts";
import { MUTATION_FLAGS as OWN } from "../tables/code_mutation.ts";

export function rootOf(invocation: Invocation): string {
  return absolute(invocation.value(OWN.root) ?? invocation.rootIfAny() ?? ".");
}

export async function planOf(invocation: Invocation, project?: Project): Promise<Plan> {
  const root = rootOf(invocation),
    setUp = project?.config.codeMutation,
    selection = await selectionOf(invocation, root);
  // Paths and the command mean what they would in this shell, unless that is outside the root.
  const way = relativePath(root, "."), isInRoot = !/^\.\.(\/|$)/.test(way) && !isAbsolute(way);
  const named = invocation.values(OWN.target).map((path) => isInRoot ? absolute(path) : path);
  const ofSites = invocation.values(OWN.site).map((id) => id.replace(/(:[^:]*){3}$/, ""));
  const ofChanges = selection.since ?? selection.filesSince ? ["."] : [];
  const targets = [named, ofSites, setUp?.targets ?? [], ofChanges].find(({ length }) => length > 0);
  const command = invocation.value(OWN.command) ?? setUp?.command;
  if (!targets || !command?.trim()) misuse(mutationMessages.noTarget());
  atMostOne(invocation, [OWN.parallel, FLAGS.jobs]);
  return {
    root,
    targets,
    command,
    cwd: isInRoot && invocation.has(OWN.command) ? absolute(".") : undefined,
    limits: { ...setUp?.limits, ...limitsOf(invocation) },
    jobs: invocation.number(FLAGS.jobs, 1) ?? invocation.number(OWN.parallel, 1) ?? setUp?.jobs,
    manifest: manifestOf(invocation),
    skipsCoverage: invocation.has(OWN.noCoverage),
    ...selection,
  };
}

function limitsOf(invocation: Invocation): Plan["limits"] {
  const codes = invocation.value(OWN.failureCodes);
  if (codes !== undefined && !/^[1-9]\d*(,[1-9]\d*)*$/.test(codes)) refuse(invocation, OWN.failureCodes, codes);
  const limits = {
    seconds: invocation.number(OWN.timeout, 0.001, false),
    baselineSeconds: invocation.number(OWN.baselineTimeout, 0.001, false),
    memoryMiB: invocation.number(OWN.memory, 0),
    outputKiB: invocation.number(OWN.output, 1),
    failureCodes: codes?.split(",").map(Number),
  };
  return Object.fromEntries(Object.entries(limits).filter(([, value]) => value !== undefined));
}

async function selectionOf(invocation: Invocation, root: string): Promise<Selection> {
  const levels = [OWN.low, OWN.medium, OWN.high, OWN.veryHigh, OWN.since];
  for (const filter of [OWN.lines, OWN.site]) atMostOne(invocation, [...levels, filter]);
  const tag = invocation.has(OWN.medium) || invocation.has(OWN.high) ? await lastTag(root) : undefined;
  const shard = invocation.value(OWN.shard);
  return {
    lines: invocation.values(OWN.lines).map((range) => pairOf(invocation, OWN.lines, range, /^(\d+)(?:-(\d+))?$/)),
    sites: invocation.values(OWN.site),
    since: invocation.has(OWN.low) ? "HEAD" : invocation.has(OWN.medium) ? tag : invocation.value(OWN.since),
    filesSince: invocation.has(OWN.high) ? tag : undefined,
    shard: shard === undefined ? undefined : pairOf(invocation, OWN.shard, shard, /^(\d+)\/(\d{1,5})$/),
    isWhole: invocation.has(OWN.partial),
  };
}

/** Two numbers from 1, the first no greater than the second. */
function pairOf(invocation: Invocation, flag: Flag, value: string, form: RegExp): LineRange {
  const [, first, last = first] = form.exec(value) ?? [];
  return 1 <= Number(first) && Number(first) <= Number(last)
    ? [Number(first), Number(last)]
    : refuse(invocation, flag, value);
}

function manifestOf(invocation: Invocation): Plan["manifest"] {
  atMostOne(invocation, [OWN.manifest, OWN.cache]);
  const path = invocation.value(OWN.manifest),
    cache = invocation.value(OWN.cache),
    resumes = invocation.has(OWN.resume);
  if (resumes && !path) misuse(mutationMessages.resumeNeedsManifest());
  if (cache) return { path: absolute(cache), mode: "cache" };
  return path ? { path: absolute(path), mode: resumes ? "resume" : "new" } : undefined;
}

function atMostOne(invocation: Invocation, flags: readonly Flag[]): void {
  const [a, b] = flags.filter((flag) => invocation.has(flag)).map(({ name }) => `--${name[invocation.lang]}`);
  if (b) misuse(messages.exclusive(a, b));
}

function refuse({ lang }: Invocation, flag: Flag, value: string): never {
  misuse(messages.badValue(`--${flag.name[lang]}`, value, flag.value![lang]));
}
