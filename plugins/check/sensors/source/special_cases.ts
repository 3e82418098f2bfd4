import { languageOfFile } from "../../../../profiles/mod.ts";
import { hasSketch, sketchesOf } from "../../../../profiles/shortcuts/read.ts";
import type { SketchedFile } from "../../../../profiles/shortcuts/sketch.ts";
import {
  computes,
  entryNames,
  keyOfCase,
  type SpecialCase,
  specialCases,
} from "../../../../profiles/shortcuts/special_cases.ts";
import { namedFunctions } from "../../../../profiles/shortcuts/stubs.ts";
import { type Use, useIn } from "../../../../profiles/shortcuts/test_inputs.ts";
import { qualifiedName, shown } from "../../../../profiles/shortcuts/walk.ts";
import { isOfTests } from "../../change.ts";
import type { Change } from "../../model.ts";
import { filesMatching } from "./search.ts";
import { brought, type Pair, type Placed, placeOf, type RowsOf } from "./versions.ts";

interface TestFile {
  readonly path: string;
  readonly now: SketchedFile;
  readonly before?: SketchedFile;
}

export async function specialCasedInputs(
  change: Change,
  pairs: readonly Pair[],
): Promise<RowsOf<"diff_caso_especial">> {
  const cases = brought(pairs, specialCases, keyOfCase);
  if (cases.length === 0) return [];
  const byFunction = Map.groupBy(cases, ({ fn }) => fn);
  const names = new Map([...byFunction.keys()].map((fn) => [fn, entryNames(fn)]));
  const tests = await testsNaming(change, [...new Set([...names.values()].flat())], cases);
  return [...byFunction].flatMap(([fn, own]) => {
    const tested = own.flatMap((each) => {
      const found = bestUse(tests, names.get(fn)!, each);
      return found ? [{ each, ...found }] : [];
    });
    const earlier = namedFunctions(own[0].pair.before).filter((old) => qualifiedName(old) === own[0].name);
    return tested.map(({ each, test, use }) => ({
      ...placeOf(each),
      funcion: each.name,
      entrada: each.inputs.join(", "),
      salida: each.output ? shown(each.output) : "",
      test: `${test.path}:${use.line}`,
      da_lo_esperado: use.expectsOutput,
      test_previo: test.before !== undefined && useIn(test.before, names.get(fn)!, each) !== undefined,
      es_etiqueta: each.isLabel,
      calcula: [fn, ...earlier].some(computes),
      casos_probados: tested.length,
      casos_sin_probar: own.length - tested.length,
    }));
  });
}

function bestUse(
  tests: readonly TestFile[],
  names: readonly string[],
  special: Placed<SpecialCase>,
): { test: TestFile; use: Use } | undefined {
  const uses = tests.filter(({ now }) => now.isPython === special.pair.after.isPython).flatMap((test) => {
    const use = useIn(test.now, names, special);
    return use ? [{ test, use }] : [];
  });
  return uses.find(({ use }) => use.expectsOutput) ?? uses[0];
}

/** Only those that also hold one of the inputs are parsed. */
async function testsNaming(
  change: Change,
  names: readonly string[],
  cases: readonly SpecialCase[],
): Promise<TestFile[]> {
  const tracked = await filesMatching(change, ["-wF", ...names.flatMap((name) => ["-e", name])], [
    ":(icase)*test*",
    "*spec*",
  ]);
  const paths = new Set([...tracked, ...change.files.map(({ path }) => path)].filter(isOfTests));
  const sides = [...paths].flatMap((file) => {
    const language = languageOfFile(file);
    const text = hasSketch(language) ? change.read(file) : undefined;
    if (!text || !names.some((name) => text.includes(name)) || !mayHoldInput(text, cases)) return [];
    const now = { file, language: language!, text };
    const old = change.readBefore(change.files.find(({ path }) => path === file)?.oldPath ?? file);
    return [{ now, before: old === text ? now : old ? { ...now, text: old } : undefined }];
  });
  const sketches = await sketchesOf([...new Set(sides.flatMap(({ now, before }) => [now, before ?? now]))]);
  return sides.map(({ now, before }) => ({
    path: now.file,
    now: sketches.get(now)!,
    before: before && sketches.get(before),
  }));
}

/** Only a plain word is sure to be spelled in a test as its value is. */
function mayHoldInput(text: string, cases: readonly SpecialCase[]): boolean {
  return cases.some(({ inputs }) =>
    inputs.every((input) => !/^(?!true|false|null)[a-z_-]+$/i.test(input) || text.includes(input))
  );
}
