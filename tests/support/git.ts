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
