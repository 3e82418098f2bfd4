/** A result stands in a later round as long as all that it depends on is unchanged. */
import { sha256 } from "../../../app/system/hash.ts";
import { isTestFile } from "../../../app/test_files.ts";
import type { Suite, TestResult } from "../../../app/test_runs/model.ts";
import { resultOf } from "../attempt.ts";
import type { Ledger } from "../ledger.ts";
import { keyOfParts } from "../manifest.ts";
import type { Result } from "../model.ts";
import { type Mutant, sitesOf, type Target } from "../targets.ts";
import type { Usage } from "../trials/model.ts";
import { Named } from "./named.ts";
import { isScript, type Part, Parts } from "./parts.ts";
import { filesUsedIn, ofKiller, usedIn, withNamedTests } from "./traced.ts";

type Stamp = Pick<Result, "clave" | "usos" | "huella">;

const PROSE = /\.(md|markdown|rst|adoc)$|(^|\/)(README|LICEN[CS]E|CHANGES|CHANGELOG|AUTHORS|NOTICE)(\.txt)?$/;

export class Reuse {
  readonly #tests: ReadonlyMap<string, TestResult>;
  readonly #shared: string;
  readonly #named?: Named;
  readonly #keys = new Map<Target, Map<string, string>>();
  readonly #hashes = new Map<string, string | undefined>();

  private constructor(readonly ledger: Ledger, readonly parts: Parts, suite: Suite, isPython: boolean) {
    this.#tests = new Map(parts.tests.map((test) => [test.id, test]));
    this.#named = isPython ? undefined : new Named(parts, [...suite.words, ...Object.values(suite.env ?? {})]);
    // Native code reads data unseen, and nothing tells who looked for a file that was not there.
    const isFollowed = (path: string): boolean =>
      parts.isPlain(path) &&
      ((isPython ? path.endsWith(".py") : isScript(path)) || (PROSE.test(path) && !isTestFile(path)));
    const files = [...parts.bytes].filter(([path]) => !parts.testFiles.has(path))
      .map(([path, hash]) => isFollowed(path) ? path : `${path} ${hash}`);
    const effects = [...parts.testFiles].flatMap((path) => parts.python.get(path)?.effects || []);
    const { comando, carpeta, limite_memoria, motor_sha256 } = ledger.identity!;
    this.#shared = sha256(
      JSON.stringify([files.sort(), effects.sort(), comando, carpeta, limite_memoria, motor_sha256]),
    );
  }

  /** The ledger must have a manifest. `tests` are those that passed in this round's baseline. */
  static async open(ledger: Ledger, suite: Suite, tests: readonly TestResult[]): Promise<Reuse> {
    const isPython = suite.runner === "pytest" || suite.runner === "unittest";
    const parts = await Parts.of(ledger.identity!, ledger.prepared.harness.snapshot, tests, isPython);
    return new Reuse(ledger, parts, suite, isPython);
  }

  /** The earlier results that hold, each at its mutant's present place. */
  stillHolding(): Result[] {
    const { mutants, earlier, prepared: { reasons } } = this.ledger;
    const byKey = new Map(earlier.others.map((result) => [result.clave, result]));
    return mutants.flatMap((mutant) => {
      const old = byKey.get(this.#keyOf(mutant));
      if (!old?.huella || old.huella !== this.#fingerprint(old)) return [];
      const { estado, causa, codigo_salida, salida, salida_truncada } = old;
      const outcome = { estado, causa, codigo_salida, salida, salida_truncada };
      return [{ ...old, ...resultOf(mutant, outcome, reasons.get(mutant.id)) }];
    });
  }

  /** What a later round needs to take the result over. None for one that must always run again. */
  stamp(mutant: Mutant, result: Result, usage?: readonly Usage[]): Stamp | undefined {
    const killer = result.murio ? this.#tests.get(result.test_que_mata!) : undefined;
    const hasSurvived = result.estado === "pasaron" && result.causa === "";
    const lists = killer ? this.#ofKill(mutant, killer, usage) : hasSurvived && this.#ofSurvival(mutant, usage);
    if (!lists) return undefined;
    const stamp = { clave: this.#keyOf(mutant), usos: [...new Set(lists.map((list) => this.#stored(list)))] };
    return { ...stamp, huella: this.#fingerprint({ ...result, ...stamp }) };
  }

  /** The mutant's own run counts, since it may take a path that no test takes without it. */
  #ofKill({ target, line }: Mutant, killer: TestResult, usage?: readonly Usage[]): Part[][] {
    const { parts } = this;
    if (usage) {
      const used = [...usage, { ran: [[target.path, line] as const], read: [] }].map((each) => usedIn(parts, each));
      return [...used, ofKiller(parts, killer, used.flat())];
    }
    const named = isScript(target.path) && this.#named?.from([killer.file, target.path]);
    return [named || [["rest"], ...[...withNamedTests(parts, [killer.file])].map((path): Part => ["bytes", path])]];
  }

  #ofSurvival({ target }: Mutant, usage?: readonly Usage[]): Part[][] | undefined {
    const { parts } = this;
    if (usage) return [[["tests"], ["code", target.path]], ...usage.map((each) => filesUsedIn(parts, each))];
    const named = isScript(target.path) && this.#named?.from([...parts.tests.map(({ file }) => file), target.path]);
    return named ? [[["tests"]], named] : undefined;
  }

  #stored(list: readonly Part[]): string {
    const byText = new Map(list.map((part) => [part.join("\0"), part]));
    const sorted = [...byText.keys()].sort().map((text) => byText.get(text)!), key = keyOfParts(sorted);
    this.ledger.earlier.uses.set(key, sorted);
    return key;
  }

  #fingerprint({ clave, usos = [], murio, test_que_mata = "" }: Result): string | undefined {
    const hashOf = (key: string): string | undefined => {
      const list = this.ledger.earlier.uses.get(key);
      return list && sha256(list.map((part) => this.parts.hash(part)).join());
    };
    const hashes = usos.map((key) => this.#hashes.getOrInsertComputed(key, hashOf));
    if (hashes.includes(undefined) || (murio && !this.#tests.has(test_que_mata))) return undefined;
    return sha256(JSON.stringify([this.#shared, clave, test_que_mata, hashes]));
  }

  /** Its place among the sites of its operator in its function, or else in its file, and what it changes. */
  #keyOf({ id, target }: Mutant): string {
    return this.#keys.getOrInsertComputed(target, () => {
      const holderOf = ({ line, site }: Mutant): string =>
        JSON.stringify([target.path, this.parts.functionAt(target.path, line), site.operator]);
      return new Map(
        [...Map.groupBy(sitesOf(target), holderOf)].flatMap(([holder, group]) =>
          group.map(({ id, site }, i) =>
            [id, sha256(JSON.stringify([holder, i, group.length, site.text])).slice(0, 24)] as const
          )
        ),
      );
    }).get(id)!;
  }
}
