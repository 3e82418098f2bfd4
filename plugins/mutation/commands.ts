import { messages as inputMessages } from "../../app/plugin/messages.ts";
import { type InputOf, misuse, nameOf } from "../../app/plugin/params.ts";
import type { Context, Outcome } from "../../app/plugin/plugin.ts";
import { isInside } from "../../app/system/containment.ts";
import { absolute } from "../../app/system/files.ts";
import { checkElementsPath, writeElements } from "./elements.ts";
import { repointEquivalents } from "./equivalents.ts";
import { LIMITS, MUTATE_CODE } from "./input.ts";
import { mergeShards } from "./merge.ts";
import { messages } from "./messages.ts";
import type { Plan, Round } from "./model.ts";
import { observeRound } from "./observation.ts";
import { mutateCode } from "./round.ts";
import { lastTag } from "./selection.ts";

type Input = InputOf<typeof MUTATE_CODE>;

const LEVELS = ["low", "medium", "high", "veryHigh", "since"] as const;
const EXCLUSIVE = [[...LEVELS, "lines"], [...LEVELS, "sites"], ["parallel", "jobs"], ["manifest", "cache"]] as const;

export async function mutate(input: Input, context: Context): Promise<Outcome> {
  const root = absolute(input.root ?? context.projectRootIfAny() ?? ".");
  if (input.repoints) return repointEquivalents(root);
  for (const keys of EXCLUSIVE) {
    const given = keys.filter((key) => input[key] !== MUTATE_CODE[key].absent);
    const [first, second] = given.map((key) => `--${nameOf(MUTATE_CODE[key])[context.lang]}`);
    if (second) misuse(inputMessages.exclusive(first, second));
  }
  if (input.elements !== undefined) checkElementsPath(input.elements);
  return reported(await mutateCode(await planOf(input, root, context)), input.elements);
}

export function merge({ manifests, elements }: { manifests: readonly string[]; elements?: string }): Outcome {
  return reported(mergeShards(manifests), elements);
}

function reported(round: Round, elements?: string): Outcome {
  if (elements !== undefined) writeElements(round, elements);
  return observeRound(round);
}

/** The flags, over what `oracle.json` sets up. */
async function planOf(input: Input, root: string, context: Context): Promise<Plan> {
  const setUp = (await context.projectIfAny())?.config.codeMutation;
  const tag = input.medium || input.high ? await lastTag(root) : undefined;
  const since = input.low ? "HEAD" : input.medium ? tag : input.since;
  // Paths and the command mean what they would in this shell, unless that is outside the root.
  const isInRoot = isInside(root, context.root);
  const named = input.targets.map((path) => isInRoot ? absolute(path) : path);
  const ofSites = input.sites.map((id) => id.replace(/(:[^:]*){3}$/, ""));
  const ofChanges = since ?? tag ? ["."] : [];
  const targets = [named, ofSites, setUp?.targets ?? [], ofChanges].find(({ length }) => length > 0);
  const command = input.command ?? setUp?.command;
  if (!targets || !command?.trim()) misuse(messages.noTarget());
  const givenLimits = Object.entries(context.given(LIMITS)).filter(([, value]) => value !== undefined);
  return {
    ...input,
    root,
    targets,
    command,
    since,
    filesSince: input.high ? tag : undefined,
    cwd: isInRoot && input.command !== undefined ? context.root : undefined,
    operators: input.operators ?? setUp?.operators,
    limits: { ...setUp?.limits, ...Object.fromEntries(givenLimits) },
    jobs: input.jobs ?? input.parallel ?? setUp?.jobs,
    manifest: manifestOf(input),
    progress: context.progress,
  };
}

function manifestOf({ manifest, cache, resumes }: Input): Plan["manifest"] {
  if (resumes && !manifest) misuse(messages.resumeNeedsManifest());
  if (cache) return { path: absolute(cache), mode: "cache" };
  return manifest ? { path: absolute(manifest), mode: resumes ? "resume" : "new" } : undefined;
}
