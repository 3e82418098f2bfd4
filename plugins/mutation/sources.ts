/** The mutated files with their mutants in place, for the reports that show the source. */
import type { Message } from "../../core/diagnostic.ts";
import { mutatorName } from "../../core/names.ts";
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
export function filesOf({ fuentes = [], results }: Round): Array<[MutatedFile, Array<[Result, SitePlace]>]> {
  return [...Map.groupBy(fuentes, ({ archivo }) => archivo).values()].map((parts) => {
    const places = new Map(parts.flatMap(({ sitios }) => Object.entries(sitios)));
    return [parts[0], results.filter(({ id }) => places.has(id)).map((result) => [result, places.get(result.id)!])];
  });
}

export function statusOf({ equivalente_declarado, murio, estado, causa }: Result): Status {
  if (murio) return "Killed";
  if (equivalente_declarado) return "Ignored";
  if (estado === "pasaron") return causa === "sin_cobertura" ? "NoCoverage" : "Survived";
  return estado === "timeout" ? "Timeout" : causa === "no_compila" ? "CompileError" : "RuntimeError";
}

export function reasonOf(result: Result): string | Message {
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
      const label = joined(words.statuses[status], " · ", mutatorName(result.id), ...reason ? [" · ", reason] : []);
      return { start, end, tone: TONES[status], label, text: result.cambio };
    }),
  }));
}
