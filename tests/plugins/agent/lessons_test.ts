import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { openProvider, ScriptedEmbedder } from "../../../app/providers/mod.ts";
import { today } from "../../../app/system/clock.ts";
import { chooseLessons } from "../../../plugins/agent/lessons/choose.ts";
import { likenessByMeaning } from "../../../plugins/agent/lessons/meaning.ts";
import { embedderSource, embeddingModelAmong } from "../../../plugins/agent/lessons/source.ts";
import { likenessByWords } from "../../../plugins/agent/lessons/words.ts";
import { Archive } from "../../../plugins/agent/store/archive.ts";
import { folderOf } from "../../release/releases.ts";
import { Home, PRODUCT, script } from "./support.ts";

const DAY = "2027-01-01";
const later = (days) => new Date(Date.parse(DAY) + days * 86_400_000).toISOString().slice(0, 10);
const strengths = (archive, day) => archive.lessons.living(day).map(({ strength }) => Number(strength.toFixed(2)));
const texts = (merged) => merged.map(({ lessons }) => lessons.map(({ text }) => text).join(" = "));
const teaching = (lesson, actions, report) =>
  script(actions, report).with(actions.length + 2, { json: { verdict: "done", lesson } });

let runs = 0;

function learn(archive, objective, lesson, { status = "green", given = [], day = DAY } = {}) {
  archive.lessons.settle({ id: ++runs, objective, status, lesson }, given, day);
}

/** A model whose texts on one topic share an axis. Any other text has an axis of its own, and all lean the same way. */
function modelServer(state) {
  const requests = [];
  const others = [];
  function vectorOf(text) {
    if (!others.includes(text)) others.push(text);
    const topic = state.topics.findIndex((pattern) => pattern.test(text));
    const axis = topic >= 0 ? topic : 4 + others.indexOf(text);
    return Array.from({ length: 40 }, (_, i) => i === 39 ? 2 : Number(i === axis + state.shift));
  }
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    const { model, input = [] } = request.method === "POST" ? await request.json() : {};
    requests.push({ path: new URL(request.url).pathname, model, input });
    if (state.isDown) return Response.json({ error: "out of memory" }, { status: 500 });
    const models = state.models.map((name) => ({ name, id: name }));
    if (request.method === "GET") return Response.json({ models, data: models });
    const embeddings = input.map(vectorOf);
    return Response.json({ embeddings, data: embeddings.map((embedding, index) => ({ embedding, index })) });
  });
  return { url: `http://127.0.0.1:${server.addr.port}`, requests, [Symbol.asyncDispose]: () => server.shutdown() };
}

Deno.test("the command recalls by meaning, credits a green run, and lets no lesson back a figure", async () => {
  const embeddings = [{ when: "ultiply", vector: [1, 0] }, { when: "times", vector: [4, 1] }, { vector: [0, 1] }];
  const scriptOf = (replies) => JSON.stringify({ schema: "oracle.guion/v1", replies, embeddings });
  using home = new Home({ "green.json": scriptOf(teaching("Print the product.", [PRODUCT], "391")) });
  {
    using archive = await Archive.open(home.at("data"));
    learn(archive, "Multiply 3 by 41", "Multiplying tends to give 4242.", { day: today() });
    learn(archive, "What rhymes with orange?", "Count the syllables.", { day: today() });
  }
  const { code, stderr } = await home.agent([
    "What is 17 times 23?",
    "--script",
    "green.json",
    "--embedding-model",
    "mine",
  ]);
  assert.deepEqual([code, stderr.match(/Lesson.*|lessons are.*/g)], [0, [
    "Lesson (not evidence): [green] Multiplying tends to give 4242.",
  ]]);

  const options = { archive: true, objective: "Two times two", script: home.at("green.json") };
  const red = await home.run(teaching("Check it.", [PRODUCT], "391, or 4242"), options);
  assert.deepEqual(red.of("recall").map(({ embeddingModel, lessons }) => [embeddingModel, lessons.length]), [
    ["scripted", 2],
  ]);
  assert.match(red.report, /4242 \[⚠ unbacked\]/);
  assert.doesNotMatch(JSON.stringify([red.requests.at(3), red.requests.at(4)]), /tends to give/);
  using archive = await Archive.open(home.at("data"));
  assert.deepEqual(strengths(archive, today()), [2, 1, 1, 0.5]);
  assert.equal(archive.run(1).events.find(({ type }) => type === "recall").embeddingModel, "mine");
});

Deno.test("a server's embedding model is found, each text is embedded once, and each fallback is announced", async () => {
  const state = { models: ["qwen3:8b", "nomic-embed-text:latest"], topics: [/Multiply|times/], shift: 0 };
  await using server = modelServer(state);
  using home = new Home();
  const run = async (objective, options = {}, lesson = "") => {
    server.requests.length = 0;
    const { of } = await home.run([{ json: { verdict: "done", lesson, report: "none" }, repeat: true }], {
      archive: true,
      objective,
      embeddingUrl: server.url,
      ...options,
    });
    const [{ lessons = [], embeddingModel = "words" } = {}] = of("recall");
    const warnings = of("warning").map(({ text }) => text).filter((text) => text.startsWith("lessons"));
    return { found: `${lessons.length} by ${embeddingModel}`, warnings };
  };
  const embedded = () => server.requests.flatMap(({ input }) => input).includes("Print it.");
  const byMeaning = { found: "1 by nomic-embed-text:latest", warnings: [] };

  await run("Multiply 17 by 23", {}, "Print it.");
  assert.deepEqual(server.requests, []);
  assert.deepEqual([await run("What is 3 times 41?"), embedded()], [byMeaning, true]);
  assert.deepEqual([await run("And 2 times 2?"), embedded()], [byMeaning, false]);
  // Its cosine with everything is 0.8.
  assert.deepEqual(await run("Write a poem"), { found: "0 by words", warnings: [] });

  state.shift = 1;
  assert.deepEqual([await run("What is 3 times 41?"), embedded()], [byMeaning, true]);
  const named = await run("What is 3 times 41?", { embeddingProvider: "openai", embeddingModel: "other" });
  assert.deepEqual([named.found, embedded(), server.requests[0].path], ["1 by other", true, "/v1/embeddings"]);

  assert.deepEqual(await run("Multiply 3 by 41", { embeddingModel: "off" }), { found: "1 by words", warnings: [] });
  for (
    const [change, cause] of [[{ models: ["a", "b"] }, /no embedding model.*--embedding-model/s], [
      { isDown: true },
      /out of memory/,
    ]]
  ) {
    Object.assign(state, change);
    const { found, warnings } = await run("Multiply 3 by 41");
    assert.equal(found, "1 by words");
    assert.match(warnings.join(), cause);
  }
});

Deno.test("embeddings come from the agent's own server unless another is named", async () => {
  await using server = modelServer({ models: ["gpt-x", "text-embedding-3-large", "text-embedding-3-small"] });
  const chat = (provider) => openProvider({ provider, url: server.url, model: "m" });
  assert.equal((await embedderSource(chat("openai"), {})()).model, "text-embedding-3-small");
  await assert.rejects(embedderSource(chat("anthropic"), {}), /anthropic/);
  assert.deepEqual(server.requests.map(({ path }) => path), ["/v1/models"]);
  assert.throws(() => embedderSource(chat("ollama"), { embeddingUrl: "ftp://x" }));
  const listings = [["all-minilm", "bge-m3"], ["bge-reranker", "multilingual-chat"], ["llama3"], ["gemma", "e5-small"]];
  assert.deepEqual(listings.map((each) => embeddingModelAmong(each, false)), [
    "bge-m3",
    undefined,
    undefined,
    "e5-small",
  ]);
  assert.equal(embeddingModelAmong(["mine.gguf"], true), "mine.gguf");
});

Deno.test("a lesson fades with age, gains from green runs alone, and its repeats are one", async () => {
  using home = new Home();
  using archive = await Archive.open(home.at("data"));
  const embedder = new ScriptedEmbedder([
    { when: "rows", vector: [1, 0, 0, 0] },
    { when: "spaces", vector: [0, 1, 0, 0] },
    { when: "blanks", vector: [0, 3, 1, 0] },
    { when: "Count", vector: [0, 0, 1, 0] },
    { vector: [0, 0, 0, 1] },
  ]);
  const chosen = async (day) => {
    const living = archive.lessons.living(day);
    return texts(
      chooseLessons(living, await likenessByMeaning("Tidy rows", living, { embedder, store: archive.vectors })),
    );
  };
  learn(archive, "Dedupe rows", "Trim spaces.");
  learn(archive, "Drop rows", "Count them.", { day: later(90) });
  assert.deepEqual([strengths(archive, later(90)), await chosen(later(90))], [[0.5, 1], [
    "Count them.",
    "Trim spaces.",
  ]]);
  assert.deepEqual(await chosen(later(400)), ["Count them."]);

  learn(archive, "Sort rows", "", { status: "red", given: [1], day: later(90) });
  assert.deepEqual(strengths(archive, later(90)), [0.5, 1]);
  learn(archive, "Sort rows", "", { given: [1], day: later(90) });
  assert.deepEqual(await chosen(later(90)), ["Trim spaces.", "Count them."]);

  for (let i = 0; i < 20; i++) learn(archive, "Drop rows", "Count them.", { given: [2], day: later(90) });
  learn(archive, "Merge rows", "Strip blanks.", { day: later(90) });
  assert.deepEqual(strengths(archive, later(90)), [1.5, 8, 1]);
  assert.deepEqual(await chosen(later(90)), ["Count them.", "Strip blanks. = Trim spaces."]);
});

Deno.test("shared words recall at most three lessons, in any script, and no word that says nothing", () => {
  const lessons = [
    ["Sumá las categorías", "Group first."],
    ["List each CATEGORIAS file", "group first"],
    ["计算销售总额", "Print it."],
    ["Begin with this", "Begin."],
    ...["a", "b", "c", "d"].map((text) => ["Plot", text]),
  ].map(([objective, text], run) => ({ objective, text, run, strength: 1 }));
  const found = (objective) => texts(chooseLessons(lessons, likenessByWords(objective)));
  assert.deepEqual(["categorias", "销售趋势", "Go with this", "plot"].map(found), [
    ["group first = Group first."],
    ["Print it."],
    [],
    ["d", "c", "b"],
  ]);
});

Deno.test("the release's archive migrates whole, with what its lessons had earned", async () => {
  using home = new Home({ "data/.keep": "" });
  const path = home.at("data/runs.sqlite");
  copyFileSync(join(folderOf("3fbab59"), "stored/agent/agent/runs.sqlite"), path);
  const withFile = (work) => {
    using database = new DatabaseSync(path);
    return work(database);
  };
  const contents = (database) =>
    ["runs", "events", "by_word", "by_fragment", "by_step"].map((table) =>
      database.prepare(`SELECT * FROM ${table}`).all()
    );
  const version = (database) => database.prepare("PRAGMA user_version").get().user_version;
  withFile((database) =>
    database.exec(`
      INSERT INTO runs VALUES (2, '2026-12-27T09:00:00Z', 'Multiply 2 by 2', 'm', 'green', '4', ''),
        (3, '2026-12-27T10:00:00Z', 'Sumá', 'm', 'red', '', 'Imprimí el total.'),
        (4, '2026-12-27T11:00:00Z', 'Killed', 'm', 'unfinished', '', '');
      INSERT INTO events (run, json) SELECT id, '{"type":"recall","lessons":["[green] Print the product."]}' FROM runs WHERE id > 1;
      CREATE TABLE vectors (obstacle)`)
  );
  const before = withFile(contents);

  await assert.rejects(Archive.open(home.at("data")));
  assert.equal(withFile(version), 1);
  withFile((database) => database.exec("DROP TABLE vectors"));
  for (const _opening of ["migrates", "finds it done"]) {
    using archive = await Archive.open(home.at("data"));
    const living = archive.lessons.living("2026-12-27");
    assert.deepEqual(living.map(({ text, status, strength }) => [text, status, strength]), [
      ["Print the product.", "green", 2],
      ["Imprimí el total.", "red", 0.5],
    ]);
    assert.deepEqual(texts(chooseLessons(living, likenessByWords("Multiply 3 by 41"))), ["Print the product."]);
  }
  assert.deepEqual([withFile(version), withFile(contents)], [2, before]);
});
