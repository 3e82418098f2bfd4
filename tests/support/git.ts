import assert from "node:assert/strict";
import { run } from "./command.ts";

const AUTHOR = ["-c", "user.name=t", "-c", "user.email=t@example.com"];

/** Makes `cwd` a repository whose one commit holds all of its files. */
export async function commitAll(cwd) {
  for (const args of [["init"], ["add", "."], [...AUTHOR, "commit", "-m", "all"]]) {
    const { code, output } = await run(["git", ...args], { cwd });
    assert.equal(code, 0, output);
  }
}

/** Runs `script` in a test's folder, where git has an author and may clone a submodule from a path. */
export async function shell(folder, script) {
  const git = `git() { command git ${AUTHOR.join(" ")} -c protocol.file.allow=always "$@"; }`;
  const { code, output } = await run(["sh", "-ec", `${git}; ${script}`], { cwd: folder.path });
  assert.equal(code, 0, output);
}
