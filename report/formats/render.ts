import type { Lang } from "../../core/diagnostic.ts";
import { adviceOf, checksOf, type VerdictReport } from "./checks.ts";
import { githubAnnotations } from "./github.ts";
import { junit } from "./junit.ts";
import { markdown } from "./markdown.ts";
import { worstFirst } from "./order.ts";
import { sarif } from "./sarif.ts";

export type DocumentFormat = "sarif" | "junit" | "github" | "markdown";

export function renderDocument(report: VerdictReport, format: DocumentFormat, lang: Lang, version: string): string {
  const checks = checksOf(report, lang);
  const renderers: Record<DocumentFormat, () => string> = {
    sarif: () => sarif(checks, lang, version),
    junit: () => junit(checks, lang),
    github: () => githubAnnotations(worstFirst(report, [...checks, ...adviceOf(report, lang)]), lang),
    markdown: () => markdown(report, worstFirst(report, checks), lang),
  };
  return renderers[format]();
}
