import assert from "node:assert/strict";
import { numberIn } from "../../core/numerals.ts";

Deno.test("numberIn() reads money and grouped digits", () => {
  for (
    const [text, mark, number] of [
      ["007", undefined, 7n],
      ["9007199254740993", undefined, 9007199254740993n],
      ["$100.00", undefined, 100],
      ["-$1,234.50", undefined, -1234.5],
      ["$-5", undefined, -5n],
      ["($2.50)", undefined, -2.5],
      ["\u22123", undefined, -3n],
      [".5", undefined, 0.5],
      ["-.5", undefined, -0.5],
      ["1e3", undefined, 1000],
      ["USD 12", undefined, 12n],
      ["12 EUR", undefined, 12n],
      ["CHF 1’234.50", undefined, 1234.5],
      ["1,234", ".", 1234n],
      ["1,234", ",", 1.234],
      ["1.234", ",", 1234n],
      ["R$ 1.234.567,89", ",", 1234567.89],
      ["1\u202f234,5\u00a0€", ",", 1234.5],
      ["₹12,34,567", ".", 1234567n],
    ]
  ) assert.equal(numberIn(text, mark), number, text);
});

Deno.test("numberIn() gives nothing where it would have to guess", () => {
  const refused = [
    "",
    "$",
    ".",
    "-",
    "1,234",
    "0,5",
    "1.234,5",
    "1.2.3",
    "5%",
    "12 kg",
    "SKU 12",
    "$1k",
    "--1",
    "(-1)",
    "$1 €",
  ];
  for (const text of [...refused, "NaN", "1e999", "0x10", "12 34"]) assert.equal(numberIn(text), undefined, text);
  for (const text of ["1,23", "1,2345", "0,123", "1,234 567", "1.234,5"]) {
    assert.equal(numberIn(text, "."), undefined, text);
  }
  for (const text of ["1.5", "1,234.5", "12.34,5"]) assert.equal(numberIn(text, ","), undefined, text);
});
