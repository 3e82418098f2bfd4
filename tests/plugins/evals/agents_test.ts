import assert from "node:assert/strict";
import { Folder, isInstalled } from "../../support/command.ts";
import { eventually, isAlive } from "../../support/processes.ts";
import { contractText, jsonLines, outcome } from "./support.ts";

const ACTS = ["noisy", "raise", "zero", "exit", "hang", "fine"];
const KEYS = { agent_entry: "answer", skip_checks: ["schema"], timeout_seconds: 1.5 };
const cases = (acts) => jsonLines(acts.map((act) => ({ id: act, input: { act } })));

const AGENTS = {
  "agent.py": `import os, subprocess, sys, time
from helper import WORD
async def answer(given):
    act = given["act"]
    if act == "noisy": print('{"output": 1}', end=""); os.write(1, b"x" * 200000); sys.stdin.read()
    if act == "raise": raise ValueError("boom")
    if act == "exit": os._exit(0)
    if act == "hang":
        with open(os.path.dirname(__file__) + "/pid", "w") as file: file.write(str(subprocess.Popen(["sleep", "600"]).pid))
        time.sleep(600)
    return 0 if act == "zero" else WORD
`,
  "agent.ts": `import { WORD } from "helper";
export async function answer({ act }: { act: string }) {
  if (act === "noisy") console.log('{"output": 1}'), Deno.stdout.writeSync(new Uint8Array([120]));
  if (act === "raise") throw new Error("boom");
  if (act === "exit") Deno.exit(0);
  if (act === "hang") for (Deno.writeTextFileSync(new URL("pid", import.meta.url), String(Deno.pid));;);
  return act === "zero" ? 0 : WORD;
}
`,
};

for (const [target, source] of Object.entries(AGENTS)) {
  const ignore = target.endsWith(".py") && !await isInstalled("python3", "--version");
  Deno.test(`${target}: a crash, an exit or a hang is that case's error alone`, { ignore }, async () => {
    using folder = new Folder({
      "eval.md": contractText({ ...KEYS, target }),
      "cases.jsonl": cases(ACTS),
      [target]: source,
      "helper.py": 'WORD = "año"',
      "helper.ts": 'export const WORD = "año";',
      "deno.json": '{"imports": {"helper": "./helper.ts"}}',
    });
    const { verdict, stage, report: { facts } } = await outcome(folder, { jobs: 1, facts: true });
    assert.deepEqual([verdict, stage], ["FAIL", "tier1-checks"]);
    assert.deepEqual(facts.eval_texto.map(({ json }) => json), ['"año"', "0", '"año"']);
    const errors = facts.eval_intento.filter(({ estado }) => estado !== "respondio");
    assert.match(
      errors.map(({ caso, estado, detalle }) => `${caso} ${estado} ${detalle}`).join("|"),
      /^raise error \w*Error: boom \(agent\.\w+:[46]\)\|exit error exit 0\|hang plazo > 1.5 s$/,
    );
    await eventually(() => !isAlive(Number(folder.read("pid"))));
    folder.write({ "eval.md": contractText({ ...KEYS, target, agent_entry: "missing" }) });
    const broken = await outcome(folder, { jobs: 1 });
    assert.deepEqual([broken.code, broken.stage, /missing/.test(broken.detail)], [1, "agent", true]);
  });
}

const COUNTING = `import dataclasses, os, time
@dataclasses.dataclass
class Action:
    tool: str
class Reply:
    def __init__(self, n): self.n = n
    def model_dump(self): return {"text": f"n{self.n}.", "citations": [], "trajectory": [Action("search")], "p": float("nan")}
def answer(n):
    with open(os.path.dirname(__file__) + "/asked", "a") as file: file.write(f"{n} ")
    if n == 150: os._exit(3)
    if n == 300: time.sleep(600)
    return Reply(n)
`;

Deno.test("in a batch, a crash or a hang is one case's error, and no case is asked twice", {
  ignore: !await isInstalled("python3", "--version"),
}, async () => {
  const numbers = Array.from({ length: 600 }, (_, n) => n);
  const demands = (n) => ({ expect: { must_contain_any: [`n${n}.`] }, trajectory: { required_tools: ["search"] } });
  using folder = new Folder({
    "eval.md": contractText({ target: "agent.py", agent_entry: "answer", timeout_seconds: 1.5 }),
    "cases.jsonl": jsonLines(numbers.map((n) => ({ id: n, input: n, ...demands(n) }))),
    "agent.py": COUNTING,
  });
  const { failing } = await outcome(folder, { jobs: 1 });
  assert.deepEqual(failing.map(({ id, violations }) => `${id} ${violations[0].detail}`), [
    "150 estado=error detalle=exit 3",
    "300 estado=plazo detalle=> 1.5 s",
  ]);
  assert.equal(folder.read("asked"), `${numbers.join(" ")} `);
});

Deno.test("cases run at the same time, keys stay out of the report, and a missing Deno is named", async () => {
  using folder = new Folder({
    "eval.md": contractText({ target: "agent.js", agent_entry: "answer" }),
    "cases.jsonl": jsonLines(["a", "b"].map((id) => ({ id, input: id, expect: { forbid_contains: ["made-up"] } }))),
    "agent.js": `export function answer(id) {
      Deno.writeTextFileSync(id + ".began", "");
      while ([...Deno.readDirSync(".")].filter(({ name }) => name.endsWith(".began")).length < 2);
      const key = Deno.env.get("OPENAI_API_KEY");
      if (id === "a") throw new Error("rejected " + key);
      return { text: key, citations: [key], trajectory: [] };
    }`,
  });
  const env = { OPENAI_API_KEY: "made-up-key-1" };
  const { output, stdout } = await folder.oracle("eval run eval.md -j 2 --json --save run.json", { env });
  const found = JSON.parse(stdout).results.map(({ failed_checks }) => failed_checks);
  assert.deepEqual(found, [["run"], ["forbid_contains", "groundedness"]]);
  assert.match(output, /rejected \[OPENAI_API_KEY\]/);
  assert.doesNotMatch(output + folder.read("run.json"), /made-up-key/);
  const without = await folder.oracle("eval run eval.md --lang en", { env: { ORACLE_DENO: folder.at("none") } });
  assert.deepEqual([without.code, /needs Deno/.test(without.stdout)], [2, true]);
});

Deno.test("any command is an agent", { ignore: !await isInstalled("sh", "-c", "true") }, async () => {
  using folder = new Folder({
    "eval.md": contractText({ agent_command: "sh agent.sh", skip_checks: "schema" }),
    "cases.jsonl": `{"id": "echo", "input": [1.0, 9007199254740993]}\n${cases(["false", "mute", "fail", "flaky"])}`,
    "agent.sh": `case $ORACLE_EVAL_CASE$ORACLE_EVAL_ROUND in
      echo*) printf 'got '; cat;; false*) echo false;; fail*) echo '"fine"'; echo why >&2; exit 3;;
      flaky1) echo a@example.com;; flaky2) echo '""';; esac`,
  });
  const { flaky, passed, report: { facts } } = await outcome(folder, { repeat: 2, facts: true });
  assert.deepEqual([flaky, passed], [["flaky"], 2]);
  assert.match(facts.eval_texto[0].texto, /^got \[1\.0, ?9007199254740993\]$/);
  assert.deepEqual(facts.eval_intento.slice(1, 4).map(({ detalle }) => detalle), ["", "stdout: 0 B", "exit 3\nwhy"]);
});

Deno.test(
  "an output nested without end is its case's error",
  { ignore: !await isInstalled("cat", "/dev/null") },
  async () => {
    using folder = new Folder({
      "eval.md": contractText({ agent_command: "cat deep.json" }),
      "cases.jsonl": cases(["deep"]),
      "deep.json": `{"trajectory": ${"[".repeat(20000)}${"]".repeat(20000)}}`,
    });
    assert.match((await outcome(folder)).failing[0].violations[0].detail, /depth > 200/);
  },
);
