/** How each external linter is asked, and how its answer is read. */
import { fileURLToPath } from "node:url";
import { clippy, govet } from "./linter_builds.ts";
import type { LinterTool } from "./linter_model.ts";

const SCRIPTS = ["js", "jsx", "mjs", "cjs", "ts", "tsx", "mts", "cts"];

interface RuffRow {
  filename: string;
  code: string | null;
  severity?: string;
  message: string;
  location: { row: number } | null;
}

const ruff: LinterTool = {
  program: "ruff",
  folders: [".venv/bin", ".venv/Scripts"],
  extensions: ["py", "pyi", "ipynb"],
  async lint(ask, args) {
    // Without --force-exclude, ruff checks a file that it is handed whatever its settings exclude.
    const fixed = ["--force-exclude", "--no-cache", "--no-fix", "--no-fix-only"].filter((each) => !args.includes(each));
    const words = ["check", ...args, ...fixed, "--output-format", "json"];
    const rows: RuffRow[] = JSON.parse((await ask(words)).stdout);
    return {
      checked: (await ask([...words, "--show-files"])).stdout.split("\n").filter(Boolean).length,
      lints: rows.map(({ filename, code, severity, message, location }) => ({
        path: filename,
        line: location?.row ?? 1,
        code: code ?? "syntax",
        severity,
        message,
      })),
    };
  },
};

interface DenoAnswer {
  diagnostics: { filename: string; code: string; message: string; range: { start: { line: number } } | null }[];
  errors: { file_path: string; message: string }[];
}

const deno: LinterTool = {
  program: "deno",
  folders: [],
  extensions: SCRIPTS,
  async lint(ask, args) {
    const { stdout, stderr } = await ask(["lint", ...args, "--json"]);
    if (stderr.includes("No target files found")) return { checked: 0, lints: [] };
    const { diagnostics, errors }: DenoAnswer = JSON.parse(stdout);
    const lints = diagnostics.map(({ filename, code, message, range }) => ({
      path: filename.startsWith("file:") ? fileURLToPath(filename) : filename,
      line: range?.start.line ?? 1,
      code,
      message,
    }));
    const unparsed = errors.map(({ file_path, message }) => ({
      path: file_path,
      line: Number(/:(\d+):\d+\s*$/m.exec(message)?.[1] ?? 1),
      code: "syntax",
      message: message.split("\n")[0],
    }));
    // The JSON names only the files that have findings; the plain output counts them all.
    const checked = Number(/^Checked (\d+) file/m.exec((await ask(["lint", ...args])).stderr)![1]);
    return { checked, lints: [...lints, ...unparsed] };
  },
};

interface EslintFile {
  filePath: string;
  messages: { ruleId: string | null; severity: number; message: string; line?: number }[];
}

const eslint: LinterTool = {
  program: "eslint",
  folders: ["node_modules/.bin"],
  extensions: SCRIPTS,
  async lint(ask, args) {
    const files: EslintFile[] = JSON.parse((await ask([...args, "--format", "json"])).stdout);
    const checked = files.filter(({ messages: [first] }) =>
      first?.ruleId || !first?.message.startsWith("File ignored")
    );
    const lints = checked.flatMap(({ filePath, messages }) =>
      messages.map(({ ruleId, severity, message, line }) => ({
        path: filePath,
        line: line ?? 1,
        code: ruleId ?? "",
        severity: severity === 1 ? "warning" : "error",
        message,
      }))
    );
    return { checked: checked.length, lints };
  },
};

interface SqlfluffFile {
  filepath: string;
  /** `line_no` is from before version 3. */
  violations: { start_line_no?: number; line_no?: number; code: string; description: string; warning?: boolean }[];
}

const sqlfluff: LinterTool = {
  program: "sqlfluff",
  folders: [".venv/bin", ".venv/Scripts"],
  extensions: ["sql"],
  async lint(ask, args) {
    const { stdout, stderr } = await ask(["lint", ...args, "--format", "json"]);
    // It skips a file over its size limit with no more than a warning.
    if (/Length of file .* is .* over the limit/.test(stderr.replace(/\s+/g, " "))) throw new Error();
    const files: SqlfluffFile[] = JSON.parse(stdout);
    const lints = files.flatMap(({ filepath, violations }) =>
      violations.map(({ start_line_no, line_no, code, description, warning }) => ({
        path: filepath,
        line: start_line_no ?? line_no ?? 1,
        code,
        severity: warning ? "warning" : "error",
        message: description,
      }))
    );
    return { checked: files.length, lints };
  },
};

export const LINTERS = { ruff, deno, "deno-lint": deno, "deno lint": deno, eslint, clippy, govet, sqlfluff } as const;
