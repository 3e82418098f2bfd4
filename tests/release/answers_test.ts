import assert from "node:assert/strict";
import { isInstalled } from "../support/command.ts";
import { answersOf } from "./answers.ts";
import { assertNothingLost, pinned, RELEASES, THIS_BUILD } from "./releases.ts";

const needsGit = { ignore: !await isInstalled("git", "--version") };

Deno.test("verbs and hooks keep the JSON keys and the exit codes of each release", needsGit, async () => {
  const today = await answersOf(THIS_BUILD);
  for (const release of RELEASES) assertNothingLost(pinned(release, "answers"), today);
});

Deno.test("an answer is pinned for every verb that takes --json", () => {
  for (const release of RELEASES) {
    const commands = Object.keys(pinned(release, "answers"));
    const verbs = pinned(release, "verbs").filter(({ flags }) => flags.some(({ en }) => en === "json"));
    const unpinned = verbs.filter(({ en }) => !commands.some((command) => command.startsWith(`${en} `)));
    assert.deepEqual(unpinned.map(({ en }) => en), []);
  }
});
