import assert from "node:assert/strict";
import { sandboxProblem } from "../../../app/sandbox/mod.ts";
import { Motor } from "../../../mod.ts";
import { Folder, isInstalled, ORACLE, run } from "../../support/command.ts";
import { eventually, processesIn } from "../../support/processes.ts";
import { config, rule, storedCase } from "../../support/project.ts";

const isLinux = Deno.build.os === "linux";
const canRun = isLinux && !await sandboxProblem() && await isInstalled("python3", "--version");
// The watchdog of supervised processes lives as long as the test process.
const test = (name, fn, isPossible = canRun) =>
  Deno.test({ name, ignore: !isPossible, sanitizeResources: false, sanitizeOps: false, fn });

const JUDGE = ["juzgar", "--con", "e.json", "--confiar-escalares", "--lang", "en"];
const SECRET = ["s3cr3t", "value"].join("-");
const HEADER = "from oracle_metalenguaje import escalar\n";
/** Three lines, so that the body of the first function after `HEADER` is on line 4. */
const scalar = (body, name = "f") => `@escalar("${name}")\ndef _${name}(x):\n    ${body}\n`;

/** The project is in `p/`, so that there is an outside to reach for. */
function project(scalars, files = rule("a.b", "r", "f(p.v) > 0")) {
  const inside = { "escalares.py": scalars, "e.json": '{"r": [{"v": 2}]}', ...files };
  const folder = new Folder({
    ...Object.fromEntries(Object.entries(inside).map(([name, text]) => [`p/${name}`, text])),
    "secret.py": `v = "${SECRET}"`,
  });
  return Object.assign(folder, {
    oracle: (args = JUDGE, { env, stdin } = {}) =>
      run([...ORACLE, ...args], { cwd: folder.at("p"), env: { SECRET, ...env }, stdin }),
  });
}

const toolCall = (name, given) =>
  `${JSON.stringify({ jsonrpc: "2.0", id: name, method: "tools/call", params: { name, arguments: given } })}\n`;

Deno.test("untrusted, nothing of escalares.py runs, and a measure that calls no function is still judged", async () => {
  using folder = project("while True: pass", { ...rule("a.b", "r", "f(p.v) > 0"), ...rule("a.plain", "r", "p.v < 0") });
  const judge = (id) =>
    folder.oracle(["juzgar", "--con", "e.json", "--medida", "a.plain", ...id ? ["--medida", id] : []]);
  const refused = await judge("a.b");
  assert.match(refused.stderr, /«f» tendría que venir de escalares.py, que no se ejecuta sin --confiar-escalares/);
  assert.deepEqual([refused.code, (await judge()).code], [2, 0]);
  const evidencia = { r: [{ v: 2 }] };
  const stdin = toolCall("oracle_evaluate", { medida: { id: "a.plain" }, evidencia }) +
    toolCall("oracle_judge", { evidencia });
  const { stdout } = await folder.oracle(["mcp"], { stdin });
  assert.match(stdout, /"medida":"a.plain","estado":"verde"/);
  assert.match(stdout, /ESCALARES_NO_EJECUTADAS/);

  const codeOf = async (words) => (await folder.oracle(words.split(" "))).code;
  const alone = [
    "explain a.plain",
    "explain a.b",
    ...["plain", "b"].map((id) => `measure try catalogos/a.${id}.oracle`),
  ];
  assert.deepEqual(await Promise.all(alone.map((words) => codeOf(`${words} --con e.json`))), [0, 2, 0, 2]);
  assert.match((await folder.oracle(["contexto"])).stdout, /a.plain[^]*faltan sus funciones y las medidas/);
  assert.equal(await codeOf("juzgar --con e.json"), 2);
  folder.remove("p/catalogos/a.b.oracle");
  assert.equal(await codeOf("juzgar --con e.json"), 0);
});

test("with no sandbox the file is refused, and the reason is given", async () => {
  using folder = project(`open("made", "w")\n${HEADER}${scalar("return x")}`);
  const { code, stderr } = await folder.oracle(JUDGE, { env: { PATH: folder.path } });
  assert.match(stderr, /run only in a sandbox, and bubblewrap does not work here[^]*install the package/);
  assert.equal(code, 2);
  assert.throws(() => Deno.statSync(folder.at("p/made")));
}, isLinux);

test("a Python that is not there is named, with the remedy", async () => {
  using folder = project(HEADER + scalar("return x"));
  const { code, stderr } = await folder.oracle(JUDGE, { env: { ORACLE_PYTHON: "no-such-python" } });
  assert.match(stderr, /while starting "no-such-python"[^]*ORACLE_PYTHON/);
  assert.equal(code, 2);
});

test("functions are listed with arity and units, however the file is saved and whatever it imports", async () => {
  const text = `# coding: latin-1
from __future__ import annotations
import dataclasses, json, pathlib, sys
sys.path.insert(0, str(pathlib.Path(__file__).parent / "lib"))
import rates, sibling
from catalogos.escalares import cerca
from nucleo.algebra import escalar
@dataclasses.dataclass
class Weight:
    grams: int
@escalar("kilos", "kg", unidades_argumentos=("g", "sin_unidad"))
def to_kilos(grams, digits=3, *, unused=None):
    """Año tras año.

    More."""
    return Weight(grams).grams / rates.KILO
@escalar("longest")
def longest(first, *rest): ...
@escalar("campo")
def never_called(): ...
assert (to_kilos(2000), cerca(1, 3), json.dumps(1)) == (2.0, 2, "1")
`.replaceAll("\n", "\r\n");
  using folder = project(Uint8Array.from(text, (letter) => letter.charCodeAt(0)), {
    ...config(),
    "lib/rates.py": "KILO = 1000",
    "sibling.py": HEADER + scalar("return x", "from_sibling"),
    "json.py": "raise SystemExit",
  });
  const { stdout } = await folder.oracle(["escalares", "--confiar-escalares"]);
  assert.match(stdout, /\n {2}from_sibling\/1\n[^]* {2}kilos\/1..2 \(g, sin_unidad\) → kg\n {6}Año tras año.\n/);
  assert.match(stdout, /\n {2}longest\/1\+\n/);
  assert.doesNotMatch(stdout, /campo\//);
});

test("values keep their kinds both ways, in batches, and what is printed goes nowhere", async () => {
  const odd = ["2.0", "-0.0", '"ñ😀\\n"', "true", "123456789012345678901"].map((value) => `{"v": ${value}}`);
  const rows = [...Array(3000).fill(`{"v": 1, "pad": "${"x".repeat(400)}"}`), ...odd, '{"w": [1.0, 2]}'];
  const noise = 'print("noise", flush=True); print("noise", file=sys.stderr); os.write(1, b"noise"); sys.stdin.read()';
  using folder = project(
    `import os, sys\n${noise}\n${HEADER}${scalar("return x", "same")}${scalar("return repr(x)", "shown")}` +
      scalar(`${noise}; x.pop("pad", 0); return repr(x)`, "fact") + scalar("return (x, {'k': None})", "pair"),
    {
      "e.json": `{"r": [${rows.join(",")}]}`,
      "catalogos/a.b.oracle": "medida a.b:\n    de r p\n    agrupar:\n        clave v = same(p.v)\n" +
        "        clave s = shown(pair(p.v))\n        clave t = fact(hecho(p))\n" +
        '    resumen contar(1)\n    umbral <= 0 segun contrato\n    alcance "x"\n',
    },
  );
  const { output } = await folder.oracle([...JUDGE, "--json"]);
  assert.equal(JSON.parse(output).medidas[0].valor, 7);
  const found = [...output.matchAll(/\{"v": (.*?), "s": "\[(.*?), \{'k': None\}\]", "t": "(.*?)"\}/g)];
  assert.deepEqual(found.map((match) => match.slice(1).join(" ")), [
    "1 1 {'v': 1}",
    "2.0 2.0 {'v': 2.0}",
    "-0.0 -0.0 {'v': -0.0}",
    `"ñ😀\\n" 'ñ😀\\\\n' {'v': 'ñ😀\\\\n'}`,
    "true True {'v': True}",
    "123456789012345678901 123456789012345678901 {'v': 123456789012345678901}",
    "null None {'w': [1.0, 2]}",
  ]);
});

/** The body of a function, and what its failure says. `PORT` is that of the test's own server. */
const DENIALS = {
  read: ['raise Exception(open("../secret.py").read())', /FileNotFoundError/],
  read_through_a_link: ['raise Exception(open("link.py").read())', /FileNotFoundError/],
  import_from_outside: ['sys.path.append(".."); import secret; raise Exception(secret.v)', /ModuleNotFoundError/],
  import_through_a_link: ["import link; raise Exception(link.v)", /ModuleNotFoundError/],
  write: ['open("made", "w")', /Read-only file system/],
  write_outside: ['open("../made", "w")', /Read-only file system/],
  write_a_temporary_file: ["import tempfile; tempfile.mkstemp()", /No usable temporary directory/],
  remove: ['os.remove("e.json")', /Read-only file system/],
  run: ['import subprocess; subprocess.run(["touch", "made"])', /subprocess.Popen is not available/],
  shell: ['os.system("touch made")', /os.system is not available/],
  fork: ["os.fork()", /os.fork is not available/],
  env: ['raise Exception(os.environ["SECRET"])', /KeyError: 'SECRET'/],
  net: ['import socket; socket.create_connection(("127.0.0.1", PORT))', /ConnectionRefusedError/],
  ffi: ['import ctypes; ctypes.CDLL("./none.so")', /ctypes.dlopen is not available/],
  ffi_on_the_interpreter: ["import ctypes; ctypes.CDLL(None).getpid()", /ctypes.dlsym is not available/],
  exit: ["sys.exit(0)", /SystemExit: 0/],
  throw: ["import helper; helper.fail()", /failed: ValueError: no \(helper.py:2\)/],
  stack_overflow: ["_stack_overflow(x)", /RecursionError.* \(escalares.py:\d+\)/],
  nan: ['return float("nan")', /returned nan/],
  a_set: ["return {x}", /returned set/],
  a_coroutine: ["return later()", /returned coroutine/],
  half_a_character: ['return "\\ud800"', /returned str/],
  too_many_digits: ["return 10 ** 5000", /returned int|digitos/],
  infinite: ["return 1", /not finite/, "1e308 * 10.0"],
};

test("what is denied, thrown or badly returned is an error of its measure, with exit 2 and nothing left", async () => {
  let visits = 0;
  using server = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  server.accept().then(() => visits++, () => {});
  const table = Object.entries(DENIALS);
  const rules = table.map(([name, [, , argument = "p.v"]]) => rule(`a.${name}`, "r", `${name}(${argument}) > 0`));
  using folder = project(
    `${HEADER}import os, sys\nPORT = ${server.addr.port}\nasync def later(): ...\n` +
      table.map(([name, [body]]) => scalar(body, name)).join(""),
    Object.assign({ "helper.py": 'def fail():\n    raise ValueError("no")\n' }, ...rules),
  );
  Deno.symlinkSync(folder.at("secret.py"), folder.at("p/link.py"));
  const before = [...Deno.readDirSync(folder.at("p"))].length;
  const { code, stdout, stderr, output } = await folder.oracle([...JUDGE, "--json"]);
  const motives = new Map(JSON.parse(stdout).no_juzgaron.map(({ id, motivo }) => [id, motivo]));
  for (const [name, [, said]] of table) assert.match(motives.get(`a.${name}`) ?? `${name} was allowed`, said);
  assert.match(stderr, /helper.py:2\)\n.*a.throw.oracle:3:11[^]*?e.json:1/);
  assert.match(stderr, /sees only the project/);
  assert.deepEqual([code, visits, output.includes(SECRET), processesIn(folder)], [2, 0, false, []]);
  assert.deepEqual([[...Deno.readDirSync(folder.at("p"))].length, [...Deno.readDirSync(folder.path)].length], [
    before,
    2,
  ]);
});

/** What follows `HEADER`, what the library then says, and any limits. */
const BREAKDOWNS = [
  ["\ndef f(:", /SyntaxError[^]*escalares.py:3:1/],
  ['open("made", "w")', /loading escalares.py: OSError.*Read-only[^]*escalares.py:2:1/],
  ["@escalar\ndef twice(x): ...", /escalares.py:2:1[^]*@escalar\("twice"\)/],
  [scalar("...", "mas"), /"mas" cannot name a scalar/],
  [scalar("...", "Upper"), /"Upper" cannot name a scalar/],
  [scalar("...") + scalar("..."), /one of that name already[^]*escalares.py:5:1/],
  ['@escalar("f", unidades_argumentos=("a", "b"))\ndef f(x): ...', /unidades_argumentos of "f"/],
  ['@escalar("f")\ndef f(x, *, key): ...', /requires a keyword argument/],
  [scalar("import os; os._exit(0)"), /failure in the scalar "f": exit 0/],
  [scalar("kept = b'x' * (200 << 20); import time; time.sleep(60)"), /"f" is past the limit scalar_mib/, {
    mib_de_escalares: 64,
  }],
  [scalar("import time\n    while True: time.sleep(1)"), /"f" \(.*escalares.py:5\) is past the limit scalar_seconds/, {
    segundos_de_escalares: 2,
  }],
];

test("a file that does not load, or whose process ends, fails cleanly in the library too", async () => {
  using folder = project("");
  for (const [text, said, limites] of BREAKDOWNS) {
    folder.write({ "p/escalares.py": HEADER + text });
    await assert.rejects(async () => {
      using motor = await Motor.desdeProyecto(folder.at("p"), { confiarEscalares: true, idioma: "en", limites });
      motor.evaluar({ r: [{ v: 2 }] });
    }, said);
    assert.deepEqual(processesIn(folder), []);
  }
});

test("the time limit is on each call, so many slow ones pass it together", async () => {
  using folder = project(HEADER + scalar("import time; time.sleep(0.1); return x"));
  const limites = { segundos_de_escalares: 2 };
  using motor = await Motor.desdeProyecto(folder.at("p"), { confiarEscalares: true, limites });
  const { veredictos } = motor.evaluar({ r: Array.from({ length: 45 }, (_, i) => ({ v: i - 40 })) });
  assert.equal(veredictos[0].valor, 4);
});

test("an error is put down to its own row, past the first batch too", async () => {
  const rows = Array.from({ length: 3000 }, (_, i) => `{"v": ${2900 - i}, "pad": "${"x".repeat(400)}"}`);
  using folder = project(HEADER + scalar('return 1 / x["v"]'), {
    ...rule("a.b", "r", "f(hecho(p)) > 0"),
    "e.json": `{"r": [${rows.join(",\n")}]}`,
  });
  assert.match((await folder.oracle()).stderr, /ZeroDivisionError.* \(escalares.py:4\)[^]*e.json:2901\n/);
});

test("under mutation a function's cases kill mutants, and its time-out never does", async () => {
  const files = {
    ...rule("a.b", "r", "f(p.v) > p.w"),
    ...storedCase("1", "a.b", "falso_verde", "r: v, w\n    2, 0"),
    ...config({ limites: { segundos_de_escalares: 2 } }),
  };
  using folder = project(HEADER + scalar("import time; time.sleep(0 if x else 60); return x"), files);
  const stalled = await folder.oracle(["test", "--confiar-escalares", "--json"]);
  assert.deepEqual([stalled.code, JSON.parse(stalled.stdout).error], [2, "error_al_evaluar"]);
  folder.write({ "p/escalares.py": HEADER + scalar("return x") });
  assert.match(
    (await folder.oracle(["test", "--confiar-escalares", "--lang", "en"])).stdout,
    / [1-9] of \d+ mutants noticed/,
  );
});

test("the sandbox ends when Oracle is killed", async () => {
  using folder = project(HEADER + scalar("import time; time.sleep(600)"));
  folder.write({ "p/oracle.json": config({ limites: { segundos_de_escalares: 600 } })["oracle.json"] });
  const child = new Deno.Command(ORACLE[0], { args: [...ORACLE.slice(1), ...JUDGE], cwd: folder.at("p") }).spawn();
  const isPython = (id) => Deno.readTextFileSync(`/proc/${id}/comm`).startsWith("python");
  await eventually(() => processesIn(folder).some(isPython));
  child.kill("SIGKILL");
  await child.status;
  await eventually(() => processesIn(folder).length === 0);
});
