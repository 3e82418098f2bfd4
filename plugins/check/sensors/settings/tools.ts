/** Each tool: where it reads its settings, and which way each setting loosens it. */
import { fieldsOf, listOf, textsOf, valueAt } from "./tree.ts";

export type Kind = "tests" | "cobertura" | "lint" | "tipos";

/**
 * A setting loosens when it is turned `on` or `off`, when its number or severity gets `lower` or `higher`, when its
 * list gets `more` or `fewer` items, when it is a new `filter` of tests, or when a file that was checked now matches
 * what it `excludes` or misses what it `includes`. `presets` are shared settings that we cannot read.
 */
export type Direction =
  | "on"
  | "off"
  | "lower"
  | "higher"
  | "more"
  | "fewer"
  | "filter"
  | "excludes"
  | "includes"
  | "presets";

export interface Setting {
  readonly direction: Direction;
  /** Its keys and flags, with any case, `-` and `_`. `*` stands for any text, and `!x` is the opposite of it. */
  readonly names: readonly string[];
  /** Its value when it is not given. */
  readonly usual?: unknown;
  /** The setting that gives its value when it is not given. */
  readonly follows?: string;
  /** How its patterns are read, if not as globs. */
  readonly syntax?: "regex" | "fnmatch" | "substring";
  /** Only the items that match count. */
  readonly only?: RegExp;
  /** A later value replaces an earlier one, although it is a list of exceptions. */
  readonly replaces?: boolean;
  /** It makes room for something without turning a check off. */
  readonly isTolerance?: boolean;
}

/** Settings that hold for some files only, or for all. */
export interface Section {
  readonly files?: readonly string[];
  readonly except?: readonly string[];
  readonly data: unknown;
}

export interface Tool {
  readonly name: string;
  readonly kind: Kind;
  /** The files that it checks. */
  readonly files: RegExp;
  /** `file` or `file#key#key`. The first that exists is the one in effect. */
  readonly sources?: readonly string[];
  /** Read as well as the source. */
  readonly extras?: readonly string[];
  /** The flags that name another source. */
  readonly configFlags?: readonly string[];
  /** A source in a subfolder rules the files under it. */
  readonly isNested?: boolean;
  readonly sections?: (data: unknown) => Section[];
  readonly settings: readonly Setting[];
}

/** Settings are apart by spaces, and the names of one by `|`. */
function table(direction: Direction) {
  return (names: string, traits: Partial<Setting> = {}): Setting[] =>
    names.trim().split(/\s+/).map((name) => ({ direction, names: name.split("|"), ...traits }));
}
const on = table("on");
const off = table("off");
const lower = table("lower");
const higher = table("higher");
const more = table("more");
const fewer = table("fewer");
const filter = table("filter");
const excludes = table("excludes");
const includes = table("includes");
const presets = table("presets");

const PYTHON = /\.pyi?$/;
const PYTHON_TESTS = /(^|\/)(test_[^/]*|[^/]*_test|tests)\.py$/;
const SCRIPT = /\.([cm]?[jt]sx?|vue|svelte)$/;
const SCRIPT_TESTS =
  /([._-](test|spec)|(^|\/)(test(-[^/]*)?|(test|__tests__)\/(?!_|help|util|setup)[^/]*))\.[cm]?[jt]sx?$/;
const REGEX = { syntax: "regex" } as const;
const FNMATCH = { syntax: "fnmatch" } as const;
const TOLERANCE = { isTolerance: true };
const METRICS = "lines functions branches statements";

function modules(name: string, ...keys: string[]): string[] {
  return ["js", "mjs", "cjs", "ts", "mts", "cts"].map((ending) => [`${name}.${ending}`, ...keys].join("#"));
}

function words(text: string): string[] {
  return text.trim().split(/\s+/);
}

/** The top level, then the entries of a list that name their files. */
function withOverrides(key: string, ...fileKeys: string[]) {
  return (data: unknown): Section[] => [
    { data },
    ...listOf(valueAt(data, key)).map((entry) => ({
      files: fileKeys.flatMap((name) => textsOf(valueAt(entry, name))),
      data: { ...fieldsOf(entry), ...Object.fromEntries(fileKeys.map((name) => [name, undefined])) },
    })),
  ];
}

function ruffSections(data: unknown): Section[] {
  const all = { ...fieldsOf(data), ...fieldsOf(valueAt(data, "lint")) };
  const byFile = ["per-file-ignores", "extend-per-file-ignores"].flatMap((key) => Object.entries(fieldsOf(all[key])));
  return [
    { data },
    { data: valueAt(data, "lint") },
    ...byFile.map(([glob, codes]) => ({ files: [glob], data: { "per-file-ignores": codes } })),
  ];
}

function flake8Sections(data: unknown): Section[] {
  const text = String(valueAt(data, "per-file-ignores") ?? valueAt(data, "per_file_ignores") ?? "");
  const byFile = [...text.matchAll(/([^\s:,]+)\s*:((?:[\s,]*[A-Z]+\d*\b)+)/g)];
  return [
    { data: { ...fieldsOf(data), "per-file-ignores": undefined, per_file_ignores: undefined } },
    ...byFile.map(([, glob, codes]) => ({ files: [glob], data: { "per-file-ignores": codes } })),
  ];
}

function mypySections(data: unknown): Section[] {
  const inIni = Object.entries(fieldsOf(data)).filter(([name]) => name.startsWith("mypy-"))
    .map(([name, section]) => ({ ...fieldsOf(section), module: name.slice("mypy-".length).split(",") }));
  const globsOf = (module: string): string[] => {
    const path = `**/${module.trim().replaceAll(".", "/")}`;
    return path.endsWith("*") ? [`${path}*`, path.replace(/\/\*$/, ".py")] : [`${path}.py`, `${path}/__init__.py`];
  };
  return [
    { data: valueAt(data, "mypy") ?? data },
    ...[...inIni, ...listOf(valueAt(data, "overrides"))]
      .map((data) => ({ files: textsOf(valueAt(data, "module")).flatMap(globsOf), data })),
  ];
}

/** Flat and legacy alike. */
function eslintSections(config: unknown): Section[] {
  return listOf(config).flatMap((block): Section[] => {
    if (typeof block === "string") return [{ data: { extends: block } }];
    const { files, ignores, excludedFiles, overrides, name: _, ...data } = fieldsOf(block);
    if (files === undefined && Object.keys(data).length === 0) {
      return [{ data: { ignores } }, ...eslintSections(overrides)];
    }
    const { extends: spread, ...rules } = fieldsOf(data.rules);
    return [{
      files: files === undefined ? undefined : textsOf(files),
      except: textsOf(ignores ?? excludedFiles),
      data: { ...data, rules, extends: textsOf([data.extends ?? [], spread ?? []]) },
    }, ...eslintSections(overrides)];
  });
}

/** The sections of coverage.py and pylint, whose keys are all distinct, as one. */
function joined(prefix: RegExp) {
  return (data: unknown): Section[] => [
    { data },
    ...Object.entries(fieldsOf(data)).filter(([name]) => prefix.test(name)).map(([, data]) => ({ data })),
  ];
}

const PYTEST_SOURCES = words(`pytest.toml#pytest .pytest.toml#pytest pytest.ini .pytest.ini
  pyproject.toml#tool#pytest#ini_options pyproject.toml#tool#pytest tox.ini#pytest setup.cfg#tool:pytest`);
const JEST_SOURCES = [...modules("jest.config"), "jest.config.json", "package.json#jest"];
const VITEST_SOURCES = [...modules("vitest.config"), ...modules("vite.config")];
const CONFIG = ["-c", "--config"];

const ISTANBUL = [
  ...off("check-coverage|100"),
  ...off("all per-file"),
  ...lower(METRICS, { usual: 0 }),
  ...excludes("exclude|-x"),
  ...includes("include|-n"),
];

export const TOOLS: readonly Tool[] = [
  {
    name: "pytest",
    kind: "tests",
    files: PYTHON_TESTS,
    sources: PYTEST_SOURCES,
    configFlags: ["-c", "--config-file"],
    isNested: true,
    sections: (data) => [{ data: valueAt(data, "pytest") ?? data }],
    settings: [
      ...includes("testpaths|operands python_files"),
      ...excludes("ignore ignore-glob norecursedirs", FNMATCH),
      ...more("deselect"),
      ...filter("-k -m"),
      ...fewer("python_functions", { usual: ["test_"] }),
      ...fewer("python_classes", { usual: ["Test"] }),
      ...on(`collect-only|co setup-only setup-plan fixtures version help|-h last-failed|lf suppress-no-test-exit-code
        suppress-tests-failed-exit-code snapshot-update force-regen regen-all update-goldens`),
      ...higher("reruns|retries|force-reruns", { usual: 0 }),
      ...fewer("filterwarnings|-W|pythonwarnings", { only: /^error/ }),
      ...more("filterwarnings|-W|pythonwarnings", { only: /^(ignore|default|always|once):*(Warning)?$/ }),
      ...more("-p", { only: /^no:(warnings|unittest|python|doctest)$/ }),
      ...off("xfail_strict|strict_xfail strict-markers strict-config", { follows: "strict" }),
      ...off("strict doctest-modules"),
    ],
  },
  {
    name: "unittest",
    kind: "tests",
    files: PYTHON_TESTS,
    settings: [
      ...includes("operands|-s|start-directory -p|pattern"),
      ...filter("-k"),
    ],
  },
  {
    name: "jest",
    kind: "tests",
    files: SCRIPT_TESTS,
    sources: JEST_SOURCES,
    configFlags: CONFIG,
    settings: [
      ...includes("testMatch roots"),
      ...includes("testRegex operands|testPathPattern|testPathPatterns", REGEX),
      ...excludes("testPathIgnorePatterns modulePathIgnorePatterns", REGEX),
      ...filter("testNamePattern|-t changedSince"),
      ...on("passWithNoTests updateSnapshot|-u onlyChanged|-o onlyFailures|-f listTests showConfig version help"),
      ...lower("testFailureExitCode", { usual: 1 }),
    ],
  },
  {
    name: "vitest",
    kind: "tests",
    files: SCRIPT_TESTS,
    sources: VITEST_SOURCES,
    configFlags: CONFIG,
    sections: (data) => listOf(data).map((part) => ({ data: valueAt(part, "test") })),
    settings: [
      ...includes("include dir"),
      ...includes("operands", { syntax: "substring" }),
      ...excludes("exclude"),
      ...filter("testNamePattern|-t"),
      ...on("passWithNoTests update|-u allowOnly changed dangerouslyIgnoreUnhandledErrors version help"),
      ...on("typecheck.ignoreSourceErrors"),
      ...off("expect.requireAssertions typecheck.enabled|typecheck"),
      ...higher("retry|retry.count", { usual: 0 }),
    ],
  },
  {
    name: "mocha",
    kind: "tests",
    files: SCRIPT_TESTS,
    sources: words(
      ".mocharc.cjs .mocharc.js .mocharc.yaml .mocharc.yml .mocharc.jsonc .mocharc.json package.json#mocha",
    ),
    configFlags: ["--config"],
    settings: [
      ...includes("spec|operands"),
      ...excludes("ignore|exclude"),
      ...filter("grep|-g fgrep|-f"),
      ...on("invert|-i dry-run pass-on-failing-test-suite version help"),
      ...off("forbid-only forbid-pending fail-zero check-leaks recursive"),
      ...higher("retries", { usual: 0 }),
    ],
  },
  {
    name: "node --test",
    kind: "tests",
    files: SCRIPT_TESTS,
    settings: [
      ...includes("operands"),
      ...filter("test-name-pattern test-skip-pattern test-rerun-failures"),
      ...on("test-only test-update-snapshots"),
    ],
  },
  {
    name: "deno test",
    kind: "tests",
    files: SCRIPT_TESTS,
    sources: ["deno.json", "deno.jsonc"],
    settings: [
      ...includes("test.include operands"),
      ...excludes("exclude test.exclude ignore"),
      ...filter("filter"),
      ...on("no-run permit-no-files update|-u"),
      ...on("no-check", TOLERANCE),
      ...off("doc"),
    ],
  },
  {
    name: "go test",
    kind: "tests",
    files: /_test\.go$/,
    settings: [
      ...includes("operands"),
      ...filter("run skip"),
      ...on("short"),
      ...off("race"),
    ],
  },
  {
    name: "cargo test",
    kind: "tests",
    files: /\.rs$/,
    settings: [
      ...filter("skip exclude package|-p test"),
      ...on("no-run lib doc"),
      ...off("workspace|all"),
    ],
  },
  {
    name: "coverage.py",
    kind: "cobertura",
    files: PYTHON,
    sources: words(".coveragerc setup.cfg#coverage:* tox.ini#coverage:* pyproject.toml#tool#coverage"),
    configFlags: ["--rcfile", "--cov-config"],
    sections: joined(/^(coverage:)?(run|report)$/),
    settings: [
      ...lower("fail_under|cov-fail-under", { usual: 0 }),
      ...excludes("omit", FNMATCH),
      ...includes("source|source_pkgs|cov include", FNMATCH),
      // These leave out only lines that no test can run.
      ...more("exclude_lines|exclude_also partial_branches|partial_also", {
        only:
          /^(?!.*(pragma|TYPE_CHECKING|__main__|overload|abstract|Protocol|NotImplemented|assert_never|\\\.(\\\.|\{3)))/,
      }),
      ...off("branch|cov-branch"),
      ...on("no-cov"),
    ],
  },
  {
    name: "jest --coverage",
    kind: "cobertura",
    files: SCRIPT,
    sources: JEST_SOURCES,
    configFlags: CONFIG,
    settings: [
      ...lower("coverageThreshold.*", { usual: 0 }),
      ...includes("collectCoverageFrom"),
      ...excludes("coveragePathIgnorePatterns", REGEX),
      ...off("collectCoverage|coverage", TOLERANCE),
    ],
  },
  {
    name: "vitest --coverage",
    kind: "cobertura",
    files: SCRIPT,
    sources: VITEST_SOURCES,
    configFlags: CONFIG,
    sections: (data) => listOf(data).map((part) => ({ data: { coverage: valueAt(part, "test", "coverage") } })),
    settings: [
      ...words(METRICS).flatMap((metric) => lower(`coverage.thresholds.${metric}|coverage.${metric}`, { usual: 0 })),
      ...words(METRICS).flatMap((metric) => lower(`coverage.thresholds.*.${metric}`, { usual: 0 })),
      ...off("coverage.thresholds.100|coverage.100 coverage.thresholds.perFile|coverage.perFile"),
      ...includes("coverage.include"),
      ...excludes("coverage.exclude"),
      ...off("coverage.enabled|coverage", TOLERANCE),
    ],
  },
  {
    name: "c8",
    kind: "cobertura",
    files: SCRIPT,
    sources: words(".c8rc .c8rc.json .nycrc .nycrc.json package.json#c8"),
    settings: ISTANBUL,
  },
  {
    name: "nyc",
    kind: "cobertura",
    files: SCRIPT,
    sources: [...words(".nycrc .nycrc.json .nycrc.yml .nycrc.yaml"), ...modules("nyc.config"), "package.json#nyc"],
    settings: ISTANBUL,
  },
  {
    name: "node --experimental-test-coverage",
    kind: "cobertura",
    files: SCRIPT,
    settings: [
      ...lower("test-coverage-lines test-coverage-branches test-coverage-functions", { usual: 0 }),
      ...excludes("test-coverage-exclude"),
      ...includes("test-coverage-include"),
    ],
  },
  {
    name: "codecov",
    kind: "cobertura",
    files: /\.(py|[cm]?[jt]sx?|go|rs|java|rb|c|cpp)$/,
    sources: words("codecov.yml .codecov.yml codecov.yaml .codecov.yaml .github/codecov.yml .github/.codecov.yml"),
    settings: [
      ...lower("coverage.status.*.target", { usual: 0 }),
      ...higher("coverage.status.*.threshold", { usual: 0 }),
      ...on("coverage.status.*.informational"),
      ...off("coverage.status.project coverage.status.patch coverage.status.*.enabled", { usual: true }),
      ...excludes("ignore"),
    ],
  },
  {
    name: "ruff",
    kind: "lint",
    files: PYTHON,
    sources: words(".ruff.toml ruff.toml pyproject.toml#tool#ruff"),
    configFlags: ["--config"],
    isNested: true,
    sections: ruffSections,
    settings: [
      ...fewer("select", { usual: ["E4", "E7", "E9", "F"] }),
      ...fewer("extend-select"),
      ...more("ignore|extend-ignore|per-file-ignores"),
      ...excludes("exclude|extend-exclude", FNMATCH),
      ...includes("include operands"),
      ...higher("mccabe.max-complexity", { usual: 10 }),
      ...higher("line-length", { usual: 88, ...TOLERANCE }),
    ],
  },
  {
    name: "flake8",
    kind: "lint",
    files: PYTHON,
    sources: words("setup.cfg#flake8 tox.ini#flake8 .flake8#flake8 pyproject.toml#tool#flake8"),
    configFlags: ["--config"],
    sections: flake8Sections,
    settings: [
      ...fewer("select", { usual: ["E", "F", "W", "C90"] }),
      ...fewer("extend-select"),
      ...more("ignore|extend-ignore|per-file-ignores"),
      ...excludes("exclude|extend-exclude", FNMATCH),
      ...includes("operands"),
      ...higher("max-complexity", { usual: Infinity }),
      ...higher("max-line-length", { usual: 79, ...TOLERANCE }),
    ],
  },
  {
    name: "pylint",
    kind: "lint",
    files: PYTHON,
    sources: words("pylintrc pylintrc.toml .pylintrc pyproject.toml#tool#pylint setup.cfg#pylint* tox.ini#pylint*"),
    configFlags: ["--rcfile"],
    sections: joined(/./),
    settings: [
      ...more("disable|-d"),
      ...fewer("enable|-e fail-on"),
      ...lower("fail-under", { usual: 10 }),
      ...on("exit-zero errors-only|-E"),
      ...excludes("ignore"),
      ...excludes("ignore-paths ignore-patterns", REGEX),
      ...includes("operands"),
    ],
  },
  {
    name: "mypy",
    kind: "tipos",
    files: PYTHON,
    sources: words("mypy.ini .mypy.ini pyproject.toml#tool#mypy setup.cfg#mypy*"),
    configFlags: ["--config-file"],
    sections: mypySections,
    settings: [
      ...off("strict disallow_any_unimported disallow_any_expr disallow_any_explicit"),
      ...off("warn_unreachable", TOLERANCE),
      ...words(`untyped_defs untyped_calls incomplete_defs untyped_decorators any_generics subclassing_any`)
        .flatMap((name) => off(`disallow_${name}|!allow_${name}`, { follows: "strict" })),
      ...off(
        `check_untyped_defs warn_return_any warn_unused_ignores warn_redundant_casts strict_equality extra_checks
        no_implicit_reexport|!implicit_reexport`,
        { follows: "strict" },
      ),
      ...off("strict_optional warn_no_return no_implicit_optional|!implicit_optional", { usual: true }),
      ...on("ignore_errors allow_redefinition allow_untyped_globals"),
      ...on("ignore_missing_imports", TOLERANCE),
      ...more("follow_imports", { only: /^skip$/, replaces: true }),
      ...more("disable_error_code"),
      ...fewer("enable_error_code"),
      ...excludes("exclude", REGEX),
      ...includes("files|operands|packages|-p"),
    ],
  },
  {
    name: "pyright",
    kind: "tipos",
    files: PYTHON,
    sources: words("pyrightconfig.json pyproject.toml#tool#pyright pyproject.toml#tool#basedpyright"),
    configFlags: ["-p", "--project"],
    sections: withOverrides("executionEnvironments", "root"),
    settings: [
      ...lower("typeCheckingMode", { usual: "standard" }),
      ...lower("report*"),
      ...fewer("strict"),
      ...off("warnings strict*Inference"),
      ...excludes("exclude ignore"),
      ...includes("include|operands|verifytypes"),
    ],
  },
  {
    name: "eslint",
    kind: "lint",
    files: SCRIPT,
    sources: [
      ...modules("eslint.config"),
      ...words(".eslintrc.js .eslintrc.cjs .eslintrc.yaml .eslintrc.yml .eslintrc.json .eslintrc"),
      "package.json#eslintConfig",
    ],
    extras: [".eslintignore"],
    configFlags: CONFIG,
    isNested: true,
    sections: eslintSections,
    settings: [
      ...lower("rules.*"),
      ...presets("extends"),
      ...excludes("ignores|ignorePatterns|ignore-pattern"),
      ...includes("operands"),
      ...higher("max-warnings", { usual: Infinity }),
      ...on("no-eslintrc|no-config-lookup"),
    ],
  },
  {
    name: "biome",
    kind: "lint",
    files: SCRIPT,
    sources: ["biome.json", "biome.jsonc"],
    sections: withOverrides("overrides", "include", "includes"),
    settings: [
      ...off("linter.enabled javascript.linter.enabled linter.rules.recommended", { usual: true }),
      ...off("error-on-warnings"),
      ...lower("linter.rules.*"),
      ...presets("extends"),
      ...more("skip"),
      ...excludes("files.ignore linter.ignore"),
      ...includes("files.include|files.includes linter.include|linter.includes operands"),
    ],
  },
  {
    name: "deno lint",
    kind: "lint",
    files: SCRIPT,
    sources: ["deno.json", "deno.jsonc"],
    settings: [
      ...fewer("lint.rules.tags|rules-tags", { usual: ["recommended"] }),
      ...fewer("lint.rules.include|rules-include"),
      ...more("lint.rules.exclude|rules-exclude"),
      ...excludes("exclude lint.exclude ignore"),
      ...includes("lint.include operands"),
    ],
  },
  {
    name: "tsc",
    kind: "tipos",
    files: SCRIPT,
    sources: ["tsconfig.json", "jsconfig.json"],
    configFlags: ["-p", "--project"],
    sections: (data) => [{ data }, { data: valueAt(data, "compilerOptions") }],
    settings: [
      ...typeScriptOptions(false),
      ...presets("extends"),
      ...includes("include|files|operands"),
      ...excludes("exclude", { replaces: true }),
    ],
  },
  {
    name: "deno check",
    kind: "tipos",
    files: SCRIPT,
    sources: ["deno.json", "deno.jsonc"],
    sections: (data) => [{ data: valueAt(data, "compilerOptions") }],
    settings: typeScriptOptions(true),
  },
  {
    name: "golangci-lint",
    kind: "lint",
    files: /\.go$/,
    sources: words(".golangci.yml .golangci.yaml .golangci.toml .golangci.json"),
    configFlags: CONFIG,
    settings: [
      ...fewer("linters.enable|formatters.enable|enable|-E"),
      ...more("linters.disable|disable|-D issues.exclude"),
      ...more("issues.exclude-rules|linters.exclusions.rules", TOLERANCE),
      ...off("linters.enable-all"),
      ...off("run.tests|tests", { usual: true }),
      ...lower("run.issues-exit-code|issues-exit-code", { usual: 1 }),
      ...excludes(
        "run.skip-dirs|run.skip-files|issues.exclude-dirs|issues.exclude-files|linters.exclusions.paths",
        REGEX,
      ),
    ],
  },
  { name: "go vet", kind: "lint", files: /\.go$/, settings: includes("operands") },
  {
    name: "clippy",
    kind: "lint",
    files: /\.rs$/,
    sources: ["Cargo.toml"],
    settings: [...lower("lints.* workspace.lints.*"), ...fewer("-D|deny"), ...more("-A|allow cap-lints")],
  },
];

function typeScriptOptions(isStrictByDefault: boolean): Setting[] {
  return [
    ...off("strict", { usual: isStrictByDefault }),
    ...off(
      `noImplicitAny strictNullChecks strictFunctionTypes strictBindCallApply strictPropertyInitialization
      strictBuiltinIteratorReturn noImplicitThis useUnknownInCatchVariables alwaysStrict`,
      { follows: "strict" },
    ),
    ...off(`checkJs noUncheckedIndexedAccess exactOptionalPropertyTypes noImplicitReturns noImplicitOverride
      noUnusedLocals noUnusedParameters noFallthroughCasesInSwitch noPropertyAccessFromIndexSignature`),
    ...off("allowJs", { follows: "checkJs", ...TOLERANCE }),
    ...on(`noCheck allowUnreachableCode suppressImplicitAnyIndexErrors suppressExcessPropertyErrors
      noStrictGenericChecks listFilesOnly showConfig version`),
    ...on("skipLibCheck", TOLERANCE),
  ];
}

export function toolNamed(name: string): Tool | undefined {
  return TOOLS.find((tool) => tool.name === name);
}
