import assert from "node:assert/strict";
import { SANDBOX_ARGUMENT } from "../../../app/project/workspace.ts";
import { runSandboxed, sandboxProblem } from "../../../app/sandbox/mod.ts";
import { DEFAULT_LIMITS } from "../../../app/sandbox/model.ts";
import { runTypeScript } from "../../../app/sandbox/typescript.ts";
import { scriptChild } from "../../../app/udf/script.ts";
import { Folder, isInstalled, ORACLE, REPO, run } from "../../support/command.ts";

const hasBubblewrap = Deno.build.os === "linux" && !await sandboxProblem();
const hasPython = hasBubblewrap && await isInstalled("python3", "--version");
// The watchdog of supervised processes lives as long as the test process.
const test = (name, isPossible, fn) =>
  Deno.test({ name, ignore: !isPossible, sanitizeResources: false, sanitizeOps: false, fn });

const FILES = {
  "work/lib/sum.ts": "export const sum = (xs: number[]): number => xs.reduce((a, b) => a + b, 0);",
  "work/data.json": "[1, 2, 3]",
  "extra/note.txt": "granted",
  "home/secret.json": '"s3cret"',
  "home/secret.ts": 'console.log("s3cret");',
};
const grantsIn = (folder) => ({
  ...DEFAULT_LIMITS,
  seconds: 20,
  workspace: folder.at("work"),
  readOnly: [folder.at("extra")],
});

function listener() {
  const socket = Deno.listen({ hostname: "127.0.0.1", port: 0 }), seen = { port: socket.addr.port, visits: 0 };
  (async () => {
    for await (const connection of socket) seen.visits++, connection.close();
  })();
  return Object.assign(seen, { [Symbol.dispose]: () => socket.close() });
}

/** The ways in which a script is started: bare, in bubblewrap, and as a binary with every permission starts itself. */
const WAYS = {
  "on permissions alone": (text, settings) => runTypeScript(text, settings, false),
  ...hasBubblewrap && { "in bubblewrap": (typescript, settings) => runSandboxed({ typescript }, settings) },
  "as a binary": async (text, settings) => {
    const { input } = scriptChild(text, settings), flags = ["--unstable-worker-options", "--no-remote"];
    const words = [...ORACLE.toSpliced(2, 0, ...flags), SANDBOX_ARGUMENT, "script"];
    return await run(words, { stdin: input, cwd: settings.workspace });
  },
};

for (const [way, script] of Object.entries(WAYS)) {
  test(`TypeScript ${way} has its grants and nothing else`, true, async () => {
    using folder = new Folder(FILES), server = listener();
    const home = JSON.stringify(folder.at("home/")), extra = JSON.stringify(folder.at("extra/"));
    const { code, stdout, stderr } = await script(
      `import { sum } from "./lib/sum.ts";
      import data from "./data.json" with { type: "json" };
      import fs from "node:fs";
      fs.writeFileSync("out.txt", String(sum(data)));
      if (import.meta.main) console.log(await Deno.readTextFile("out.txt"), Deno.readTextFileSync(${extra} + "note.txt"));
      const load = (url, type) => (0, eval)("(url, options) => imp" + "ort(url, options)")(url, type && { with: { type } });
      const tries = {
        read: () => Deno.readTextFileSync(${home} + "secret.json"),
        nodeRead: () => fs.readFileSync("../home/secret.json"),
        write: () => Deno.writeTextFileSync(${extra} + "note.txt", "changed"),
        link: () => Deno.symlinkSync(${home}, "way"),
        hardLink: () => Deno.linkSync(${home} + "secret.json", "hard"),
        json: () => load("file://" + ${home} + "secret.json", "json"),
        module: () => load("file://" + ${home} + "secret.ts"),
        remote: () => load("http://127.0.0.1:${server.port}/a.ts"),
        connect: () => Deno.connect({ hostname: "127.0.0.1", port: ${server.port} }),
        env: () => Deno.env.toObject(),
        run: () => new Deno.Command(Deno.execPath(), { args: ["-V"] }).outputSync(),
        worker: () => new Promise((resolve, reject) => {
          const worker = new Worker("file://" + ${home} + "secret.ts", { type: "module" });
          worker.onerror = (event) => (event.preventDefault(), reject());
        }),
        thread: async () => {
          const { Worker } = await load("node:worker_threads");
          const source = "import x from 'file://" + ${home} + "secret.json' with { type: 'json' }; console.log(x)";
          const thread = new Worker(new URL("data:text/javascript," + source));
          await new Promise((resolve, reject) => thread.on("exit", resolve).on("error", reject));
        },
      };
      for (const [name, each] of Object.entries(tries)) try { await each(); console.log("allowed", name); } catch {}
      setTimeout(() => { console.error("later"); Deno.exit(7); }, 1);`,
      grantsIn(folder),
    );
    assert.deepEqual([stdout, code, server.visits], ["6 granted\n", 7, 0]);
    assert.match(stderr, /^later$/m);
    assert.doesNotMatch(stderr, /s3cret/);
    assert.equal(folder.read("work/out.txt"), "6");
  });
}

test("a script's own failures are told from its limits", true, async () => {
  using folder = new Folder(FILES);
  const table = [
    ["console.log(1); setTimeout(() => console.log(2), 20)", {}, "exit", 0, /^1\n2\n$/],
    ["throw new RangeError('no')", {}, "exit", 1, /^Uncaught RangeError: no\n/],
    ["Promise.reject(new Error('late'))", {}, "exit", 1, /late/],
    ["await new Promise(() => {})", {}, "exit", 1, /^$/],
    ["process.exitCode = 3", {}, "exit", 3, /^$/],
    ["Deno.writeTextFileSync('a', '')", { isReadOnly: true }, "exit", 1, /NotCapable/],
    ["let a = ;", {}, "exit", 1, /^<script>:1:9: syntax error/],
    ["import '../home/secret.ts'", {}, "exit", 1, /outside the workspace/],
    ["import 'npm:left-pad'", {}, "exit", 1, /not allowed/],
    ["while (true);", { seconds: 0.3 }, "timeout", -1, /^$/],
    ["const all = []; while (true) all.push(new Uint8Array(1e7).fill(1));", { mebibytes: 200 }, "memory", -1, /^$/],
    ["console.log('a'.repeat(1e6) + 'z')", { outputBytes: 8 }, "exit", 0, /^aaaa\n…\naaz\n$/],
  ];
  for (const [text, limits, ending, code, output] of table) {
    const ran = await runTypeScript(text, { ...grantsIn(folder), ...limits }, false);
    assert.deepEqual([text, ran.ending, ran.code], [text, ending, code]);
    assert.match(ran.stdout + ran.stderr, output);
  }
});

test("a link does not lead a script out of its workspace", Deno.build.os !== "windows", async () => {
  using folder = new Folder(FILES);
  Deno.symlinkSync("../../home", folder.at("work/lib/way"));
  const reads = "console.log(Deno.readTextFileSync('lib/way/secret.json'))";
  const refused = await runTypeScript(reads, grantsIn(folder), false);
  assert.equal(refused.ending, "unstarted");
  assert.match(refused.problem.message.en, /lib\/way can lead out/);
  for (const typescript of [reads, "import './lib/way/secret.ts'"]) {
    const { code, stdout } = await runSandboxed({ typescript }, grantsIn(folder));
    assert.deepEqual([code !== 0, stdout], [true, ""]);
  }
});

test("Python has its grants, and no other file, variable or listener", hasPython, async () => {
  using folder = new Folder({ ...FILES, "work/helper.py": "six = 6" }), server = listener();
  const python = `
import os, socket, helper
open("out.txt", "w").write("made")
print(helper.six, open("../extra/note.txt").read(), os.environ["GIVEN"], os.listdir(os.environ["HOME"]))
print([name for name in os.environ if not name.startswith("ORACLE_TREE")])
for each in [lambda: open("../home/secret.json"), lambda: open("../extra/note.txt", "w"), lambda: open("/usr/x", "w"),
             lambda: open("/x", "w"), lambda: socket.create_connection(("127.0.0.1", ${server.port}))]:
    try: print("allowed", each())
    except OSError: pass
raise SystemExit(4)`;
  const ran = await runSandboxed({ python }, { ...grantsIn(folder), env: { GIVEN: "yes" } });
  const [first, names, ...rest] = ran.stdout.trimEnd().split("\n");
  assert.deepEqual([first, rest, ran.code, server.visits], ["6 granted yes ['.cache']", [], 4, 0], ran.stderr);
  const given = ["DENO_NO_UPDATE_CHECK", "GIVEN", "HOME", "LANG", "NO_COLOR", "PATH", "PWD", "SHLVL", "PYTHONUSERBASE"];
  assert.deepEqual(names.match(/\w+/g).filter((name) => !given.includes(name)), []);
  assert.equal(folder.read("work/out.txt"), "made");
});

test("a command's own failures are told from the sandbox's", hasPython, async () => {
  using folder = new Folder(FILES);
  Deno.chmodSync(folder.at("home/secret.ts"), 0o755);
  Deno.symlinkSync(folder.at("home/secret.ts"), folder.at("work/python"));
  const hog = "python3 -c 'import time; a = b\"x\" * 50_000_000; time.sleep(60)'";
  const table = [
    [["sh", "-c", "echo 'bwrap: failed' >&2; exit 1"], {}, "exit", 1],
    [["sh", "-c", "kill -9 $$"], {}, "exit", 137],
    [["touch", "/workspace/a"], { alias: "/workspace" }, "exit", 0],
    [["touch", "/workspace/a"], { alias: "/workspace", isReadOnly: true }, "exit", 1],
    [["no-such-program"], {}, "unstarted", -1],
    [[folder.at("home/secret.ts")], {}, "unstarted", -1],
    [[folder.at("work/python")], {}, "unstarted", -1],
    [[], {}, "unstarted", -1],
    [["true"], { cwd: "../home" }, "unstarted", -1],
    [["true"], { seconds: NaN }, "unstarted", -1],
    [["sleep", "60"], { seconds: 0.2 }, "timeout", -1],
    [["sleep", "60"], { signal: AbortSignal.abort() }, "aborted", -1],
    [["sh", "-c", `for i in 1 2 3; do (${hog} &); done; sleep 60`], { mebibytes: 120 }, "memory", -1],
    [[Deno.execPath(), "eval", "Deno.exit(5)"], {}, "exit", 5],
  ];
  for (const [command, more, ending, code] of table) {
    const ran = await runSandboxed({ command }, { ...grantsIn(folder), ...more });
    assert.deepEqual([command, ran.ending, ran.code, !ran.problem], [command, ending, code, ending === "exit"]);
  }
});

test("a virtual environment outside the workspace works, and its neighbours stay hidden", hasPython, async () => {
  using folder = new Folder(FILES);
  await run(["python3", "-m", "venv", "--without-pip", folder.at("home")]);
  const code = "import os, sys; print(sys.prefix, os.path.exists(sys.prefix + '/secret.json'))";
  const ran = await runSandboxed({ command: [folder.at("home/bin/python"), "-c", code] }, grantsIn(folder));
  assert.equal(ran.stdout, `${folder.at("home")} False\n`, ran.stderr);
});

test("without bubblewrap, Python is refused and TypeScript runs", Deno.build.os === "linux", async () => {
  using folder = new Folder({
    "try.js": `import { runSandboxed } from ${JSON.stringify(`${REPO}app/sandbox/mod.ts`)};
      const python = await runSandboxed({ python: "open('ran', 'w')" }, { workspace: "." });
      const script = await runSandboxed({ typescript: "console.log(6 * 7)" }, { workspace: "." });
      console.log(python.ending, python.problem.help.en, script.stdout);`,
  });
  const { output } = await run([...ORACLE.slice(0, -1), "try.js"], { cwd: folder.path, env: { PATH: folder.path } });
  assert.match(output, /^unstarted install the package bubblewrap .* 42\n/);
});

test(
  "Docker is asked for no network and the grants alone, and its container is removed",
  Deno.build.os === "linux",
  async () => {
    using folder = new Folder({
      "docker": `#!/bin/sh
      echo "$*" >> calls
      case "$1 $*" in
        image*node*) exit 1 ;;
        run*) read -r state; echo "$state" > state; exit 125 ;;
        inspect*) read -r state < state; echo "$state" ;;
      esac`,
      "try.js": `import { inDocker, residentInDocker } from ${JSON.stringify(`${REPO}app/sandbox/docker.ts`)};
      const settings = { workspace: "/w", readOnly: ["/a,b"], seconds: 20, mebibytes: 64, outputBytes: 99 };
      const table = [["python3", "exited false"], ["python3", "exited true"], ["python3", "created false"], ["node", ""]];
      for (const [program, input] of table) console.log((await inDocker({ words: [program, "-"], input }, settings)).ending);
      const resident = await residentInDocker(["/usr/bin/python3", "-B"], { ...settings, isReadOnly: true });
      console.log(resident.words.join(" "));
      resident.remove();`,
    });
    Deno.chmodSync(folder.at("docker"), 0o755);
    const env = { PATH: folder.path, ORACLE_SANDBOX_IMAGE: "" };
    const { output } = await run([...ORACLE.slice(0, -1), "try.js"], { cwd: folder.path, env });
    assert.match(output, /^exit\nmemory\nunstarted\nunstarted\ndocker run --rm /);
    assert.match(output, /--interactive --network none .*"target=\/w","readonly" .*python3 python:3.12-slim -B\n$/);
    assert.ok(folder.read("calls").endsWith(`rm --force ${/--name (\S+)/.exec(output)[1]}\n`));
    const [, started, , removed] = folder.read("calls").split("\n");
    assert.match(
      started,
      /--network none .*--memory=64m .*"source=\/a,b","target=\/a,b","readonly" .* python:3.12-slim -$/,
    );
    assert.equal(removed, `rm --force ${/--name (\S+)/.exec(started)[1]}`);
  },
);

test(
  "a file that our caller left open does not reach the code",
  hasBubblewrap && await isInstalled("bash", "-c", ":"),
  async () => {
    using folder = new Folder({
      ...FILES,
      "try.js": `import { runSandboxed } from ${JSON.stringify(`${REPO}app/sandbox/mod.ts`)};
      console.log((await runSandboxed({ command: ["ls", "-l", "/proc/self/fd"] }, { workspace: "work" })).stdout);`,
    });
    const opening = ["bash", "-c", 'exec "$@" 7<home/secret.json 42<home/secret.json', "bash"];
    const { output } = await run([...opening, ...ORACLE.slice(0, -1), "try.js"], { cwd: folder.path });
    assert.deepEqual(output.match(/\d+(?= -> )/g), ["0", "1", "2", "3"]);
  },
);
