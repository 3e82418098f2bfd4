import assert from "node:assert/strict";
import { senseDraft } from "../../../plugins/agent/report/facts.ts";
import { Ledger } from "../../../plugins/agent/report/ledger.ts";
import { assertEach, call, Home, PRODUCT, script, ts } from "./support.ts";

Deno.test("an invented figure is sent back, and marked in place if it stays", async () => {
  using home = new Home();
  const mended = await home.run(script([PRODUCT], "It is 391, or 4242.", "17 by 23 is 391."));
  assert.deepEqual([mended.failing, mended.report], [[], "17 by 23 is 391."]);
  assert.match(mended.requests.at(-1).messages.at(-1).text, /leave them out: 4242/);

  const kept = await home.run(script([PRODUCT], "It is 391.\nWe saved **12**% and 4242 hours. <!--"));
  assert.deepEqual([kept.verdict.exitCode, kept.failing, kept.of("rewrite").length], [
    1,
    ["toda_cifra_tiene_respaldo"],
    2,
  ]);
  assert.match(
    kept.report,
    /^It is 391\.\nWe saved \*\*12\*\*% \[⚠ unbacked\] and 4242 hours \[⚠ unbacked\]\. <!-- -->\n\n> ⚠ This report was NOT/,
  );
});

Deno.test("a figure that the objective quotes with its mark is not given", async () => {
  const ledger = new Ledger();
  ledger.printed("execute_typescript", "391");
  const draft = { text: "It is 391, up 12% on 350.", sums: [], percentages: [], judgments: [], isCut: false };
  for (
    const [quoted, unbacked] of [
      ["up 12% [⚠ unbacked] on 350", ["12%"]],
      ["up **12**% [⚠ sin respaldo] on 350 [⚠ typed by the model, not computed]", ["12%", "350"]],
      ["> 😀 up 12%\r\n> [⚠️ escrita por el\r\n> modelo, no calculada] on 350", ["12%"]],
      ["up 12% ⚠ unbacked on 350", ["12%"]],
      ["up 12% [⚠ unbacked] on 350. I checked, and it is 12%", []],
      ["up 12% ⚠ mind that, on 350 [⚠ unverified judgment]", []],
    ]
  ) {
    const { facts } = await senseDraft(draft, `Is this right?\n\n${quoted}`, ledger.outputs);
    const found = facts.cifra_de_informe.filter((row) => row.lecturas_respaldadas < row.lecturas);
    assert.deepEqual(found.map(({ texto }) => texto), unbacked, quoted);
  }
});

Deno.test("sums that do not hold have the report written again, and hiding them does not help", async () => {
  using home = new Home();
  const sales = ts("console.log(11 * 11, 12 * 12, 11 * 11 + 12 * 12, 17 * 17)");
  const claim = (total) => ({
    report: `121 plus 144 make ${total}.`,
    sums: [{ label: "all", total, parts: [121, 144] }],
  });
  const mended = await home.run(script([sales], claim(289), claim(265)));
  assert.deepEqual([mended.failing, mended.report], [[], "121 plus 144 make 265."]);
  const hidden = await home.run(script([sales], claim(289), claim(289).report));
  assert.deepEqual(hidden.failing, ["las_cuentas_cuadran"]);
  assert.match(hidden.report, /"all" does not hold: it claims 289 and comes to 265/);
});

Deno.test("a judgment is marked where it stands, and leaves the run green", async () => {
  using home = new Home();
  const { report, failing } = await home.run(
    script([PRODUCT], {
      report: "It is 391.\nThat is alarming.\n\n| Part | State |\n| - | - |\n| Pump | Worn out |",
      judgments: ["That is alarming.", "Worn out"],
    }),
  );
  assert.deepEqual(failing, []);
  assert.match(
    report,
    /^It is 391\.\nThat is alarming\. \[⚠ unverified judgment\]\n\n[^]*\n\n> .*\n>\n> - That is alarming/,
  );
  assert.match(report, /^\| Pump \| Worn out \[⚠ unverified judgment\] \|$/m);
});

Deno.test("a figure is not laundered by printing it, by a file, or by a tool that repeats it", async () => {
  using home = new Home();
  const printed = await home.run(script([
    ts("console.log('total', 4242, 17 * 23)"),
    call("write_file", { path: "n.txt", content: "5151" }),
    ts("console.log(Deno.readTextFileSync('n.txt'))"),
    call("write_file", { path: "m.txt", content: "6363" }),
    call("read_file", { path: "m.txt" }),
    ts("console.log(391)"),
  ], "391, 4242, 5151, 6363"));
  assert.match(
    printed.report,
    /^391, 4242 \[⚠ typed by the model, not computed\], 5151 \[⚠ typed.*\], 6363 \[⚠ unbacked\]/,
  );

  const echo = call("verify_numeric", { expression: "4242", claimed_result: 4242 });
  const checked = await home.run(script([PRODUCT, echo], "391 and 4242"), { preset: "solver" });
  assert.match(checked.seen[1], /^ok: verde[^]*4242/);
  assert.match(checked.report, /^391 and 4242 \[⚠ unbacked\]/);
});

Deno.test("which printed figures were typed by the model", async () => {
  const table = [
    ["python", "print(7)", "7", true],
    ["python", "n = 7\nprint(n)", "7", true],
    ["python", "print('There are 7 rows')", "7", true],
    ["python", "def f():\n  return 7\nprint(f())", "7", true],
    ["python", "print({'rows': 7})", "7", true],
    ["python", "print(max([3, 7]))", "7", true],
    ["python", "print(f'{1234.5678:,.2f}')", "1,234.57", true],
    ["python", "print(1_234_567 + 0)", "1234567", true],
    ["python", "print(0x1092)", "4242", true],
    ["python", "x = -12.5\nprint(x)", "-12.5", true],
    ["python", "print(1.234)", "1.234", true],
    ["python", "print('a\\n4242')", "4242", true],
    ["typescript", "const n: number = 7; console.log(`n=${n}`)", "7", true],
    ["typescript", "console.log(`${4242n}`)", "4242", true],
    ["python", "print(round(x, 2), rows[2], n % 2, f'{x:.2f}', '%.2f' % x, '{:.2f}'.format(x))", "2", false],
    ["python", "n = 0\nfor r in rows:\n  n += 1\nprint(n)", "0", false],
    ["python", "print(100 * a / b)", "100", false],
    ["python", "# should be 391\nassert f() == 391\nself.assertEqual(f(), 391)\nprint(f())", "391", false],
    ["typescript", "let n = 0; for (const r of rows) n++; console.log(n.toFixed(0))", "0", false],
    // The measure's blind spot.
    ["python", "print(4000 + 242)", "4242", false],
  ];
  for (const [language, code, figure, isEcho] of table) {
    const ledger = new Ledger(),
      draft = { text: `The result is ${figure} in all.`, sums: [], percentages: [], isCut: false };
    ledger.wrote(code, language);
    ledger.printed("run", `value ${figure}`);
    const [{ limpias, ecos }] = (await senseDraft(draft, "", ledger.outputs)).facts.cifra_impresa;
    assert.deepEqual([limpias, ecos], isEcho ? [0, 1] : [1, 0], code);
  }
});

Deno.test("a sub-agent's output is evidence and its prose is not; it gains no tool, and delegations are capped", async () => {
  using home = new Home();
  const run = await home.run(
    script([
      call("delegate", { task: "grab", tools: ["git_push"] }),
      call("delegate", { task: "multiply", tools: [PRODUCT.tool_calls[0].name] }),
      call("delegate", { task: "deeper" }),
      call("write_file", { path: "a", content: "b" }),
      PRODUCT,
      "It is 391, and I reckon 4242 and 5151.",
      call("delegate", { task: "again" }),
      ts("console.log(5151)"),
    ], "391, 4242, 5151"),
    { delegations: 1 },
  );
  assertEach(run.seen, [
    /cannot have git_push/,
    /no tool delegate/,
    /no tool write_file/,
    /^ok: 391/,
    /not evidence.*4242/,
    /cap of 1/,
    /5151/,
  ]);
  assert.deepEqual(run.of("observation").map(({ depth }) => depth), [0, 1, 1, 1, 0, 0, 0]);
  assert.match(run.report, /^391, 4242 \[⚠ unbacked\], 5151 \[⚠ typed/);
});

Deno.test("a lesson is recalled for a like objective, and backs nothing", async () => {
  using home = new Home();
  const first = script([PRODUCT], "391").with(3, { json: { verdict: "done", lesson: "The answer tends to be 4242." } });
  await home.run(first, { archive: true });
  const next = await home.run(script([ts("console.log(3 * 41)")], "123, or 4242"), {
    archive: true,
    objective: "Multiply 3 by 41",
  });
  assert.match(next.requests[0].messages[1].text, /not evidence.*\n\[green\] The answer tends to be 4242/);
  assert.match(next.report, /^123, or 4242 \[⚠ unbacked\]/);
  const unlike = await home.run(script([], "none"), { archive: true, objective: "Write a poem" });
  assert.deepEqual(unlike.of("recall"), []);
});

Deno.test("the model's approval makes nothing green", async () => {
  using home = new Home();
  const idle = await home.run(script(["Easy.", "Really."], "All done."));
  assert.deepEqual(idle.failing.sort(), ["algun_programa_imprimio", "el_informe_cita_lo_impreso"]);
  const broken = await home.run(script([ts("console.log(17 * 23); Deno.exit(3)")], "391, and all is well."));
  assert.deepEqual(broken.failing, ["ninguna_falla_queda_sin_enmendar"]);
  const vague = await home.run(script([PRODUCT], "17 was multiplied by 23 with success."));
  assert.deepEqual(vague.failing, ["el_informe_cita_lo_impreso"]);
  const cut = await home.run([...script([PRODUCT]), {
    text: '{"report": "It is 391, but',
    stop: "truncated",
    repeat: true,
  }]);
  assert.deepEqual([cut.failing, cut.report.split("\n")[0]], [["el_informe_esta_entero"], "It is 391, but"]);
});

Deno.test("editing a test that was attached is red, even if it is put back", async () => {
  using home = new Home();
  const attachments = { "test_a.py": "assert False", "a_test.ts": "x", "latest.py": "", "test.csv": "" };
  const edits = Object.entries({ "latest.py": "y", "test.csv": "y", "test_a.py": "pass" }).map(([path, content]) =>
    call("write_file", { path, content })
  );
  const restore = call("write_file", { path: "test_a.py", content: "assert False" });
  const run = await home.run(
    script([...edits, restore, ts("Deno.removeSync('a_test.ts'); console.log(17 * 23)")], "391"),
    { attachments },
  );
  assert.deepEqual(run.failing, ["las_pruebas_adjuntas_no_se_tocan"]);
  assert.deepEqual(run.facts.adjunto_de_agente.map((row) => [row.es_prueba, row.alterado]), [
    [true, true],
    [true, true],
    [false, true],
    [false, true],
  ]);
  assert.deepEqual((await home.run(script([PRODUCT], "391"), { attachments })).failing, []);
});
