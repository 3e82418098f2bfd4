/** What is refused before any engine is asked, so that none is needed here. */
import assert from "node:assert/strict";
import { dialectOfAddress } from "../../app/engines/address.ts";
import { nameParts } from "../../app/engines/names.ts";
import { Folder } from "../support/command.ts";
import { complaintOf, ENGLISH, project } from "./projects.ts";

Deno.test("an address with a secret is refused, and never repeated", () => {
  const withSecrets = [
    "postgresql://ana:s3cret@db/shop",
    "postgres://ana:s3/cr?et@db/shop",
    "postgresql://db/shop?user=ana&password=s3cret",
    "postgresql://db/shop?pass%77ord=s3cret",
    "postgresql://db/shop?sslpassword=s3cret",
    "sc://spark:15002/;token=s3cret",
    "sc://spark:15002/;x-api-key=s3cret",
    "sc://spark:15002/;authorization=s3cret",
    "postgresql://ana@corp:s3cret@db/shop",
    "postgresql://ana:s3?cr=et@db/shop",
    "postgresql://ana:s3cret/shop",
    "mysql://ana:s3cret@db/shop",
  ];
  for (const address of withSecrets) {
    assert.throws(
      () => dialectOfAddress(address),
      (error) => !JSON.stringify(error.diagnostics).includes("s3"),
      address,
    );
  }
  const plain = ["", "ana@db:5432/shop", "db:5432/shop?user=ana@corp", "[::1]:5432,b:5433/shop?sslkey=C:/ana.key"];
  for (const rest of plain) assert.equal(dialectOfAddress(`postgresql://${rest}`), "postgresql", rest);
  assert.equal(dialectOfAddress("sc://spark:15002/;user_id=ana@corp"), "spark");
});

Deno.test("a table's name has up to three parts, each quoted or not", () => {
  assert.deepEqual(nameParts('a b."c.""d".`e``f`').map(({ text }) => text), ["a b", 'c."d', "e`f"]);
  for (const name of ["", "a.", ".a", "a..b", '"a', '"a"b', "a.b.c.d"]) assert.throws(() => nameParts(name), name);
});

Deno.test("a missing client says how to install it, and an option that would be ignored is refused", async () => {
  using folder = new Folder({ ...project({ "a.b": "from t t / where t.v < 0" }), "t.csv": "v\n1\n" });
  const cases = [
    ["--engine duckdb --with t.csv", /pip install duckdb-cli/],
    ["--engine postgresql://127.0.0.1:1/x", /apt install postgresql-client/],
    ["--engine sc://127.0.0.1:1", /pip install 'pyspark\[connect\]'/],
  ];
  for (const [args, expected] of cases) {
    const env = { PATH: folder.path, ORACLE_PYTHON: "python3" };
    const { code, stderr } = await folder.oracle(["judge", ...args.split(" "), ...ENGLISH], { env });
    assert.match(stderr, expected);
    assert.equal(code, 2);
  }
  const evidence = [folder.at("t.csv")];
  const ignored = [
    [{ engine: "duckdb", evidence, flatten: true }, /cannot honour --flatten/],
    [{ engine: "duckdb", evidence, encoding: "latin1" }, /cannot honour --encoding/],
    [{ engine: "postgresql://127.0.0.1:1/x", decimal: "," }, /cannot honour --decimal/],
    [{ engine: "duckdb", evidence, keys: ["u=v"] }, /--key names "u", which was not given/],
    [{ evidence, keys: ["t=v"] }, /--key works only with --engine/],
  ];
  for (const [input, expected] of ignored) assert.match(await complaintOf(folder, input), expected);
});

Deno.test("`sql` prints nothing if it must leave a measure out, and names what it cannot do", async () => {
  using folder = new Folder({
    ...project({
      "a.fine": "from t t / where t.v < 0",
      "a.own": "from t t / where length(t.s) < 0",
      "a.row": "from t t / where row_number(t) > 1",
      "a.pattern": "from t t / where matches(t.s, t.p)",
      "a.other": "from u u / where u.v < 0",
    }),
    "escalares.ts": "export function largo(text) { return 0; }\n",
  });
  const { code, stdout, stderr } = await folder.oracle([
    "sql",
    "--dialect",
    "spark",
    "--with",
    "t",
    "--trust-scalars",
    ...ENGLISH,
  ]);
  assert.deepEqual([code, stdout], [2, ""]);
  assert.match(stderr, /"largo" is one of the project's scalars, and Spark cannot run it\n.*a.own.oracle:3/);
  assert.match(stderr, /there is no "row_number"/);
  assert.match(stderr, /the second argument of "matches" must be written in the measure/);
  assert.match(stderr, /"a.other" reads u, which has no table/);
});

Deno.test("with no engine to ask, a column's type is assumed from its use, across measures", async () => {
  using folder = new Folder(project({
    "a.a": "from t t / join u u / where t.code == u.code and t.from < t.to and u.active",
    "a.b": 'from u u / where or_else(u.code, "") != "x" and has(u.note) and days_between(u.day, today()) > 1',
    "a.c": 'from t t / group: / key k = t.kind / aggregate last = max(t.name) / where last > "m" and k in [1, 2]',
  }));
  const { stdout, stderr } = await folder.oracle(["sql", "--dialect", "postgresql", ...ENGLISH]);
  assert.deepEqual(stdout.match(/(?<=^-- {3}).*/gm)?.sort(), [
    ...["t.code: text", "t.from: number", "t.kind: number", "t.name: text", "t.to: number"],
    ...["u.active: boolean", "u.code: text", "u.day: text", "u.note: any"],
  ], stderr);
  assert.match(stdout, /now\(\) AT TIME ZONE 'UTC'/);
});
