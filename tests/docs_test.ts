/**
 * Replays the README and each page of docs/ in an empty folder that has a copy of examples/. A block with `file=PATH`
 * is written there. In a `console` block, each `$` line is run, and the lines below it must come out in that order;
 * a line that ends in "…" need only start so. A command is taken to succeed unless "(exit N)" closes it.
 * A page names any other programs that it runs in a `<!-- needs: … -->` line.
 */
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { basename, join } from "node:path";
import { filesUnder } from "../app/system/files.ts";
import { Folder, isInstalled, ORACLE, REPO, run } from "./support/command.ts";

const hasShell = await isInstalled("sh", "-c", "git --version");
const quoted = (words) => words.map((word) => `'${word}'`).join(" ");
// Scripts import the library through this repository's import map.
const PRELUDE = `oracle() { ${quoted(ORACLE)} "$@"; }
deno() {
  if [ "$1" = run ]; then shift; set -- run --config ${quoted([join(REPO, "deno.json")])} "$@"; fi
  ${quoted([Deno.execPath()])} "$@"
}
`;
const env = {
  ORACLE_HOY: "2027-01-04",
  NO_COLOR: "1",
  ...Object.fromEntries(
    ["AUTHOR", "COMMITTER"].flatMap((role) => [[`GIT_${role}_NAME`, "t"], [`GIT_${role}_EMAIL`, "t@example.com"]]),
  ),
};

for (const page of [join(REPO, "README.md"), ...filesUnder(join(REPO, "docs"), [".md"], [])]) {
  const text = Deno.readTextFileSync(page);
  if (!text.includes("```console")) continue;
  const needs = /<!-- needs: (.+) -->/.exec(text)?.[1].split(" ") ?? [];
  const isEquipped = hasShell &&
    (await Promise.all(needs.map((tool) => isInstalled(tool, "--version")))).every(Boolean);
  Deno.test(`${basename(page)} does what it shows`, { ignore: !isEquipped }, async () => {
    using folder = new Folder();
    using state = new Folder();
    cpSync(join(REPO, "examples"), folder.at("examples"), { recursive: true });
    cpSync(join(REPO, "deno.lock"), folder.at("deno.lock"));
    let cwd = ".";
    for (const [, info, body] of text.matchAll(/^```(.*)\n([^]*?)^```$/gm)) {
      const file = /file=(\S+)/.exec(info)?.[1];
      if (file) folder.write({ [join(cwd, file)]: body });
      for (const step of info === "console" ? body.split(/^\$ /m).slice(1) : []) {
        const [command, ...shown] = step.trimEnd().split("\n"), exit = /^\(exit (\d)\)$/.exec(shown.at(-1));
        const { code, stdout } = await run(["sh", "-c", `${PRELUDE}{ ${command}\n} 2>&1`], {
          cwd: folder.at(cwd),
          env: { ...env, ORACLE_STATE_DIR: state.path },
        });
        const printed = stdout.split("\n").values();
        for (const line of shown.slice(0, exit ? -1 : undefined).filter((each) => each !== "" && each.trim() !== "…")) {
          const matches = (each) => line.endsWith("…") ? each.startsWith(line.slice(0, -1)) : each === line;
          assert.ok(printed.some(matches), `$ ${command}\nlacks: ${line}\n${stdout}`);
        }
        assert.equal(code, Number(exit?.[1] ?? 0), `$ ${command}\n${stdout}`);
        cwd = join(cwd, /^cd (\S+)$/.exec(command)?.[1] ?? ".");
      }
    }
  });
}
