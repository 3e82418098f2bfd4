import { join } from "node:path";
import { REPO } from "./command.ts";

/** Puts the stand-in `gh` first on the PATH, with acme/shop#1 open. */
export function standInGitHub(folder, firstIssue = {}) {
  const first = {
    id: 9001,
    number: 1,
    title: "Sum a cart",
    body: null,
    labels: [],
    comments: [],
    children: [],
    ...firstIssue,
  };
  const state = () => JSON.parse(folder.read("gh/state.json"));
  folder.write({
    "gh/gh": `#!/bin/sh\nexec '${Deno.execPath()}' run -q -R -W -E --no-config '${
      join(REPO, "tests/support/gh.ts")
    }' "$@"\n`,
    "gh/state.json": JSON.stringify({ lastId: 9001, changes: 0, issues: [first] }),
  });
  Deno.chmodSync(folder.at("gh/gh"), 0o755);
  return {
    env: { PATH: `${folder.at("gh")}:${Deno.env.get("PATH")}`, GH_STATE: folder.at("gh/state.json") },
    state,
    set: (changes) => folder.write({ "gh/state.json": JSON.stringify({ ...state(), ...changes }) }),
  };
}
