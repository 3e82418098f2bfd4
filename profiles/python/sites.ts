import type { Mutator } from "../profile.ts";
import { type Edit, FORCED_FAILURE, type MutableFile } from "../site.ts";
import { readPython } from "./run.ts";
import { SCRIPT } from "./sites.py.ts";

export const PYTHON_MUTATOR: Mutator = {
  find: (sources) => readPython<MutableFile>(SCRIPT, sources),
  // What it needs is bound now, before a test can patch it.
  reporting: (file, _, sink, label) =>
    defining(file, [
      `def _oracle_probe(n, seen=set(), open=__import__("io").FileIO, path=bytes([${
        new TextEncoder().encode(sink)
      }])):`,
      `    if n not in seen:`,
      `        seen.add(n)`,
      `        with open(path, "a") as sink:`,
      `            sink.write(b"${label}%d\\n" % n)`,
    ]),
  raising: (file) => defining(file, ["def _oracle_probe(n):", `    raise BaseException("${FORCED_FAILURE}")`]),
  comment: "# oracle",
};

function defining({ definitionAt }: MutableFile, lines: readonly string[]): Edit[] {
  return [{ start: definitionAt, end: definitionAt, text: `${lines.join("\n")}\n` }];
}
