/** A PostToolUse call on a file of 500 lines, beside an empty Deno script; and the two ends of a turn in a large repository. */
import { Folder, run } from "../support/command.ts";
import { commitAll } from "../support/git.ts";
import { race, ratio } from "./race.ts";

const FUNCTIONS = {
  ts: (i) => [
    `export function total${i}(items: number[], limit: number): number {`,
    "  let sum = 0;",
    "  for (const item of items) {",
    `    if (item > limit && item % 2 === 0) sum += item * ${i};`,
    "    else if (item < 0) sum -= 1;",
    "  }",
    "  const scaled = [sum, limit].map((each) => each / 2);",
    "  return scaled[0] > 0 ? sum : limit;",
    "}",
    "",
  ],
  py: (i) => [
    `def total${i}(items: list[int], limit: int) -> int:`,
    "    total = 0",
    "    for item in items:",
    "        if item > limit and item % 2 == 0:",
    `            total += item * ${i}`,
    "        elif item < 0:",
    "            total -= 1",
    "    scaled = [each / 2 for each in (total, limit)]",
    "    return total if scaled[0] > 0 else limit",
    "",
  ],
};
const TOO_DEEP = {
  ts: `function deep(a) { ${"if (a) { ".repeat(5)}a(); ${"}".repeat(5)} }\n`,
  py: `def deep(a):\n${[1, 2, 3, 4, 5].map((depth) => `${" ".repeat(depth)}if a:\n`).join("")}      a()\n`,
};

export async function benchHook(oracle, empty) {
  using folder = new Folder();
  using state = new Folder();
  // The interpreter itself: a version manager's shim takes longer than all the rest.
  const python = (await run(["python3", "-c", "import sys; print(sys.executable)"])).stdout.trim();
  const shell = (input, command) => [
    ...["env", `ORACLE_PYTHON=${python}`, `ORACLE_STATE_DIR=${state.path}`],
    ...["sh", "-c", `exec "$@" < ${input}`, "sh", ...command],
  ];
  function runner(name, text, check) {
    const event = {
      hook_event_name: "PostToolUse",
      tool_name: "Write",
      tool_input: { file_path: folder.at(name), content: text },
    };
    folder.write({ [name]: text, [`${name}.json`]: JSON.stringify(event) });
    return { command: shell(`${name}.json`, oracle("hook")), check };
  }
  const runners = { empty: { command: shell("/dev/null", empty), check: ({ code }) => code === 0 } };
  for (const [ending, lines] of Object.entries(FUNCTIONS)) {
    const text = `${Array.from({ length: 50 }, (_, i) => lines(i)).flat().join("\n")}\n`;
    runners[`${ending}, passes`] = runner(
      `fine.${ending}`,
      text,
      ({ code, output }) => code === 0 && !/\{|hook/.test(output),
    );
    runners[`${ending}, blocks`] = runner(
      `deep.${ending}`,
      text + TOO_DEEP[ending],
      ({ stdout }) => stdout.includes('"block"'),
    );
  }
  console.log("PostToolUse, 500 lines");
  const { empty: floor, ...times } = await race(folder, 21, runners);
  for (const [name, { seconds }] of Object.entries(times)) {
    ratio(`${name} / empty script`, seconds, floor.seconds, { atMost: 8 });
  }
}

export async function benchTurn(oracle) {
  using folder = new Folder();
  using state = new Folder();
  const module = (i) => [`p${i % 40}/m${i % 1000}/f${i}.ts`, FUNCTIONS.ts(i).join("\n")];
  folder.write(Object.fromEntries(Array.from({ length: 20_000 }, (_, i) => module(i))));
  await commitAll(folder.path);
  // A file is read again until its times are two seconds old.
  await new Promise((resolve) => setTimeout(resolve, 2500));
  function runner(event, check) {
    state.write({ [event]: JSON.stringify({ hook_event_name: event, last_assistant_message: "Nothing to change." }) });
    const shell = ["sh", "-c", 'exec "$@" < "$0"', state.at(event)];
    return { command: ["env", `ORACLE_STATE_DIR=${state.path}`, ...shell, ...oracle("hook")], check };
  }
  console.log("A turn that changes nothing, in 20,000 files");
  const times = await race(folder, 9, {
    prompt: runner("UserPromptSubmit", ({ stdout }) => /TURN_HEAD/.test(stdout) && !/systemMessage/.test(stdout)),
    stop: runner("Stop", ({ code, stdout }) => code === 0 && stdout === ""),
  });
  for (const [name, { seconds }] of Object.entries(times)) ratio(`${name}, in seconds`, seconds, 1, { atMost: 1 });
}
