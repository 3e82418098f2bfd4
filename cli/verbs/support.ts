import { supportWords } from "../../app/authoring/messages.ts";
import { bugReport, censusRow, diagnostic } from "../../app/authoring/support.ts";
import { createFile, readSource, relativePath } from "../../app/system/files.ts";
import { Fault } from "../../core/diagnostic.ts";
import { page, table } from "../../report/formats/page.ts";
import type { Report } from "../../report/model.ts";
import { misuse } from "../../app/plugin/params.ts";
import { FLAGS } from "../flags.ts";
import { flagUsage } from "../help.ts";
import type { Invocation } from "../invocation.ts";
import { messages } from "../../app/plugin/messages.ts";

function saved(invocation: Invocation, data: string): Report {
  if (invocation.has(FLAGS.output)) createFile(invocation.value(FLAGS.output)!, data);
  return { kind: "notice", exitCode: 0, data };
}

export async function diagnose(invocation: Invocation): Promise<Report> {
  return saved(invocation, `${JSON.stringify(await diagnostic(invocation.rootIfAny()), null, 2)}\n`);
}

export async function report(invocation: Invocation): Promise<Report> {
  const root = invocation.rootIfAny(), { lang } = invocation, output = invocation.value(FLAGS.output);
  if (root && output && relativePath(root, output).startsWith("corpus/")) throw new Fault(supportWords.notInCorpus());
  const [expected, happened, detected] = (["expected", "happened", "detected"] as const).map((key) =>
    invocation.value(FLAGS[key]) ?? prompt(`${supportWords[key][lang]}:`) ??
      misuse(messages.missing(flagUsage(FLAGS[key]), FLAGS[key].about))
  );
  const named = invocation.value(FLAGS.includeMeasure), evidence = invocation.value(FLAGS.includeEvidence);
  const measure = named && root
    ? (await invocation.project({ skipsFaultyFiles: true })).measures.get(named)?.document.text ?? named
    : named;
  return saved(
    invocation,
    await bugReport(
      root,
      { expected, happened, detected, measure, evidence: evidence && readSource(evidence).text },
      lang,
    ),
  );
}

export async function census(invocation: Invocation): Promise<Report> {
  const folders = [...invocation.values(FLAGS.projects), ...invocation.operands], { lang } = invocation;
  if (folders.length === 0) misuse(messages.missing(flagUsage(FLAGS.projects), FLAGS.projects.about));
  const rows = await Promise.all(folders.map((folder) => censusRow(folder, invocation.openOptions(), lang)));
  const fields = [...new Set(rows.flatMap(Object.keys))], file = invocation.value(FLAGS.htmlFile);
  if (file) {
    createFile(
      file,
      page(
        "Oracle",
        lang,
        table(fields, rows.map((row) => fields.map((field) => String(row[field] ?? "")))),
      ),
    );
  }
  if (invocation.has(FLAGS.facts)) {
    return { kind: "notice", exitCode: 0, data: `${JSON.stringify({ proyecto_censado: rows }, null, 1)}\n` };
  }
  const lines = rows.flatMap((
    { proyecto, ...counts },
  ) => [
    String(proyecto),
    ...Object.entries(counts).flatMap(([name, value]) => value === "" ? [] : [`  ${name}: ${value}`]),
  ]);
  return { kind: "notice", exitCode: 0, lines };
}
