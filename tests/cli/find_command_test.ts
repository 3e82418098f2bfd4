import assert from "node:assert/strict";
import { Folder } from "../support/command.ts";

Deno.test("help, the version and a misspelt verb", async () => {
  using folder = new Folder();
  assert.match((await folder.oracle("")).stdout, /oracle medida expandir ARCHIVO/);
  assert.match((await folder.oracle("judge --help --lang en")).stdout, /--with \[RELATION=\]PATH\[#SELECTOR\]/);
  assert.match(
    (await folder.oracle("--version")).stdout,
    /^oracle \d+\.\d+\.\d+\n {2}álgebra: {2}1.0.*\n {2}sintaxis: 1.1.*\n {2}corriendo desde: /,
  );
  const { code, stderr } = await folder.oracle("jusgar");
  assert.deepEqual([code, stderr.includes("¿quisiste decir «juzgar»?")], [1, true]);
});

Deno.test("a group's word alone lists that group's verbs", async () => {
  using folder = new Folder();
  const { code, stdout } = await folder.oracle("gate --help");
  assert.deepEqual([code, stdout.includes("oracle gate lint"), stdout.includes("oracle juzgar")], [0, true, false]);
});
