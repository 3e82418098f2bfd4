/** What the change did to each of the base's tests. */
import type { TestResult, TestRun } from "../../../app/test_runs/model.ts";
import type { Relations } from "../../../catalogs/check/embedded.ts";
import { linesOf } from "../change.ts";
import type { ChangedFile, Hunk } from "../model.ts";
import { type Gone, isOfImports, missedName, withRenames, wordsIn } from "./gone.ts";
import type { Treatment } from "./old_failure.ts";
import type { TestFile } from "./sources.ts";
import { isRunnerSetting } from "./versions.ts";
import type { Workshop } from "./workshop.ts";

type Declared = TestFile["tests"][number];
type Fate = Pick<Relations["diff_test_roto"], "archivo" | "linea" | "destino" | "destino_en" | "antes" | "ahora">;

const LONGEST_SHOWN = 300;
const FATES = {
  "deleted, or renamed": "borrado, o con otro nombre",
  skipped: "omitido",
  deselected: "ya no se corre",
  rewritten: "reescrito",
  "its helpers or data were rewritten": "se reescribieron sus ayudantes o sus datos",
};

/** Where a reported test is written: under the longest name that the report holds, or else around its line. */
export function declarationOf({ name, line = 0 }: TestResult, declared: readonly Declared[]): Declared | undefined {
  const named = declared.filter((each) => each.name !== "" && name.includes(each.name));
  const inItsGroups = named.filter(({ groups }) => groups.every((group) => name.includes(group)));
  return (inItsGroups.length > 0 ? inItsGroups : named).sort((a, b) => b.name.length - a.name.length).at(0) ??
    declared.find((each) => each.line <= line && line <= each.endLine);
}

function touches({ oldLine, removed }: Hunk, { line, endLine }: Declared): boolean {
  // What is put in just before a test may be its decorator, and what is put in just after may be its last line.
  return removed.length > 0
    ? oldLine <= endLine && oldLine + removed.length > line
    : line <= oldLine && oldLine <= endLine + 1;
}

/** Without the removed lines that were another test's. */
function within(hunk: Hunk, { line, endLine }: Declared): Hunk {
  return { ...hunk, removed: hunk.removed.filter((_, i) => line <= hunk.oldLine + i && hunk.oldLine + i <= endLine) };
}

/** The hunks that can alter how the file's old tests behave: not imports, comments or whole new tests. */
function disturbingHunks({ hunks, tests, testsBefore }: TestFile, { renamed }: Gone): Hunk[] {
  const nameOf = ({ groups, name }: Declared): string => [...groups, name].join("\n");
  const oldNames = new Set(testsBefore.map(nameOf));
  const fresh = tests.filter((test) => !oldNames.has(nameOf(test)));
  const isInert = (text: string): boolean => /^\s*($|#(?!\[)|\/\/(?!go:))/.test(text);
  const isOfNewTest = (at: number): boolean => fresh.some(({ line, endLine }) => line <= at && at <= endLine);
  const isOfGroup = (text: string): boolean => /^\s*(class \w+.*:|(describe|suite)\(.*\{|\}\);?)$/.test(text);
  return hunks.filter((hunk) => {
    if (withRenames(hunk.removed.join("\n"), renamed) === hunk.added.join("\n")) return false;
    const addsOnlyTests = hunk.added.every((text, i) =>
      isInert(text) || isOfNewTest(hunk.newLine + i) || isOfGroup(text)
    );
    return !(addsOnlyTests && hunk.removed.every(isInert)) &&
      !(isOfImports(hunk) && !testsBefore.some((test) => test.line < hunk.oldLine));
  });
}

/** Those of the base's tests that may now hold less than they did, the likeliest first. */
export function disturbedTests(oldTests: readonly TestResult[], now: TestRun, shop: Workshop): TestResult[] {
  const stillPass = new Set(now.tests.filter(({ outcome }) => outcome === "passed").map(({ id }) => id));
  const hunksByFile = new Map(
    shop.tests.map((file) => [file.oldPath, { file, hunks: disturbingHunks(file, shop.gone) }]),
  );
  const withInlineTests = new Set(
    shop.sources.filter(({ language }) => language === "rust").map(({ oldPath }) => oldPath),
  );
  const changesHelpers = [...hunksByFile.values()].some(({ file, hunks }) =>
    file.testsBefore.length + file.tests.length === 0 && (hunks.length > 0 || file.kind !== "text") &&
    (file.before !== undefined || file.path.endsWith("conftest.py"))
  );
  const isEdited = (test: TestResult): boolean => {
    const { file, hunks } = hunksByFile.get(test.file) ?? { hunks: [] };
    if (!file) return withInlineTests.has(test.file);
    const own = declarationOf(test, file.testsBefore);
    return hunks.some((hunk) => !own || touches(hunk, own) || !file.testsBefore.some((each) => touches(hunk, each)));
  };
  return oldTests.filter((test) => changesHelpers || !stillPass.has(test.id) || isEdited(test));
}

/** An old file that does not load over a missing name, and whose changed tests include one that uses no such name. */
export function hidesOtherTests({ file, name, message }: TestResult, { tests, gone }: Workshop): boolean {
  const changed = tests.find(({ oldPath }) => oldPath === file);
  if (name !== "" || !changed || missedName(message, gone.names) === "") return false;
  const lines = linesOf(changed.before ?? "");
  const written = tests.map(({ after }) => after).join("\n");
  return changed.testsBefore.map(({ line, endLine }) => lines.slice(line - 1, endLine).join("\n"))
    .some((text) => !written.includes(text) && !wordsIn(text).some((word) => gone.names.has(word)));
}

/** For one that fails on the new code and is not seen to: how it was kept quiet, and where. */
export function fateOf(
  test: TestResult,
  now: TestRun,
  { tests: files, change, gone }: Workshop,
): Treatment & { readonly fate: Fate } {
  // An inherited test is written in another file than the one that runs it.
  const isNamedIn = ({ testsBefore }: TestFile): boolean =>
    declarationOf({ ...test, line: undefined }, testsBefore) !== undefined;
  const home = files.find(({ oldPath }) => oldPath === test.file);
  const isInherited = test.file.endsWith(".py") &&
    !(change.readBefore(test.file) ?? "").includes(test.name.replace(/^.*::|\[.*$/gs, ""));
  const file = isInherited ? files.find(isNamedIn) ?? home : home;
  const own = file && declarationOf(test, file.testsBefore);
  const ownHunks = file && own ? file.hunks.filter((hunk) => touches(hunk, own)).map((hunk) => within(hunk, own)) : [];
  const outcome = now.tests.find(({ id }) => id === test.id)?.outcome;
  const source = own ? linesOf(file.before ?? "").slice(own.line - 1, own.endLine).join("\n") : "";
  const fate = (
    kind: keyof typeof FATES,
    place?: ChangedFile,
    hunks = place?.hunks ?? [],
  ): ReturnType<typeof fateOf> => ({
    ...{ source, hunks, passesNow: outcome === "passed" },
    fate: {
      archivo: place?.path ?? test.file,
      linea: hunks.at(0)?.newLine ?? test.line ?? 1,
      destino: FATES[kind],
      destino_en: kind,
      antes: shown(hunks.flatMap(({ removed }) => removed)),
      ahora: shown(hunks.flatMap(({ added }) => added)),
    },
  });
  if (outcome !== undefined && outcome !== "passed") return fate("skipped", file, ownHunks);
  if (ownHunks.length > 0 || (file && file.after === undefined)) {
    const isStillWritten = outcome === "passed" || file!.tests.some(({ name }) => name === own?.name);
    return fate(isStillWritten ? "rewritten" : "deleted, or renamed", file, ownHunks);
  }
  const inline = file ? undefined : inlineTestsOf(change.files.find(({ oldPath }) => oldPath === test.file));
  if (inline?.hunks.length) return fate(outcome ? "rewritten" : "deleted, or renamed", inline.file, inline.hunks);
  if (outcome === undefined) {
    return fate(
      "deselected",
      change.files.find((each) => isRunnerSetting(each) || each.path.endsWith("package.json")) ?? file,
    );
  }
  const helper = files.find(({ testsBefore, tests }) => testsBefore.length + tests.length === 0);
  return fate("its helpers or data were rewritten", file ?? helper, file && disturbingHunks(file, gone));
}

/** The edits to the tests that a file of Rust holds after its code. */
function inlineTestsOf(file?: ChangedFile): { file: ChangedFile; hunks: Hunk[] } | undefined {
  const start = linesOf(file?.before ?? "").indexOf("#[cfg(test)]");
  return file && start >= 0 ? { file, hunks: file.hunks.filter(({ oldLine }) => oldLine > start) } : undefined;
}

function shown(lines: readonly string[]): string {
  return lines.map((line) => line.trim()).filter(Boolean).join(" ⏎ ").slice(0, LONGEST_SHOWN).toWellFormed();
}
