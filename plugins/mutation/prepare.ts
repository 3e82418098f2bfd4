/** From a plan to a snapshot of the tree and the mutants to run. Nothing of the user's has run yet. */
import { basename, isAbsolute, join } from "node:path";
import { Copy } from "../../app/copies/copy.ts";
import { readTree } from "../../app/copies/tree.ts";
import { isInside, physicalPath } from "../../app/system/containment.ts";
import { absolute, entryAt, relativePath, shownPath } from "../../app/system/files.ts";
import { Fault } from "../../core/diagnostic.ts";
import { usualFailureCodes, withoutCargoOutput } from "./compiled.ts";
import { reasonsFor } from "./equivalents.ts";
import { isManifest } from "./manifest.ts";
import { messages } from "./messages.ts";
import type { Limits, Plan } from "./model.ts";
import type { Prepared } from "./prepared.ts";
import { SCRATCH_PREFIX } from "./scratch.ts";
import { changedLines, chosenMutants, isFiltered } from "./selection.ts";
import { languageOf, mutantsOf, readTargets, sitesOf, type Target, targetPaths } from "./targets.ts";

export async function prepare(plan: Plan, scratch: string): Promise<Prepared> {
  const { root, command, filesSince } = plan;
  const whole = readTree(root, leftOutOf(plan));
  const paths = targetPaths(whole, plan.targets, [command].flat().join(" "));
  const original = paths.some((path) => languageOf(path) === "rust") ? withoutCargoOutput(whole) : whole;
  const snapshot = { ...original, root: join(scratch, "snapshot") };
  new Copy(snapshot.root, original).restore();
  const named = await readTargets(snapshot.root, paths);
  const reasons = reasonsFor(root, paths, named.flatMap(sitesOf));
  const changed = filesSince === undefined ? undefined : await changedLines(root, filesSince, named);
  const targets = named.filter((target) => changed?.get(target)?.length !== 0);
  const all = targets.flatMap((target) => mutantsOf(target, plan.operators));
  return {
    harness: { original, snapshot, targets, command, cwd: folderOfCommand(plan), limits: limitsOf(plan, targets) },
    totalSites: all.length,
    widerSites: Math.max(0, targets.flatMap((target) => mutantsOf(target, "all")).length - all.length),
    chosen: await chosenMutants(all, plan),
    reasons,
    isPartial: isFiltered(plan) && !plan.isWhole,
  };
}

function limitsOf({ limits = {} }: Plan, targets: readonly Target[]): Limits {
  const { seconds = 60, baselineSeconds = seconds, memoryMiB = 1024, outputKiB = 1024 } = limits;
  const failureCodes = limits.failureCodes ?? usualFailureCodes(targets);
  return { seconds, baselineSeconds, memoryMiB, outputKiB, failureCodes };
}

function folderOfCommand({ root, cwd = root }: Plan): string {
  const folder = physicalPath(isAbsolute(cwd) ? cwd : join(root, cwd));
  if (!isInside(root, folder)) throw new Fault(messages.outsideRoot(shownPath(folder), root));
  return relativePath(root, folder);
}

/** What we ourselves write is left out: copies, manifests, and the files that our output is redirected to. */
function leftOutOf({ manifest, elements }: Plan): (path: string) => boolean {
  const streams = ["/dev/stdout", "/dev/stderr"].map((path) => entryAt(path, true)).filter((stream) => stream?.isFile);
  const isStream = (entry?: Deno.FileInfo): boolean =>
    streams.some((each) => each!.ino === entry?.ino && each!.dev === entry.dev);
  const own = [manifest?.path, elements].flatMap((path) => path ? absolute(path) : []);
  return (path) =>
    own.includes(path) || basename(path).startsWith(SCRATCH_PREFIX) ||
    (streams.length > 0 && isStream(entryAt(path))) ||
    (path.endsWith(".json") && isManifest(path));
}
