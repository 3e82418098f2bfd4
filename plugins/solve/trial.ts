/** Puts one text of the target through the gate, and then through a control, each in a copy of its own. */
import { keyHider } from "../../app/providers/mod.ts";
import { runSandboxed } from "../../app/sandbox/mod.ts";
import { shownPath } from "../../app/system/files.ts";
import { supervise } from "../../app/system/supervise.ts";
import { Fault } from "../../core/diagnostic.ts";
import type { CodeSource } from "../../profiles/profile.ts";
import { sabotaged } from "../../profiles/sabotage.ts";
import { type GateOptions, readContract, runGate, testFacts } from "../gate/mod.ts";
import { codeFacts, complexityOf, senseCode } from "./code_facts.ts";
import { copiesOf, type TreeCopy } from "./copies.ts";
import type { Task, Trial } from "./model.ts";
import { toolchainOf } from "./toolchain.ts";

const MEBIBYTES = 2048;
const OUTPUT_BYTES = 1 << 20;

/** A text that was tried before is not run again. */
export async function trialsOf(task: Task): Promise<(code: string) => Promise<Trial>> {
  const { contract, language } = task;
  const withCopy = copiesOf(task);
  const sourceOf = (text: string): CodeSource => ({ file: shownPath(contract.target!), language, text });
  const original = await senseCode(sourceOf(task.original));
  const tried = new Map<string, Promise<Trial>>();
  return (text) => tried.getOrInsertComputed(text, trialOf);

  async function trialOf(text: string): Promise<Trial> {
    const source = sourceOf(text);
    const code = text === task.original ? original : await senseCode(source);
    const { gate, rewritten } = await withCopy(text, async (copy) => {
      const gate = await runGate(copy.contract, optionsIn(copy, task));
      const relocate = (_: string, value: unknown): unknown =>
        typeof value === "string" ? copy.relocated(value) : value;
      const moved = <T>(data: T): T => JSON.parse(JSON.stringify(data), relocate);
      return {
        gate: { ...gate, facts: moved(gate.facts), contracts: moved(gate.contracts) },
        rewritten: copy.rewritten(),
      };
    });
    const found = code.functions.find(({ name, line }) =>
      name === gate.contracts[0].function && line === gate.facts.contrato_funcion[0].linea
    );
    const broken = gate.verdict === "PASS" && found && sabotaged(source, found);
    const control = broken
      ? await withCopy(broken, (copy) => testFacts(readContract(copy.contract), optionsIn(copy, task)))
      : {};
    const facts = {
      ...codeFacts(code, original, contract.text),
      solucion_escritura: rewritten,
      solucion_control: (control.contrato_corrida ?? []).map(({ fin, codigo }) => ({ fin, codigo })),
    };
    return { gate, facts, complexity: complexityOf(code) };
  }
}

function optionsIn(copy: TreeCopy, task: Task): GateOptions {
  return { ...task.gating, root: copy.root, env: copy.env, confined: runnerIn(copy, task) };
}

/** What the tests print goes to a model and into reports, so no key stays in it. */
function runnerIn(copy: TreeCopy, { settings, language, context: { signal } }: Task): typeof supervise {
  const { isUnsandboxed, mebibytes = MEBIBYTES, readOnly } = settings;
  const hidden = keyHider();
  return async (command, { cwd, seconds, env, outputLimit }) => {
    const shared = { cwd, seconds, signal, env };
    if (isUnsandboxed) {
      const ran = await supervise(command, { ...shared, outputLimit, memoryLimit: mebibytes * 2 ** 20 });
      return { ...ran, stdout: hidden(ran.stdout), stderr: hidden(ran.stderr) };
    }
    const toolchain = toolchainOf(language);
    const grants = {
      workspace: copy.root,
      readOnly: [...copy.installed, ...toolchain.readable, ...readOnly],
      env: { ...toolchain.env, ...env },
    };
    const limits = { mebibytes, outputBytes: outputLimit ?? OUTPUT_BYTES };
    const { ending, ...ran } = await runSandboxed({ command }, { ...shared, ...grants, ...limits });
    if (ending === "unstarted") throw new Fault(ran.problem!);
    return {
      ...ran,
      ending: ending === "memory" ? "aborted" : ending,
      stdout: hidden(ran.stdout),
      stderr: hidden(ran.stderr),
    };
  };
}
