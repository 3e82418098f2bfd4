/** The mutated files with their mutants in place: for the HTML page, and in the mutation-testing-elements schema. */
import { VERSION } from "../../app/version.ts";
import type { Message } from "../../core/diagnostic.ts";
import { joined } from "../../report/messages.ts";
import type { Mark, MarkedSource } from "../../report/model.ts";
import { words } from "./messages.ts";
import type { MutatedFile, Result, Round, SitePlace } from "./model.ts";
import type { Mutant } from "./targets.ts";

type Status = "Killed" | "Survived" | "NoCoverage" | "CompileError" | "RuntimeError" | "Timeout" | "Ignored";

const TONES: Readonly<Record<Status, Mark["tone"]>> = {
  Killed: "good",
  Survived: "bad",
  NoCoverage: "bad",
  CompileError: "quiet",
  RuntimeError: "warning",
  Timeout: "warning",
  Ignored: "quiet",
};

export function mutatedFiles(mutants: readonly Mutant[]): MutatedFile[] {
  return [...Map.groupBy(mutants, ({ target }) => target)].map(([{ path, language, source }, group]) => ({
    archivo: path,
    lenguaje: language,
    texto: source.text,
    sitios: Object.fromEntries(group.map(({ id, site }) => [id, {
      start: source.positionAt(site.start),
      end: source.positionAt(site.end),
      text: site.text,
    }])),
  }));
}

/** Each file once, though several shards hold it. */
function filesOf({ fuentes = [], results }: Round): Array<[MutatedFile, Array<[Result, SitePlace]>]> {
  return [...Map.groupBy(fuentes, ({ archivo }) => archivo).values()].map((parts) => {
    const places = new Map(parts.flatMap(({ sitios }) => Object.entries(sitios)));
    return [parts[0], results.filter(({ id }) => places.has(id)).map((result) => [result, places.get(result.id)!])];
  });
}

function statusOf({ equivalente_declarado, murio, estado, causa }: Result): Status {
  if (murio) return "Killed";
  if (equivalente_declarado) return "Ignored";
  if (estado === "pasaron") return causa === "sin_cobertura" ? "NoCoverage" : "Survived";
  return estado === "timeout" ? "Timeout" : causa === "no_compila" ? "CompileError" : "RuntimeError";
}

function reasonOf(result: Result): string | Message {
  if (result.equivalente_declarado) return result.razon_equivalente;
  return result.error_arnes ? words.ending(result) : "";
}

export function markedSources(round: Round): MarkedSource[] {
  return filesOf(round).map(([{ archivo, texto }, mutants]) => ({
    file: archivo,
    text: texto,
    marks: mutants.map(([result, { start, end }]) => {
      const status = statusOf(result);
      const reason = reasonOf(result);
      const label = joined(words.statuses[status], ` · ${result.id}`, ...reason ? [" · ", reason] : []);
      return { start, end, tone: TONES[status], label, text: result.cambio };
    }),
  }));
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

export function elementsReport(round: Round): unknown {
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
