import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { WASM_FILES } from "../app/system/grammars.ts";
import { Folder, isInstalled, REPO, run } from "./support/command.ts";
import { commitAll } from "./support/git.ts";
import { doMainJob } from "./support/main_job.ts";

const deno = Deno.execPath();
const installed = (folder) => [folder.at(Deno.build.os === "windows" ? "root/bin/oracle.cmd" : "root/bin/oracle")];

async function succeed(command, options) {
  const { code, output } = await run(command, options);
  assert.equal(code, 0, output);
}

/** The shim that `deno install` writes looks for `deno` on the PATH. */
function withDeno(env = {}) {
  return { PATH: `${join(deno, "..")}${Deno.build.os === "windows" ? ";" : ":"}${Deno.env.get("PATH")}`, ...env };
}

/** A bundle takes half a minute to build, so one that is under test is copied. */
async function bundleInto(folder) {
  const built = Deno.env.get("ORACLE_BUNDLE");
  if (!built) {
    return await succeed([deno, "run", "-A", join(REPO, ".ci/bundle.ts"), folder.at("oracle.js")], { cwd: REPO });
  }
  cpSync(built, folder.at("oracle.js"));
  cpSync(join(built, "../oracle-grammars"), folder.at("oracle-grammars"), { recursive: true });
}

Deno.test("the bundle does the main job with no sources, packages or network, bare and installed", async () => {
  using folder = new Folder();
  await bundleInto(folder);
  assert.ok(!folder.read("oracle.js").includes(REPO));
  const env = { DENO_DIR: folder.at("empty-cache") };
  await doMainJob([
    deno,
    "run",
    "-A",
    `--deny-read=${REPO}core,${REPO}catalogs`,
    "--deny-net",
    "--no-npm",
    "--no-remote",
    "--no-config",
    folder.at("oracle.js"),
  ], env);
  folder.write({
    "code/a.go": "package a\nfunc fromGo() {}",
    "code/b.ts": "function fromTs() {}",
    "code/tsconfig.json": "{}",
  });
  const sensed = await run([deno, "run", "-A", "--no-npm", "--no-config", "oracle.js", "sensar", "code"], {
    cwd: folder.path,
    env,
  });
  assert.match(sensed.output, /fromGo[^]*fromTs/);
  const hello = '{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"processId":null,"capabilities":{}}}';
  const lsp = (...grants) => [deno, "run", ...grants, "--no-config", folder.at("oracle.js"), "lsp"];
  const server = new Deno.Command(deno, { args: lsp("-R", "-E").slice(1), stdin: "piped", stdout: "piped" }).spawn();
  const writer = server.stdin.getWriter();
  await writer.write(new TextEncoder().encode(`Content-Length: ${hello.length}\r\n\r\n${hello}`));
  let heard = "";
  for await (const text of server.stdout.pipeThrough(new TextDecoderStream())) {
    if ((heard += text).endsWith("}")) await writer.close();
  }
  await server.status;
  assert.match(heard, /hoverProvider/);
  assert.match((await run(lsp("-R"), { cwd: folder.path })).output, /falta un permiso[^]*--allow-env/);
  await succeed([deno, "install", "-g", "-A", "--no-config", "--root", "root", "-n", "oracle", "oracle.js"], {
    cwd: folder.path,
    env,
  });
  await doMainJob(installed(folder), withDeno(env));
});

Deno.test(
  "a clone of a git URL installs, and does the main job",
  { ignore: !await isInstalled("git", "--version") },
  async () => {
    using folder = new Folder();
    cpSync(REPO, folder.at("origin"), {
      recursive: true,
      filter: (path) =>
        ![".git", "dist", ".tools", "tests", "corpus"].includes(basename(path)) || path.includes("core"),
    });
    await commitAll(folder.at("origin"));
    await succeed(["git", "clone", pathToFileURL(folder.at("origin")).href, "clone"], { cwd: folder.path });
    await succeed([
      deno,
      "install",
      "-g",
      "-A",
      "--root",
      "../root",
      "-n",
      "oracle",
      "--config",
      "deno.json",
      "main.ts",
    ], { cwd: folder.at("clone") });
    await doMainJob(installed(folder), withDeno());
    folder.write({
      "code/a.c": "int fromC() { return 0; }",
      "code/b.go": "package a\nfunc fromGo() {}",
      "code/c.kt": "fun fromKotlin() {}\n",
      "code/d.swift": "func fromSwift() {}\n",
    });
    const sensed = await run([...installed(folder), "sensar", "code"], { cwd: folder.path, env: withDeno() });
    assert.match(sensed.output, /fromC[^]*fromGo[^]*fromKotlin[^]*fromSwift/);
    const kept = folder.read("root/bin/.oracle/deno.lock");
    for (const file of Object.values(WASM_FILES)) {
      assert.ok(kept.includes(`"npm:${/^(@.+?\/)?[^/]+/.exec(file)[0]}@`), file);
    }
  },
);
