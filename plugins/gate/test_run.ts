/** Runs a contract's test command, and watches the files that it must leave alone. */
import { isAbsolute, resolve } from "node:path";
import { commandWords } from "../../app/contracts/command.ts";
import { entryAt, shownPath } from "../../app/system/files.ts";
import { supervise } from "../../app/system/supervise.ts";
import { quoted } from "../../app/system/quote.ts";
import type { Tested } from "../../app/test_runs/mod.ts";
import { wordedAs } from "../../app/verdict/facts.ts";
import type { Relations, Rows } from "../../catalogs/gate/embedded.ts";
import { type Diagnostic, diagnosticsOf, Fault, type Message } from "../../core/diagnostic.ts";
import { joined } from "../../report/messages.ts";
import type { Contract } from "./contract.ts";
import { atKey } from "./facts.ts";
import { fingerprint, isFile, ownPaths } from "./files.ts";
import { words as phrases } from "./messages.ts";
import { type Basis, countedTests, silentTests } from "./test_count.ts";

const OUTPUT_KEPT = 4000;
// Python dates bytecode to the second, so what one run left could stand in for the next edit.
const ENV = { NO_COLOR: "1", PYTHONDONTWRITEBYTECODE: "1" };
const SHELL = /(^|\/)(ba|z|da)?sh -\w*c$/;
// deno-lint-ignore no-control-regex
const COLOURS = /\x1b\[[\d;]*[A-Za-z]|\r(?=\n)/g;

export interface TestOptions {
  /** For each test command; 300 unless given. */
  readonly seconds?: number;
  /** What the tests need in a copy of their tree. */
  readonly env?: Readonly<Record<string, string>>;
  /** Starts each program in place of `supervise`, where it can write only in the tree. Its result may add a `problem`. */
  readonly confined?: typeof supervise;
  /** Stands in for the whole command, so no runner is asked for its report. */
  readonly runTests?: typeof supervise;
}

type Ran = Tested & { readonly problem?: Diagnostic };

export async function testFacts(contract: Contract, options: TestOptions): Promise<Rows> {
  const { testCommand = "", testCwd: cwd, tests, kind } = contract;
  const row = (fin: string, salida: string | Message, codigo = -1, pruebas = 0, segun: Basis = "exit_code"): Rows => ({
    contrato_corrida: [{
      ...atKey(contract, kind === "group" ? "integration_test_command" : "test_command"),
      comando: testCommand,
      fin,
      codigo,
      pruebas,
      segun,
      ...typeof salida === "string" ? { salida } : wordedAs("salida", salida),
    }],
  });
  if (tests !== undefined && !isFile(tests)) return row("missing", phrases.missing(shownPath(tests)));
  if (!entryAt(cwd, true)?.isDirectory) return row("missing", phrases.noFolder(shownPath(cwd)));
  const words = commandWords(testCommand);
  if (words.length === 0) return row("unstarted", phrases.openQuote);
  const ran = await runWords(words, cwd, options).catch((error) => new Fault(diagnosticsOf(error)));
  if (ran instanceof Fault) return row("unstarted", ran.diagnostics[0].message);
  const output = [ran.stdout, ran.stderr].map((text) => text.replace(COLOURS, "").trimEnd()).filter(Boolean).join("\n");
  const { by, count = ran.code === 0 ? await silentTests(words, contract) : 0 } = countedTests(ran, output);
  const kept = output.length > OUTPUT_KEPT ? `…${output.slice(-OUTPUT_KEPT).toWellFormed()}` : output;
  return row(ran.ending, ran.problem ? joined(kept, "\n", ran.problem.message) : kept, ran.code, count, by);
}

async function runWords(words: readonly string[], cwd: string, options: TestOptions): Promise<Ran> {
  const { runTests, confined, seconds = 300 } = options;
  const { runCommandLine, withoutPager } = await import("../../app/test_runs/mod.ts");
  const env = { ...ENV, ...options.env };
  const program = words[0].includes("/") && !isAbsolute(words[0]) ? resolve(cwd, words[0]) : words[0];
  const args = words.slice(1).map((word, at) =>
    at === 1 && SHELL.test(`${program} ${words[1]}`) ? withoutPager(word) : word
  );
  const asWritten = (): Promise<Ran> => (runTests ?? confined ?? supervise)([program, ...args], { cwd, env, seconds });
  if (runTests) return await asWritten();
  // A report that stops short does not say that a limit was reached.
  let stopped: Ran | undefined;
  const watched: typeof confined = confined && (async (...call) => {
    const ran = await confined(...call);
    if (ran.ending !== "exit") stopped = ran;
    return ran;
  });
  const ran = await runCommandLine(
    words.map(quoted).join(" "),
    { root: cwd, env, seconds, confined: watched },
    asWritten,
  );
  return stopped ?? ran;
}

/** Looks at the contract's files now, and again when the result is called. One written and put back shows too. */
export function watchFiles(contract: Contract, root: string): () => Relations["contrato_congelado"][] {
  const watched = (): string[] => ownPaths(contract, root).filter(isFile);
  const look = (each: string): { hash: string; stamp: string } => {
    const { mtime, ctime, ino } = entryAt(each, true) ?? {};
    return { hash: fingerprint(each).slice(0, 16), stamp: JSON.stringify([mtime, ctime, ino]) };
  };
  const before = new Map(watched().map((each) => [each, look(each)]));
  return () =>
    [...new Set([...before.keys(), ...watched()])].map((each) => {
      const was = before.get(each);
      const now = look(each);
      const isPutBack = was?.hash === now.hash && was.stamp !== now.stamp;
      const despues = isPutBack ? `${now.hash} (reescrito)` : now.hash;
      return { contrato: contract.file, archivo: shownPath(each), antes: was?.hash ?? "", despues };
    });
}
