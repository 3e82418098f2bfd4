/** A guarded folder, driven in this process. */
import { tmpdir } from "node:os";
import { join } from "node:path";
import { entryAt } from "../../../app/system/files.ts";
import { generateKey } from "../../../app/system/signing.ts";
import { checkTask } from "../../../plugins/guard/check.ts";
import { startTask } from "../../../plugins/guard/start.ts";
import { statusOf } from "../../../plugins/guard/status.ts";
import { stateFolder } from "../../../plugins/guard/store/places.ts";
import { answerHook } from "../../../plugins/hooks/answer.ts";
import { wording } from "../../../report/text/terminal.ts";
import { Folder, isInstalled } from "../../support/command.ts";

// Test files share one environment, so all of them name one place; each tree has its own folder in it.
Deno.env.set("ORACLE_STATE_DIR", join(tmpdir(), `oracle-test-state-${Deno.uid()}`));
for (const name of ["CLAUDE_PROJECT_DIR", "ORACLE_TRUSTED_KEYS"]) Deno.env.delete(name);

export const needsShell = { ignore: !await isInstalled("sh", "-c", "git --version") };
export const needsPython = { ignore: needsShell.ignore || !await isInstalled("python3", "--version") };

export const textOf = (lines) => lines.map((line) => wording(line, "en")).join("\n");
export const saying = (pattern) => ({ diagnostics }) =>
  diagnostics.some(({ message, help }) => pattern.test(`${message.en} ${help?.en}`));

export const RULE = `measure shop.light:
    from order o
    where o.kg > 900
    summary count(1)
    threshold <= 0 by contract because "the lift"
    blind_spot "does NOT see volume"
`;
export const PROJECT = { "oracle.json": '{"esquema": "oracle.proyecto/v1"}', "catalogs/shop.light.oracle": RULE };

export const nested = (name = "deep") =>
  `export function ${name}(a) { ${"if (a) { ".repeat(5)}a(); ${"}".repeat(5)} }\n`;

export class Tree extends Folder {
  readonly guard = { root: this.path, lang: "en" };
  readonly person = { ...this.guard, isAtTerminal: true };
  readonly state = stateFolder(this.path);

  start(type, criteria, more = {}) {
    const all = [criteria].flat().map((each) => typeof each === "string" ? { command: each } : each);
    return startTask(this.guard, { objective: "the task", type, criteria: all, ...more });
  }

  check(options, guard = {}) {
    return checkTask({ ...this.guard, ...guard }, options);
  }

  async findings() {
    const { findings } = (await statusOf(this.guard)).summary;
    return [...findings.new, ...findings.known];
  }

  /** The rules that stand against the tree, without their prefix. */
  async rules() {
    const standing = (await this.findings()).filter(({ severity, state }) =>
      severity !== "aviso" && state !== "excepted"
    );
    return standing.map(({ rule }) => rule.replace("guardia.", "")).sort();
  }

  async hook(event, fields = {}) {
    const input = JSON.stringify({ hook_event_name: event, session_id: "s", cwd: this.path, ...fields });
    return (await answerHook(input, "en")).replies[0] ?? {};
  }

  /** Makes a key outside the tree, and gives its file and its line for `.oracle/trusted_keys`. */
  async key(name) {
    const path = join(this.state, name);
    return { path, line: `${await generateKey(path, name, this.path)}\n` };
  }

  override [Symbol.dispose]() {
    if (entryAt(this.state)) Deno.removeSync(this.state, { recursive: true });
    super[Symbol.dispose]();
  }
}
