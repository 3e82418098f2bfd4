/** With ORACLE_BINARY set, these run against that executable instead of the sources. */
import assert from "node:assert/strict";
import { Folder, ORACLE, run } from "../../support/command.ts";
import { processesIn } from "../../support/processes.ts";
import { config, rule, storedCase } from "../../support/project.ts";

const binary = Deno.env.get("ORACLE_BINARY"), COMMAND = binary ? [binary] : ORACLE;
const JUDGE = ["juzgar", "--con", "e.json", "--confiar-escalares", "--lang", "en"];
const SECRET = ["s3cr3t", "value"].join("-");

/** The project is in `p/`, so that there is an outside to reach for. */
function sandboxed(scalars, predicate = "f(p.v) > 0", files = {}) {
  const inside = { "escalares.ts": scalars, "e.json": '{"r": [{"v": 2}]}', ...rule("a.b", "r", predicate), ...files };
  const folder = new Folder({
    ...Object.fromEntries(Object.entries(inside).map(([name, text]) => [`p/${name}`, text])),
    "secret.ts": `export const v = "${SECRET}";`,
  });
  return Object.assign(folder, {
    oracle: (args = JUDGE) => run([...COMMAND, ...args], { cwd: folder.at("p"), env: { SECRET } }),
  });
}

Deno.test("without the flag nothing of the file runs, and only a measure that needs it is refused", async () => {
  using folder = sandboxed("while (true) {}\nexport function f(x) { return x; }");
  const { code, stderr } = await folder.oracle(["juzgar", "--con", "e.json"]);
  assert.deepEqual([code, stderr.includes("--confiar-escalares"), (await folder.oracle(["test"])).code], [2, true, 2]);
  assert.match((await folder.oracle(["escalares"])).stdout, /no se ejecutó/);
  folder.write({ "p/catalogos/a.b.oracle": Object.values(rule("a.b", "r", "cerca(p.v, 2) > 0"))[0] });
  assert.equal((await folder.oracle(["juzgar", "--con", "e.json"])).code, 0);
});

Deno.test("beside an escalares.ts, the escalares.py that it was ported from is left alone", async () => {
  using folder = sandboxed("export const f = (x) => x;", "f(p.v) > 0", { "escalares.py": "raise SystemExit" });
  assert.match((await folder.oracle()).stdout, /✗ a.b +1 /);
});

Deno.test("functions are listed with arity and units, and may import the project's files", async () => {
  using folder = sandboxed(
    `import type { Escalar } from "@oracle/cli/motor";
    import rates from "./lib/rates.json" with { type: "json" };
    export { triple as f } from "./lib/math.ts";
    export const kilos = (grams: number, _unused?: string) => grams / rates.kilo;
    kilos.escalar = { unidad: "kg", unidadesArgumentos: ["g", "sin_unidad"], flotante: true } satisfies Escalar;
    export function longest(first: string, ...rest: string[]) { return first + rest.length; }
    export const notAFunction = await Promise.resolve(1);`,
    "f(p.v) == 6 y kilos(2000) > 1",
    {
      "lib/rates.json": '{"kilo": 1000}',
      "lib/math.ts": "enum N { Three = 3 }\nexport function triple(x: number): number { return x * N.Three; }",
    },
  );
  const { stdout } = await folder.oracle(["escalares", "--confiar-escalares"]);
  assert.match(stdout, /\n {2}f\/1\n[^]* {2}kilos\/1..2 \(g, sin_unidad\) → kg\n[^]* {2}longest\/1\+\n/);
  assert.match((await folder.oracle()).stdout, /✗ a.b +1 /);
});

Deno.test("values cross the sandbox whole, in batches, both ways", async () => {
  const rows = [
    ...Array(20_000).fill('{"v": 1}'),
    '{"v": 2.5}',
    '{"v": "ñ😀"}',
    '{"v": true}',
    '{"v": 123456789012345678901}',
    '{"w": [1e400, 99999999999999999999]}',
  ];
  using folder = sandboxed(
    `export function same(x) { return x ?? "absent"; }
    export function shape(fact) { return fact.w ? typeof fact.w[1] + fact.w[0] : typeof fact.v; }
    export function half(x) { return x / 2; }
    half.escalar = { flotante: true };`,
    "true",
    {
      "e.json": `{"r": [${rows.join(",")}]}`,
      "catalogos/a.b.oracle":
        'medida a.b:\n    de r p\n    agrupar:\n        clave v = same(p.v)\n        clave t = shape(hecho(p))\n    resumen max(half(4))\n    umbral <= 0 segun contrato\n    alcance "x"\n',
    },
  );
  const { stdout } = await folder.oracle([...JUDGE, "--json"]);
  assert.match(stdout, /"valor": 2.0,/);
  assert.deepEqual([...stdout.matchAll(/\{"v": (.*?), "t": "(.*?)"/g)].map((match) => `${match[1]} ${match[2]}`), [
    "1 number",
    "2.5 number",
    '"ñ😀" string',
    "true boolean",
    "123456789012345678901 bigint",
    '"absent" bigintInfinity',
  ]);
});

Deno.test("what a function prints never reaches our output", async () => {
  const noise =
    'console.log("noise"); console.error("noise"); Deno.stdout.writeSync(new TextEncoder().encode("noise")); process.stdout.write("noise");';
  using folder = sandboxed(`${noise}\nexport function f(x) { ${noise} return x; }`);
  const { output } = await folder.oracle([...JUDGE, "--json"]);
  assert.equal(JSON.parse(output).medidas[0].valor, 1);
});

const inF = (body) => `export function f(x) { ${body}; return 1; }`;
const inAsyncF = (body) => `export async function f(x) { ${body}; return 1; }`;

/** `url` is a server of the test's own, which counts its visitors. */
const DENIALS = {
  "read": [() => inF('throw new Error(Deno.readTextFileSync("../secret.ts"))'), /"f".*Requires read access/],
  "read inside the project": [() => inF('Deno.readTextFileSync("e.json")'), /"f".*Requires read access/],
  "write": [() => inF('Deno.writeTextFileSync("made", "")'), /"f".*Requires write access/],
  "write at the top level": [
    () => `Deno.writeTextFileSync("made", "");${inF("")}`,
    /loading escalares.ts.*Requires write access/,
  ],
  "run": [
    () => inF(`new Deno.Command(${JSON.stringify(Deno.execPath())}, { args: ["init", "made"] }).outputSync()`),
    /"f".*Requires run access/,
  ],
  "env": [() => inF('throw new Error(Deno.env.get("SECRET"))'), /"f".*Requires env access/],
  "env through process": [() => inF("throw new Error(process.env.SECRET)"), /"f".*not available/],
  "net": [(url) => inAsyncF(`await fetch("${url}")`), /"f".*Requires net access/],
  "FFI": [() => inF('Deno.dlopen("./none.so", {})'), /"f".*Requires ffi access/],
  "an import by a path that leaves the project": [
    () => `import { v } from "../secret.ts";${inF("throw new Error(v)")}`,
    /outside the project[^]*escalares.ts:1:19/,
  ],
  "an import through a symbolic link": [
    () => `import { v } from "./link.ts";${inF("throw new Error(v)")}`,
    /outside the project/,
  ],
  "a remote import": [(url) => `import "${url}";${inF("")}`, /is not allowed/],
  "an npm import": [() => `import "npm:yaml";${inF("")}`, /is not allowed/],
  "a node import": [() => `import "node:fs";${inF("")}`, /is not allowed/],
  "a remote import built at run time": [(url) => inAsyncF(`await import("${url}" + x)`), /"f".*is not allowed/],
  "an npm import built at run time": [() => inAsyncF('await import("npm:" + "yaml")'), /"f".*is not allowed/],
  "a file import built at run time": [
    () => inAsyncF('throw new Error((await import("../secret" + ".ts")).v)'),
    /"f".*is not allowed/,
  ],
  "an import through eval": [(url) => inAsyncF(`await (0, eval)('import("${url}")')`), /"f".*eval is not available/],
  "an import through a function's constructor": [
    (url) => inAsyncF(`await f.constructor('return import("${url}")')()`),
    /"f".*Function is not available/,
  ],
  "a nested Worker": [(url) => inF(`new Worker("${url}", { type: "module" })`), /"f".*Worker is not available/],
  "an endless loop": [() => inF("while (true) {}"), /"f" is past the limit scalar_seconds/, {
    segundos_de_escalares: 4,
  }],
  "a heap blow-up": [
    () => inF("const all = []; while (true) all.push({ n: all.length })"),
    /"f" is past the limit scalar_mib/,
  ],
  "a typed-array blow-up": [() => inF("new Uint8Array(2e9).fill(1)"), /"f" is past the limit scalar_mib/],
  "Deno.exit": [() => inF("try { Deno.exit(0) } catch {}"), /end the process in the scalar "f"/],
  "a throw": [() => inF('throw new RangeError("no")'), /"f" failed: RangeError: no[^]*a.b.oracle:3:11[^]*e.json:1/],
  "a stack overflow": [() => inF("f(x)"), /"f" failed: RangeError/],
  "NaN": [() => inF("return NaN"), /"f" returned NaN/],
  "nothing": [() => inF("return"), /"f" returned undefined/],
  "an object": [() => inF("return [x]"), /"f" returned Array/],
  "a promise": [() => inAsyncF(""), /"f" returned Promise/],
  "a syntax error": [() => "\nexport function f( {", /syntax error[^]*escalares.ts:2/],
  "replacing a fixed scalar": [() => `export function mas() {}${inF("")}`, /"mas" cannot name a scalar/],
  "units that do not fit": [() => `${inF("")} f.escalar = { unidadesArgumentos: ["a", "b"] };`, /unidadesArgumentos/],
};

for (const [what, [scalars, said, limits]] of Object.entries(DENIALS)) {
  Deno.test(`${what} fails cleanly, with exit 2 and nothing left behind`, async () => {
    let visits = 0;
    await using server = Deno.serve(
      { hostname: "127.0.0.1", port: 0, onListen() {} },
      () => (visits++, new Response("")),
    );
    using folder = sandboxed(
      scalars(`http://127.0.0.1:${server.addr.port}/x.js`),
      undefined,
      config({ limites: { mib_de_escalares: 256, ...limits } }),
    );
    if (what.includes("symbolic")) Deno.symlinkSync(folder.at("secret.ts"), folder.at("p/link.ts"));
    const { code, stdout, stderr } = await folder.oracle();
    assert.match(stderr, said);
    assert.deepEqual([code, stdout, visits, stderr.includes(SECRET), processesIn(folder)], [2, "", 0, false, []]);
    assert.throws(() => Deno.statSync(folder.at("p/made")));
  });
}

Deno.test("a time-out under mutation is never a killed mutant", async () => {
  const limites = { segundos_de_escalares: 4 }, cases = storedCase("1", "a.b", "falso_verde", "r: v, w\n    2, 0");
  using folder = sandboxed("export function f(x) { while (x === 0) {} return x; }", "f(p.v) > p.w", {
    ...cases,
    ...config({ limites }),
  });
  const { code, stdout } = await folder.oracle(["test", "--confiar-escalares", "--json"]);
  assert.deepEqual([code, JSON.parse(stdout).error], [2, "error_al_evaluar"]);
});

Deno.test("the sandbox ends when Oracle is killed", { ignore: Deno.build.os !== "linux" }, async () => {
  using folder = sandboxed(inF("while (true) {}"), undefined, config({ limites: { segundos_de_escalares: 600 } }));
  const until = async (count) => {
    for (let tries = 0; processesIn(folder).length !== count && tries < 600; tries++) {
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
    assert.equal(processesIn(folder).length, count);
  };
  const child = new Deno.Command(COMMAND[0], { args: [...COMMAND.slice(1), ...JUDGE], cwd: folder.at("p") }).spawn();
  await until(2);
  await new Promise((resolve) => setTimeout(resolve, 1000));
  child.kill("SIGKILL");
  await child.status;
  await until(0);
});
