import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { REPORT_MODULE, reportModule } from "../../.ci/report_page.ts";
import { Paths } from "../../report/formats/html/paths.ts";
import { dataTable } from "../../report/formats/html/table.ts";
import { sourceOf } from "../../report/formats/page.ts";
import { Folder, run } from "../support/command.ts";
import { config, PINNED, rule, storedCase } from "../support/project.ts";

const chromium = (await run(["sh", "-c", "command -v chromium"]).catch(() => ({ stdout: "" }))).stdout.trim();
const UNSANITIZED = { sanitizeOps: false, sanitizeResources: false };
const HOSTILE = '</script><!--<script><img src=x onerror="document.title=1"></td>';
const ROWS = 3000;

Deno.test("the report's script and style are fresh; `deno task embed` renews them", UNSANITIZED, async () => {
  assert.ok(Deno.readTextFileSync(REPORT_MODULE) === await reportModule());
});

Deno.test("the sender's folders are hidden, and what only looks like one is kept", () => {
  const paths = new Paths([["/home/ana/shop", "."], ["/home/ana/", "~"], ["/app", "."], ["/", "."], [
    "C:\\Users\\ana",
    "~",
  ]]);
  const shown = {
    'File "/home/ana/shop/a.py", in /home/ana/.venv': 'File "./a.py", in ~/.venv',
    "at file:///home/ana/shop/a.ts:3": "at ./a.ts:3",
    "/home/ana/shopping /home/anabel x/app /app.js /app/a": "~/shopping …/anabel x/app /app.js ./a",
    "/opt/venv/lib/a.py:3 GET /api/users/1 http://h/var/a": "…/a.py:3 GET /api/users/1 http://h/var/a",
    "C:\\Users\\ana\\a.py": "~\\a.py",
  };
  assert.deepEqual(Object.keys(shown).map((text) => paths.inWording(text)), Object.values(shown));
  assert.equal(paths.inData("GET /app/login /home/ana/x"), "GET /app/login ~/x");
  assert.deepEqual(["/home/ana/shop/a.csv", "/mnt/b/c.csv", "d/e.csv"].map((path) => paths.file(path)), [
    "a.csv",
    "…/c.csv",
    "d/e.csv",
  ]);
});

Deno.test("a table says how many rows and fields it left out, and that it cut a value", () => {
  const wide = Array.from({ length: 103 }, (_, i) => [`f${i}`, "x".repeat(i === 0 ? 3000 : 1)]);
  const rows = { length: 1000, total: 5000, at: () => wide };
  const html = sourceOf(dataTable(rows, { lang: "en", paths: new Paths([]) }, { label: "t", room: 1 }));
  assert.match(html, /Not in this page: 4,950 rows more[^]*3 more fields[^]*over 2000 characters/);
});

Deno.test("a case that fails says what its measure gave, and a verb's page says what the verb does", async () => {
  using folder = new Folder({
    ...PINNED,
    ...storedCase("9", "envio.peso", "falso_verde", "pedido: kg\n    5"),
    "report.md": "We ran 120 tests.\n",
    "run.log": "118 passed\n",
  });
  const tested = await folder.oracle("test --quick --format html --lang en");
  assert.match(tested.stdout, /envio.peso: it gave green, expected a measured RED/);
  const grounded = await folder.oracle("ground report.md run.log --format html --lang en");
  assert.match(grounded.stdout, /oracle ground<\/code>: finds the figures[^]*id="printed"[^]*id="attention"/);
});

function project() {
  const order = (i) => ({ id: `o${i}`, kg: -1 - (i * 7) % ROWS, city: i === 2500 ? "Córdoba" : "Lima" });
  const rows = [...Array.from({ length: ROWS }, (_, i) => order(i)), { id: "heavy", kg: 200, city: "Oslo" }];
  for (const i of [0, 2000]) rows[i] = { ...rows[i], city: `${HOSTILE}\u2028\u202e`, [HOSTILE]: "a field" };
  return new Folder({
    ...PINNED,
    ...rule("envio.zona", "pedido", "p.kg > 100"),
    ...rule("envio.nada", "pedido", "p.kg > 900"),
    ...storedCase("3", "envio.zona", "falso_verde", "pedido: kg\n    500"),
    ...config({ sombra: { "envio.zona": { desde: "2026-12-25", porque: "<b>deuda</b>" } } }),
    "<i>&/pedido.jsonl": rows.map((row) => JSON.stringify(row)).join("\n"),
  });
}

Deno.test("the report, in a browser", { ignore: !chromium, ...UNSANITIZED }, async (t) => {
  using folder = project();
  const commands = { judge: ["judge", "--with", folder.at("<i>&/pedido.jsonl"), "--lang", "en"], test: ["test"] };
  for (const [name, args] of Object.entries(commands)) {
    const { stdout } = await folder.oracle([...args, "--format", "html"], { env: { ORACLE_HOY: "2027-01-04" } });
    assert.ok(!stdout.includes(folder.path));
    folder.write({ [`${name}.html`]: stdout });
  }
  const args = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"];
  await using browser = await (await import("playwright-core")).chromium.launch({ executablePath: chromium, args });
  const page = await browser.newPage({ viewport: { width: 375, height: 700 } });
  const requests = [];
  const errors = [];
  page.on("request", (request) => requests.push(request.url()));
  page.on("pageerror", (error) => errors.push(error));
  page.on("console", (message) => errors.push(message.text()));
  const addresses = ["judge", "test"].map((name) => pathToFileURL(folder.at(`${name}.html`)).href);
  await page.goto(addresses[0]);
  const firstRow = () => page.locator("#c0 tbody tr").first().locator("td").allInnerTexts();
  const cards = () => page.locator(".card:visible h3").allInnerTexts();
  const overflow = () => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  const search = async (text, news) => {
    await page.fill("[type=search]", text);
    await page.locator("#toolbar [role=status]", { hasText: news }).waitFor();
  };

  await t.step("it opens on the verdict, and fits a phone in both looks", async () => {
    assert.match(
      await page.innerText(".summary"),
      /Red: 1 of 3 checks failed[^]*<i>&\/pedido.jsonl · 3,001 rows[^]*NO ve el resto/,
    );
    assert.match(await page.innerText("#c1"), /10 days ago.*<b>deuda<\/b>/);
    const backgrounds = new Set();
    for (const colorScheme of ["light", "dark"]) {
      await page.emulateMedia({ colorScheme });
      backgrounds.add(await page.evaluate(() => getComputedStyle(document.body).backgroundColor));
    }
    assert.deepEqual([backgrounds.size, await overflow()], [2, 0]);
  });

  await t.step("filters work by keyboard, and a link undoes them", async () => {
    await page.keyboard.press("/");
    for (const key of ["Tab", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
    assert.deepEqual(await cards(), ["envio.zona"]);
    await page.click(".leads a");
    assert.deepEqual(await cards(), ["envio.peso", "envio.zona"]);
  });

  await t.step("paging and sorting reach every row", async () => {
    await page.getByLabel("Last page").click();
    assert.deepEqual((await firstRow()).slice(0, 2), ["<i>&/pedido.jsonl:2951", "o2950"]);
    assert.match(await page.innerText("#c0 .pager"), /2,951–3,000 of 3,000/);
    const sorted = async () => {
      await page.locator("#c0 th button", { hasText: "kg" }).click();
      return (await firstRow())[2];
    };
    assert.deepEqual([await sorted(), await sorted()], ["-3000", "-1"]);
  });

  await t.step("search finds a far row by a value or a place, and a measure by its name", async () => {
    await search("CORDOBA", "Rows: 1.");
    assert.deepEqual([await cards(), (await firstRow())[1]], [["envio.peso"], "o2500"]);
    await search("nowhere", "Nothing matches");
    await search("jsonl:2999 lima", "Rows: 1.");
    assert.equal((await firstRow())[1], "o2998");
    await search("envio.peso", "Rows: 3,001.");
  });

  await t.step("markup in a row stays text, whether the page or its script wrote it", async () => {
    await search("o2000 onerror", "Rows: 1.");
    assert.deepEqual((await firstRow()).slice(3), [`${HOSTILE}\\u2028\\u202e`, "a field"]);
    const plain = await browser.newPage({ javaScriptEnabled: false });
    await plain.goto(addresses[0]);
    const text = await plain.innerText("body");
    assert.ok(text.includes(`${HOSTILE}\\u2028\\u202e`) && text.includes("The first 50 of 3,000 rows"), text);
    assert.deepEqual([await plain.isVisible("#toolbar"), await page.locator("img").count()], [false, 0]);
  });

  await t.step("`test` lists the mutants that survive, in Spanish", async () => {
    await page.goto(addresses[1]);
    await search("alejar_limite_de_defecto", "coinciden");
    assert.match(
      await page.innerText("#mutants"),
      /envio.zona\s+alejar_limite_de_defecto\s+sobrevivió[^]*alejar_limite_de_defecto\s+·/,
    );
    assert.equal(await overflow(), 0);
  });

  await t.step("nothing went wrong or was requested, and no other script can run", async () => {
    assert.deepEqual([errors, requests], [[], addresses]);
    await assert.rejects(page.addScriptTag({ content: "document.title = 1" }), /Content Security Policy/);
  });
});
