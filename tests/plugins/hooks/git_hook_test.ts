import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { install, uninstall } from "../../../plugins/hooks/git_hook.ts";
import { Folder, isInstalled, run } from "../../support/command.ts";
import { shell } from "../../support/git.ts";

const needsGit = { ignore: !await isInstalled("git", "--version") || Deno.build.os === "windows" };
const HOOK = ".git/hooks/pre-commit";

Deno.test("a hook that was there gets its every byte and its mode back, or is refused", needsGit, async () => {
  using folder = new Folder();
  await shell(folder, "git init");
  const guard = { root: folder.path, lang: "en" };
  const state = () => [Deno.readFileSync(folder.at(HOOK)), Deno.statSync(folder.at(HOOK)).mode];
  for (
    const [text, refusal, mode = 0o750] of [
      ["#!/bin/sh\ngrep -q contrase\xf1a x\nexit 0"],
      ["#!/usr/bin/env -S bash -e\nexec true\n"],
      ["#!/bin/sh\r\necho a\r\n"],
      ["exit 0\n", undefined, 0o644],
      ["\x7fELF\0\xff", /binario/],
      ["#!/usr/bin/env python3\nprint(1)\n", /no es un script de shell/],
      ["#!/opt/sh/node\n", /no es un script de shell/],
      ['#!/bin/sh\n":" //; exec node "$0" "$@"\n', /no es un script de shell/],
    ]
  ) {
    folder.write({ [HOOK]: Buffer.from(text, "latin1") });
    Deno.chmodSync(folder.at(HOOK), mode);
    const before = state();
    if (refusal) await assert.rejects(install(guard, "false"), refusal);
    else {
      for (const command of ["true", "(exit 7)"]) await install(guard, command);
      assert.equal((await run(["sh", HOOK], { cwd: folder.path })).code, 7, text);
    }
    await uninstall(guard);
    assert.deepEqual(state(), before, text);
  }
  await shell(folder, `echo true > shared; ln -sf ../../shared ${HOOK}`);
  await assert.rejects(install(guard, "false"), /enlace/);
  assert.equal(folder.read("shared"), "true\n");
});

Deno.test("the hook goes where git looks for it, from a worktree and with core.hooksPath", needsGit, async () => {
  using folder = new Folder();
  await shell(folder, "git init a; cd a; git commit --allow-empty -m a; git worktree add ../b; mkdir ../b/sub");
  const guard = { root: folder.at("b/sub"), lang: "en" };
  for (const setting of ["true", "git config core.hooksPath .githooks"]) {
    await shell(folder, `cd b; ${setting}`);
    await install(guard, "false");
    await shell(folder, "cd b; ! git commit --allow-empty -m b");
    await install(guard, "no-such-oracle");
    await shell(folder, "cd b; git commit --allow-empty -m b 2>&1 | grep 'this commit is not checked'");
    await uninstall(guard);
    await shell(folder, "cd b; git commit --allow-empty -m b");
  }
});
