import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { Folder } from "../../support/command.ts";
import { failed } from "../../support/verbs.ts";

const env = { ORACLE_HOY: "2026-03-10" };
const table = (header, count, row) =>
  [header, ...Array.from({ length: count }, (_, i) => row(i + 1))].join("\n") + "\n";
const rulesIn = (folder, name) => readdirSync(folder.at(name)).map((file) => file.replace(".oracle", "")).sort();

Deno.test("six dbt-style rules go from CSV files to green in five commands, with no edits but to the rules", async () => {
  using folder = new Folder({
    "Customers.csv": table("ID,E-mail", 20, (i) => `${i},${i === 7 ? "NULL" : `c${i}@example.invalid`}`),
    "orders.csv": table("id;user_id;status;total", 30, (i) => `${i};${i % 15 + 1};${i % 4 ? "paid" : "open"};${i},50`),
  });
  await folder.oracle("init --from Customers.csv orders.csv --lang en", { env });
  const drafts = await folder.oracle("case pin", { env });
  assert.deepEqual([drafts.code, readdirSync(folder.at("corpus"))], [1, []]);
  assert.match(drafts.stderr, /are still guesses/);

  const six = ["customers.e_mail_mostly_present", "orders.id_present", "orders.id_unique", "orders.status_allowed"]
    .concat("orders.total_in_range", "orders.user_id_exists");
  for (const id of six) {
    const path = `catalogs/${id}.oracle`;
    folder.write({ [path]: folder.read(path).replace("by guess", 'by contract because "so agreed"') });
  }
  for (const id of rulesIn(folder, "catalogs")) {
    if (!six.includes(id)) Deno.removeSync(folder.at(`catalogs/${id}.oracle`));
  }

  const pinned = await folder.oracle("case pin", { env });
  assert.match(pinned.stdout, /^6 rule\(s\) · 6 case\(s\) observed/m);
  assert.deepEqual([pinned.code, await failed(folder, "--all")], [0, []]);
  assert.doesNotMatch(folder.read("corpus/customers/001-e-mail-mostly-present-observed.case"), /@/);
  assert.match((await folder.oracle("case pin", { env })).stdout, /^6 rule\(s\) · 0 case\(s\) observed · 0 generated/);

  // A guess with no reason is red even with all its cases.
  const path = "catalogs/orders.id_unique.oracle";
  folder.write({ [path]: folder.read(path).replace(/by contract.*/, "by guess") });
  assert.match((await folder.oracle("test --quick", { env })).stdout, /✗ meta.every_guess_is_explained/);
});

Deno.test("init --desde finds the rows of each kind of file, and what it drafts holds on them", async () => {
  using folder = new Folder({
    "oracle.json": '{\n  // mine\n  "esquema": "oracle.proyecto/v1"\n}\n',
    "datos/ventas-2025.csv": table("pais,dia,alta", 6, (i) => `${["NA", "AR"][i % 2]},0${i}/03/2026,2${i}/02/2026`),
    "datos/ventas-2026.csv": table("pais,dia,alta", 6, (i) => `AR,0${i}/03/2026,2${i}/02/2026`),
    "datos/producto.json": '[{"sku": "a", "peso": null}, {"sku": "b", "peso": 2}]',
    "datos/compose.yaml": "services:\n  web: {image: nginx}\n  db: {image: postgres}\n",
    "datos/red.json": '{"nodos": [{"id": 1}, {"id": 2}], "aristas": [{"nodo_id": 1}, {"nodo_id": 1}],' +
      ' "fuente": [{"id": 7}, {"id": 8}], "dos palabras": [{"id": 7}, {"id": 8}]}',
  });
  const { stdout } = await folder.oracle("init --desde datos", { env });
  assert.match(stdout, /sin reglas para dia: se puede leer de más[^]*sin reglas para pais: tiene celdas como NA/);
  assert.equal(stdout.match(/sin borradores/g).length, 2);
  const settings = folder.read("oracle.json");
  assert.deepEqual(JSON.parse(settings.replace("// mine", "")).fuentes, {
    "services": "datos/compose.yaml#$.services.*",
    "productos": { rutas: ["datos/producto.json"], null_ausente: true },
    "*": "datos/red.json",
    "ventas": { rutas: ["datos/ventas-2025.csv", "datos/ventas-2026.csv"] },
  });
  assert.deepEqual(rulesIn(folder, "catalogos").filter((id) => !id.endsWith("_presente")), [
    "aristas.nodo_id_existe",
    "nodos.id_unico",
    "productos.sku_unico",
    "services.image_unico",
    "ventas.alta_no_futuro",
    "ventas.alta_reciente",
  ]);
  assert.equal((await folder.oracle("juzgar", { env })).code, 0);

  Deno.removeSync(folder.at("catalogos/nodos.id_unico.oracle"));
  assert.match((await folder.oracle("init --desde datos", { env })).stdout, /ventas ya tiene fuente[^]*^0 regla/m);
  assert.ok(settings.includes("// mine") && folder.read("oracle.json") === settings);
});

Deno.test("init --desde writes nothing unless it can read every file", async () => {
  using folder = new Folder({ "a.csv": "id\n1\n", "b.csv": "id,kg\n1,2,3\n" });
  for (const [file, said] of [["b.csv", /b.csv:2/], ["c.csv", /c.csv/], ["-", /entrada estándar/]]) {
    const { code, stderr } = await folder.oracle(`init nuevo --desde a.csv ${file}`);
    assert.match(stderr, said);
    assert.deepEqual([code, readdirSync(folder.path).sort()], [2, ["a.csv", "b.csv"]]);
  }
});

Deno.test("init --from sees keys in camel case, codes and link tables, and takes like documents as one", async () => {
  const pod = (name) => `kind: Pod\nspec:\n  containers:\n    - {name: ${name}}\n`;
  using folder = new Folder({
    "products.csv": table("productID,humid,region", 6, (i) => `${i},${i},${i === 1 ? "NULL" : `W${"ABCDEFG"[i]}`}`),
    "airports.csv": table("faa", 9, (i) => `JF${"ABCDEFGHIJ"[i]}`),
    "lines.csv": table("origin,productID", 9, (i) => `JF${"BCD"[i % 3]},${i % 3 + 1}`),
    "shelf_products.csv": table("productID", 6, (i) => `${i}`),
    "sheet1.csv": "colour\nred\n",
    "sheet2.csv": "size\nlarge\n",
    "k8s/web.yaml": pod("web"),
    "k8s/db.yml": pod("db"),
    "k8s/space.yaml": "kind: Namespace\n",
    "k8s/account.yaml": "kind: ServiceAccount\n",
    "users.json": '{"page": 1, "data": [{"id": 1}, {"id": 2}]}',
    "teams.json": '{"page": 1, "data": [{"id": 3}, {"id": 4}]}',
  });
  await folder.oracle("init --lang en --from *.csv k8s users.json teams.json", { env });
  const { sources } = JSON.parse(folder.read("oracle.json"));
  assert.deepEqual(sources, {
    airports: "airports.csv",
    lines: "lines.csv",
    products: { paths: ["products.csv"], null_markers: ["region=NULL"] },
    shelf_products: "shelf_products.csv",
    sheet1: "sheet1.csv",
    sheet2: "sheet2.csv",
    k8s: "k8s#$",
    containers: "k8s#$.spec.containers[*]",
    users: "users.json#$.data[*]",
    teams: "teams.json#$.data[*]",
  });
  assert.deepEqual(rulesIn(folder, "catalogs").filter((id) => /_(exists|in_range)$/.test(id)), [
    "lines.origin_exists",
    "lines.productid_exists",
    "products.humid_in_range",
    "shelf_products.productid_exists",
  ]);
  assert.equal((await folder.oracle("judge", { env })).code, 0);
});
