/** `deno task bench:lessons PROVIDER URL MODEL [--sweep]`: recall by a real model's embeddings, against shared words. */
import { openEmbedder } from "../../../app/providers/mod.ts";
import { chooseLessons } from "../../../plugins/agent/lessons/choose.ts";
import { likenessByMeaning, THRESHOLDS } from "../../../plugins/agent/lessons/meaning.ts";
import { likenessByWords } from "../../../plugins/agent/lessons/words.ts";
import { Archive } from "../../../plugins/agent/store/archive.ts";
import { Folder } from "../../support/command.ts";
import { TASKS, UNRELATED } from "./samples.ts";

const [provider, url, model, sweep] = Deno.args;
const lessonOf = (text, objective, id) => ({ id, run: id, text, objective, status: "green", strength: 1 });
const [stored, reworded, others] = ["lesson", "lessonReworded", "otherLesson"]
  .map((key) => TASKS.map((task, id) => lessonOf(task[key], task.objective, id)));

/** A sweep embeds the same texts many times. */
function remembering(embedder) {
  const known = new Map();
  return {
    model: embedder.model,
    async embed(texts) {
      const fresh = texts.filter((text) => !known.has(text));
      for (const [i, vector] of (await embedder.embed(fresh)).entries()) known.set(fresh[i], vector);
      return texts.map((text) => known.get(text));
    },
  };
}

/** Every lesson is in the archive. `half` chooses which objectives are asked. */
async function measure(likenessTo, half) {
  const isAsked = (_, i) => i % 2 === half;
  const recalled = async (objective) =>
    chooseLessons(stored, await likenessTo(objective)).map(({ lessons }) => lessons[0].id);
  const counts = { reworded: 0, spanish: 0, strays: 0, unrelated: 0, merged: 0, "wrongly merged": 0 };
  for (const { id } of stored.filter(isAsked)) {
    for (const key of ["reworded", "spanish"]) {
      const found = await recalled(TASKS[id][key]);
      counts[key] += Number(found.includes(id));
      counts.strays += found.filter((each) => each !== id).length;
    }
    const { isRepeat } = await likenessTo(TASKS[id].objective);
    counts.merged += Number(isRepeat(stored[id], reworded[id]));
    const different = [others[id], ...stored.filter((lesson) => lesson.id !== id)];
    counts["wrongly merged"] += different.filter((lesson) => isRepeat(stored[id], lesson)).length;
  }
  for (const objective of UNRELATED.filter(isAsked)) counts.unrelated += Number((await recalled(objective)).length > 0);
  return counts;
}

using folder = new Folder({});
using archive = await Archive.open(folder.path);
const source = { embedder: remembering(openEmbedder({ provider, url, model })), store: archive.vectors };
const byMeaning = (thresholds) => (objective) =>
  likenessByMeaning(objective, [...stored, ...reworded, ...others], source, thresholds);
const rows = {};
if (sweep) {
  for (let step = 0; step < 8; step++) {
    const thresholds = { recall: (20 + 5 * step) / 100, repeat: (45 + 5 * step) / 100 };
    rows[`recall ${thresholds.recall}, repeat ${thresholds.repeat}`] = await measure(byMeaning(thresholds), 0);
  }
} else {
  rows[model] = await measure(byMeaning(THRESHOLDS), 1);
  rows["shared words"] = await measure(likenessByWords, 1);
}
console.log(`Of ${TASKS.length / 2} tasks and ${UNRELATED.length / 2} unrelated objectives:`);
console.table(rows);
