/** Puts one text of the target through the gate, and then through a control, each in a copy of its own. */
import type { Row } from "../../app/verdict/facts.ts";
import { shownPath } from "../../app/system/files.ts";
import { supervise } from "../../app/system/supervise.ts";
import { Fault } from "../../core/diagnostic.ts";
import type { CodeLanguage, CodeSource } from "../../profiles/profile.ts";
import { type Contract, runGate } from "../gate/mod.ts";
import { keyHider } from "../../app/providers/mod.ts";
import { runSandboxed } from "../../app/sandbox/mod.ts";
import { codeFacts, complexityOf, senseCode } from "./code_facts.ts";
import { sabotaged } from "./control.ts";
import { copiesOf, type TreeCopy } from "./copies.ts";
import type { SolveOptions, Trial } from "./model.ts";

const MEBIBYTES = 2048, OUTPUT_BYTES = 1 << 20;

export interface Task {
  readonly contract: Contract;
  readonly root: string;
  readonly language: CodeLanguage;
  /** The target as it was found; empty if there was none. */
  readonly original: string;
}

export async function trialsOf(task: Task, options: SolveOptions): Promise<(code: string) => Promise<Trial>> {
  const { contract, root, language } = task;
  const withCopy = copiesOf(contract, root, language);
  const sourceOf = (text: string): CodeSource => ({ file: shownPath(contract.target!), language, text });
  const original = await senseCode(sourceOf(task.original));

  return async (text) => {
    const source = sourceOf(text), code = text === task.original ? original : await senseCode(source);
    let again: ((copy: TreeCopy) => ReturnType<typeof supervise>) | undefined;
    const { gate, rewritten } = await withCopy(text, async (copy) => {
      const runTests: typeof supervise = (words, settings) => {
        again = (other) => {
          const moved = (path: string): string => path.replaceAll(copy.root, () => other.root);
          return runnerIn(other, options)(words.map(moved), { ...settings, cwd: moved(settings.cwd!) });
        };
        return runnerIn(copy, options)(words, settings);
      };
      const gate = await runGate(copy.contract, { ...options, root: copy.root, runTests });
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
    const control = broken && again ? await withCopy(broken, again) : undefined;
    const controls: Row[] = control ? [{ fin: control.ending, codigo: control.code }] : [];
    const facts = {
      ...codeFacts(code, original, contract.text),
      solucion_escritura: rewritten,
      solucion_control: controls,
    };
    return { gate, facts, complexity: complexityOf(code) };
  };
}

/** What the tests print goes to a model and into reports, so no key stays in it. */
function runnerIn(copy: TreeCopy, options: SolveOptions): typeof supervise {
  const { isUnsandboxed, mebibytes = MEBIBYTES, readOnly = [], lang = "es" } = options, hidden = keyHider();
  return async (command, { cwd, seconds, signal, env: given }) => {
    const shared = { cwd, seconds, signal, env: { ...given, ...copy.env } };
    if (isUnsandboxed) {
      const ran = await supervise(command, { ...shared, memoryLimit: mebibytes * 2 ** 20 });
      return { ...ran, stdout: hidden(ran.stdout), stderr: hidden(ran.stderr) };
    }
    const grants = { workspace: copy.root, readOnly: [...copy.installed, ...readOnly] };
    const { ending, problem, ...ran } = await runSandboxed({ command }, {
      ...shared,
      ...grants,
      mebibytes,
      outputBytes: OUTPUT_BYTES,
    });
    if (ending === "unstarted") throw new Fault(problem!);
    const stderr = hidden(ran.stderr) + (problem ? `\n${problem.message[lang]}` : "");
    return { ...ran, ending: ending === "memory" ? "aborted" : ending, stdout: hidden(ran.stdout), stderr };
  };
}
