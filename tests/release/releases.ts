/** What each release offered is a floor: a later build may add to it, and may lose nothing. */
import assert from "node:assert/strict";
import { delimiter, dirname, join } from "node:path";
import { Folder, ORACLE, REPO, run } from "../support/command.ts";

/** A checkout, and the command that runs it. */
export const THIS_BUILD = { root: REPO, command: ORACLE };

export function folderOf(release) {
  return join(import.meta.dirname, release);
}

/** Each folder here is named after a released commit. */
export const RELEASES = [...Deno.readDirSync(import.meta.dirname)]
  .filter((entry) => entry.isDirectory)
  .map((entry) => entry.name)
  .sort();

export function pinned(release, part) {
  return JSON.parse(Deno.readTextFileSync(join(folderOf(release), `${part}.json`)));
}

/** Both hold lists of statements, by subject. */
export function assertNothingLost(released, today) {
  assert.notDeepEqual(released, {});
  const lost = Object.entries(released).flatMap(([subject, statements]) => {
    if (!today[subject]) return [`${subject} is gone`];
    return statements.filter((each) => !today[subject].includes(each)).map((each) => `${subject} lost ${each}`);
  });
  assert.deepEqual(lost, []);
}

/** A tree to work in, beside a home of its own, on a fixed day. */
export class Workplace extends Folder {
  constructor(readonly build, files = {}) {
    super({ "tree/.keep": "", "config/.keep": "" });
    this.put(files);
  }

  get tree() {
    return this.at("tree");
  }

  get env() {
    return {
      PATH: dirname(Deno.execPath()) + delimiter + Deno.env.get("PATH"),
      ORACLE_LANG: "en",
      ORACLE_HOY: "2026-12-27",
      ORACLE_STATE_DIR: this.at("state"),
      ORACLE_AGENT_DATA: this.at("agent"),
      ORACLE_AGENT_CONFIG: this.at("config"),
      ORACLE_SIGNING_KEY: this.at("key"),
      ORACLE_TRUSTED_KEYS: "",
    };
  }

  /** Writes files into the tree. */
  put(files) {
    this.write(Object.fromEntries(Object.entries(files).map(([name, content]) => [`tree/${name}`, content])));
  }

  override oracle(args, options = {}) {
    const words = typeof args === "string" ? args.split(" ") : args;
    return run([...this.build.command, ...words], { cwd: this.tree, ...options, env: { ...this.env, ...options.env } });
  }

  /** Runs a command that must exit with `code`, and gives its standard output. */
  async expect(code, args, options = {}) {
    const result = await this.oracle(args, options);
    assert.equal(result.code, code, `oracle ${args}\n${result.output}`);
    return result.stdout;
  }
}
