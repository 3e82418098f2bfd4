/** `linters.yaml`: external linters, each at the one version that the file pins. */
import { extname, relative, resolve } from "node:path";
import { split } from "shlex";
import * as v from "valibot";
import type { Context } from "../../app/plugin/plugin.ts";
import { checked, saying } from "../../app/settings/check.ts";
import { wordOf } from "../../app/settings/schemas.ts";
import { callSignal } from "../../app/system/call.ts";
import { physicalPath } from "../../app/system/containment.ts";
import { entryAt, shownPath } from "../../app/system/files.ts";
import { supervise, type Supervised } from "../../app/system/supervise.ts";
import type { Observation } from "../../app/verdict/model.ts";
import { Fault } from "../../core/diagnostic.ts";
import { compareText } from "../../core/value.ts";
import type { Ask, Lint, Linted, LinterTool } from "./linter_model.ts";
import { LINTERS } from "./linter_tools.ts";
import { messages } from "./messages.ts";
import { observationOf } from "./observation.ts";
import { redacted } from "./secrets.ts";
import { entriesOf, type Operands, policyIn, settingsAndRoot, texts, trimmed } from "./settings.ts";
import { Tree } from "./sources.ts";

type Linter = v.InferOutput<typeof LINTER_ENTRIES>[number];

interface Outcome extends Linted {
  /** Empty when the tool is not there. */
  readonly installed: string;
  readonly failure: string;
}

/** Go calls a release `go1.20` or `go1.27rc1`. */
const VERSION = /\d+\.\d+\.\d+(?:[-+][\w.+-]+)?|go1\.\d+(?:rc\d+)?(?![.\d])/;
const WRITES =
  /^(--(fix(-only)?|add-noqa|watch|init|output-file|suppress-\w+|prune-suppressions|write-output|persist-timing)(=|$)|-([ow]|fix)$)/;
const PROGRESS = /^ +(Checking|Compiling|Download(ing|ed)|Updating|Locking|Adding) |^go: downloading /;
const LONGEST_COMMAND = Deno.build.os === "windows" ? 7000 : 100_000;
const NOT_RUN = { checked: 0, lints: [], failure: "" } as const;

export async function observeLinters(input: Operands & { seconds?: number }, context: Context): Promise<Observation> {
  const [source, root] = settingsAndRoot("linters", input, context);
  const tree = new Tree(root);
  const written = policyIn(source);
  const runs: (Linter & Outcome)[] = [];
  for (const linter of checked(LINTER_ENTRIES, written)) {
    runs.push({ ...linter, ...await outcomeOf(linter, tree, input.seconds) });
  }
  const byPlace = (a: Lint, b: Lint): number => compareText(a.path, b.path) || a.line - b.line;
  const findings = runs.flatMap(({ tool, lints }) =>
    lints.toSorted(byPlace).map(({ path, line, code, severity, message }) => ({
      archivo: shownPath(resolve(tree.root, path)),
      linea: line,
      tool,
      codigo: code,
      severidad: severity ?? "error",
      mensaje: redacted(message),
    }))
  );
  const skipped = runs.filter(({ installed, required, failure }) => !installed && !required && !failure);
  const ran = runs.filter(({ checked }) => checked > 0);
  const rows = runs.map((run, i) => ({
    archivo: source.file,
    linea: written.lineOf([i]),
    tool: run.tool,
    version: run.version,
    instalada: run.installed,
    required: run.required,
    files: run.files.join(" "),
    archivos: run.checked,
    falla: redacted(run.failure),
  }));
  return observationOf({
    facts: { politica_linter: rows, politica_hallazgo: findings },
    idle: ran.length > 0 ? [] : ["findings"],
    lines: [
      ...ran.map(({ tool, installed, checked }) => messages.linterRan(tool, installed, checked)),
      ...skipped.map(({ tool }) => ({ tone: "warning", text: messages.linterSkipped(tool) } as const)),
    ],
    json: {
      skipped: skipped.map(({ tool }) => tool),
      findings: findings.map((it) => ({
        tool: it.tool,
        file: it.archivo,
        line: it.linea,
        code: it.codigo,
        msg: it.mensaje,
      })),
    },
  });
}

const YES_OR_NO = wordOf(["true", "false", "yes", "no", "on", "off"]);
const LINTER_ENTRIES = entriesOf({
  tool: wordOf(Object.keys(LINTERS) as (keyof typeof LINTERS)[]),
  version: v.pipe(
    trimmed,
    v.transform((version) => version.replace(/^(==|v|clippy |go(?=\d+\.\d+\.))| \(.*\)$/g, "")),
    v.check((version) => VERSION.exec(version)?.[0] === version, saying((_, pin) => messages.loosePin(String(pin)))),
  ),
  files: v.optional(texts(), ["**"]),
  args: v.pipe(
    v.optional(texts(wordsOf), []),
    v.checkItems((arg) => !WRITES.test(arg), saying((_, arg) => messages.linterWrites(String(arg)))),
  ),
  required: v.pipe(v.optional(YES_OR_NO, "false"), v.transform((word) => ["true", "yes", "on"].includes(word))),
}, '- { tool: ruff, version: "0.15.20", files: "**/*.py" }');

function wordsOf(line: string): unknown {
  try {
    return split(line);
  } catch {
    return line;
  }
}

async function outcomeOf(linter: Linter, tree: Tree, seconds = 300): Promise<Outcome> {
  const { version, files: globs, args } = linter;
  const tool: LinterTool = LINTERS[linter.tool];
  const names = (Deno.build.os === "windows" ? [".exe", ".cmd"] : [""]).map((ending) => tool.program + ending);
  const program = tool.folders.flatMap((folder) => names.map((name) => tree.pathOf(`${folder}/${name}`)))
    .find((path) => entryAt(path, true)) ?? tool.program;
  let last: Supervised | undefined;
  let installed = "";
  const run = async (words: readonly string[]): Promise<Supervised> => {
    last = await supervise([program, ...words], {
      cwd: tree.root,
      // Go takes its folder from PWD, which may lead through a link.
      env: { NO_COLOR: "1", PWD: physicalPath(tree.root) },
      seconds,
      outputLimit: 1 << 28,
    });
    if (last.code !== 0 && !(tool.exits ?? [1]).includes(last.code)) throw new Error();
    return last;
  };
  try {
    const said = await run(tool.asksVersion ?? ["--version"]);
    if (tool.isSubcommand && /no such (sub)?command|is not installed/.test(said.stderr)) {
      return { ...NOT_RUN, installed };
    }
    installed = VERSION.exec(said.stdout)![0];
    const files = tree.matching(globs).filter((file) => tool.extensions.includes(extname(file).slice(1)));
    if (installed !== version || files.length === 0) return { ...NOT_RUN, installed };
    return { installed, ...await lintFiles(tool, run, args, files, tree), failure: "" };
  } catch (error) {
    callSignal()?.throwIfAborted();
    if (last) return { ...NOT_RUN, installed, failure: failureOf(last) };
    if (error instanceof Fault) return { ...NOT_RUN, installed };
    throw error;
  }
}

async function lintFiles(tool: LinterTool, run: Ask, args: string[], files: string[], tree: Tree): Promise<Linted> {
  if ("lintProject" in tool) {
    const root = physicalPath(tree.root);
    const { checked, lints } = await tool.lintProject(run, args, files.map((file) => resolve(root, file)), root);
    return { checked, lints: lints.map((lint) => ({ ...lint, path: relative(root, lint.path) })) };
  }
  const parts: Linted[] = [];
  for (const batch of batches(files.map((file) => `./${file}`))) {
    parts.push(await tool.lint((words) => run([...words, ...batch]), args));
  }
  return { checked: parts.reduce((sum, { checked }) => sum + checked, 0), lints: parts.flatMap(({ lints }) => lints) };
}

function failureOf({ ending, code, stderr, stdout }: Supervised): string {
  const said = (stderr.trim() || stdout.trim()).split("\n").filter((line) => line.trim() && !PROGRESS.test(line)).slice(
    0,
    4,
  ).join(" ");
  return `${ending === "exit" ? `exit ${code}` : ending} ${said.slice(0, 400)}`.trim();
}

function batches(files: readonly string[]): string[][] {
  let length = 0;
  return [...Map.groupBy(files, (file) => Math.floor((length += file.length + 3) / LONGEST_COMMAND)).values()];
}
