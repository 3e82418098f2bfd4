import type { Lang } from "../../core/diagnostic.ts";
import { checksOf, type VerdictReport } from "./checks.ts";
import { githubAnnotations, junit, sarif } from "./ci.ts";
import { html } from "./html.ts";
import { markdown } from "./markdown.ts";

export type DocumentFormat = "sarif" | "junit" | "github" | "markdown" | "html";

export function renderDocument(report: VerdictReport, format: DocumentFormat, lang: Lang, version: string): string {
  const checks = checksOf(report, lang);
  const renderers: Record<DocumentFormat, () => string> = {
    sarif: () => sarif(checks, version),
    junit: () => junit(checks),
    github: () => githubAnnotations(checks),
    markdown: () => markdown(report, checks, lang),
    html: () => html(report, checks, lang),
  };
  return renderers[format]();
}
