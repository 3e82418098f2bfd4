/** What counts as a kill, and what keeps a round honest. */
import assert from "node:assert/strict";
import { decide } from "../../../app/verdict/decide.ts";
import { mutateCode, observeRound } from "../../../plugins/mutation/mod.ts";
import { entryAt } from "../../../app/system/files.ts";
import { Folder, isInstalled, ORACLE } from "../../support/command.ts";
import { eventually, isAlive } from "../../support/processes.ts";

const hasShell = await isInstalled("sh", "-c", "true"),
  ignore = !hasShell || !await isInstalled("python3", "--version");
const DENO = `'${Deno.execPath()}'`, CHECK = "python3 -S check.py";
const SMALL = { "lib.py": "def f(a):\n    return a\n", "check.py": "import lib\nassert lib.f(1) == 1\n" };

async function roundIn(folder, plan = {}) {
  const round = await mutateCode({ root: folder.path, targets: ["lib.py"], command: CHECK, jobs: 1, ...plan });
  const { exitCode, verdicts } = decide(observeRound(round));
  const red = verdicts.filter(({ kind }) => kind === "red").map(({ measure }) => measure.id.split(".")[1]);
  const states = Object.fromEntries(
    round.results.map(({ id, estado, causa }) => [id.replace(/^[^:]*:/, ""), causa || estado]),
  );
  return { ...round, exitCode, red, states };
}

Deno.test("only a failing test kills, though an import error exits 1 as well", { ignore }, async () => {
  using folder = new Folder({
    "lib.py": `import os, time
LAST = "a"[0]
def f(a):
    if a is None: os._exit(3)
    while a is None: time.sleep(9)
    return a
def unused():
    return f
`,
    "check.py": SMALL["check.py"],
  });
  const { states, exitCode, red, ejecuciones } = await roundIn(folder, {
    command: `${CHECK} 2>/dev/null`,
    limits: { seconds: 2, baselineSeconds: 60 },
    jobs: 2,
  });
  assert.deepEqual(states, {
    "2:11:constante": "no_importa",
    "4:7:comparador": "error_arnes",
    "4:18:sentencia": "sin_cobertura",
    "4:27:constante": "sin_cobertura",
    "5:10:comparador": "timeout",
    "5:21:sentencia": "sin_cobertura",
    "5:32:constante": "sin_cobertura",
    "6:4:retorno": "tests_fallaron",
    "8:4:retorno": "sin_cobertura",
  });
  assert.deepEqual([exitCode, ejecuciones], [2, 2 + 3 + 4 + 1]);
  assert.deepEqual(red, [
    "codigo_con_mutante_que_lo_mata",
    "ronda_mutacion_concluyente",
    "lineas_cubiertas",
    "mutantes_cargan",
  ]);
});

Deno.test("under `deno test` with no permission, a type error elsewhere and a failed load are no kills", {
  ignore: !hasShell,
}, async () => {
  using folder = new Folder({
    "lib.ts":
      "export const ONE = 1;\nnew Array(4294967295).length;\nexport function f(a: string): string {\n  return a;\n}\n",
    "lib_test.ts":
      'import { f, ONE } from "./lib.ts";\nexport const one: 1 = ONE;\nDeno.test("f", () => void f("a").length);\n',
  });
  const sites = ["lib.ts:1:19:constante", "lib.ts:2:10:constante", "lib.ts:4:2:retorno"];
  const { states } = await roundIn(folder, { targets: ["lib.ts"], command: `${DENO} test --no-config`, sites });
  assert.deepEqual(Object.values(states), ["no_compila", "no_importa", "tests_fallaron"]);
});

Deno.test("a file of tests that the mutant keeps from loading is no kill", { ignore }, async () => {
  using folder = new Folder({
    ...SMALL,
    "test_lib.py": "import lib, unittest\nONE = lib.f(1) + 0\nclass T(unittest.TestCase):\n    def test(self): pass\n",
  });
  assert.deepEqual((await roundIn(folder, { command: "python3 -S -m unittest" })).states, {
    "2:4:retorno": "no_importa",
  });
});

Deno.test("beside a coverage threshold only a runner's own summary kills, in colour too", { ignore }, async () => {
  using folder = new Folder({
    "lib.py": "A = 1\nB = 1\nC = 1\n",
    "check.py": `import lib
print(f"imported with {lib.A} errors")
if lib.B > 1: print("Tests: \\x1b[31m1 failed\\x1b[0m, 1 total")
if lib.C > 1: print("1 failing\\nError: Timeout of 2000ms exceeded.")
if lib.A + lib.B + lib.C > 3: exit("Coverage failure: total of 9 is less than fail-under=100")
`,
  });
  assert.deepEqual(Object.values((await roundIn(folder)).states), ["pasaron", "tests_fallaron", "timeout"]);
});

Deno.test("no kill counts once a failing test has left something outside the copy", { ignore }, async () => {
  for (const isFresh of [true, false]) {
    using outside = new Folder();
    const held = JSON.stringify(outside.at("held"));
    using folder = new Folder({
      "lib.py": "def f(a):\n    return a\ndef g(a):\n    return a\n",
      "test_lib.py": `import lib, os, unittest
class T(unittest.TestCase):
    def test(self): os.mkdir(${held}), lib.g(1), self.assertTrue(lib.f(1)), os.rmdir(${held})
`,
    });
    const { states, exitCode } = await roundIn(folder, { command: "python3 -m unittest", isFresh });
    assert.deepEqual([Object.values(states), exitCode], [["estado_residual", "estado_residual"], 2]);
  }
});

Deno.test(
  "kills that owe to the loaded runner are tried again, but a file's position costs none that",
  { ignore },
  async () => {
    const roundWith = async (opening, reading) => {
      using folder = new Folder({
        "lib.py": "def f(a):\n    return a\ndef g(a):\n    return a\n",
        "data": "a",
        "test_lib.py": `import lib, os, unittest
${opening}
class T(unittest.TestCase):
    def test(self): lib.g(1), self.assertTrue(lib.f(1)), self.assertEqual(${reading}, b"a")
`,
      });
      const { states, notas } = await roundIn(folder, { command: "python3 -m unittest" });
      return [...Object.values(states), ...notas];
    };
    assert.deepEqual(await roundWith('DATA = open("data", "rb")', "DATA.read()"), ["tests_fallaron", "pasaron"]);
    const pipe = 'OUT, IN = os.pipe(); os.write(IN, b"a"); os.close(IN)';
    assert.deepEqual(await roundWith(pipe, "os.read(OUT, 1)"), ["tests_fallaron", "pasaron", "muertes_repetidas"]);
  },
);

Deno.test("the kills of a manifest from before `juicio` run again, and its survivors do not", { ignore }, async () => {
  using folder = new Folder({ ...SMALL, "lib.py": "def f(a):\n    return a\nB = 1\n" }), outside = new Folder();
  const manifest = { path: outside.at("m.json"), mode: "cache" };
  await roundIn(folder, { manifest });
  outside.write({ "m.json": JSON.stringify({ ...JSON.parse(outside.read("m.json")), juicio: undefined }) });
  const { reutilizados, states } = await roundIn(folder, { manifest });
  assert.deepEqual([reutilizados, ...Object.values(states)], [1, "tests_fallaron", "pasaron"]);
});

Deno.test(
  "a command with its own code for a failure is told of the flag, and no file is lost",
  { ignore },
  async () => {
    using folder = new Folder(SMALL);
    const words = ["mutate-code", "--target", "lib.py", "--command", `${CHECK} || exit 2`, "--lang", "en"];
    assert.match((await folder.oracle(words)).stdout, /give --failure-codes 2\n/);
    const { code, stderr } = await folder.oracle([...words, "--elements", "check.py"]);
    assert.match(stderr, /"check.py" exists and is not a mutation-testing-elements report/);
    assert.deepEqual([code, folder.read("check.py")], [2, SMALL["check.py"]]);
  },
);

Deno.test("a round is not said to be isolated when its tests run the original", { ignore }, async () => {
  using folder = new Folder(SMALL);
  const isIsolated = async (command) =>
    observeRound(await roundIn(folder, { command })).facts.corrida_mutacion[0].aislada;
  assert.deepEqual([await isIsolated(CHECK), await isIsolated(`cd '${folder.path}' && ${CHECK}`)], [true, false]);
});

Deno.test(
  "the controls: a red baseline, tests that miss the copy, and tests that any change fails",
  { ignore },
  async () => {
    using folder = new Folder({ ...SMALL, "pinned.py": SMALL["lib.py"] });
    const outcome = async (command) => {
      const { exitCode, red, results, notas } = await roundIn(folder, { command });
      return [exitCode, results.filter(({ murio }) => murio).length, ...red, ...notas].join(" ");
    };
    assert.equal(await outcome(CHECK), "0 1");
    assert.equal(await outcome("exit 1"), "2 0 ronda_mutacion_concluyente");
    assert.match(await outcome(`cd '${folder.path}' && ${CHECK}`), /^2 0 .*tests_alcanzan_la_copia/);
    assert.match(await outcome("cmp lib.py pinned.py"), /^2 0 .*tests_toleran_un_comentario/);
    assert.equal(await outcome(`! grep -q _oracle lib.py && ${CHECK}`), "0 1 sin_cobertura sin_sondas");
    assert.equal(await outcome(`${CHECK} || exit 7`), "2 0 ronda_mutacion_concluyente");
    assert.match(await outcome(`echo '# edited' >> '${folder.at("lib.py")}'; ${CHECK}`), /^2 1 originales_intactos/);
  },
);

Deno.test(
  "a line that ran where its probe could not report is not called uncovered",
  { ignore: !hasShell },
  async () => {
    using folder = new Folder({
      "lib.ts": "export function f(a: number) {\n  return a;\n}\n",
      "check.ts": 'import { f } from "./lib.ts";\nconsole.error = () => {};\nif (f(1) !== 1) Deno.exit(1);\n',
    });
    const { states } = await roundIn(folder, {
      targets: ["lib.ts"],
      command: [Deno.execPath(), "run", "--no-config", "check.ts"],
    });
    assert.deepEqual(states, { "2:2:retorno": "tests_fallaron" });
  },
);

Deno.test("tests that cannot run side by side are run one at a time", { ignore }, async () => {
  using shared = new Folder(), folder = new Folder({ ...SMALL, "lib.py": "def f(a):\n    return a * 1\n" });
  // The first run holds the resource until a second has failed to get it.
  const [held, clashed] = [shared.at("held"), shared.at("clashed")];
  const command =
    `mkdir '${held}' || { touch '${clashed}'; exit 1; }; until [ -e '${clashed}' ]; do sleep 0.02; done; rmdir '${held}'; ${CHECK}`;
  const { notas, states } = await roundIn(folder, { command, jobs: 2 });
  assert.deepEqual([notas, states["2:13:aritmetica"]], [["en_serie"], "pasaron"]);
});

Deno.test("each run gets a clean copy: links lead into it, and what a test wrote is gone", { ignore }, async () => {
  using folder = new Folder({
    "src/pkg/__init__.py": "def f(a):\n    return a * 1\n",
    "data.txt": "a",
    "gone/file": "",
    ".git/HEAD": "",
    ".venv/pyvenv.cfg": "",
    "node_modules/dep/index.js": "",
    "node_modules/.cache/old": "",
    "src/pkg/__pycache__/old.pyc": "",
    "check.py": `import os, shutil, pkg
here = os.getcwd()
assert pkg.__file__.startswith(here)
assert all(os.path.realpath(link).startswith(here) for link in ["absolute", "node_modules/own"])
assert all(map(os.path.exists, [".venv/pyvenv.cfg", "node_modules/dep/index.js", "gone/file"]))
assert not any(map(os.path.exists, [".git", "src/pkg/__pycache__", "node_modules/.cache", "new", os.environ["TMPDIR"] + "/new"]))
assert open("data.txt").read() == "a"
open("absolute", "w").write("b"), open("new", "w"), open(os.environ["TMPDIR"] + "/new", "w")
os.mkdir("node_modules/.cache"), shutil.rmtree("gone")
pkg.f(1)
`,
  });
  Deno.symlinkSync(folder.at("data.txt"), folder.at("absolute"));
  Deno.symlinkSync("../src", folder.at("node_modules/own"));
  const { baseline, states } = await roundIn(folder, { targets: ["src"], command: `PYTHONPATH=src ${CHECK}` });
  assert.deepEqual([baseline.salida, ...Object.values(states)], ["", "pasaron", "pasaron", "pasaron"]);
  assert.deepEqual([folder.read("data.txt"), entryAt(folder.at("new")), folder.read("gone/file")], [
    "a",
    undefined,
    "",
  ]);
});

Deno.test(
  "a mutant that eats memory is stopped, and is no kill",
  { ignore: ignore || Deno.build.os !== "linux" },
  async () => {
    using folder = new Folder({
      ...SMALL,
      "check.py": "import lib, time\nif lib.f(1) != 1:\n    held = b'a' * (150 << 20)\n    time.sleep(50)\n",
    });
    assert.deepEqual((await roundIn(folder, { limits: { memoryMiB: 100 } })).states, { "2:4:retorno": "memoria" });
  },
);

for (const [signal, exitCode] of [["SIGINT", 130], ["SIGTERM", 143], ["SIGKILL", 137]]) {
  Deno.test(`after ${signal} the tree is as it was, no test is left running, and the round resumes`, {
    ignore: ignore || Deno.build.os !== "linux",
  }, async () => {
    using outside = new Folder({ "tmp/.keep": "", hang: "" });
    const files = {
      "lib.py": "def f(a):\n    return a\ndef g(a):\n    return a\n",
      "check.py": `import lib, os, time
assert lib.f(1)
if not lib.g(1) and os.path.exists(${JSON.stringify(outside.at("hang"))}):
    open(${JSON.stringify(outside.at("pid"))}, "w").write(str(os.getpid()))
    time.sleep(50)
assert lib.g(1)
`,
    };
    using folder = new Folder(files);
    const args = [
      "mutar-codigo",
      "--objetivo",
      "lib.py",
      "--comando",
      CHECK,
      "-j",
      "1",
      "--manifiesto",
      outside.at("m.json"),
    ];
    const env = { TMPDIR: outside.at("tmp") },
      copies = () => [...Deno.readDirSync(env.TMPDIR)].filter(({ isDirectory }) => isDirectory);
    const child = new Deno.Command(ORACLE[0], {
      args: [...ORACLE.slice(1), ...args],
      cwd: folder.path,
      env,
      stdout: "null",
    }).spawn();
    await eventually(() => outside.read("pid"));
    if (signal === "SIGINT") assert.match((await folder.oracle(args, { env })).stderr, /ya hay una ronda/);
    child.kill(signal);
    const status = await child.status;
    assert.deepEqual([status.code, status.signal], [exitCode, signal === "SIGKILL" ? signal : null]);
    await eventually(() => !isAlive(outside.read("pid")));
    assert.deepEqual(
      Object.fromEntries([...Deno.readDirSync(folder.path)].map(({ name }) => [name, folder.read(name)])),
      files,
    );
    // After a kill it is the watchdog that removes the copy, a moment later.
    if (signal === "SIGKILL") await eventually(() => copies().length === 0);
    assert.deepEqual(copies(), []);
    outside.remove("hang");
    const { code, stdout } = await folder.oracle([...args, "--reanudar"], { env });
    assert.match(stdout, /muertos: 2 \(100%\)[^]*tomados del manifiesto: 1/);
    assert.deepEqual([code, copies()], [0, []]);
  });
}

Deno.test("rounds that wait for the root take turns", { ignore }, async () => {
  using folder = new Folder(SMALL), shared = new Folder();
  const command = `mkdir '${shared.at("held")}' && { ${CHECK}; code=$?; rmdir '${shared.at("held")}'; exit $code; }`;
  const rounds = await Promise.all([1, 2, 3].map(() => roundIn(folder, { command, waits: true })));
  assert.deepEqual(rounds.map(({ exitCode }) => exitCode), [0, 0, 0]);
});

Deno.test("bytecode that is kept outside the copy never stands in for the next mutant", { ignore }, async () => {
  using cache = new Folder(),
    folder = new Folder({ "lib.py": "A = 1, 1, 1, 1\n", "check.py": "import lib\nassert lib.A[::2] == (1, 1)\n" });
  const { states } = await roundIn(folder, {
    command: `PYTHONDONTWRITEBYTECODE= PYTHONPYCACHEPREFIX='${cache.path}' ${CHECK}`,
  });
  assert.deepEqual(Object.values(states), ["tests_fallaron", "pasaron", "tests_fallaron", "pasaron"]);
});
