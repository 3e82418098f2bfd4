/** Drives the agent with a script, in folders of the test's own. */
import { runObjective } from "../../../plugins/agent/run.ts";
import { ScriptedProvider } from "../../../app/providers/mod.ts";
import { sandboxProblem } from "../../../app/sandbox/mod.ts";
import { Folder, isInstalled } from "../../support/command.ts";

export const hasPython = await isInstalled("python3", "--version");
export const hasSandbox = hasPython && !await sandboxProblem();

export const call = (name, args = {}) => ({ tool_calls: [{ name, arguments: args }] });
export const ts = (code) => call("execute_typescript", { code });
export const py = (code) => call("execute_python", { code });
/** Python starts faster. */
export const PRODUCT = hasSandbox ? py("print(17 * 23)") : ts("console.log(17 * 23)");

/** One sub-task of `actions`, an approving critic, and `reports` in turn, the last of them for as long as it is asked. */
export function script(actions, ...reports) {
  return [
    { json: { subtasks: ["do it"] } },
    ...actions,
    "Finished.",
    { json: { verdict: "done", reason: "", lesson: "" } },
    ...reports.map((report, i) => ({
      json: typeof report === "string" ? { report } : report,
      repeat: i === reports.length - 1,
    })),
  ];
}

export class Home extends Folder {
  constructor(files = {}) {
    super({ "config/.keep": "", ...files });
  }

  get env() {
    return { ORACLE_AGENT_DATA: this.at("data"), ORACLE_AGENT_CONFIG: this.at("config"), ORACLE_LANG: "en" };
  }

  agent(args, options = {}) {
    return this.oracle(["agent", ...args], { ...options, env: { ...this.env, ...options.env } });
  }

  async run(replies, { objective = "Multiply 17 by 23", ...options } = {}) {
    const events = [], provider = Array.isArray(replies) ? new ScriptedProvider(replies) : replies;
    const places = { dataDir: this.at("data"), configDir: this.at("config") };
    const settings = { ...places, lang: "en", archive: false, onEvent: (event) => events.push(event), ...options };
    const run = await runObjective(objective, provider, settings);
    const of = (type) => events.filter((event) => event.type === type);
    return {
      ...run,
      of,
      requests: provider.requests,
      seen: of("observation").map(({ outcome, text }) => `${outcome}: ${text}`),
      failing: run.verdict.verdicts.filter(({ kind }) => kind !== "green").map(({ measure }) =>
        measure.id.split(".")[1]
      ),
    };
  }
}

export function assertEach(texts, patterns) {
  const wrong = patterns.findIndex((pattern, i) => !pattern.test(texts[i] ?? ""));
  if (wrong >= 0 || texts.length !== patterns.length) {
    throw new Error(
      `${patterns[wrong] ?? "the count"} does not fit:\n${texts.map((text, i) => `${i} ${text}`).join("\n")}`,
    );
  }
}
