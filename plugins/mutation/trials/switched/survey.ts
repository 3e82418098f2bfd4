/** Runs each file of tests twice with no mutant: to learn what each test reaches, and whether a warm run can be trusted. */
import { inLanes } from "../../../../app/lanes.ts";
import type { TestResult } from "../../../../app/test_runs/model.ts";
import type { TrialPlan } from "../model.ts";
import type { Host, HostAnswer } from "./host.ts";
import type { FileRun, Hits, HostedTest } from "./protocol.ts";

export interface TestFile {
  readonly path: string;
  /** The plan's tests in it, by their index. */
  readonly tests: ReadonlyMap<number, TestResult>;
  readonly first: FileRun;
  readonly second: FileRun;
}

export interface Survey {
  /** For each switch, the indexes of the tests that pass it in each file. */
  readonly reach: ReadonlyMap<number, ReadonlyMap<TestFile, ReadonlySet<number>>>;
  /** Switches that are passed on import, or not as often the second time, as when something outlives its module. */
  readonly lasting: ReadonlySet<number>;
  /** By a target's path, the files that load it. First come those whose tests run most of it. */
  readonly loaders: ReadonlyMap<string, readonly TestFile[]>;
}

/** Nothing if any of the tests does not pass both times, as it did in a plain run. */
export async function survey(hosts: readonly Host[], plan: TrialPlan): Promise<Survey | undefined> {
  let isSound = true;
  const files = await inLanes(hosts, [...Map.groupBy(plan.tests, ({ file }) => file)], async (host, [path, own]) => {
    const file = isSound ? await surveyFile(host, path, own) : undefined;
    isSound &&= file !== undefined;
    return file!;
  });
  if (!isSound) return undefined;

  const reach = new Map<number, Map<TestFile, Set<number>>>();
  for (const file of files) {
    for (const { index, hits } of file.first.tests.filter(({ index }) => file.tests.has(index))) {
      for (const [number] of [...hits, ...file.first.hookHits]) {
        const byFile = reach.get(number) ?? new Map<TestFile, Set<number>>();
        reach.set(number, byFile.set(file, (byFile.get(file) ?? new Set<number>()).add(index)));
      }
    }
  }
  const loaders = new Map(plan.targets.map(({ path }) => {
    const numbers = plan.mutants.flatMap(({ target }, number) => target.path === path ? [number] : []);
    const share = (file: TestFile): number => numbers.filter((number) => reach.get(number)?.has(file)).length;
    const ranked = files.filter(({ first }) => first.loaded.includes(path)).map((file) => ({
      file,
      share: share(file),
    }));
    return [path, ranked.sort((a, b) => b.share - a.share).map(({ file }) => file)];
  }));
  return { reach, lasting: new Set(files.flatMap(lastingIn)), loaders };
}

async function surveyFile(host: Host, path: string, own: readonly TestResult[]): Promise<TestFile | undefined> {
  const seconds = 60 + 10 * own.reduce((sum, test) => sum + test.seconds, 0);
  const run = (): Promise<HostAnswer> => host.run({ file: path }, seconds);
  const first = await run();
  if (typeof first === "string") return undefined;
  const byName = new Map(own.map((test) => [test.name, test]));
  const named = host.results(path, first.tests);
  const tests = new Map(first.tests.flatMap(({ index }, i) => {
    const test = byName.get(named[i].name);
    return test ? [[index, test] as const] : [];
  }));
  const file = { path, tests, first };
  const indexes = [...tests.keys()];
  if (tests.size < byName.size || !passes(first, file, indexes)) return undefined;
  const second = await run();
  return typeof second !== "string" && passes(second, file, indexes) ? { ...file, second } : undefined;
}

/** Whether each of these tests ran and passed, and was the test that had its index at first. */
export function passes(answer: HostAnswer, { first }: Pick<TestFile, "first">, indexes: readonly number[]): boolean {
  if (typeof answer === "string" || answer.trouble) return false;
  const keyOf = ({ index, titles }: HostedTest): string => `${index} ${titles.join("\n")}`;
  const passed = new Set(answer.tests.filter(({ outcome }) => outcome === "passed").map(keyOf));
  const wanted = new Set(indexes);
  return first.tests.every((test) => !wanted.has(test.index) || passed.has(keyOf(test)));
}

function lastingIn({ first, second }: TestFile): number[] {
  const hitsOf = (run: FileRun, index: number): Hits => run.tests.find((test) => test.index === index)?.hits ?? [];
  return [
    ...[...first.loadHits, ...second.loadHits].map(([number]) => number),
    ...differing(first.hookHits, second.hookHits),
    ...first.tests.flatMap(({ index, hits }) => differing(hits, hitsOf(second, index))),
  ];
}

function differing(first: Hits, second: Hits): number[] {
  const before = new Map(first);
  const after = new Map(second);
  return [...before.keys(), ...after.keys()].filter((number) => before.get(number) !== after.get(number));
}
