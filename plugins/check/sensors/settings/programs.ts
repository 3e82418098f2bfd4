/** Which programs are checks, which only start another, and which are neither. */
import { type Kind, toolNamed } from "./tools.ts";

export const WRAPPER =
  /^(sudo|env|time|exec|command|nice|xvfb-run|cross-env|dotenv|timeout \S+|npx|pnpx|bunx|uvx|(uv|poetry|pipenv|pdm|hatch|rye|pipx|pixi|conda|coverage) run|uv tool run|(npm|pnpm|yarn|bundle) (exec|dlx)|python[\d.]*|py|c8|nyc)$/;
export const WRAPPER_VALUE =
  /^(-[pWXrx]|--(package|with[\w-]*|group|only-group|extra|python|from|project|directory|source|omit|include|exclude|rcfile|reporter|lines|branches|functions|statements))$/;
const ALIASES: Readonly<Record<string, string>> = {
  "py.test": "pytest",
  "_mocha": "mocha",
  "vue-tsc": "tsc",
  "tsgo": "tsc",
  "basedpyright": "pyright",
  "dmypy": "mypy",
  "cargo clippy": "clippy",
  "cargo nextest": "cargo test",
  "gotestsum": "go test",
  "coverage report": "coverage.py",
  "coverage xml": "coverage.py",
  "coverage html": "coverage.py",
  "ruff-check": "ruff",
};
/** Checks whose settings we do not read. */
const OTHER_CHECKS: ReadonlyArray<readonly [Kind, RegExp]> = [
  ["tests", /^(ava|tap|tape|uvu|jasmine|karma|nose2|nosetests|rspec|phpunit|ctest|bats|bun test|cypress run)$/],
  ["lint", /^(oxlint|xo|standard|tslint|stylelint|pyflakes|pycodestyle|bandit|staticcheck|shellcheck|rubocop)$/],
  ["tipos", /^(ty check|pyrefly check|pyre|pytype|tsd|tstyche|svelte-check|flow check|cargo check)$/],
];
const NAMED_KINDS: ReadonlyArray<readonly [Kind, RegExp]> = [
  ["tipos", /(^|[\W_])(type-?checks?|types|typing|mypy|pyright|tsc)($|[\W_])/i],
  ["lint", /(^|[\W_])((es|py|c)?lint(ers?|ing)?|ruff|flake8|clippy|biome|pre-commit)($|[\W_])/i],
  ["cobertura", /(^|[\W_])cov(erage)?($|[\W_])/i],
  ["tests", /(^|[\W_])((run|py|vi)?tests?|jest|unit|e2e)($|[\W_])/i],
];
export const NO_CHECK =
  /^(echo|printf|true|:|\[+|test|cd|ls|cat|cp|mv|rm|rimraf|mkdir|touch|chmod|ln|git|gh|pip\d*|apt(-get)?|brew|curl|wget|tar|export|source|\.|set|sleep|exit|which|type|grep|sed|awk|find|tee|for|case|uv|poetry|conda|mamba|createdb|psql|mysql|codecov|coverage|prettier|black|isort|ruff|pushd|kill|diff|rustup|mk\w+)$/;

export function kindNamed(name: string): Kind | undefined {
  return NAMED_KINDS.find(([, words]) => words.test(name))?.[0];
}

export function programOf(word = ""): string {
  const inPackage = word.match(/node_modules\/(?!\.bin)([\w-]+)\//)?.[1];
  return (inPackage ?? word.replace(/^npm:|.*\//, "")).replace(/(@|==).*|\.(exe|cmd)$/, "");
}

/** The check that a program, or a program and its verb, stands for. */
export function checkNamed(name: string): { tool: string; kind: Kind } | undefined {
  const tool = Object.hasOwn(ALIASES, name) ? ALIASES[name] : name;
  const kind = toolNamed(tool)?.kind ?? OTHER_CHECKS.find(([, names]) => names.test(tool))?.[0];
  // The command `codecov` only uploads.
  return kind && tool !== "codecov" ? { tool, kind } : undefined;
}
