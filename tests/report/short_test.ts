import assert from "node:assert/strict";
import { Folder } from "../support/command.ts";
import { config, PINNED, rule, storedCase } from "../support/project.ts";

const env = { ORACLE_HOY: "2027-01-04" };
const linesOf = ({ stdout }) => stdout.trimEnd().split("\n");
const DEBT = { desde: "2027-01-01", porque: "deuda" };

Deno.test("a first test run tells each survivor once, with its place and what to run, in both languages", async () => {
  using folder = new Folder({
    ...config({ catalogo_base: true, idioma: "es" }),
    ...rule("envio.peso", "pedido", 'p.estado == "roto"', { requires: true }),
    "pedido.csv": "id,estado\nA,roto\nB,sano\n",
    "relaciones/pedido.relacion": 'relacion pedido:\n    estado: texto\n    alcance "x"\n',
  });
  const bare = await folder.oracle("test --lang en");
  assert.match(
    bare.stdout,
    /^✗ catalogos\/envio.peso.oracle:1 {2}envio.peso has no cases.*\n +next: oracle case pin\n/,
  );
  assert.equal(bare.stdout.match(/✗/g).length, 1);

  const observed = await folder.oracle("caso observar envio.peso --con pedido.csv");
  const explanation =
    /dio rojo .* respuesta correcta\.\n *Quedó como falso_verde: la etiqueta nombra el error que el caso previene/;
  assert.match(observed.stdout, explanation);
  assert.match(observed.stdout, /repetí con --etiqueta verde_correcto/);
  assert.match(folder.read(/corpus\S+/.exec(observed.stdout)[0]), explanation);

  const [short, long] = await Promise.all([folder.oracle("test"), folder.oracle("test --detalle")]);
  assert.match(
    short.stdout,
    /^✗ envio.peso: ningún caso nota[^]*oracle:5 .*\n +- requiere pedido\n[^]*siguiente: oracle caso generar envio.peso\n/,
  );
  assert.deepEqual([short.stdout.match(/✗/g).length, short.stdout.match(/- requiere/g).length], [1, 1]);
  assert.ok(linesOf(short).length <= 20 && linesOf(long).length > 50);
  assert.deepEqual([linesOf(short).at(-1), short.code], [linesOf(long).at(-1), long.code]);

  const disputed = await folder.oracle("case observe envio.peso --with pedido.csv --label correct_green --lang en");
  assert.match(
    disputed.stdout,
    /gave red .* should give green\.\nIt is labelled correct_green.*\noracle test will be red/,
  );
  assert.match(
    (await folder.oracle("test --lang en")).stdout,
    /^✗ corpus\S+:\d+ {2}envio.peso gave RED \(value 1\).*\n +next: mend/,
  );
});

Deno.test("a short green still says what qualifies it, and Spanish with no recorded language lists everything", async () => {
  const gap = Object.values(
    storedCase(
      "3",
      "null\n    estado_sin_medida: abierto\n    sin_medida_todavia:\n        falta el sensor",
      "falso_verde",
      "pedido: kg\n    1",
    ),
  )[0];
  using folder = new Folder({ ...PINNED, "corpus/3.caso": gap, ...config({ sombra: { "envio.peso": DEBT } }) });
  const [english, spanish] = await Promise.all(
    ["test --quick --lang en", "test --rapido"].map((args) => folder.oracle(args, { env })),
  );
  assert.deepEqual(linesOf(english).map((line) => line.split(/: | {2}/)[0]), [
    "! envio.peso",
    "! corpus/3.caso",
    "✓ passed",
    "Not looked at",
    "Not looked at",
    "VERDICT",
  ]);
  assert.match(spanish.stdout, /^CORPUS OK[^]*ROJO {2}1-rojo[^]*ALCANCE: /);
});

Deno.test("of forty measures, the reds come first, the greens are counted, and nothing that matters is lost", async () => {
  const rules = Array.from({ length: 40 }, (_, i) => rule(`envio.r${i + 10}`, "pedido", `p.kg == ${i + 10}`));
  using folder = new Folder({
    ...Object.assign({}, ...rules),
    ...rule("envio.vacia", "camion", "p.kg < 0", { requires: true }),
    ...rule("envio.suelta", "deposito", "p.kg < 0"),
    ...config({ catalogo_base: true, idioma: "en", sombra: { "envio.r10": DEBT } }),
    "red day.json": '{"pedido": [{"kg": 10}, {"kg": 30}, {"kg": 49}], "camion": []}',
    "green.json": '{"pedido": [{"kg": 10}]}',
  });
  const green = "judge --with green.json --partial";
  const [red, passing, listing] = await Promise.all(
    [["judge", "--with", "red day.json"], green, `${green} --verbose`].map((args) => folder.oracle(args, { env })),
  );
  assert.deepEqual(
    linesOf(red).filter((line) => /^\S/.test(line)).map((line) => line.split(" ").slice(0, 2).join(" ")),
    [
      "✗ envio.r30",
      "✗ envio.r49",
      "⊘ envio.vacia",
      "NOT APPLIED",
      "✗ envio.r10",
      "✓ 37",
      "VERDICT: 2",
    ],
  );
  assert.match(red.stdout, /next: oracle explain envio.r30 --with ['"]red day.json['"]\n/);
  assert.match(
    passing.stdout,
    /NOT APPLIED \(2\)[^]*\[SHADOWED\][^]*1 forgiven/,
  );
  assert.equal(passing.stdout.match(/NO ve el resto/g).length, 40);
  assert.deepEqual([listing.stdout.match(/^✓/gm).length, listing.stdout.match(/NO ve el resto/g).length], [39, 40]);
  assert.deepEqual([red.code, passing.code, listing.code], [1, 0, 0]);
});

Deno.test("a built-in check counts the witnesses past twenty, gives a next step, and lists all on request", async () => {
  using folder = new Folder({ "a.md": Array.from({ length: 25 }, (_, i) => `[x](gone${i}.md)\n`).join("") });
  const [short, long] = await Promise.all(
    ["", " --verbose"].map((flag) => folder.oracle(`guard docs --lang en${flag}`)),
  );
  assert.match(
    short.stdout,
    /^✗ docs.no_dead_links[^]*a.md:20 .*\n +… and 5 more; --verbose lists them\n +next: .*\n✓ 4 measures green/,
  );
  assert.deepEqual([long.stdout.match(/→/g).length, long.stdout.match(/^✓/gm).length], [25, 4]);
});

Deno.test("a slip is told once, a shadow past its cap is not called harmless, and no red run ends on a green line", async () => {
  using slip = new Folder({ ...PINNED, ...rule("envio.peso", "pedido", "p.kgs > 0") });
  using capped = new Folder({
    ...PINNED,
    ...config({
      catalogo_base: true,
      sombra: { "envio.peso": { ...DEBT, cota: 0 }, "meta.toda_medida_esta_fijada": DEBT },
    }),
    ...rule("envio.otra", "pedido", "p.kg > 5"),
  });
  using junk = new Folder({ ...PINNED, "corpus/9.caso": "junk\n" });
  const runs = [[slip, "test"], [capped, "test"], [capped, "mutate"], [junk, "acceptance"], [junk, "mutate"]];
  const [told, pastCap, mutated, ...reds] = await Promise.all(
    runs.map(([folder, verb]) => folder.oracle(`${verb} --lang en`, { env })),
  );
  assert.equal(told.stdout.match(/is absent/g).length, 1);
  assert.match(told.stdout, /the same in \d more case/);
  assert.match(pastCap.stdout, /! envio.peso: shadowed, but past its cap/);
  assert.deepEqual(mutated.stdout.match(/^! [^:]+/gm), ["! meta.every_measure_is_pinned"]);
  for (const red of reds) assert.match(`${red.code} ${linesOf(red).at(-1)}`, /^1 VERDICT: RED/);
});
