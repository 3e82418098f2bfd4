import type { Lang } from "../../core/diagnostic.ts";
import type { Notice, Report } from "../model.ts";
import { diagnosticJson } from "./diagnostic.ts";
import { judgementJson } from "./judge.ts";
import type { Output } from "./stream.ts";
import { testJson } from "./test.ts";

export function jsonOf(report: Exclude<Report, Notice>, lang: Lang): Output {
  switch (report.kind) {
    case "judge":
      return judgementJson(report, report.exitCode === 0, lang);
    case "test":
      return testJson(report, lang);
    case "failure":
      return {
        ok: false,
        error: report.cause,
        diagnosticos: report.diagnostics.map((each) => diagnosticJson(each, lang)),
      };
  }
}
