/** The linters that build a whole project, and so cannot be handed files: clippy and `go vet`. */
import { dirname, resolve } from "node:path";
import { isInside } from "../../app/system/containment.ts";
import type { Lint, Linted, LinterTool } from "./linter_model.ts";

/** The files that were asked for, of a project that was linted whole. */
function narrowed(files: readonly string[], lints: readonly Lint[], isBuilt: boolean): Linted {
  const wanted = new Set(files);
  // A file is linted again for each target that holds it.
  const kept = new Map(lints.filter(({ path }) => wanted.has(path)).map((lint) => [JSON.stringify(lint), lint]));
  // What does not build was not linted, so silence about these files would mean nothing.
  if (!isBuilt && kept.size === 0) throw new Error();
  return { checked: files.length, lints: [...kept.values()] };
}

interface CargoSpan {
  file_name: string;
  line_start: number;
  is_primary: boolean;
  expansion: { span: CargoSpan } | null;
}

interface CargoLine {
  reason: string;
  target?: { src_path: string; kind: string[] };
  message?: { level: string; message: string; code: { code: string } | null; spans: CargoSpan[] };
}

export const clippy: LinterTool = {
  program: "cargo",
  folders: [],
  extensions: ["rs"],
  asksVersion: ["clippy", "--version"],
  isSubcommand: true,
  exits: [1, 101],
  async lintProject(ask, args, files) {
    const workspace = dirname((await ask(["locate-project", "--workspace", "--message-format=plain"])).stdout.trim());
    const own = args.filter((arg, at) => !arg.startsWith("--message-format") && args[at - 1] !== "--message-format");
    // A lint that is denied would stop the build before the crates that depend on its own.
    const capped = [...own, ...own.includes("--") ? [] : ["--"], "--cap-lints=warn"];
    const { stdout, code } = await ask(["clippy", "--message-format=json", ...capped]);
    const lines = stdout.split("\n").filter((line) => line.startsWith("{")).map((line): CargoLine => JSON.parse(line));
    const lints = lines.flatMap(({ message, target }): Lint[] => {
      const primary = message?.spans.find(({ is_primary }) => is_primary);
      // A misspelt lint in `args` has a code and no place, and would otherwise check nothing in silence.
      if (!message || !(primary ?? message.code)) return [];
      const { file_name, line_start } = primary ? callOf(primary) : { file_name: target!.src_path, line_start: 1 };
      const place = { path: resolve(workspace, file_name), line: line_start };
      return [{ ...place, code: message.code?.code ?? "syntax", severity: message.level, message: message.message }];
    });
    const targets = lines.flatMap(({ target }) => target ?? []);
    const reach = [
      ...new Set(targets.map(({ src_path, kind }) => kind[0] === "custom-build" ? src_path : dirname(src_path))),
    ];
    return narrowed(files.filter((file) => reach.some((each) => isInside(each, file))), lints, code === 0);
  },
};

/** What a macro wrote is blamed on the line that calls it. */
function callOf(span: CargoSpan): CargoSpan {
  return span.expansion ? callOf(span.expansion.span) : span;
}

/** By package, then by analyser. One that could not run has an object with its error. */
type VetAnswer = Record<string, Record<string, { posn: string; message: string }[]>>;

const GO_PACKAGE = /^\.|^[^-].*(\/|\.\.\.$)|^all$/;
const GO_PLACE = /^(?:vet(?:\.exe)?: )?(.+?\.go):(\d+)(?::\d+)?(?:: (.*))?$/;

export const govet: LinterTool = {
  program: "go",
  folders: [],
  extensions: ["go"],
  asksVersion: ["version"],
  exits: [1, 2],
  async lintProject(ask, args, files, root) {
    const named = args.filter((arg) => GO_PACKAGE.test(arg));
    const packages = named.length > 0 ? named : ["./..."];
    const flags = args.filter((arg) => !named.includes(arg));
    const tags = flags.filter((arg, at) => /^--?tags/.test(arg) || /^--?tags$/.test(flags[at - 1] ?? ""));
    const listed = await ask(["list", "-e", "-f", "{{.Dir}}", ...tags, ...packages]);
    const folders = new Set(listed.stdout.split(/\r?\n/).filter(Boolean).map((folder) => resolve(folder)));
    const { stdout, stderr, code } = await ask(["vet", "-json", ...flags, ...packages]);
    // Which stream has the JSON depends on Go's version. Errors of the build are plain lines.
    const answers = `${stdout}\n${stderr}`.match(/^\{\r?$[^]*?^\}\r?$/gm) ?? [];
    const found = answers.flatMap((text) => Object.values(JSON.parse(text) as VetAnswer)).flatMap(Object.values).flat();
    const said = [...found.map(({ posn, message }) => `${posn}: ${message.split("\n")[0]}`), ...stderr.split(/\r?\n/)];
    const lints = said.flatMap((text): Lint[] => {
      const [, path, line, message = ""] = GO_PLACE.exec(text) ?? [];
      return path ? [{ path: resolve(root, path), line: Number(line), code: "govet", message }] : [];
    });
    return narrowed(files.filter((file) => folders.has(dirname(file))), lints, code === 0);
  },
};
