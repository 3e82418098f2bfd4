/** Comments and attributes that tell a checker to look away. */
import type { Comment, Sketch } from "./sketch.ts";

/** One for each rule that a directive names. */
export interface Suppression {
  readonly line: number;
  /** The same for all spellings that one checker obeys. */
  readonly tool: string;
  readonly silences: "types" | "lint" | "coverage" | "security" | "mutation";
  /** `*` when it names none, and so covers all. */
  readonly code: string;
  /** How much it covers: a line, a block or the rest of the file. */
  readonly reach: typeof REACHES[number];
  readonly hasReason: boolean;
}

export const REACHES = ["line", "block", "file"] as const;

type Directive = readonly [
  tool: string,
  silences: Suppression["silences"],
  reach: Suppression["reach"],
  pattern: RegExp,
];

const NAMES = String.raw`(?<codes>[\w@/:.-]+(?:\s*,\s*[\w@/:.-]+)*)`;
const NUMBERED = String.raw`(?<codes>[A-Z]+\d+(?:[,\s]+[A-Z]+\d+)*)`;
const BRACKETED = String.raw`(?:\s*\[(?<codes>[^\]]*)\])?`;
const starting = (source: string): RegExp => new RegExp(`^${source}`, "i");

/** In each list, the first that fits wins. */
const PYTHON: readonly Directive[] = [
  ["type: ignore", "types", "line", starting(String.raw`type:\s*ignore\b${BRACKETED}`)],
  ["type: ignore", "types", "file", starting(String.raw`mypy:.*?disable[-_]error[-_]code\s*=\s*"?${NAMES}"?`)],
  ["type: ignore", "types", "file", /^mypy:.*?(ignore[-_]|\ballow[-_]|no[-_](strict|warn|check)|=\s*False)[\w-]*/],
  ["pyright: ignore", "types", "line", starting(String.raw`(?:based)?pyright:\s*ignore\b${BRACKETED}`)],
  ["pyright: ignore", "types", "file", /^pyright:.*?(?:basic|(?<codes>report\w+)\s*=\s*(?:false|none))/],
  ["ty: ignore", "types", "line", starting(String.raw`(?:ty|pyrefly):\s*ignore\b${BRACKETED}`)],
  ["pyre-ignore", "types", "line", starting(String.raw`pyre-(?:ignore|fixme)\b${BRACKETED}`)],
  ["pytype: disable", "types", "line", starting(String.raw`pytype:\s*disable=${NAMES}`)],
  ["noqa", "lint", "file", starting(String.raw`(?:ruff|flake8)\s*[:=]\s*noqa\b(?::\s*${NUMBERED})?`)],
  ["noqa", "lint", "block", starting(String.raw`ruff:\s*disable\b${BRACKETED}`)],
  ["noqa", "lint", "line", starting(String.raw`noqa\b(?::\s*${NUMBERED})?`)],
  ["pylint: disable", "lint", "file", /^pylint:\s*skip-file/],
  ["pylint: disable", "lint", "line", starting(String.raw`pylint:\s*disable(?:-next)?\s*=\s*${NAMES}`)],
  ["pragma: no cover", "coverage", "line", /^pragma[:\s]?\s*no\s*(?:cover|(?<codes>branch))/i],
  ["pragma: no mutate", "mutation", "line", /^pragma:\s*no mutate/],
];

const ECMASCRIPT: readonly Directive[] = [
  ["@ts-ignore", "types", "file", /^@ts-nocheck\b/],
  ["@ts-ignore", "types", "line", /^@ts-(ignore|expect-error)/],
  ["$FlowFixMe", "types", "line", starting(String.raw`\$Flow(?:FixMe|Ignore|ExpectedError)${BRACKETED}`)],
  ["eslint-disable", "lint", "line", starting(String.raw`(?:es|ox)lint-disable(?:-next)?-line(?:\s+(?!--)${NAMES})?`)],
  ["eslint-disable", "lint", "file", starting(String.raw`(?:es|ox)lint-disable(?:\s+(?!--)${NAMES}|(?=\s|$))`)],
  ["eslint-disable", "lint", "file", /^eslint\s[^]*?(?<codes>[\w@/-]+)["']?\s*:\s*\[?\s*["']?(?:off|0)\b["']?/],
  ["biome-ignore", "lint", "file", starting(String.raw`biome-ignore-(?:all|start)\s+(?<codes>lint[\w/]*)`)],
  ["biome-ignore", "lint", "line", starting(String.raw`biome-ignore\s+(?<codes>lint[\w/]*)`)],
  ["deno-lint-ignore", "lint", "file", /^deno-lint-ignore-file(?<codes>( +\w[\w-]*)*)/],
  ["deno-lint-ignore", "lint", "line", /^deno-lint-ignore(?<codes>( +\w[\w-]*)*)/],
  ["tslint:disable", "lint", "line", /^tslint:disable[\w-]*(?::(?<codes>[\w -]+))?/],
  ["coverage ignore", "coverage", "file", /^((istanbul|[cv]8) ignore file|deno-coverage-ignore-file)/],
  [
    "coverage ignore",
    "coverage",
    "block",
    /^([cv]8 ignore (start|next \d+)|node:coverage (disable|ignore next \d+)|deno-coverage-ignore-start)/,
  ],
  [
    "coverage ignore",
    "coverage",
    "line",
    /^((istanbul|[cv]8|node:coverage) ignore (next|if|else)|deno-coverage-ignore(?!-))/,
  ],
  [
    "Stryker disable",
    "mutation",
    "line",
    starting(String.raw`Stryker disable next-line\s+(?<codes>\w+(?:\s*,\s*\w+)*)`),
  ],
  ["Stryker disable", "mutation", "file", starting(String.raw`Stryker disable\s+(?<codes>\w+(?:\s*,\s*\w+)*)`)],
];

const GO: readonly Directive[] = [
  ["nolint", "lint", "line", starting(String.raw`nolint\b(?::\s*${NAMES})?`)],
  ["lint:ignore", "lint", "file", starting(String.raw`lint:file-ignore\s+${NAMES}`)],
  ["lint:ignore", "lint", "line", starting(String.raw`lint:ignore\s+${NAMES}`)],
  ["revive:disable", "lint", "line", starting(String.raw`revive:disable[\w-]*(?::${NAMES})?`)],
  ["coverage ignore", "coverage", "line", /^coverage[-:]ignore/],
];

const ALLOWED = String
  .raw`\[\s*(?:cfg_attr\(.*,\s*)?(?:allow|expect)\s*\(\s*(?<codes>[\w:]+(?:\s*,\s*(?!reason\b)[\w:]+)*)`;
const RUST: readonly Directive[] = [
  ["allow", "lint", "file", starting(`#!${ALLOWED}`)],
  ["allow", "lint", "block", starting(`#${ALLOWED}`)],
  ["coverage(off)", "coverage", "block", /^#!?\[.*(coverage\(off\)|no_coverage|not\(tarpaulin_include\))/],
  ["mutants::skip", "mutation", "block", /^#!?\[.*mutants::skip/],
];

const ANYWHERE: readonly Directive[] = [
  ["nosec", "security", "line", starting(String.raw`#?nosec\b(?::?\s*${NUMBERED})?`)],
  ["nosemgrep", "security", "line", starting(String.raw`nosemgrep\b(?::\s*${NAMES})?`)],
  ["NOSONAR", "lint", "line", /^NOSONAR\b/],
];

/** For Rust, `comments` holds the attributes too. `firstCodeLine` is where the first statement starts. */
export function suppressionsIn(language: string, comments: readonly Comment[], firstCodeLine = 0): Suppression[] {
  const directives = [...{ python: PYTHON, go: GO, rust: RUST }[language] ?? ECMASCRIPT, ...ANYWHERE];
  return comments.flatMap(({ line, text }) => {
    const pieces = (language === "python" ? text.split("#") : [text]).map((piece) => piece.replace(/^[\s*/]+/, ""));
    const fits = pieces.map((piece) => directives.find(([, , , pattern]) => pattern.test(piece)));
    const prose = pieces.map((piece, i) => fits[i] ? piece.replace(fits[i][3], "") : piece).join(" ");
    return pieces.flatMap((piece, i) => {
      if (!fits[i]) return [];
      const [tool, silences, usualReach, pattern] = fits[i];
      const codes = pattern.exec(piece)!.groups?.codes?.split(/[\s,]+/).filter(Boolean) ?? [];
      const isHeader = line < firstCodeLine && /^(type: ignore|pylint: disable)$/.test(tool);
      return (codes.length === 0 ? ["all"] : codes).map((code) => ({
        line,
        tool,
        silences,
        code: code === "all" ? "*" : code,
        reach: isHeader ? "file" : usualReach,
        hasReason: /\p{L}{2}.*\s.*\p{L}{2}/u.test(prose),
      }));
    });
  });
}

export function silencingDecorators(nodes: readonly Sketch[]): Suppression[] {
  return nodes.filter(({ kind }) => kind === "function").flatMap(({ parts }) => parts[1].parts)
    .filter(({ text }) => text === "no_type_check")
    .map(({ line }) => ({
      line,
      tool: "no_type_check",
      silences: "types",
      code: "*",
      reach: "block",
      hasReason: false,
    }));
}
