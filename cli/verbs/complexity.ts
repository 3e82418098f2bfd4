/** `gate metrics` and `gate complexity`. */
import { factsNotice } from "../../app/sensed.ts";
import { absolute, shownPath } from "../../app/system/files.ts";
import { filesIn } from "../../app/system/tree.ts";
import { failIfAny } from "../../core/diagnostic.ts";
import {
  complexityFacts,
  judgeComplexity,
  messages,
  readBaseline,
  writeBaseline,
} from "../../plugins/complexity/mod.ts";
import { languageNamed } from "../../profiles/mod.ts";
import { LANGUAGES } from "../../profiles/profile.ts";
import { metricsRow, type ReadCode, readCode, unreadRows } from "../../profiles/read.ts";
import { jsonText } from "../../report/json/stream.ts";
import type { Report } from "../../report/model.ts";
import { misuse } from "../arguments.ts";
import { FLAGS } from "../flags.ts";
import type { Invocation } from "../invocation.ts";
import { CODE_FLAGS } from "../tables/code.ts";

const BANDS = { critica: ["critical", "crítica", "CRÍTICA"], alta: ["high", "ALTA"], media: ["medium", "MEDIA"] };

async function givenCode(invocation: Invocation): Promise<ReadCode & { named: string[] }> {
  const written = invocation.value(CODE_FLAGS.language), named = invocation.operands.map(absolute);
  const language = written === undefined
    ? undefined
    : languageNamed(written) ?? misuse(messages.unknownLanguage(written, LANGUAGES.join(", ")));
  return { ...await readCode(filesIn(named), { language, named }), named: named.map(shownPath) };
}

export async function metrics(invocation: Invocation): Promise<Report> {
  const code = await givenCode(invocation);
  failIfAny(
    unreadRows(code).filter(({ ruta, motivo }) =>
      code.named.includes(ruta) || !["sin_perfil", "enlace"].includes(motivo)
    )
      .map(({ ruta, linea, motivo, detalle }) =>
        motivo === "sin_perfil"
          ? messages.noProfile(ruta)
          : messages.unread(linea > 0 ? `${ruta}:${linea}` : ruta, detalle)
      ),
  );
  const rows = code.sensed.flatMap(({ file, functions }) => functions.map((each) => ({ ...metricsRow(each), file })));
  const exitCode = code.sensed.length > 0 ? 0 : 1;
  if (invocation.has(FLAGS.json)) {
    return { kind: "notice", exitCode, data: jsonText(rows, 1) };
  }
  const columns = ["cyclomatic", "nesting_depth", "parameter_count", "function_length"] as const;
  const table = rows.map((row) =>
    `${
      columns.map((column) => String(row[column]).padStart(column.length)).join("  ")
    }  ${row.function}  ${row.file}:${row.line}`
  );
  return { kind: "notice", exitCode, lines: [`${columns.join("  ")}  function`, ...table] };
}

export async function complexity(invocation: Invocation): Promise<Report> {
  const failAt = invocation.choice(CODE_FLAGS.failAt, BANDS), code = await givenCode(invocation);
  const from = invocation.value(CODE_FLAGS.baseline), to = invocation.value(CODE_FLAGS.writeBaseline);
  const facts = complexityFacts(
    code,
    code.named,
    from === undefined || to !== undefined ? undefined : readBaseline(from),
  );
  if (invocation.has(FLAGS.sensedFacts)) return factsNotice(facts);
  const report = judgeComplexity(facts, failAt, await invocation.projectIfAny());
  if (to === undefined) return report;
  const metrics = report.findings.filter(({ severity }) => severity !== "INFO").map((finding) => ({ ...finding }));
  const unread = code.sensed.filter(({ error }) => error).map(({ file }) => file);
  writeBaseline(to, { metrics, unread });
  return { kind: "notice", exitCode: 0, lines: [messages.baselineWritten(to, metrics.length, unread.length)] };
}
