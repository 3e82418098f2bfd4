import { inShell, supervise } from "../../../app/system/supervise.ts";
import type { Case } from "../dataset.ts";
import { parsedJson } from "../fields.ts";
import { type Agent, died, LONGEST_OUTPUT, type Outcome, timedOut, TOO_LONG } from "./agent.ts";

/** One run a case: the input on standard input, and the output, JSON or else plain text, on standard output. */
export function commandAgent(command: string, cwd: string, seconds: number): Agent {
  async function outcomeOf({ input, key }: Case, round: number): Promise<Outcome> {
    const env = { ORACLE_EVAL_CASE: key.replaceAll("\0", ""), ORACLE_EVAL_ROUND: String(round) };
    const options = { cwd, env, seconds, input: `${input}\n`, outputLimit: LONGEST_OUTPUT };
    const { ending, code, stdout, stderr, isTruncated } = await supervise(inShell(command), options);
    if (ending === "timeout") return timedOut(seconds);
    if (code !== 0) return died(ending === "exit" ? `exit ${code}` : ending, stderr);
    if (isTruncated && stdout.length > stderr.length) return TOO_LONG;
    if (stdout === "") return { state: "sin_salida", detail: "stdout: 0 B" };
    const output = parsedJson(stdout);
    return { state: "respondio", output: output === undefined ? stdout.replace(/\r?\n$/, "") : output };
  }
  return {
    async answer([first], round) {
      const began = performance.now();
      const outcome = await outcomeOf(first, round);
      return [{ case: first, round, outcome, milliseconds: Math.round(performance.now() - began) }];
    },
  };
}
