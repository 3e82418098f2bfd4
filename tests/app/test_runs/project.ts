import assert from "node:assert/strict";
import { filesIn } from "../../../app/system/tree.ts";
import { relativePath } from "../../../app/system/files.ts";
import { commandToRun, findSuites, runSuite } from "../../../app/test_runs/mod.ts";
import { Folder, run } from "../../support/command.ts";

export function filesOf(texts, root = "/nowhere") {
  return { root, paths: Object.keys(texts), read: (path) => texts[path] };
}

export class Project extends Folder {
  constructor(texts, command) {
    super(texts);
    this.found = findSuites(filesOf(texts, this.path), command);
  }

  async run(options = {}) {
    const suites = await this.found;
    assert.equal(suites.length, 1);
    return await runSuite(suites[0], { root: this.path, seconds: 240, ...options });
  }

  async reproduce(...ids) {
    return await run(["sh", "-c", commandToRun((await this.found)[0], chosen(...ids))], { cwd: this.path });
  }

  get listing() {
    return filesIn([this.path]).map((path) => relativePath(this.path, path));
  }
}

export function chosen(...ids) {
  return ids.map((id) => ({ file: id.split("::")[0], name: id.slice(id.indexOf("::") + 2) }));
}

/** `expected` has every row: its outcome, or that and a pattern for its message. */
export function assertRows(ran, expected, ending = "reported") {
  const outcomes = Object.entries(expected).map(([id, each]) => [id, [each].flat()[0]]);
  assert.deepEqual(ran.tests.map(({ id, outcome }) => [id, outcome]).sort(), outcomes.sort(), ran.output);
  for (const { id, message } of ran.tests) if (Array.isArray(expected[id])) assert.match(message, expected[id][1]);
  assert.equal(ran.ending, ending);
}
