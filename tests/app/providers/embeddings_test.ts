import assert from "node:assert/strict";
import { openEmbedder } from "../../../app/providers/mod.ts";
import { Folder } from "../../support/command.ts";
import { serve } from "./server.ts";

const UNIT = [[0.6, 0.8], [0, -1]];

Deno.test("embeddings come in the order of the texts, with length 1", async () => {
  await using server = serve(({ path }) =>
    path === "/api/embed"
      ? { embeddings: [[3, 4], [0, -2]] }
      : { data: [{ index: 0, embedding: [3, 4] }, { index: 1, embedding: [0, -2] }] }
  );
  for (const provider of ["ollama", "openai"]) {
    const embedder = openEmbedder({ provider, model: "m", url: server.url });
    assert.deepEqual([await embedder.embed(["a", "b"]), await embedder.embed([])], [UNIT, []]);
    await assert.rejects(embedder.embed(["a", "b", "c"]), { failure: "malformed" });
  }
  assert.deepEqual([server.requests[2].path, server.requests[2].body.input], ["/v1/embeddings", ["a", "b"]]);
  assert.throws(() => openEmbedder({ provider: "anthropic", model: "m", url: server.url }), /no sirve embeddings/);
});

Deno.test("a script gives embeddings by cue", async () => {
  const embeddings = [{ when: "cat", vector: [3, 4] }, { when: "leo\u0301n", vector: [0, -2] }];
  using folder = new Folder({ "s.json": JSON.stringify({ schema: "oracle.guion/v1", replies: [], embeddings }) });
  const embedder = openEmbedder({ script: folder.at("s.json") });
  assert.deepEqual(await embedder.embed(["a cat", "un león"]), UNIT);
  await assert.rejects(embedder.embed(["a bird"]), { failure: "exhausted" });
});
