/**
 * Real programs, run on seeded inputs. Each output comes with some of the facts that it shows, known from the input or
 * picked out by a pattern for that one program, never by the reader under test.
 */
import { Folder, run } from "../../support/command.ts";

const fact = (kind, value) => ({ kind, value: Number(value) });
const sized = (random, most) => Math.round(10 ** (1 + random.next() * (most - 1)));

async function printed(folder, ...command) {
  return (await run(command, { cwd: folder.path, env: { LC_ALL: "C", NO_COLOR: "1" } })).stdout;
}

async function listing(random) {
  using folder = new Folder();
  const facts = random.many(3, 7, (i) => {
    const size = sized(random, 9), path = folder.at(`part-${i}.dat`), time = random.int(1.6e9, 1.7e9);
    Deno.writeTextFileSync(path, "");
    Deno.truncateSync(path, size);
    Deno.utimeSync(path, time, time);
    return fact("bytes", size);
  });
  return { text: await printed(folder, "ls", "-l"), facts };
}

async function wordCount(random) {
  const files = random.many(2, 4, (i) => [`notes${i}.txt`, "ab c\n".repeat(sized(random, 5))]);
  using folder = new Folder(Object.fromEntries(files));
  const facts = files.map(([, text]) => fact("count", text.length / 5));
  return { text: await printed(folder, "wc", ...files.map(([name]) => name)), facts };
}

async function testRun(random) {
  const passed = random.int(10, 400), failed = random.int(2, 4);
  using folder = new Folder({
    "a_test.js": `for (let i = 0; i < ${
      passed + failed
    }; i++) Deno.test("case" + i, () => { if (i < ${failed}) throw "no"; });`,
  });
  const text = await printed(folder, Deno.execPath(), "test", "--no-config", "--reporter=dot", "a_test.js");
  return { text, facts: [fact("count", passed), fact("count", failed)] };
}

/** A script's tables, JSON, CSV and log lines, in one process for all the records. */
const SCRIPTS = {
  deno: [
    Deno.execPath(),
    "eval",
    "--no-config",
    `for (const r of JSON.parse(await new Response(Deno.stdin.readable).text())) {
    if (r.form === 0) console.table([r.row]);
    else if (r.form === 1) console.log(JSON.stringify(r.row));
    else for (const [key, value] of Object.entries(r.row)) console.log(key + ":", value.toLocaleString(r.form === 2 ? "en" : "de", { maximumFractionDigits: 9 }));
    console.log("\\f");
  }`,
  ],
  python: [
    "python3",
    "-c",
    `import csv, json, logging, pprint, sys
logging.basicConfig(stream=sys.stdout, format="2026-03-14 09:26:53,589 %(levelname)s %(message)s")
for r in json.load(sys.stdin):
    row, form = r["row"], r["form"]
    if form == 0: csv.writer(sys.stdout).writerows([row.keys(), row.values()])
    elif form == 1: pprint.pprint(row)
    elif form == 2: logging.warning(" ".join(f"{k}={v}" for k, v in row.items()))
    else: print("\\n".join(f"{k:<12}{v:>20,}" for k, v in row.items()))
    print("\\f")`,
  ],
};

async function records(random, script, count) {
  const fine = (value, decimals) => Number(value.toFixed(decimals));
  const all = Array.from({ length: count }, () => ({
    form: random.int(0, 3),
    row: {
      rows: sized(random, 7),
      revenue: fine(sized(random, 10.5) + random.next(), 2),
      accuracy: fine(0.3 + random.next() * 0.69, 4),
      change: fine(-1 - random.next() * 60, 2),
      mean: fine(1 + random.next() * 900, random.int(3, 6)),
      elapsed_ms: sized(random, 5),
      p_value: Number((10 ** (-4 - 4 * random.next())).toPrecision(3)),
    },
  }));
  const { stdout } = await run(SCRIPTS[script], { stdin: JSON.stringify(all), env: { NO_COLOR: "1" } });
  const texts = stdout.split("\f\n"), kinds = ["count", "money", "share", "change", "real", "milliseconds", "tiny"];
  return all.map(({ row, form }, i) => ({
    text: texts[i],
    // Nine decimals do not show all the digits of the smallest values.
    facts: Object.values(row).map((value, j) => fact(kinds[j], value)).slice(
      0,
      script === "deno" && form > 1 ? -1 : undefined,
    ),
  }));
}

/** `count` outputs of each of `ls -l`, `wc`, a Deno script and a Python script, and a fifth as many of `deno test`. */
export async function programOutputs(random, count) {
  const outputs = [...await records(random, "deno", count), ...await records(random, "python", count)];
  for (let i = 0; i < count; i++) {
    outputs.push(await listing(random), await wordCount(random));
    if (i % 5 === 0) outputs.push(await testRun(random));
  }
  return outputs;
}
