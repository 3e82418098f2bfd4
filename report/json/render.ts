import type { Lang } from "../../core/diagnostic.ts";
import type { Finding, Notice, Report } from "../model.ts";
import { diagnosticJson } from "./diagnostic.ts";
import { judgementJson } from "./judge.ts";
import { type Output, plainMembers } from "./stream.ts";
import { testJson } from "./test.ts";

export function jsonOf(report: Exclude<Report, Notice>, lang: Lang): Output {
  switch (report.kind) {
    case "judge":
      return {
        ...judgementJson(report, report.exitCode === 0, lang, !report.sensed),
        ...report.hints.length > 0 && { avisos: report.hints.map((hint) => hint[lang]) },
        ...plainMembers(report.sensed?.json ?? {}),
      };
    case "test":
      return testJson(report, lang);
    case "findings":
      return {
        esquema: report.schema,
        ok: report.exitCode === 0,
        hallazgos: report.findings.map((finding) => findingJson(finding, lang)),
      };
    case "failure":
      return {
        ok: false,
        error: report.cause,
        diagnosticos: report.diagnostics.map((each) => diagnosticJson(each, lang)),
      };
  }
}

const STATUSES = {
  holds: "cumple",
  partly: "parcial",
  notice: "aviso",
  unknown: "sin_juicio",
  fails: "falla",
} as const;

function findingJson(finding: Finding, lang: Lang): Output {
  return { id: finding.id, estado: STATUSES[finding.status], ...diagnosticJson(finding, lang), filas: finding.details };
}
