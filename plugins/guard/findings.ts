/** Witnesses as findings, and which of them stand in the way. */
import { sha256 } from "../../app/system/hash.ts";
import { witnessRows } from "../../app/verdict/facts.ts";
import type { Decision, Row } from "../../app/verdict/model.ts";
import { nextStep } from "../../app/verdict/notes.ts";
import type { Relations, Rows } from "../../catalogs/guard/embedded.ts";
import { type Message, say } from "../../core/diagnostic.ts";
import { writeJson } from "../../core/json/write.ts";
import { isForgiven } from "../../core/judge.ts";
import type { Measure } from "../../core/measure/plan.ts";
import { compareText } from "../../core/value.ts";
import { listed } from "../../report/messages.ts";
import { judgeGuard, rowsAgainst } from "./judge.ts";
import type { Finding, Severity } from "./model.ts";
import { LEDGER_FILE } from "./store/places.ts";

export interface Found extends Omit<Finding, "message"> {
  readonly message: Message;
  /** What an exception to it is tied to. */
  readonly covers: string;
  /** `run_id/ID`, if it is about a criterion. */
  readonly criterion: string;
  /** Those of its measure. */
  readonly tags: readonly string[];
  /** Its fingerprint when the weakened tests of a file were one finding, to which an exception may be signed. */
  readonly formerly?: string;
}

/** Worst first. */
const SEVERITIES: readonly Severity[] = ["error", "critica", "alta", "aviso"];
const RESTORE_FROM_HEAD = "git restore --source=HEAD --staged --worktree -- {archivo}";

/** `isHead` says that the baseline is git's HEAD. */
export function findingsOf(decision: Decision, runId?: string, isHead = false): Found[] {
  const seen = new Map<string, number>();

  function found(measure: Measure, why: Message, row: Row, given?: Severity): Found {
    const notes = decision.notes.get(measure.id);
    const severity = given ?? SEVERITIES.find((each) => each === notes?.severity) ?? "alta";
    const tags = notes?.tags ?? [];
    const text = (field: string, otherwise = ""): string => String(row[field] ?? otherwise);
    const file = text("archivo", LEDGER_FILE);
    const subject = text("sujeto");
    const detail = say(text("detalle"), text("detalle_en", text("detalle")));
    const next = isHead && tags.includes("restorable") ? RESTORE_FROM_HEAD : notes?.next;
    // No line and no wording, so it lasts while the code moves. Only what is critical outlives its task.
    const identityOf = (name: string): string =>
      JSON.stringify([measure.id, file, name, row.fin, severity === "critica" ? "" : runId]);
    const identity = identityOf(subject);
    seen.set(identity, (seen.get(identity) ?? 0) + 1);
    return {
      fingerprint: sha256(`${identity}${seen.get(identity)}`).slice(0, 10),
      rule: measure.id,
      version: sha256(writeJson(measure.tree)).slice(0, 8),
      severity,
      file,
      line: Number(text("linea", "1")),
      subject,
      message: listed([why, detail].filter(({ es }) => es !== ""), ": "),
      reproduce: text("reproduce", "oracle guard status"),
      next: text("siguiente", nextStep({ next }, { ...row, archivo: file }) ?? "oracle guard check"),
      covers: text("actual"),
      criterion: row.reproduce === undefined ? "" : `${runId}/${subject}`,
      tags,
      formerly: "aserciones_de_mas" in row ? sha256(`${identityOf("")}1`).slice(0, 10) : undefined,
    };
  }

  const against = [...decision.verdicts, ...decision.advice].filter((each) =>
    each.kind !== "green" && !isForgiven(each)
  );
  return [
    ...decision.errors.map(({ measure, diagnostic }) => found(measure, diagnostic.message, {}, "error")),
    ...against.flatMap((verdict) => {
      const { measure, english } = verdict;
      const rows = verdict.kind === "red" ? witnessRows(verdict) : [];
      const why = say(measure.porque, english?.porque || measure.porque);
      return (rows.length > 0 ? rows : [{}]).map((row) => found(measure, why, row));
    }),
  ].sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) || compareText(a.rule, b.rule));
}

/** With a copy of each exception for every finding that it names by a former fingerprint. */
export function carriedOver(
  exceptions: readonly Relations["guardia_excepcion"][],
  found: readonly Found[],
): Relations["guardia_excepcion"][] {
  const heirs = found.filter(({ formerly, subject }) => formerly && subject !== "");
  return exceptions.flatMap((row) => [
    row,
    ...heirs.filter(({ formerly }) => formerly === row.objeto).map(({ fingerprint }) => ({
      ...row,
      objeto: fingerprint,
    })),
  ]);
}

/** A project has its say in what is found, and none in whether a finding counts. */
export function judgeFindings(
  found: readonly Found[],
  guardia_excepcion: Rows["guardia_excepcion"],
): { report: Decision; open: Found[] } {
  const guardia_hallazgo = found.map((each) => ({
    archivo: each.file,
    linea: each.line,
    huella: each.fingerprint,
    regla: each.rule,
    version: each.version,
    severidad: each.severity,
    sujeto: each.subject,
    mensaje: each.message.es,
    mensaje_en: each.message.en,
    reproduce: each.reproduce,
    actual: each.covers,
    criterio: each.criterion,
  }));
  const report = judgeGuard({ guardia_hallazgo, guardia_excepcion });
  const standing = new Set(rowsAgainst(report).map(({ huella }) => huella));
  return { report, open: found.filter(({ fingerprint }) => standing.has(fingerprint)) };
}
