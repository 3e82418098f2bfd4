import assert from "node:assert/strict";
import { onlyQuotes } from "../../../plugins/evals/figures.ts";
import { figureRows } from "../../../plugins/grounding/mod.ts";

const areBacked = (text, source) =>
  figureRows({ file: "", text }, [{ file: "", text: source }], { byValue: true })
    .every((row) => row.lecturas_respaldadas >= row.lecturas);

Deno.test("only a whole sentence of a source is a quotation", () => {
  const source = "Refunds take 30 days. Plans cost 15 million euros.\nIt is not so that Ana has 5 cats.";
  const answers = {
    "Of course. Refunds take 30 days.": true,
    "Refunds take 30 days. Or 31 days.": false,
    "Refunds take 3 days.": false,
    "Plans cost 15 million": false,
    "Ana has 5 cats.": false,
  };
  for (const [text, isQuoted] of Object.entries(answers)) assert.equal(onlyQuotes(text, [source]), isQuoted, text);
});

Deno.test("what is taken for a quotation is backed when it is read", () => {
  const words = "to de and March may million mil k ms s days rows lines step version python port about fell pm h min"
    .split(" ");
  const numbers = ["0", "05", "3", "12", "200", "2024", "48250"];
  const neighbours = [
    "",
    "Hay 3,5 kilos y son de la casa. ",
    "a,b\n",
    "Size (MB) | Name\n",
    "It fell. ",
    "See lines. ",
  ];
  let seed = 1;
  const pick = (choices) => choices[(seed = seed * 48271 % 2147483647) % choices.length];
  const part = () => `${pick(words)}${pick(["", "", ","])} ${pick(numbers)} ${pick(words)}`;
  let quoted = 0;
  for (let i = 0; i < 1500; i++) {
    const sentence = `It ${part()}${pick(["", ` ${pick(numbers)} ${pick(words)}`, `, ${part()}`])}.`;
    const text = pick(["", "Of course. ", "Sí, claro. "]) + sentence;
    const source = pick(neighbours) + sentence;
    if (!onlyQuotes(text, [source])) continue;
    quoted++;
    assert.ok(areBacked(text, source), JSON.stringify({ text, source }));
  }
  assert.ok(quoted > 800);
});
