/** Runs one criterion in one folder, and says how it ended. */
import { delimiter, join } from "node:path";
import { expectationsOf } from "../../app/evidence/expectations.ts";
import { readEvidence } from "../../app/evidence/read.ts";
import { judgeEvidence, measureNamed } from "../../app/judge.ts";
import { openProject, type Project } from "../../app/project/project.ts";
import { environmentVariable } from "../../app/system/environment.ts";
import { inShell, supervise } from "../../app/system/supervise.ts";
import type { Tested } from "../../app/test_runs/mod.ts";
import { Fault } from "../../core/diagnostic.ts";
import { reportedTests, runGate } from "../gate/mod.ts";
import type { Guard, Outcome, Pin } from "./model.ts";
import { errorMessage } from "./sense/sensors.ts";
import type { Criterion } from "./task.ts";

export interface Runner extends Guard {
  readonly keys: Pin["keys"];
  readonly project?: Project;
}

const SECONDS = 300;
const OUTPUT_KEPT = 1500;
const EVIDENCE_KEPT = 256 << 20;
const NOT_STARTED = [126, 127, 9009];

/** The whole output is kept here; `abridged` cuts it for the ledger. */
export async function runCriterion(runner: Runner, criterion: Criterion, folder: string): Promise<Outcome> {
  try {
    return criterion.gate ? await gated(runner, criterion.gate, folder) : await commanded(runner, criterion, folder);
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    const fault = errorMessage(error);
    return { ending: "unjudged", code: -1, output: fault.es, fault };
  }
}

export function abridged(outcome: Outcome): Outcome {
  return { ...outcome, output: outcome.output.slice(-OUTPUT_KEPT).toWellFormed() };
}

async function commanded(runner: Runner, { command, measure, role }: Criterion, cwd: string): Promise<Outcome> {
  const { root, seconds = SECONDS } = runner;
  const isCopy = cwd !== root;
  // In a copy, neither a path in the command nor an editable install may lead back to the real tree.
  const paths = [cwd, join(cwd, "src"), environmentVariable("PYTHONPATH")?.replaceAll(root, cwd) ?? []].flat();
  const env = { NO_COLOR: "1", PYTHONDONTWRITEBYTECODE: "1", ...isCopy && { PYTHONPATH: paths.join(delimiter) } };
  const line = command!.replaceAll(root, (same, at) => /[\w.-]/.test(command![at + same.length] ?? "") ? same : cwd);
  const outputLimit = measure ? EVIDENCE_KEPT : undefined;
  const asWritten = (): Promise<Tested> => supervise(inShell(line), { cwd, env, seconds, outputLimit });
  // Loaded on use: every hook loads this module, and few run tests.
  const { runCommandLine } = await import("../../app/test_runs/mod.ts");
  const isOutputRead = measure || role === "metric";
  const running = isOutputRead ? asWritten() : runCommandLine(line, { root: cwd, env, seconds }, asWritten);
  const { ending, code, stdout, stderr, passed } = await running;
  const output = [stdout, stderr].map((text) => text.trim()).filter(Boolean).join("\n").split(cwd).join(".");
  if (ending !== "exit" || NOT_STARTED.includes(code)) {
    return { ending: ending === "exit" ? "unstarted" : ending, code, output };
  }
  if (measure) return code === 0 ? await measured(runner, measure, stdout) : { ending: "unjudged", code, output };
  if (role === "metric") {
    const last = stdout.trim().split("\n").at(-1)!;
    const numbers = last.match(/(?<![\w.])-?\d+(\.\d+)?(e[-+]?\d+)?/gi) ?? [];
    const value = numbers.length === 1 ? Number(numbers[0]) : NaN;
    if (code === 0) {
      return Number.isFinite(value) ? { ending, code, output, value } : { ending: "no-number", code, output };
    }
  }
  return { ending: code === 0 && (passed ?? reportedTests(output)) === 0 ? "no-tests" : ending, code, output };
}

async function gated({ keys, project, seconds }: Runner, contract: string, root: string): Promise<Outcome> {
  const trusted = new Map(Object.entries(keys));
  const { verdict, stage, contracts, facts } = await runGate(join(root, contract), { root, trusted, project, seconds });
  const output = [...contracts.flatMap((each) => each.output ?? []), `${verdict} (${stage})`].join("\n");
  const cut = facts.contrato_corrida?.find(({ fin }) => fin !== "exit")?.fin;
  const ending = verdict === "INVALID" ? "unjudged" : String(cut ?? "exit");
  return { ending, code: verdict === "PASS" ? 0 : 1, output };
}

/** The measure is the baseline's where it had one, and no shadow forgives it. */
async function measured({ root, open = {}, project: approved }: Runner, id: string, text: string): Promise<Outcome> {
  const project = approved ?? await openProject(root, open);
  const path = Deno.makeTempFileSync({ suffix: ".json" });
  try {
    Deno.writeTextFileSync(path, text);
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
    Deno.removeSync(path);
    if (!approved) project.close();
  }
}
