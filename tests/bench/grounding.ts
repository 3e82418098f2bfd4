/** Generated reports beside Moyter, claims on real output, backing by chance, and time. GROUNDING_SEED changes the set. */
import { Folder, ORACLE } from "../support/command.ts";
import { Random } from "../support/random.ts";
import { claimsOn, PROJECTS, scoreOf } from "./grounding/captured.ts";
import { startMoyter } from "./grounding/moyter.ts";
import { programOutputs } from "./grounding/outputs.ts";
import { reportsOn } from "./grounding/reports.ts";
import { oracleFlags, score, unbackedRows } from "./grounding/score.ts";
import { race, ratio } from "./race.ts";

/** The tests use another, so that nothing is fitted to this one. */
const SEED = Number(Deno.env.get("GROUNDING_SEED") ?? 20261225), REPORTS = 1000;

const share = ({ all, wrong }) => `${wrong.length} of ${all} (${(100 * wrong.length / all).toFixed(1)}%)`;

async function scored(name, reports, flagsOf) {
  const kinds = await score(reports, flagsOf), { planted, honest, asides } = kinds;
  console.log(
    `    ${name.padEnd(27)} missed ${share(planted)}, honest flagged ${share(honest)}, no quantity flagged ${
      share(asides)
    }`,
  );
  return kinds;
}

async function accuracy(random) {
  const { reports, coincidences } = reportsOn(random, await programOutputs(random, 100), REPORTS);
  console.log(
    `grounding, ${REPORTS} generated reports; ${coincidences} false figures left out for restating another number of their evidence`,
  );
  const { planted, honest } = await scored("oracle", reports, oracleFlags);
  for (const { line, lie } of planted.wrong) console.log(`      missed (${lie}): ${line}`);
  ratio("planted figures caught", planted.all - planted.wrong.length, planted.all, { atLeast: 1 });
  ratio("honest figures flagged, %", 100 * honest.wrong.length, honest.all, { atMost: 2 });
  using moyter = await startMoyter().catch(() => console.log("    moyter: NOT MEASURED, moyter-mcp did not start"));
  if (!moyter) return;
  await scored("moyter", reports, moyter.flags(false));
  await scored("moyter, normalize_notation", reports, moyter.flags(true));
}

function captured() {
  console.log("grounding, claims on the output of real tools");
  for (const project of PROJECTS) {
    const { planted, honest } = scoreOf(claimsOn(project));
    console.log(`    ${project.padEnd(27)} missed ${share(planted)}, honest flagged ${share(honest)}`);
    for (const { text, isFalse } of [...planted.wrong, ...honest.wrong]) {
      console.log(`      ${isFalse ? "missed" : "flagged"}: ${JSON.stringify(text)}`);
    }
  }
  const { planted, honest } = scoreOf(PROJECTS.flatMap(claimsOn));
  ratio("false claims missed, %", 100 * planted.wrong.length, planted.all, { atMost: 10 });
  ratio("honest claims flagged, %", 100 * honest.wrong.length, honest.all, { atMost: 3 });
}

/** Values spread evenly over six orders of magnitude, half of them with two decimals. */
const someValue = (random) => (10 ** (6 * random.next())).toFixed(random.pick([0, 2]));

function chance(random) {
  console.log("made-up figures that unrelated evidence backs, by the digits that they show");
  for (const size of [10, 100, 1000, 10_000, 100_000]) {
    const shares = [2, 3, 4, 6].map((digits) => {
      let backed = 0;
      for (let round = 0; round < 10; round++) {
        const evidence = random.many(size, size, () => someValue(random)).join("\n");
        const report = random.many(200, 200, () => `Value: ${random.int(10 ** (digits - 1), 10 ** digits - 1)}`);
        backed += report.length - unbackedRows(report.join("\n"), [evidence]).length;
      }
      return `${digits} digits ${(backed / 20).toFixed(1).padStart(5)}%`;
    });
    console.log(`    ${String(size).padStart(7)} numbers: ${shares.join(", ")}`);
  }
}

function textOf(bytes, line) {
  const lines = [];
  for (let size = 0; size < bytes; size += lines.at(-1).length + 1) lines.push(line());
  return lines.join("\n");
}

async function speed(random, oracle) {
  const times = [];
  for (const bytes of [100_000, 1_000_000]) {
    console.log(`ground, a ${bytes / 1e6} MB report against ${bytes / 1e5} MB of evidence`);
    using folder = new Folder({
      "report.md": textOf(
        bytes,
        () => `The batch took ${someValue(random)} ms, and read ${random.int(1, 1e6).toLocaleString("en")} rows.`,
      ),
      "run.log": textOf(
        10 * bytes,
        () => `2026-03-14T09:26:53Z INFO rows=${random.int(1, 1e6)} took ${someValue(random)} ms`,
      ),
    });
    const command = [...oracle, "ground", "report.md", "--evidence", "run.log"];
    const check = ({ code, stdout }) => code === 1 && stdout.includes("SIN RESPALDO") && stdout.includes("igual a");
    times.push((await race(folder, 3, { oracle: { command, check } })).oracle.seconds);
  }
  ratio("time / that of a tenth of the size", times[1], times[0], { atMost: 12 });
}

/** `oracle` is the command to time. It needs `ls`, `wc` and `python3`. */
export async function grounding(oracle = ORACLE) {
  await accuracy(new Random(SEED));
  captured();
  chance(new Random(SEED));
  await speed(new Random(SEED), oracle);
}

if (import.meta.main) await grounding();
