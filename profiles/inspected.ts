/** What the gates ask of Python, TypeScript and JavaScript beyond metrics. */
import type { CodeLanguage, SensedFile, SensedImport } from "./profile.ts";

/** By the names that `rules.yaml` gives them. */
export const CHECKS = ["bare_except", "assert", "none_eq", "mutable_defaults", "purity"] as const;
export type Check = typeof CHECKS[number];

/** One place where the code does what a check looks for. */
export interface Mark {
  readonly check: Check;
  readonly line: number;
  /** For `purity` the operation (`print`, `global`), for `mutable_defaults` the parameter, else the construct. */
  readonly detail: string;
  /** The innermost named function around it, or else `<anonymous>`; empty outside any function. */
  readonly function: string;
}

export interface InspectedFunction {
  readonly name: string;
  /** Of `def`, or where the declaration starts after its decorators. */
  readonly line: number;
  /** Those of nested functions too, except for their defaults. */
  readonly marks: readonly Mark[];
}

export interface InspectedImport extends SensedImport {
  /** What would be installed: `yaml` for `yaml.nodes`, `@scope/pkg` for `npm:@scope/pkg@1/sub`. Empty if relative. */
  readonly package: string;
  /** A project's own module imported by a bare name is `third_party`: only its folder could tell. */
  readonly origin: "standard" | "relative" | "third_party" | "computed";
  /** It brings types alone, and is gone when the code runs. */
  readonly isTypeOnly: boolean;
}

export interface Named {
  readonly name: string;
  readonly line: number;
}

export interface InspectedFile {
  readonly file: string;
  readonly language: CodeLanguage;
  /** Why it does not parse. Every list is then empty. */
  readonly error?: SensedFile["error"];
  /** In the order of the text, methods and nested ones too. */
  readonly functions: readonly InspectedFunction[];
  /** Every mark of the file, once. */
  readonly marks: readonly Mark[];
  /** Nested and dynamic ones too. A `computed` one names its module with an expression, which is its specifier. */
  readonly imports: readonly InspectedImport[];
  /** Names that annotations use, and that the file neither defines nor imports. */
  readonly undefinedAnnotations: readonly Named[];
  /** It declares constants and types, with no function and no control flow. */
  readonly isPureData: boolean;
  /** `assert`, and calls such as `self.assertEqual`, `pytest.raises`, `assertEquals` or `expect(…).toBe`. */
  readonly assertions: readonly Named[];
  /** Uses of a mocking library. */
  readonly mocks: readonly Named[];
  /** Every call of a plain or dotted name, as written. */
  readonly calls: readonly Named[];
}

/** What a language's inspector says of one source. */
export type Observed = Partial<Omit<InspectedFile, "file" | "language">>;
