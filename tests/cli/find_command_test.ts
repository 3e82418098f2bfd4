import assert from "node:assert/strict";
import { Folder } from "../support/command.ts";

Deno.test("a verb's name works as a flag", async () => {
  using folder = new Folder();
  assert.match(
    (await folder.oracle("--version")).stdout,
    /^oracle \d+\.\d+\.\d+\n {2}álgebra: {2}1.0.*\n {2}sintaxis: 1.1.*\n {2}corriendo desde: /,
  );
});
