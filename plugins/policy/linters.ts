/** `linters.yaml`: external linters, each at the one version that the file pins. */
import { extname, resolve } from "node:path";
import { split } from "shlex";
import * as v from "valibot";
import type { Context } from "../../app/plugin/plugin.ts";
import { checked, saying } from "../../app/settings/check.ts";
import { wordOf } from "../../app/settings/schemas.ts";
import { callSignal } from "../../app/system/call.ts";
import { entryAt, shownPath } from "../../app/system/files.ts";
import { supervise, type Supervised } from "../../app/system/supervise.ts";
import type { Observation } from "../../app/verdict/model.ts";
import { Fault } from "../../core/diagnostic.ts";
import { compareText } from "../../core/value.ts";
import { type Lint, type Linted, LINTERS } from "./linter_tools.ts";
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

const VERSION = /\d+\.\d+\.\d+(?:[-+][\w.+-]+)?/;
const WRITES = /^(--(fix(-only)?|add-noqa|watch|init|output-file|suppress-\w+|prune-suppressions)(=|$)|-[ow]$)/;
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
    v.transform((version) => version.replace(/^(==|v)/, "")),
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
  const tool = LINTERS[linter.tool];
  const names = (Deno.build.os === "windows" ? [".exe", ".cmd"] : [""]).map((ending) => tool.program + ending);
  const program = tool.folders.flatMap((folder) => names.map((name) => tree.pathOf(`${folder}/${name}`)))
    .find((path) => entryAt(path, true)) ?? tool.program;
  let last: Supervised | undefined, installed = "", checked = 0, lints: Lint[] = [];
  const run = async (words: readonly string[]): Promise<Supervised> => {
    last = await supervise([program, ...words], {
      cwd: tree.root,
      env: { NO_COLOR: "1" },
      seconds,
      outputLimit: 1 << 28,
    });
    // Each of them exits 1 when it has findings.
    if (last.code !== 0 && last.code !== 1) throw new Error();
    return last;
  };
  try {
    installed = VERSION.exec((await run(["--version"])).stdout)![0];
    const files = tree.matching(globs).filter((file) => tool.extensions.includes(extname(file).slice(1)));
    for (const batch of installed === version ? batches(files.map((file) => `./${file}`)) : []) {
      const linted = await tool.lint((words) => run([...words, ...batch]), args);
      [checked, lints] = [checked + linted.checked, lints.concat(linted.lints)];
    }
    return { installed, checked, lints, failure: "" };
  } catch (error) {
    callSignal()?.throwIfAborted();
    if (last) return { ...NOT_RUN, installed, failure: failureOf(last) };
    if (error instanceof Fault) return { ...NOT_RUN, installed };
    throw error;
  }
}

function failureOf({ ending, code, stderr, stdout }: Supervised): string {
  const said = (stderr.trim() || stdout.trim()).split("\n").filter((line) => line.trim()).slice(0, 4).join(" ");
  return `${ending === "exit" ? `exit ${code}` : ending} ${said.slice(0, 400)}`.trim();
}

function batches(files: readonly string[]): string[][] {
  let length = 0;
  return [...Map.groupBy(files, (file) => Math.floor((length += file.length + 3) / LONGEST_COMMAND)).values()];
}
