/** How much each contract's tests would notice: its target is mutated under its own test command. */
import { dirname, join } from "node:path";
import { commandWords } from "../../app/contracts/command.ts";
import { folderAround } from "../../app/system/containment.ts";
import { readSource, relativePath, shownPath } from "../../app/system/files.ts";
import { diagnosticsOf, Fault } from "../../core/diagnostic.ts";
import { languageOfFile, senseSources } from "../../profiles/mod.ts";
import type { TextLine } from "../../report/model.ts";
import type { Contract } from "../gate/mod.ts";
import { joinRounds, type LineRange, mutateCode, observeRound, type Plan, type Round } from "../mutation/mod.ts";
import { messages } from "./messages.ts";
import type { Seen } from "./observation.ts";
import type { Audited } from "./sources.ts";

type Pace = Pick<Plan, "jobs" | "progress">;

export async function observeStrength({ tree, contracts, mutated }: Audited, pace: Pace): Promise<Seen> {
  const rounds = new Map<Contract, Round>();
  for (const contract of mutated) {
    const others = contracts.filter((each) => each !== contract && each.target === contract.target);
    try {
      rounds.set(contract, await roundOf(contract, others, tree.root, pace));
    } catch (error) {
      throw new Fault(diagnosticsOf(error).map((each) => ({ ...each, file: each.file ?? contract.file })));
    }
  }
  const summaries = [...rounds].map(([{ path }, round]) => ({
    contract: relativePath(tree.root, path),
    ...tally(round),
  }));
  const lines = summaries.map(({ contract, killed, mutants, baseline }): TextLine => {
    if (baseline === "pasaron") return messages.killed(contract, killed, mutants);
    return { tone: "warning", text: (baseline ? messages.testsFail : messages.noMutants)(contract) };
  });
  const json = { contracts: summaries };
  if (rounds.size === 0) return { facts: {}, json };
  const { facts, without, tell } = observeRound(joinRounds([...rounds.values()]));
  return { facts, without, lines: [...lines, ...tell().lines!], json };
}

async function roundOf(contract: Contract, others: Contract[], tree: string, pace: Pace): Promise<Round> {
  const { target, tests, testCwd, testCommand } = contract;
  const root = folderAround(tree, [testCwd, ...[target!, tests ?? target!].map(dirname)]);
  const lines = others.length > 0 ? await linesOf(contract, others) : undefined;
  const command = commandWords(testCommand ?? "");
  if (command.length === 0) throw new Fault(messages.noTestCommand());
  const plan = { root, targets: [target!], command, cwd: relativePath(root, testCwd) || "." };
  const round = await mutateCode({ ...pace, ...plan, lines, isWhole: true, waits: true });
  const shown = (file: string): string => shownPath(join(root, file));
  return {
    ...round,
    objetivos: round.objetivos.map((row) => ({ ...row, archivo: shown(row.archivo) })),
    results: round.results.map((result) => ({ ...result, apunta_a: shown(result.apunta_a) })),
  };
}

/** All of the target but the functions that other contracts answer for. */
async function linesOf(contract: Contract, others: readonly Contract[]): Promise<LineRange[]> {
  const target = contract.target!;
  const [{ functions }] = await senseSources([{ ...readSource(target), language: languageOfFile(target)! }]);
  const functionsOf = ({ signature = "", targetLine }: Contract): typeof functions => {
    const words: string[] = signature.split("(")[0].match(/[\p{L}\p{N}_$]+/gu) ?? [];
    return functions.filter(({ name, line }) => words.includes(name) && line === (targetLine ?? line));
  };
  const own = functionsOf(contract), ranges: LineRange[] = [];
  let from = 1;
  for (const { line, function_length } of functions.filter((it) => others.flatMap(functionsOf).includes(it))) {
    ranges.push([from, line - 1]);
    from = Math.max(from, line + function_length);
  }
  return [...ranges, [from, Infinity], ...own.map((it): LineRange => [it.line, it.line + it.function_length - 1])];
}

/** With the members of ccdd-gate's `mutation_audit`. */
function tally({ results, baseline }: Round) {
  const counted = results.filter((each) => !each.equivalente_declarado),
    killed = counted.filter((it) => it.murio).length;
  return {
    baseline: baseline?.estado ?? "",
    mutants: counted.length,
    killed,
    survived: counted.filter(({ estado }) => estado === "pasaron").map((it) => `${it.operador}@L${it.linea}`),
    mutation_score: counted.length > 0 ? Math.round(1000 * killed / counted.length) / 1000 : null,
  };
}
