/** A round in the schema of mutation-testing-elements. */
import { dirname } from "node:path";
import { absolute, entryAt, shownPath, textOrNothing } from "../../app/system/files.ts";
import { makeFolder, replaceFile } from "../../app/system/writing.ts";
import { VERSION } from "../../app/version.ts";
import { Fault } from "../../core/diagnostic.ts";
import { messages } from "./messages.ts";
import type { Round } from "./model.ts";
import { filesOf, reasonOf, statusOf } from "./sources.ts";

/** Only an earlier report, ours or another tool's, may be overwritten. */
export function checkElementsPath(path: string): void {
  const entry = entryAt(absolute(path), true);
  if (!entry || (!entry.isDirectory && entry.size === 0)) return;
  const text = textOrNothing(absolute(path));
  const isReport = /^\s*\{/.test(text) &&
    ["schemaVersion", "thresholds", "files"].every((key) => text.includes(`"${key}"`));
  if (!isReport) throw new Fault(messages.notAReport(shownPath(absolute(path))));
}

export function writeElements(round: Round, path: string): void {
  if (round.results.length > 0 && !round.fuentes?.length) throw new Fault(messages.noSources());
  checkElementsPath(path);
  makeFolder(dirname(absolute(path)));
  replaceFile(absolute(path), `${JSON.stringify(elementsReport(round))}\n`);
}

/** Tests go by a number, since a mutant may list thousands. */
function testsOf({ cobertura = [] }: Round) {
  const tests = new Map(cobertura.flatMap(({ tests }) => tests).map((test) => [test.id, test]));
  const numbers = new Map([...tests.keys()].map((id, i) => [id, String(i)]));
  const reaching = cobertura.flatMap(({ tests, sitios }) =>
    Object.entries(sitios).map(([site, places]) => [site, places.map((i) => numbers.get(tests[i].id)!)] as const)
  );
  const files = [...Map.groupBy(tests.values(), ({ archivo }) => archivo)].map(([file, group]) => [file, {
    tests: group.map(({ id, nombre }) => ({ id: numbers.get(id), name: nombre })),
  }]);
  return { numbers, coveredBy: new Map(reaching), testFiles: tests.size > 0 ? Object.fromEntries(files) : undefined };
}

function elementsReport(round: Round): unknown {
  const { numbers, coveredBy, testFiles } = testsOf(round);
  const files = filesOf(round).map(([{ archivo, lenguaje, texto }, mutants]) => [archivo, {
    language: lenguaje === "tsx" ? "typescript" : lenguaje,
    source: texto,
    mutants: mutants.map(([result, { start, end, text }]) => {
      const reason = reasonOf(result);
      const killer = result.murio ? numbers.get(result.test_que_mata ?? "") : undefined;
      return {
        id: result.id,
        mutatorName: result.operador,
        description: result.cambio,
        replacement: text,
        location: { start, end },
        status: statusOf(result),
        statusReason: (typeof reason === "string" ? reason : reason.en) || undefined,
        coveredBy: coveredBy.get(result.id),
        killedBy: killer === undefined ? undefined : [killer],
      };
    }),
  }]);
  return {
    schemaVersion: "2",
    // One survivor is a red.
    thresholds: { high: 100, low: 100 },
    framework: { name: "Oracle", version: VERSION },
    files: Object.fromEntries(files),
    testFiles,
  };
}
