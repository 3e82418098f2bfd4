/** The exit code and the JSON of each verb that prints some, and of each hook, on the fixed inputs. */
import { inParallel } from "../support/command.ts";
import { commitAll } from "../support/git.ts";
import * as inputs from "./inputs.ts";
import { Workplace } from "./releases.ts";
import { shapeOf } from "./shape.ts";

const { AGENT, AGENT_RUN, CHECK_COMMAND, CONTRACT, DEFENCES, DOUBLE, EVAL, MEASURE, POLICIES, PROJECT } = inputs;

/** Each is given a place of its own, and `ask`, which runs a command and records its answer under a name. */
const SCENES = {
  async gate(place, ask) {
    place.put(CONTRACT);
    await commitAll(place.tree);
    await ask("gate lint task.md --json");
    await ask("gate approve task.md --check --json");
    await ask("gate run task.md --json", { note: "green" });
    await ask("gate audit --only composition,orphans,annotations --json");
    await ask("gate github status --json");
    await ask([
      "mutate-code",
      "--target",
      "double.ts",
      "--command",
      CHECK_COMMAND,
      "-j",
      "1",
      "--manifest",
      "../round.json",
      "--json",
    ]);
    await ask("mutate-code merge ../round.json --json");
    await ask("mutate-code merge ../round.json --facts");
    place.put({ "double.ts": inputs.WRONG_DOUBLE });
    await ask("gate run task.md --json", { note: "red" });
    await ask("gate ci --base HEAD --json");
    await ask("gate run task.md --facts");
    const findings = [{ severity: "minor", quote: "double(0)", problem: "Nothing is below 0." }];
    place.write({ "solution.ts": DOUBLE, "opinion.json": JSON.stringify([{ json: { findings } }]) });
    await ask("gate solve task.md --stub ../solution.ts --no-sandbox --json");
    await ask("gate review tests task.md --script ../opinion.json --json");
    place.put({ "task.md": "---\ntask: x\n---\n" });
    await ask("gate lint task.md --json", { note: "red" });
  },

  async measures(place, ask) {
    place.put(PROJECT);
    await commitAll(place.tree);
    await ask("judge --with red.json --json");
    await ask("judge --with green.json --format json");
    await ask("judge --with missing.json --json");
    await ask("judge --zzz --json");
    for (const verb of ["test", "corpus", "acceptance", "mutate", "differential"]) await ask(`${verb} --json`);
    await ask("test --facts");
    await ask("coverage --with red.json --json");
    await ask("fingerprint red.json");
    await ask("diagnostic");
    await ask("census . --facts");
    const observed = await place.expect(0, "case observe envio.peso --with red.json");
    const [path] = /corpus\S+\.caso/.exec(observed);
    await ask(`case revalidate ${path} --json`, { name: "case revalidate CASE --json" });
    place.put({ "catalogos/envio.peso.oracle": MEASURE.replace("<= 0", "<= 5") });
    await ask("changes --json");
    await ask("test --json", { note: "red" });
  },

  async guard(place, ask) {
    place.put({ "add.sh": "echo $(($1 - $2))\n", "check.sh": "test $(sh add.sh 2 1) = 3\n", "frozen.txt": "a\n" });
    const hook = (name, event, note) => {
      const stdin = JSON.stringify({ hook_event_name: name, session_id: "s", cwd: place.tree, ...event });
      return ask("hook", { name: `hook ${name}`, note, stdin });
    };
    const writing = (name) => ({ tool_name: "Write", tool_input: { file_path: place.at(`tree/${name}`) } });
    await place.expect(0, "hook install --command oracle");
    await hook("UserPromptSubmit", { prompt: "Fix the sum" });
    await place.expect(0, [
      "guard",
      "start",
      "Fix the sum",
      "--type=bugfix",
      "--test=sh check.sh",
      "--freeze=frozen.txt",
    ]);
    await hook("PreToolUse", writing("frozen.txt"), "denied");
    await hook("PreToolUse", writing("add.sh"), "allowed");
    place.put({ "old.js": inputs.TANGLED });
    await hook("PostToolUse", writing("old.js"), "blocked");
    place.remove("tree/old.js");
    const settings = { ".claude/settings.json": place.read("tree/.claude/settings.json") };
    place.put({ ".claude/settings.json": "{}" });
    await hook("ConfigChange", { source: "project_settings", file_path: place.at("tree/.claude/settings.json") });
    place.put(settings);
    await ask("guard check --json");
    await ask("guard status --json");
    await ask("guard status --facts");
    await hook("Stop", {}, "refused");
    place.put({ "add.sh": "echo $(($1 + $2))\n" });
    await ask("guard close --json");
    await hook("Stop", {}, "let through");
    await ask("guard log --json");
    await ask("guard signals --json");
    await ask("hook", { note: "no event", stdin: "nothing" });
  },

  async policies(place, ask) {
    place.put({ ...POLICIES, "old.js": inputs.TANGLED, "page.md": "[gone](gone.md)\n" });
    await ask("sense old.js");
    await ask("gate metrics old.js --json");
    await ask("gate complexity old.js --json");
    await ask("gate complexity old.js --facts");
    for (const verb of ["gate rules", "gate linters", "gate scan", "guard docs"]) await ask(`${verb} --json`);
    await ask("gate rubric eval-agent --json");
    await ask("gate scan --facts");
    const findings = [{ severity: "minor", quote: "gone", problem: "It says little." }];
    place.put({ "opinion.json": JSON.stringify([{ json: { findings } }]) });
    await ask("gate review design page.md --script opinion.json --json");
  },

  async evals(place, ask) {
    place.put(EVAL);
    await ask("eval approve eval.md --check --json");
    await ask("eval run eval.md --save before.json --json");
    await ask("eval run eval.md --outputs bad.jsonl --save after.json --json");
    await ask("eval compare before.json after.json --json");
    await ask("eval run eval.md --outputs bad.jsonl --facts");
    await ask("eval audit eval.md --script judge.json --json");
    await ask("eval judge eval.md --script judge.json --json");
  },

  async grounding(place, ask) {
    const { report, evidence } = DEFENCES.check_grounding;
    place.put({ "report.md": report, "run.log": evidence[0] });
    await ask("ground report.md run.log --json");
    await ask("ground report.md run.log --facts");
    for (const [verb, given] of Object.entries(DEFENCES)) {
      await ask(`${verb} - --json`, { stdin: JSON.stringify(given) });
    }
  },

  async agent(place, ask) {
    place.put(AGENT);
    await ask([...AGENT_RUN, "--json"]);
    for (const verb of ["runs", "show 1", "skills"]) await ask(`agent ${verb} --json`);
  },
};

function statementsOf({ code, stdout }) {
  if (stdout.trim() === "") return [`exit ${code}`, "prints nothing"];
  try {
    return [`exit ${code}`, ...shapeOf(JSON.parse(stdout))];
  } catch {
    return [`exit ${code}`, "prints no JSON"];
  }
}

export async function answersOf(build) {
  const scenes = await inParallel(Object.values(SCENES), async (scene) => {
    using place = new Workplace(build);
    const answers = [];
    await scene(place, async (args, { note, name = [args].flat().join(" "), stdin } = {}) => {
      answers.push([note ? `${name} (${note})` : name, statementsOf(await place.oracle(args, { stdin }))]);
    });
    return answers;
  });
  return Object.fromEntries(scenes.flat());
}
