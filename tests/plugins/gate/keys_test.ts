import assert from "node:assert/strict";
import { generateKey, loadSigner, trustedKeys, verify } from "../../../app/system/signing.ts";
import { Folder } from "../../support/command.ts";

Deno.test("a signature holds for its statement, purpose and key alone", async () => {
  using folder = new Folder({ "tree/a": "" });
  const root = folder.at("tree");
  await generateKey(folder.at("key"), "owner", root);
  const signed = await (await loadSigner(folder.at("key"), root)).sign("use", { b: "2", a: "1" });
  const keys = await trustedKeys({ root, keysFile: folder.at("key.pub") });
  assert.deepEqual(await verify({ ...signed, statement: { a: "1", b: "2" } }, "use", keys), {
    state: "confiable",
    signer: "owner",
    statement: { a: "1", b: "2" },
  });
  const states = await Promise.all([
    verify(signed, "use", new Map()),
    verify({ ...signed, statement: { a: "1", b: "3" } }, "use", keys),
    verify({ ...signed, purpose: "other" }, "other", keys),
    verify({ ...signed, key: "?" }, "use", keys),
    verify(signed, "other", keys),
    verify(null, "use", keys),
  ]);
  assert.deepEqual(states.map(({ state }) => state), ["ajena", "falsa", "falsa", "falsa", "ilegible", "ilegible"]);
});

Deno.test("keys stay out of the tree, and none is overwritten", { ignore: Deno.build.os === "windows" }, async () => {
  using folder = new Folder({ "tree/keys": "", "empty": "# none\n" });
  const root = folder.at("tree"), key = folder.at("key");
  Deno.symlinkSync(root, folder.at("link"));
  await generateKey(key, "", root);
  assert.equal(Deno.statSync(key).mode & 0o777, 0o600);
  await assert.rejects(generateKey(key, "", root), /ya existe/);
  await assert.rejects(generateKey(folder.at("link/new/key"), "", root), /al alcance/);
  await assert.rejects(loadSigner(key, folder.path), /al alcance/);
  await assert.rejects(loadSigner(`${key}.pub`, root), /no es una clave privada/);
  await assert.rejects(trustedKeys({ root, keysFile: folder.at("link/keys") }), /en el árbol/);
  await assert.rejects(trustedKeys({ root, keysFile: folder.at("empty") }), /ninguna clave/);
  await assert.rejects(trustedKeys({ root, keysFile: key }), /no es una clave pública/);
});
