import assert from "node:assert/strict";
import { figureRows } from "../../../plugins/grounding/mod.ts";

const rowsOf = (report, evidence, file = "out.txt") =>
  figureRows({ file: "r.md", text: report }, [{ file, text: evidence }]);
const unbacked = (...texts) =>
  rowsOf(...texts).filter((row) => row.lecturas_respaldadas < row.lecturas).map((row) => row.texto);

/** Each case is a report, its evidence, and the figures that nothing backs. */
function assertCases(cases) {
  const wrong = cases.map(([report, evidence, ...expected]) => ({ report, expected, got: unbacked(report, evidence) }))
    .filter(({ expected, got }) => expected.join("|") !== got.join("|"));
  assert.deepEqual(wrong, []);
  assert.deepEqual(cases.filter(([report]) => rowsOf(report, "").length === 0), []);
}

Deno.test("a row gives the figure's place, and the line that backs it", () => {
  assert.deepEqual(rowsOf("# Sales\r\nWe sold **$7.3M** in all.", "start\n  total 7312044\n"), [{
    archivo: "r.md",
    linea: 2,
    columna: 11,
    texto: "$7.3M",
    lecturas: 1,
    lecturas_respaldadas: 1,
    coincidencia: "redondeo",
    fuente: "out.txt",
    linea_fuente: 2,
    texto_fuente: "7312044",
    renglon_fuente: "total 7312044",
  }]);
});

Deno.test("of several lines with the value, the one shown shares the figure's words", () => {
  const rows = rowsOf("Only 2 tests failed.\nIt is 2.", "2 files changed\n2 failed, 9 passed");
  assert.deepEqual(rows.map((row) => row.linea_fuente), [2, 1]);
});

Deno.test("separators follow the text's convention, and what stays ambiguous is flagged", () =>
  assertCases([
    ["The total was 48,250.", "48250"],
    ["El total fue 48.250.", "48250"],
    ["El total fue 48 250, o 48\u202f250, o 48\u2009250.", "48250"],
    ["Se leyeron 48,250 filas.", "48250"],
    ["The mean was 48.250.", "48250", "48.250"],
    ["La media fue 48,250 y el desvío 1,5.", "48250 1.5", "48,250"],
    ["Total: 48.250", "48250", "48.250"],
    ["Total: 48.250", "48.250"],
    ["Tardó 1.234 s.", "elapsed 1.234"],
    ["Sumó 1.234 con media 2,5.", "sum 1.234 mean 2.5", "1.234"],
    ["It was 250, or 48.", "48250 and 48,250", "250", "48"],
    ["It was 250.", "Total: 48 250", "250"],
    ["It was 48250.", "Total: 48 250"],
    ["It was 1234567.89 and 1,234,568.", "1.234.567,89"],
    ["It was 48250.", "El total de las ventas fue de 48.250 en el año."],
    ["It was 1_000_000, or 1'000'000.", "1e6"],
  ]));

Deno.test("a figure may round to the digits that it shows, and no further", () =>
  assertCases([
    ["7.3M, 7,3 millones, 7 million, 7312k", "7312044"],
    ["7.4M and 7.30M", "7312044", "7.4M", "7.30M"],
    ["It was 3.14, 3.1416 and 3.15.", "3.14159", "3.15"],
    ["It was 48,000.", "48250", "48,000"],
    ["It was about 48,000, over 48,000, nearly 50,000, ~48K.", "48250"],
    ["It was about 48,000, or over 48,000.", "52000", "48,000", "48,000"],
    ["It was 250, with 3 failures.", "249.6 2.7", "3"],
    ["It was 7.3M, 75% and 1.5 s.", "7.3, 45, 60, 1532", "7.3M", "75%", "1.5 s"],
    ["It was about 1,000, or over 1,500.", "1400", "1,000", "1,500"],
    ["0 retries in 12 tests", "11 passed in 12.31s, load 0.3", "0", "12"],
    ["9007199254740993 and 9007199254740992", "9007199254740993", "9007199254740992"],
    ["0.1234567890123457", "0.12345678901234568"],
    ["2,5 mil millones, 2.500 millones; 2,5 billones", "2.5 billion", "2,5 billones"],
    ["$2.5B, 2.5bn, 2.5 trillion", "2500000000", "2.5 trillion"],
    ["1.2e-5, 1.2 × 10^-5, 1,2×10⁻⁵ and 1.2e-4", "0.0000123", "1.2e-4"],
  ]));

Deno.test("signs, ranges, percentages and units keep their meaning", () =>
  assertCases([
    ["It was −3.2, -3.2 and 3.2.", "-3.2", "3.2"],
    ["It was -3.2.", "3.2", "-3.2"],
    ["Sales fell 3.2%; cayó un 3,2 %; a 3.2% drop. They grew 3.2%.", "change -0.032", "3.2%"],
    ["- 5 items, -$40 and $-40", "5 -40"],
    ["10-20, 10–20 ms, 10ms-20ms, 10 - 20", "min 10 max 20"],
    ["entre 3 y 5 millones; 3–5M; 3-6M", "3000000 5000000", "6M"],
    ["87.3%, 87 por ciento and 8.73%", "accuracy 0.8731", "8.73%"],
    ["75% and 45/60", "45/60 passed"],
    ["0.87", "87%"],
    ["45% and 45 s", "45 ms", "45%", "45 s"],
    ["1.5 s, 1532ms", '{"elapsed_ms": 1532}'],
    ["83.4 seconds, 1 min 23 s, 1.4 minutes", "real\t1m23.412s"],
    ["48 KB, 47.1 KiB, 49 KB", "-rw-r--r-- 1 ana ana 48250 Dec 25 13:56 a.csv", "49 KB"],
    ["€40 and $40", "40 EUR", "$40"],
    ["3x faster, 20°C, 230V, 5kg, 12rps", "1", "3", "20", "230V", "5kg", "12"],
  ]));

Deno.test("what real programs print backs what it says, and no more", () =>
  assertCases([
    ["28 bytes, 17 files", "lrwxrwxrwx 1 root root 28 Feb 17  2023 cc", "17"],
    ["3.6 MB, 3.6 MiB, 3.6M, 3.7 MB", "-rwxr-xr-x 1 root root 3.6M Oct  7  2025 git", "3.7 MB"],
    ["48 KB, 47 KB and 49 KB", "48K\t.\nsize 48 KB", "47 KB", "49 KB"],
    ["3 failed, 100 tests, 2 failed", "t.py .F [100%]\n2 failed in 3.21s", "3", "100"],
    ["87% and 12.5 ms", "mean 0.87 min 0.5 max 0.9\navg=12.5 min=3"],
    ["1,250 requests and 45%", "requests_per_second: 1250\ngroup B: 45"],
    ["0.4 and -0.4", "11.6 +/-0.4", "-0.4"],
    ["83 s and 14 h", "14:16:36 took 0:01:23", "14 h"],
    ["It was 48250.", "@@ -1,5 +1,7 @@\ntotal 48,250"],
    ["It went 12 -> 48,000.", "12 48250", "48,000"],
    ["10^6, 10⁶ and 10^5", "1000000", "10^5"],
    ["1.2m users", "1200000"],
    ["Ganó 1.200-1.500 millones de euros.", "1200000000 EUR; 1500000000 EUR"],
    ["## 12 Tests failed\nNorth (2013)", "11 2031", "12", "2013"],
    ["The 2024 results: 2024 rows", "2024-03-15,12", "2024"],
  ]));

Deno.test("a table's headings give its cells a unit or a scale", () =>
  assertCases([
    [
      "| Model | Accuracy (%) | Sales (millions) |\n|---|---|---|\n| a | 87.3 | 7.3 |\n| b | 7.3 | 87.3 |",
      "0.8731 7312044",
      "7.3",
      "87.3",
    ],
    ["| Tiempo (s) | 1,5 |", "took 1532 ms"],
    ["1.5 s", "elapsed_ms      1,532"],
    ["1.5 s and 2.5 s", "route,latency_ms,hits\n/a,1532,2500", "2.5 s"],
  ]));

Deno.test("in CSV and JSON a comma parts values", () => {
  assertCases([
    ["48 and 250, not 48250", "region,a,b\nnorth,48,250", "48250"],
    ["48 and 250, not 48250", "a,b\n1,2\n48,250", "48250"],
    ["1 and 250, not 1250", '{"xs": [1,250]}', "1250"],
    ["48250, not 250", 'name,total\nx,"48,250"', "250"],
    ["1234.5, not 5", "zona;total\nnorte;1.234,5", "5"],
    ["100, 200 and 300", "[100 200 300]"],
    ["42 and 7", '{"out": "done\\n42"} \x1b[32m7\x1b[0m'],
  ]);
  assert.deepEqual(unbacked("48 and 250", "48,250\n", "data.csv"), []);
});

Deno.test("list numbers, dates, versions and identifiers are no figures, and back none", () => {
  const names = [
    "1. One\n2) Two\n## 3. Three\n### 3.1 Results\n**4.** Four",
    "On 2024-03-15, 15/03/2024, March 15, 2024, 15 de marzo de 2024, on March 15, at 14:35, 3 pm, 2024-03-15T10:00:00Z",
    "In 2023 and 2024, Q3 2024, las ventas de 2023, 2019–2023, Smith et al. (2020), frente a 2022, the 1990s",
    "# Ventas 2024\n| # | 2022 | 2023 |\n|---|---|---|\n| 1 | a | b |",
    "v1.2, 1.2.3, Python 3.11, versión 2.0, 3.x, numpy==1.26",
    "abc123, 3f2a9c1, #42, JIRA-123, UTF-8, p95, 192.168.100.200, app.py:12, https://x.org/1/22, run_2, 007",
    "1st, 22nd, 3.º, 1er, step 3, Table 2 shows, sección 4.2, port 8080, see [3], +34 600 123 456",
    "```python\nx = 42\n```",
  ];
  assert.deepEqual(names.flatMap((text) => rowsOf(text, "").map((row) => row.texto)), []);
  assertCases([
    ["15 errors, 3.11 s, 42 files, 35 rows", "2024-03-15 14:35 Python 3.11 #42", "15", "3.11 s", "42", "35"],
    ["in 2013 rows, un total de 2013, Total: 2013", "2031", "2013", "2013", "2013"],
    ["```python\nx = 1\nIt was １３.", "1 12", "13"],
    ["```\n12 passed\n```", "11 passed", "12"],
  ]);
});

Deno.test("line ranges and citation marks are no figures", () => {
  const marks = [
    "rows[4], rows【4-2】, rows【4:0†source】, rows[12†L10-L24], rows［4］, rows.[123][4], [cite: 1, 2], [Source 3]",
    "rows<sup>4</sup>, [1, 2], [3–5], [oaicite:3]",
    "See lines 10-20, lines 120–135, Lines 10 to 20, lines 10 through 20, line 7-9 and lines 3, 25 and 46-48.",
    "En las líneas 10 a 20, las líneas 3, 25 y 46-48, de la línea 10 a la 20, pp. 4–9. Missing lines: 3, 46-48",
    "app.py:10-20, `app.py`:10–20, app.py:3:4-9, app.py#L10-L20, L10-20, (lines 10 – 20), lines `10-20`",
  ];
  assert.deepEqual(marks.flatMap((text) => rowsOf(text, "").map((row) => row.texto)), []);
  assertCases([
    ["We read 713 rows【4:0†source】.", "rows=713"],
    ["In lines 10-20, 3 tests failed. Lines: 120. Lines 68.75%, lines 70%", "1", "3", "120", "68.75%", "70%"],
  ]);
});

Deno.test("digits beside Chinese and Japanese text are figures, with their scales and units", () =>
  assertCases([
    ["共处理了48250行，准确率为87.3%。", "rows=12", "48250", "87.3%"],
    ["We read 48,250 rows.", "共处理了48250行"],
    ["共处理了48,250行，准确率为８７．３％，耗时1.5秒。", "48250 0.8731 1532ms"],
    ["2024年3月15日14時30分、第3回は12件が失敗し3件が成功", "12 2024-03-15", "3"],
    ["约4.8万行，1億2000万円，3万5000件，2千万，4.9万", "48250 120000000 35000 20000000", "4.9万"],
    ["35,000 and 5000", "3万5000件", "5000"],
    ["变化为-3.2，利益は▲1,250、総数は1,250", "-3.2 -1250", "1,250"],
    ["총 48250개를 처리", "12", "48250"],
  ]));

Deno.test("every dash that is a minus is one, and a dash that is punctuation is not", () =>
  assertCases([
    ...[..."-‐‑‒–—―−﹣－⁻➖"].flatMap((dash) => [
      [`It was ${dash}3.2.`, "3.2", `${dash}3.2`],
      ["It was -3.2, not 3.2.", `change: ${dash}3.2`, "3.2"],
    ]),
    ["It was − 3.2, and $–40; 7 − 5.", "-3.2 -40 7 5"],
    ["The rest—35 rows—stay — 12 do not. El resto —35 filas— queda; 10‒20 ms, 10—20, COVID‑19.", "35 12 10 20"],
  ]));

Deno.test("an accountant's parentheses are a minus, and an aside's are not", () =>
  assertCases([
    ["Net income was $1,250.", "Net income (loss)   $(1,250)", "$1,250"],
    ["It was -$1,250, $(1,250), a loss of $1,250. Net income was ($1,250).", "Net income (loss)   $(1,250)"],
    ["It was $(1,250). It was ($1,250). It was (3.2)%.", "1250 3.2", "$(1,250)", "($1,250)", "(3.2)%"],
    ["It was -1,250, not 1,250.", "Operating result      (1,250)      980", "1,250"],
    ["It was -1,250, not 1,250.", 'item,amount\nx,"(1,250)"', "1,250"],
    ["El saldo fue -1.250,50 €, no 1.250,50 €.", "Saldo: (1.250,50) €", "1.250,50 €"],
    ["It was -1250.5, not 1250.5.", "4711   1,250.50-", "1250.5"],
    ["It was -$1.2M.", "$(1.2) million"],
    ["West led ($1,250), on many rows (48,250), and net income ($980) too.", "1250 48250 980"],
    ["It was 58, not -58.", "Tests  48 passed (58)", "-58"],
  ]));
