import assert from "node:assert/strict";
import { copiedCellHelp } from "../../../dsl/slips.ts";
import { Folder } from "../../support/command.ts";

const measure = (where, required = "sales") => ({
  "catalogs/sales.cheap.oracle": `none-requires sales.cheap:
    from sales o
    where ${where}
    threshold <= 0 by contract because "nothing is given away"
    requires ${required}
    scope universal
    blind_spot "does NOT see discounts"
`,
});

Deno.test("a heading, a date or an amount that is copied into a rule is shown as it must be written", () => {
  // The reader stops at the bar.
  const slips = {
    "o.Unit |price <= 0": "o.unit_price",
    'o.|"Unit price" <= 0': "o.unit_price",
    "o|['Unit price'] <= 0": "o.unit_price",
    "o.a > 1 and missing(o.Ship |date)": "o.ship_date",
    "o.a + o.Tax |5% > 1": "o.`tax_5%`",
    "c.A|ño > 1": "c.ano",
    "c.rain_|(mm) > 1": "c.`rain_(mm)`",
    "c.|2019 > 1": "c.`2019`",
    "o.day > 2019-|03-29": '"2019-03-29"',
    "o.day > 3|/29/2019": '"2025-12-31"',
    "o.total > |$9.50": "9.50",
    "o.total > 9|,2": "9.2",
    "o.total > 1.234|,5 and o.a > 1": "1234.5",
    "o.total > 1.000|.000": "1000000",
    "o.total > 1|,500": "1500",
    "o.a1|,2 > 1": undefined,
    "o.a |/ 2 > 1": undefined,
    "o.a |/ o.b > 1": undefined,
    "o.a |between 1 and 2": undefined,
    "o.a |AND b > 1": undefined,
    "o.a |= 1": undefined,
  };
  for (const [typed, written] of Object.entries(slips)) {
    const help = copiedCellHelp(typed.replace("|", ""), typed.indexOf("|"));
    assert.equal(help?.en.split(" ").at(-1), written, typed);
  }
});

Deno.test("each slip on the way from a wide CSV to a tested rule names its remedy", async () => {
  using folder = new Folder({
    "sales.csv": "Invoice,City,Till,Clerk,Unit price,Quantity,Weight (kg)\nA1,Oslo,1,Ann,2.5,1,2\nA2,Rome,2,Bo,0,3,4\n",
    "oracle.json": '{"schema": "oracle.project/v1", "language": "en", "sources": {"sales": "sales.csv"}}',
    "relations/sales.relation":
      'relation sales:\n    unit_price: float unitless\n    blind_spot "does NOT see returns"\n',
  });
  const answer = async (verb, ...rule) => {
    folder.write(measure(...rule));
    return (await folder.oracle(verb)).output;
  };
  assert.match(await answer("judge", "o.Unit price <= 0"), /write it o\.unit_price/);
  assert.match(await answer("judge", "o.unit_price <= 0,5"), /decimal point.*: 0\.5/);
  assert.match(await answer("judge", "o.city < 2019-12-25"), /a date goes in quotes.*"2019-12-25"/);
  assert.match(await answer("case pin sales.csv", "o.unit_price <= 0"), /oracle case pin --with sales\.csv/);
  assert.match(await answer("judge", "o.weight <= 0"), /did you mean "o.`weight_\(kg\)`"/);
  assert.match(await answer("judge", "o.unit_price <= 0", "orders"), /above it is "sales"/);
  assert.match(await answer("judge", "o.UnitPrice <= 0"), /"UnitPrice" is declared as unit_price/);
  assert.match(await answer("case pin", "o.UnitPrice <= 0"), /0 generated[^]*change UnitPrice → unit_price/);
  assert.match(
    await answer("judge", "o.unit_price <= 0"),
    /→ o={'invoice': 'A2', 'unit_price': 0(\.0)?}\n +at sales.csv:3/,
  );
  folder.write({ "e.json": '{"sales": [{"a": 1, "b": 1, "c": 1, "d": 1, "e": 1, "f": 1, "unit_price": 0.0}]}' });
  assert.match((await folder.oracle("judge --with e.json")).output, /→ o={'a': 1, 'b': 1, .*'f': 1, 'unit_price'/);
});
