import assert from "node:assert/strict";
import { Ajv } from "ajv8";
import * as library from "../../../plugins/grounding/library.ts";
import { TOOLS } from "../../../plugins/grounding/mod.ts";

const ajv = new Ajv({ allowUnionTypes: true });
const schemas = Object.fromEntries(TOOLS.map(({ name, inputSchema }) => [name, ajv.compile(inputSchema)]));

/** `cases` lists arguments under the verdict that they owe. Those that can be judged also fit the schema. */
async function assertVerdicts(name, argumentsOf, cases) {
  const wrong = [];
  for (const [expected, list] of Object.entries(cases)) {
    for (const each of list) {
      const args = argumentsOf(...each), { veredicto, resumen } = await library[name](args);
      if (veredicto !== expected || expected !== "error" && !schemas[name](args)) {
        wrong.push({ each, veredicto, resumen });
      }
    }
  }
  assert.deepEqual(wrong, []);
}

Deno.test("the library and the tools are the same ten", () => {
  assert.deepEqual(Object.keys(library).sort(), TOOLS.map(({ name }) => name).sort());
  assert.equal(TOOLS.length, 10);
});

Deno.test("verify_numeric is exact, follows Python's operators, and runs nothing", () =>
  assertVerdicts("verify_numeric", (expression, claimed_result) => ({ expression, claimed_result }), {
    verde: [
      ["17*23", 391],
      ["0.1+0.2", 0.3],
      ["0.1+0.2", 0.1 + 0.2],
      ["1/3", 0.33],
      ["-2**2", -4],
      ["(-2)**2", 4],
      ["2**3**2", 512],
      ["2**-1", 0.5],
      ["-7%3", 2],
      ["-7//2", -4],
      ["1/3*3//1", 1],
      ["1/3*3-1", 0],
      ["2**0.5", 1.414],
      ["1e3+1_000", 2000],
      ["2^3 × 2", 16],
      ["2**64", "18446744073709551616"],
      ["2**100", 2 ** 100],
      ["2**100", 1.27e30],
      ["10-2-3", 5],
      [`${"(".repeat(900)}1${")".repeat(900)}`, 1],
    ],
    rojo: [
      ["17*23", 392],
      ["7/2", 4],
      ["2/3", 0.66],
      ["0.001*2", 0.003],
      ["0.001*2", 0],
      ["1000000*3", 3000001],
      ["2**64", "18446744073709551617"],
      ["2**52", 2 ** 52 + 1],
      ["1/3", "0.3300"],
    ],
    error: [
      ["1/0", 0],
      ["1%0", 0],
      ["0**-1", 0],
      ["9**9**9", 1],
      ["99**9999", 1],
      ["1e9999", 1],
      ["(-8)**0.5", 1],
      ["", 0],
      ["(1", 1],
      ["1,5*2", 3],
      ["2 3", 6],
      ["Deno.exit(0)", 0],
      ["1+".repeat(5000) + "1", 5001],
    ],
  }));

Deno.test("check_consistency adds up sums, partitions and percentages", async () => {
  await assertVerdicts("check_consistency", (total, parts) => ({ sums: [{ total, parts }], partitions: null }), {
    verde: [[64, [10, 54]], [0.3, [0.1, 0.2]], [10.46, [3.333, 7.125]], [0, []]],
    rojo: [[64, [10, 53]], [100, [33.3, 33.3, 33.3]], [100.1, [100.14]], [1e6, [999999]]],
    error: [[null, [1]], [3, "1,2"], [3, ["1,5", 1.5]], [NaN, [1]], [1, [true]]],
  });
  await assertVerdicts("check_consistency", (whole, groups) => ({ partitions: [{ whole, groups }] }), {
    verde: [[10, { a: 4, b: 6 }], [10, [4, 6]]],
    rojo: [[10, { a: 4, b: 5 }]],
  });
  await assertVerdicts(
    "check_consistency",
    (part, whole, claimed_pct) => ({ percentages: [{ part, whole, claimed_pct }] }),
    {
      verde: [[1, 3, 33], [1, 3, 33.3], [5, 4, 125], [1, 8, 13]],
      rojo: [[1, 3, 33.4], [2, 3, 66], [1, 4, 0.25]],
      error: [[1, 0, 0]],
    },
  );
  assert.equal((await library.check_consistency({})).veredicto, "sin_evidencia");
  await assert.rejects(
    library.check_consistency({ sum: [] }, { lang: "en" }),
    /"sum" is not known; did you mean "sums"/,
  );
});

Deno.test("check_units knows dimensions and prefixes", async () => {
  await assertVerdicts("check_units", (...terms) => ({ sums: [{ terms }] }), {
    verde: [
      ["kW", "W", "hp", "kVA", "kvar", "VAR", "CV"],
      ["%", "", "1", "rad", "sr", "pu", "ppm", "°"],
      ["kWh", "J", "kcal", "N·m", "Nm"],
      ["bar", "psi", "barg", "mbar", "atm", "mmHg", "mmH2O", "inH2O", "hPa"],
      ["rpm", "Hz", "1/s", "s⁻¹", "s-1"],
      ["m3/h", "L/min", "l/s", "Nm³/h"],
      ["m²", "ha", "km2"],
      ["kΩ", "ohm", "MΩ"],
      ["kg·m/s²", "N", "kg*m/s**2"],
      ["µF", "nF"],
      ["MB", "GiB", "KB"],
      ["mAh", "C"],
      ["t", "kg"],
      ["d", "h", "min", "ms"],
      ["°C", "ºC"],
      ["W/(m*K)", "W/m/°C"],
    ],
    rojo: [["kW", "V"], ["kW", "kWh"], ["°C", "K"], ["m", "m", "m2"]],
    error: [["foo", "W"], ["2 m", "m"], [], [3], ["constructor"]],
  });
  await assertVerdicts(
    "check_units",
    (result, ...factors) => ({ equations: [{ result, factors: factors.map(([unit, power]) => ({ unit, power })) }] }),
    {
      verde: [["W", ["V"], ["A"]], ["m/s", ["km"], ["h", -1]], ["m", ["m^2", 0.5]], ["kW", ["N*m"], ["rad/s"]]],
      rojo: [["J", ["V"], ["A"]]],
      error: [["W"], ["W", ["V", 1e9]]],
    },
  );
  const quantity = ([value, unit, power]) => ({ value, unit, power });
  await assertVerdicts(
    "check_units",
    (result, ...factors) => ({ quantities: [{ result: quantity(result), factors: factors.map(quantity) }] }),
    {
      verde: [
        [[4.8, "kW"], [0.4, "kV"], [12, "A"]],
        [[27.78, "m/s"], [100, "km"], [1, "h", -1]],
        [[212, "°F"], [100, "°C"]],
        [[0, "°C"], [32, "°F"]],
        [[83.6, "kJ"], [2, "kg"], [4180, "J/(kg*K)"], [10, "°C"]],
        [[10, "°C"], [20, "J"], [2, "J/K", -1]],
        [[1099511627776, "B"], [1, "TiB"]],
        [[25, "Hz"], [1500, "rpm"]],
      ],
      rojo: [[[4.8, "W"], [0.4, "kV"], [12, "A"]], [[4801, "W"], [0.4, "kV"], [12, "A"]], [[4.8, "V"], [0.4, "kV"], [
        12,
        "A",
      ]], [[20, "K"], [20, "°C"]]],
      error: [[[1, "A"], [1, "V"], [0, "ohm", -1]]],
    },
  );
});

Deno.test("check_scaling maps a signal, and under the live zero is a fault", () => {
  const quantity = (given) => given && { value: given[0], unit: given[1] };
  const range = ([min, max, unit]) => ({ min, max, unit });
  const scaling = (input, result, output = [0, 10, "bar"], more = {}) => ({
    scalings: [{
      input: quantity(input),
      input_range: range([4, 20, "mA"]),
      output_range: range(output),
      result: quantity(result),
      ...more,
    }],
  });
  return assertVerdicts("check_scaling", scaling, {
    verde: [
      [[11.8, "mA"], [4.875, "bar"]],
      [[11.8, "mA"], [4.88, "bar"]],
      [[0.0118, "A"], [487.5, "kPa"]],
      [[0.004, "A"], [0, "bar"]],
      [[11.8, "mA"], null],
      [[21, "mA"]],
      [[8, "mA"], [7.5, "bar"], [10, 0, "bar"]],
      [[12, "mA"], [7, "pH"], [0, 14, "pH"]],
      [[12, "mA"], [323.15, "K"], [0, 100, "°C"]],
      [[4, "mA"], [-20, "°C"], [-20, 150, "°C"]],
      [[8, "mA"], [5, "bar"], undefined, { transfer: "sqrt" }],
    ],
    rojo: [[[11.8, "mA"], [5.9, "bar"]], [[3.2, "mA"]], [[3.2, "mA"], [-0.5, "bar"]], [[21, "mA"], [10.625, "bar"]], [[
      5,
      "V",
    ]], [[12, "mA"], [5, "m"]]],
    error: [
      [[12, "mA"], undefined, undefined, { transfer: "log" }],
      [[12, "mA"], undefined, undefined, { input_range: range([4, 4, "mA"]) }],
      [[12, "mA"], undefined, undefined, { Transfer: "sqrt" }],
    ],
  });
});

Deno.test("check_grounding takes a goal and citations, and its result is bounded", async () => {
  await assertVerdicts("check_grounding", (report, more) => ({ report, evidence: ["total 36000"], ...more }), {
    verde: [["The total is 36,000 (output #1)."], ["Under 12 bar.", { goal: "Is it under 12 bar?" }], ["No figures."]],
    rojo: [["The total is 360."], ["See #7.", { ignore_citations: false }], ["It is 36000.", { evidence: [] }]],
    sin_evidencia: [[" \n"]],
  });
  const result = await library.check_grounding(
    { report: "it is 5; ".repeat(500), evidence: ["x".repeat(1e5) + " 6"] },
    { most: 3, lang: "en" },
  );
  assert.deepEqual([result.medidas[0].valor, result.medidas[0].testigos.length, result.recortado], [500, 3, true]);
  assert.ok(JSON.stringify(result).length < 3000);
});

Deno.test("flag_unverified_judgments quotes each judgment once, as text, and leaves the rest alone", async () => {
  const report = "Dio 3.2 mA.\n\nEs una **avería**\nde lazo.";
  const judgments = ["es una averia de lazo", " ", "<b>otra</b>\n# cosa", "es una averia de lazo"];
  assert.deepEqual(await library.flag_unverified_judgments({ report, judgments }, { lang: "en" }), {
    informe:
      `${report}\n\n> **Unverified judgments.** No code or data checked these statements; confirm them before you act:\n>\n` +
      "> - es una averia de lazo (line 3)\n> - \\<b\\>otra\\</b\\> # cosa\n",
    juicios: [{ texto: "es una averia de lazo", linea: 3 }, { texto: "<b>otra</b> # cosa", linea: 0 }],
  });
  assert.equal((await library.flag_unverified_judgments({ report, judgments: [] })).informe, report);
});
