/** `judge` against DuckDB, and against the last build that had no fast path. It ends with the table of docs/performance.md. */
import { Folder, isInstalled, REPO, run } from "../support/command.ts";
import { gives, race, succeeds } from "./race.ts";
import * as workloads from "./workloads.ts";

const BEFORE = "b5721fe9";
const LIMITS_RAISED = ["--limite", "filas_por_relacion=100000000", "--limite", "bytes_por_archivo=100000000000"];
const FORMATS = { jsonl: "JSON Lines", csv: "CSV" };

/** With 10,000,000 among `sizes`, it also judges five times that, and needs 8 GB of disk. */
export async function benchJudge(deno, tools, sizes) {
  const hasDuckDb = await isInstalled("duckdb", "--version");
  const hasBefore = await bundleBefore(tools.at("before/oracle.js"));
  const judge = (script, files, ...flags) =>
    deno(script, "juzgar", ...files.flatMap((file) => ["--con", file]), ...flags);
  const table = [];

  /** For each format: Oracle, and beside it DuckDB. */
  const runnersFor = ({ relations, expected }) =>
    Object.fromEntries(
      Object.keys(FORMATS).flatMap((format) => [
        [format, { command: judge("oracle.js", relations.map((name) => `${name}.${format}`)), check: gives(expected) }],
        [
          `duckdb ${format}`,
          hasDuckDb && { command: ["duckdb", "-csv", "-f", `${format}.sql`], check: gives(expected) },
        ],
      ]),
    );

  for (const kind of ["filters", "joins"]) {
    for (const rows of sizes) {
      const work = `${kind}, ${rows.toLocaleString("en")} rows`;
      console.log(work);
      using folder = new Folder();
      const written = workloads[kind](folder, rows);
      const document = { command: judge("oracle.js", ["evidencia.json"]), check: gives(written.expected) };
      const times = await race(folder, rows > 1_000_000 ? 3 : 9, { ...runnersFor(written), document });
      table.push(
        compared(`${work}, JSON Lines`, times.jsonl, "DuckDB", times["duckdb jsonl"], { time: 0.9, memory: 1 }),
        compared(`${work}, one JSON file`, times.document, "JSON Lines", times.jsonl, { time: 1.1 }),
        compared(`${work}, CSV`, times.csv, "DuckDB", times["duckdb csv"], { time: 1, memory: 1 }),
      );
      if (kind === "filters" && rows === 10_000_000) await fiftyMillion(folder, written);
    }
  }
  await untidy();
  await twoRows();
  console.log("\n| Work | Seconds | MiB | Against | Seconds | MiB | Time | Memory | Target | |");
  console.log("| --- | --: | --: | --- | --: | --: | --: | --: | --- | --- |");
  for (const row of table) console.log(`| ${row.join(" | ")} |`);

  async function fiftyMillion(folder, written) {
    const work = "filters and totals, 50,000,000 rows";
    console.log(work);
    const check = gives(workloads.filtersAndTotals(folder, written, 5).expected);
    const runnerFor = (format) => ({
      command: judge("oracle.js", [`pedido.${format}`], ...LIMITS_RAISED),
      check,
      rounds: 1,
    });
    const times = await race(folder, 1, { jsonl: runnerFor("jsonl"), csv: runnerFor("csv") });
    for (const [format, name] of Object.entries(FORMATS)) {
      const verdict = verdictOf([times[format].mebibytes / 256], [1]);
      table.push([`${work}, ${name}`, ...figures(times[format]), "", "", "", "", "", "under 256 MiB", verdict]);
    }
  }

  async function untidy() {
    const work = "untidy, 1,000,000 rows";
    console.log(work);
    using folder = new Folder();
    const written = workloads.untidy(folder, 1_000_000);
    const before = (format) =>
      hasBefore &&
      { command: judge("before/oracle.js", [`pedido.${format}`]), check: gives(written.expected), rounds: 1 };
    const times = await race(folder, 5, {
      ...runnersFor(written),
      "before jsonl": before("jsonl"),
      "before csv": before("csv"),
    });
    for (const [format, name] of Object.entries(FORMATS)) {
      table.push(
        compared(`${work}, ${name}`, times[format], BEFORE, times[`before ${format}`], { time: 1 }),
        compared(`${work}, ${name}`, times[format], "DuckDB", times[`duckdb ${format}`], {}),
      );
    }
  }

  async function twoRows() {
    console.log("two rows");
    using folder = new Folder();
    workloads.twoRows(folder);
    const check = gives({ rango: 0 });
    const times = await race(folder, 41, {
      oracle: { command: judge("oracle.js", ["evidencia.json"]), check },
      before: hasBefore && { command: judge("before/oracle.js", ["evidencia.json"]), check },
      empty: { command: deno("empty.js"), check: succeeds },
    });
    table.push(
      compared("two rows", times.oracle, BEFORE, times.before, { time: 1 }),
      compared("two rows", times.oracle, "an empty script", times.empty, {}),
    );
  }
}

async function bundleBefore(outfile) {
  using checkout = new Folder();
  const script = 'git -C "$1" archive "$2" | tar x && "$3" run -qA .ci/bundle.ts "$4"';
  return succeeds(
    await run(["sh", "-c", script, "sh", REPO, BEFORE, Deno.execPath(), outfile], { cwd: checkout.path }),
  );
}

function figures({ seconds = NaN, mebibytes = NaN } = {}) {
  return [seconds.toFixed(seconds < 0.2 ? 3 : 2), mebibytes.toFixed(0)];
}

/** `targets` are the most that the ratios of time and memory may be. */
function compared(work, ours, name, theirs, targets) {
  const ratios = { time: ours.seconds / theirs?.seconds, memory: ours.mebibytes / theirs?.mebibytes };
  const target = Object.entries(targets).map(([what, most]) => `${what} ≤ ${most}`).join(", ");
  const verdict = target && verdictOf(Object.keys(targets).map((what) => ratios[what]), Object.values(targets));
  return [
    work,
    ...figures(ours),
    name,
    ...figures(theirs),
    ratios.time.toFixed(2),
    ratios.memory.toFixed(2),
    target,
    verdict,
  ];
}

function verdictOf(ratios, targets) {
  if (ratios.every((ratio, i) => ratio <= targets[i])) return "met";
  Deno.exitCode = 1;
  return ratios.some(Number.isNaN) ? "NOT MEASURED" : "MISSED";
}
