import assert from "node:assert/strict";
import { Folder, ORACLE } from "../support/command.ts";
import { PINNED } from "../support/project.ts";

const RULE = "catalogos/envio.peso.oracle";

for (const args of ["test --rapido", "juzgar --con pedido.json", `probar ${RULE} --con pedido.json`]) {
  Deno.test(`${args} --vigilar runs again after an edit, a broken one too`, async () => {
    using folder = new Folder({ ...PINNED, "pedido.json": '[{"kg": -1}]' });
    const child = new Deno.Command(ORACLE[0], {
      args: [...ORACLE.slice(1), ...args.split(" "), "--vigilar"],
      cwd: folder.path,
      stdout: "null",
      stderr: "piped",
    }).spawn();
    const edits = ["roto", PINNED[RULE]], guard = setTimeout(() => child.kill(), 60_000);
    let said = "";
    for await (const text of child.stderr.pipeThrough(new TextDecoderStream())) {
      said += text;
      if (text.includes("vigilando") && edits.length === 0) child.kill();
      else if (text.includes("vigilando")) folder.write({ [RULE]: edits.shift() });
    }
    clearTimeout(guard);
    await child.status;
    assert.match(said, /^— vigilando.*\nCATÁLOGO INVÁLIDO[^]*vigilando.*\n— vigilando.*\n$/);
  });
}
