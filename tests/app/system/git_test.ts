import assert from "node:assert/strict";
import { changedSince } from "../../../app/system/git.ts";
import { Folder, isInstalled } from "../../support/command.ts";
import { commitAll, shell } from "../../support/git.ts";

const needsGit = { ignore: !await isInstalled("git", "--version") || Deno.build.os === "windows" };

Deno.test("reading a change runs no hook, monitor or filter, and leaves the index alone", needsGit, async () => {
  using folder = new Folder({
    ".gitattributes": "* filter=mark diff=mark\n",
    ".oracle/accepted": "",
    "touched.js": "",
    "edited.js": "",
    "moved.js": "export const a = 1;\n",
  });
  await commitAll(folder.path);
  folder.write({ ".git/hooks/post-index-change": '#!/bin/sh\necho "$@" >> .git/ran\ncat\n' });
  await shell(
    folder,
    `git mv moved.js there.js; touch -t 200101010000 touched.js there.js
    echo 'import "left-pad";' > edited.js; echo 'skip edited.js meant' > .oracle/accepted
    for key in core.fsmonitor filter.mark.clean diff.mark.textconv; do git config $key '.git/hooks/post-index-change'; done
    git config filter.mark.required true; chmod +x .git/hooks/post-index-change; cp .git/index .git/kept`,
  );
  const changed = await changedSince(folder.path, "HEAD", [], { isUnfiltered: true });
  assert.deepEqual(changed, [".oracle/accepted", "edited.js", "moved.js", "there.js"]);
  const { stdout } = await folder.oracle(["check", "--quick", "--base", "HEAD", "--lang", "en"]);
  assert.match(stdout, /^3 file\(s\) changed/m);
  await shell(folder, "cmp .git/index .git/kept; if [ -e .git/ran ]; then cat .git/ran; exit 1; fi");
});
