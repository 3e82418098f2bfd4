import assert from "node:assert/strict";
import { toolClaimsIn } from "../../../app/claims/mod.ts";

const blamed = (report, names) =>
  toolClaimsIn(report, "", names).filter(({ tipo }) => tipo === "fallo").map(({ herramienta }) => herramienta);

Deno.test("a tool is named by its job only if no other does it", () => {
  assert.deepEqual(blamed("The browser tool crashed on launch.", ["verify_web", "web_search"]), ["verify_web"]);
  assert.deepEqual(blamed("La herramienta de búsqueda no respondió.", ["verify_web", "web_search"]), ["web_search"]);
  assert.deepEqual(blamed("The search tool was down.", ["web_search", "search_files"]), []);
});

Deno.test("an error that a tool found is not its own", () => {
  for (
    const said of ["found a console error", "reported an error", "returned an empty error log", "failed to find it"]
  ) {
    assert.deepEqual(blamed(`verify_web ${said}.`, ["verify_web"]), [], said);
  }
});
