/** Runs one criterion in one folder, and says how it ended. */
import { join } from "node:path";
import { expectationsOf } from "../../app/evidence/expectations.ts";
import { readEvidence } from "../../app/evidence/read.ts";
import { judgeEvidence, measureNamed } from "../../app/judge.ts";
import { openProject, type Project } from "../../app/project/project.ts";
import { createFile } from "../../app/system/writing.ts";
import { Scratch } from "../../app/system/scratch.ts";
import { inShell, supervise } from "../../app/system/supervise.ts";
import type { Tested, TestResult } from "../../app/test_runs/mod.ts";
import { Fault } from "../../core/diagnostic.ts";
import { countedTests, runGate } from "../gate/mod.ts";
import type { Guard, Outcome, Pin } from "./model.ts";
import { errorMessage } from "./sense/sensors.ts";
import type { Criterion } from "./task.ts";

export interface Runner extends Guard {
  readonly keys: Pin["keys"];
  readonly project?: Project;
}

/** The ledger keeps no row of a test that passed. */
export interface Ran extends Outcome {
  readonly tests?: readonly TestResult[];
}

export const SECONDS = 300;
const OUTPUT_KEPT = 1500;
const EVIDENCE_KEPT = 256 << 20;
const NOT_STARTED = [126, 127, 9009];

/** The whole output is kept here; `abridged` cuts it for the ledger. `env` is what a copy needs. */
export async function runCriterion(
  runner: Runner,
  criterion: Criterion,
  folder: string,
  env: Readonly<Record<string, string>> = {},
): Promise<Ran> {
  try {
    return criterion.gate
      ? await gated(runner, criterion.gate, folder, env)
      : await commanded(runner, criterion, folder, env);
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    const fault = errorMessage(error);
    return { ending: "unjudged", code: -1, output: fault.es, fault };
  }
}

export function abridged({ tests: _, ...outcome }: Ran): Outcome {
  return { ...outcome, output: outcome.output.slice(-OUTPUT_KEPT).toWellFormed() };
}

async function commanded(
  runner: Runner,
  { command, measure, role }: Criterion,
  cwd: string,
  given: Readonly<Record<string, string>>,
): Promise<Ran> {
  const { root, seconds = SECONDS } = runner;
  const env = { NO_COLOR: "1", PYTHONDONTWRITEBYTECODE: "1", ...given };
  // In a copy, no path in the command may lead back to the real tree.
  const line = command!.replaceAll(root, (same, at) => /[\w.-]/.test(command![at + same.length] ?? "") ? same : cwd);
  const outputLimit = measure ? EVIDENCE_KEPT : undefined;
  const inAShell = (text: string): Promise<Tested> => supervise(inShell(text), { cwd, env, seconds, outputLimit });
  // Loaded on use: every hook loads this module, and few run tests.
  const { runCommandLine, withoutPager } = await import("../../app/test_runs/mod.ts");
  const options = { root: cwd, env, seconds, namesFailures: cwd !== root };
  const ran = measure || role === "metric"
    ? await inAShell(line)
    : await runCommandLine(line, options, () => inAShell(withoutPager(line)));
  const { ending, code, stdout, stderr, tests } = ran;
  const output = [stdout, stderr].map((text) => text.trim()).filter(Boolean).join("\n").split(cwd).join(".");
  if (ending !== "exit" || NOT_STARTED.includes(code)) {
    return { ending: ending === "exit" ? "unstarted" : ending, code, output };
  }
  if (measure) return code === 0 ? await measured(runner, measure, stdout) : { ending: "unjudged", code, output };
  if (role === "metric") return code === 0 ? withNumber(stdout, output) : { ending, code, output };
  const { count, by } = countedTests(ran, output);
  return { ending: code === 0 && count === 0 ? "no-tests" : ending, code, output, by, tests };
}

function withNumber(stdout: string, output: string): Outcome {
  const numbers = stdout.trim().split("\n").at(-1)!.match(/(?<![\w.])-?\d+(\.\d+)?(e[-+]?\d+)?/gi) ?? [];
  const value = numbers.length === 1 ? Number(numbers[0]) : NaN;
  return Number.isFinite(value) ? { ending: "exit", code: 0, output, value } : { ending: "no-number", code: 0, output };
}

async function gated(
  { keys, project, seconds }: Runner,
  contract: string,
  root: string,
  env: Readonly<Record<string, string>>,
): Promise<Outcome> {
  const options = { root, trusted: new Map(Object.entries(keys)), project, seconds, env };
  const { verdict, stage, contracts, facts } = await runGate(join(root, contract), options);
  const output = [...contracts.flatMap((each) => each.output ?? []), `${verdict} (${stage})`].join("\n");
  const cut = facts.contrato_corrida?.find(({ fin }) => fin !== "exit")?.fin;
  const ending = verdict === "INVALID" ? "unjudged" : String(cut ?? "exit");
  return { ending, code: verdict === "PASS" ? 0 : 1, output, by: contracts.at(-1)?.judged_by };
}

/** The measure is the baseline's where it had one, and no shadow forgives it. */
async function measured({ root, open = {}, project: approved }: Runner, id: string, text: string): Promise<Outcome> {
  const project = approved ?? await openProject(root, open);
  using scratch = new Scratch("oracle-guard-");
  const path = join(scratch.path, "evidence.json");
  try {
    createFile(path, text);
    const options = { limits: project.language.limits, expectations: expectationsOf(project) };
    const { evidence } = await readEvidence([path], options);
    const { verdicts: [verdict], errors } = judgeEvidence(project, evidence, true, [measureNamed(project, id)]);
    if (!verdict) throw new Fault(errors[0].diagnostic);
    const output = `${id}: ${verdict.kind} (${verdict.value})`;
    return {
      ending: verdict.kind === "no-evidence" ? "unjudged" : "exit",
      code: verdict.kind === "green" ? 0 : 1,
      output,
    };
  } finally {
    if (!approved) project.close();
  }
}
