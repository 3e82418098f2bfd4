/** The data files beside this one say what the language means. Any implementation could be run against them. */
import assert from "node:assert/strict";
import { readJson } from "../../core/json/read.ts";
import { writeJson } from "../../core/json/write.ts";
import { readDocument } from "../../dsl/document.ts";
import { format } from "../../dsl/format.ts";
import { loadMeasure } from "../../dsl/load.ts";
import { engineOutcome, LANGUAGE, MACROS, measureText, outcomeText } from "../support/language.ts";
import { naiveOutcome } from "../support/naive.ts";

const text = (name) => Deno.readTextFileSync(new URL(name, import.meta.url));

for (const each of readJson(text("algebra.json"))) {
  Deno.test(`algebra: ${each.get("name")}`, () => {
    const source = measureText(["de r p", ...each.get("body") ?? []], each.get("summary"), each.get("requires"));
    const { tree } = loadMeasure({ file: "a.oracle", text: source }, MACROS, LANGUAGE).value;
    const evidence = new Map([...each].filter(([key]) => key.length === 1)), outcome = engineOutcome(tree, evidence);
    if (each.has("outcome")) assert.equal(outcome.kind, each.get("outcome"));
    else if (each.has("value")) assert.equal(writeJson(outcome.value), writeJson(each.get("value")));
    else assert.equal(writeJson(outcome.witnesses), writeJson(each.get("witnesses")));
    assert.equal(outcomeText(naiveOutcome(tree, evidence)), outcomeText(outcome));
  });
}

for (const { name, kind = "measure", written, printed, file, single } of JSON.parse(text("spellings.json"))) {
  Deno.test(`spelling: ${name}`, () => {
    const formatted = (source, as = kind) => format(readDocument({ file: "a", text: source }, as, MACROS), MACROS);
    const expected = single ?? measureText(["de r p", `donde ${printed}`]);
    assert.equal(formatted(file ?? measureText(["de r p", `donde ${written}`])), expected);
    assert.equal(formatted(expected, expected.startsWith("relacion") ? "relation" : kind), expected);
  });
}

for (const { name, lines, file, at, says } of JSON.parse(text("faults.json"))) {
  Deno.test(`fault: ${name}`, () => {
    assert.throws(
      () => loadMeasure({ file: "a.oracle", text: file ?? measureText(["de r p", ...lines]) }, MACROS, LANGUAGE),
      ({ diagnostics }) => {
        assert.deepEqual(diagnostics.map(({ span }) => `${span.line}:${span.column}`), at);
        const said = diagnostics.map(({ message, help }) => `${message.en} ${help?.en} ${help?.es}`).join("\n");
        assert.ok(said.includes(says), said);
        return true;
      },
    );
  });
}
