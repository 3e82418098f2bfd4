/** Witnesses as findings, and the measure that decides which of them stand in the way. */
import type { Project } from "../../app/project/project.ts";
import { type Facts, judgeFacts, type Row, witnessRows } from "../../app/verdict/facts.ts";
import { sha256 } from "../../app/system/hash.ts";
import { EMBEDDED } from "../../catalogs/guard/embedded.ts";
import { writeJson } from "../../core/json/write.ts";
import { isForgiven, type Judged } from "../../core/judge.ts";
import type { Measure } from "../../core/measure/plan.ts";
import { compareText } from "../../core/value.ts";
import type { JudgeReport } from "../../report/model.ts";
import type { Finding, Guard, Severity } from "./model.ts";
import { LEDGER_FILE } from "./store/places.ts";
import { quoted } from "../../app/system/quote.ts";

export interface Found extends Finding {
  /** What an exception to it is tied to. */
  readonly covers: string;
  /** `run_id/ID`, if it is about a criterion. */
  readonly criterion: string;
}

export interface Setting {
  readonly runId?: string;
  readonly project?: Project;
  /** The baseline is git's HEAD. */
  readonly isHead?: boolean;
}

/** Worst first. A measure has the severity of its folder in catalogs/guard/; a project's own is `alta`. */
const SEVERITIES: readonly Severity[] = ["error", "critica", "alta", "aviso"];
const STATUS = "oracle guard status", CHECK = "oracle guard check";
const RESTORED = ["congelados_intactos", "reglas_sin_aflojar", "dentro_del_alcance", "pruebas_sin_debilitar"];
const NEXT: Readonly<Record<string, string>> = {
  registro_intacto: "oracle guard log --repair",
  ganchos_en_su_sitio: "oracle hook install",
  sellos_en_pie: "oracle gate run FILE",
  sin_funcion_critica: "oracle gate complexity FILE",
  fuentes_legibles: "oracle gate complexity FILE",
  descubrimiento_sin_cambios: "oracle guard start --type TYPE --test COMMAND",
  cerrada_sin_cambios: "oracle guard restore FILE",
  lo_preparado_se_juzgo: "git add -- FILE",
  todo_se_pudo_mirar: STATUS,
};

export function judgeGuard(facts: Facts, project?: Project): JudgeReport {
  return judgeFacts(EMBEDDED, facts, project);
}

/** The rows that stand against a measure, each with the fields of all its facts. */
export function witnessesOf(verdict: Judged | undefined): Record<string, unknown>[] {
  return verdict?.kind === "red" && !isForgiven(verdict) ? witnessRows(verdict) : [];
}

export function findingsOf({ lang }: Guard, { verdicts, errors }: JudgeReport, setting: Setting): Found[] {
  const seen = new Map<string, number>();
  const found = (measure: Measure, severity: Severity, why: string, row: Record<string, unknown>): Found => {
    const text = (field: string, otherwise = ""): string => String(row[field] ?? otherwise);
    const [file, subject] = [text("archivo", LEDGER_FILE), text("sujeto")];
    // No line and no wording, so it lasts while the code moves. Only what is critical outlives its task.
    const identity = JSON.stringify([measure.id, file, subject, row.fin, severity === "critica" ? "" : setting.runId]);
    seen.set(identity, (seen.get(identity) ?? 0) + 1);
    return {
      fingerprint: sha256(`${identity}${seen.get(identity)}`).slice(0, 10),
      rule: measure.id,
      version: sha256(writeJson(measure.tree)).slice(0, 8),
      severity,
      file,
      line: Number(text("linea", "1")),
      subject,
      message: [why, text("detalle")].filter(Boolean).join(": "),
      reproduce: text("reproduce", STATUS),
      next: text("siguiente", nextFor(measure.id, file, setting)),
      covers: text("actual"),
      criterion: row.reproduce === undefined ? "" : `${setting.runId}/${subject}`,
    };
  };
  return [
    ...errors.map(({ measure, diagnostic }) => found(measure, "error", diagnostic.message[lang], {})),
    ...verdicts.filter((verdict) => verdict.kind !== "green" && !isForgiven(verdict)).flatMap((verdict) => {
      const { measure, english } = verdict, rows = witnessesOf(verdict);
      const severity = SEVERITIES.find((each) => `guard/${each}/${measure.id}.oracle` in EMBEDDED) ?? "alta";
      const why = (lang === "en" && english?.porque) || measure.porque;
      return (rows.length > 0 ? rows : [{}]).map((row) => found(measure, severity, why, row));
    }),
  ].sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) || compareText(a.rule, b.rule));
}

function nextFor(id: string, file: string, { isHead }: Setting): string {
  const name = id.replace(/^guardia\./, "");
  const restore = isHead ? "git restore --source=HEAD --staged --worktree -- FILE" : "oracle guard restore FILE";
  const command = RESTORED.includes(name) ? restore : Object.hasOwn(NEXT, name) ? NEXT[name] : CHECK;
  return command.replace("FILE", () => quoted(file.replace(/^-/, "./-")));
}

/** A project has its say in what is found, and none in whether a finding counts. */
export function decide(found: readonly Found[], exceptions: readonly Row[]): { report: JudgeReport; open: Found[] } {
  const guardia_hallazgo = found.map((each) => ({
    archivo: each.file,
    linea: each.line,
    huella: each.fingerprint,
    regla: each.rule,
    version: each.version,
    severidad: each.severity,
    sujeto: each.subject,
    mensaje: each.message,
    reproduce: each.reproduce,
    actual: each.covers,
    criterio: each.criterion,
  }));
  const report = judgeGuard({ guardia_hallazgo, guardia_excepcion: exceptions });
  const standing = new Set(report.verdicts.flatMap(witnessesOf).map(({ huella }) => huella));
  const open = found.filter(({ fingerprint }) => standing.has(fingerprint));
  return { report: open.some(({ severity }) => severity === "error") ? { ...report, exitCode: 2 } : report, open };
}
