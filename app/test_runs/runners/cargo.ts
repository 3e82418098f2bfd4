/** Stable Cargo reports only as text. Each target is run apart, so that one which does not compile stops no other. */
import { dirname, join, resolve } from "node:path";
import { entryAt } from "../../system/files.ts";
import { grouped } from "../arguments.ts";
import { hasFailed } from "../model.ts";
import { brokenFile, type Job, type Options, type Report, type Row, type Runner } from "../runner.ts";

interface Metadata {
  readonly workspace_root: string;
  readonly workspace_default_members?: readonly string[];
  readonly packages: readonly Package[];
}

interface Package {
  readonly id: string;
  readonly name: string;
  readonly targets: readonly { kind: string[]; name: string; src_path: string; test: boolean; doctest: boolean }[];
}

interface Target {
  readonly words: readonly string[];
  readonly kind: string;
  readonly file: string;
}

const options: Options = {
  valued:
    /^(-[pFj]|--(package|exclude|features|jobs|target|target-dir|profile|manifest-path|test|bin|example|bench|color|message-format|format|test-threads|skip|config))$/,
  dropped: /^(-q|--(quiet|no-fail-fast|no-?capture|show-output|color|message-format|format))$/,
};
const CHOOSES_PACKAGES = /^(-p|--(package|exclude|workspace|all))$/;
const CHOOSES_TARGETS = /^--(lib|doc|(test|bin|example)s?|bench(es)?|all-targets)$/;
const RESULT = /^test (.+?)(?: - (?:should panic|compile fail|compile))? \.\.\. (ok|FAILED|ignored)(?:, (.*))?$/gm;
const DOC_TEST = /^(.+?) - (?:(.*) )?\(line (\d+)\)$/;
const OUTCOMES: Readonly<Record<string, Row["outcome"]>> = { ok: "passed", FAILED: "failed", ignored: "skipped" };

export const cargo: Runner = {
  options,
  async run(job) {
    const { lead, groups, passed } = split(job.words);
    const env: Record<string, string> = job.keepsSettings
      ? {}
      : { CARGO_NET_OFFLINE: "true", RUSTUP_AUTO_INSTALL: "0", INSTA_UPDATE: "no" };
    const manifest = groups.filter(([word]) => word === "--manifest-path").flat();
    const asked = await job.execute([...lead, "metadata", "--no-deps", "--format-version=1", ...manifest], {
      env,
      quiet: true,
    });
    if (asked.code !== 0) return undefined;
    const metadata: Metadata = JSON.parse(asked.stdout);
    const shared = groups.filter(([word]) => !CHOOSES_PACKAGES.test(word) && !CHOOSES_TARGETS.test(word)).flat();
    const reports: Report[] = [];
    for (const target of targetsOf(metadata, groups).filter((each) => isWanted(job, each))) {
      const words = [...lead, "test", ...target.words, ...shared, ...passed];
      const { stdout, stderr, code, ending } = await job.execute(words, { env: { ...env, RUST_BACKTRACE: "0" } });
      if (/^error: target .* requires the features/m.test(stderr)) continue;
      const rows = rowsIn(stdout, target, metadata.workspace_root);
      const started = stdout.match(/^running \d+ tests?$/gm)?.length ?? 0;
      if (started > 0 || code === 0 || ending === "timeout") {
        reports.push({ rows, isWhole: started === (stdout.match(/^test result: /gm)?.length ?? 0) });
      } else if (/could not compile|failed to run custom build|process didn't exit/.test(stderr)) {
        reports.push({
          rows: [brokenFile(target.file, stderr.match(/^error.*(\n\s+--> .*)?/gm)!.join("\n"))],
          isWhole: true,
        });
      } else return undefined;
      if (job.stopsAtFailure && reports.at(-1)!.rows.some(hasFailed)) break;
    }
    return { rows: reports.flatMap(({ rows }) => rows), isWhole: reports.every(({ isWhole }) => isWhole) };
  },
  wordsFor(words, tests) {
    const names = [...tests.values()].flat().map((name) => name.replace(/^doc: ?/, ""));
    return names.includes("") ? [...words] : [...words, ...words.includes("--") ? [] : ["--"], ...names];
  },
};

/** What follows `--` is for the test program. */
function split(words: readonly string[]): { lead: string[]; groups: string[][]; passed: string[] } {
  const start = words.indexOf("test");
  const end = words.includes("--") ? words.indexOf("--") : words.length;
  const args = words.slice(start + 1, end).flatMap((word) => /^(--[\w-]+)=(.*)/.exec(word)?.slice(1) ?? word);
  return { lead: words.slice(0, start), groups: grouped(args, options), passed: words.slice(end) };
}

function targetsOf(metadata: Metadata, groups: readonly string[][]): Target[] {
  const has = (option: string, value?: string): boolean =>
    groups.some((group) => group[0] === option && group[1] === value);
  const isChosen = ({ id, name }: Package): boolean => {
    if (has("--workspace") || has("--all")) return !has("--exclude", name);
    if (groups.some(([word]) => CHOOSES_PACKAGES.test(word))) return has("-p", name) || has("--package", name);
    return metadata.workspace_default_members?.includes(id) ?? true;
  };
  const isNarrowed = groups.some(([word]) => CHOOSES_TARGETS.test(word));
  return metadata.packages.filter(isChosen).flatMap(({ name: owner, targets }) =>
    targets.flatMap(({ kind: [given], name, src_path: file, test, doctest }) => {
      const kind = /lib$|^proc-macro$/.test(given) ? "lib" : given;
      const flag = kind === "lib" ? ["--lib"] : [`--${kind}`, name];
      const isNamed = has(flag[0], flag[1]) || has(`--${kind}s`) || test && (has("--tests") || has("--all-targets"));
      return [
        ...(isNarrowed ? isNamed : test) ? [{ words: ["-p", owner, ...flag], kind, file }] : [],
        ...doctest && (!isNarrowed || has("--doc")) ? [{ words: ["-p", owner, "--doc"], kind: "doc", file }] : [],
      ];
    })
  );
}

function isWanted({ only }: Job, { kind, file }: Target): boolean {
  return !only || [...only].some(([path, names]) => {
    const isOwn = path === file ||
      path.startsWith(join(dirname(file), "/")) && (kind !== "test" || !isTestTarget(path));
    return isOwn && names.some((name) => name === "" || name.startsWith("doc:") === (kind === "doc"));
  });
}

function isTestTarget(path: string): boolean {
  return /[\\/]tests[\\/][^\\/]+$/.test(path);
}

function rowsIn(output: string, target: Target, workspace: string): Row[] {
  const failures = new Map([...output.matchAll(/^---- (.+) stdout ----\n([^]*?)(?=^---- |^failures:$)/gm)].map((
    [, name, text],
  ) => [name, text]));
  const rows = [...output.matchAll(RESULT)].map(([, given, result, reason]): Row => {
    const message = reason ?? causeIn(failures.get(given) ?? "");
    const [, file, item = "", line] = DOC_TEST.exec(given) ?? [];
    // Its line is kept out of its name, which an edit above it must not change.
    const place = file
      ? { file: resolve(workspace, file), name: `doc: ${item}`.trim(), line: Number(line) }
      : { file: fileOfModule(target.file, given.split("::").slice(0, -1)), name: given };
    return { ...place, outcome: OUTCOMES[result], message, seconds: 0 };
  });
  return rows.sort((one, other) => (one.line ?? 0) - (other.line ?? 0) || (one.name < other.name ? -1 : 1));
}

function causeIn(text: string): string {
  return text.replace(/^[^]*?^thread '.*?'(?: \(\d+\))? panicked at (?:\S+:\d+:\d+:\n)?/m, "panic: ")
    .replace(/^note: run with .*/gm, "");
}

/** The innermost module that has a file of its own. */
function fileOfModule(crate: string, modules: readonly string[]): string {
  if (modules.length === 0) return crate;
  const stem = join(dirname(crate), ...modules);
  return [`${stem}.rs`, join(stem, "mod.rs")].find((path) => entryAt(path)) ??
    fileOfModule(crate, modules.slice(0, -1));
}
