import assert from "node:assert/strict";
import { REPO } from "../../../support/command.ts";
import { Home } from "../support.ts";
import { Server, TOKEN } from "./support.ts";

Deno.test("the demo has a past run, a skill to approve, and a run with one made-up figure; it leaves nothing behind", async () => {
  using home = new Home();
  const demo = [Deno.execPath(), "run", "-q", "-A", "--config", `${REPO}/deno.json`, `${REPO}/examples/web/demo.ts`];
  await using server = await Server.start(home, [], { ORACLE_API_TOKEN: TOKEN }, demo);
  assert.equal((await server.ask("/corridas/1")).json.estado, "green");
  assert.equal((await server.ask("/habilidades")).json.habilidades[0].estado, "waiting");
  const { cifras, artefactos, veredicto } = (await server.ask("/objetivo", { body: { objetivo: "Any at all" } })).json;
  assert.deepEqual(cifras.filter(({ estado }) => estado !== "backed").map(({ texto }) => texto), ["12%"]);
  assert.deepEqual([cifras.length, artefactos[0].nombre, veredicto.detalle], [
    11,
    "sales.html",
    "respaldo.toda_cifra_tiene_respaldo",
  ]);
  await server.stop();
  assert.deepEqual([...Deno.readDirSync(home.path)].filter(({ name }) => name.startsWith("oracle-")), []);
});
