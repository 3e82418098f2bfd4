/** What a change did to the tests, as their syntax shows it. */
import { basename } from "node:path";
import { mayBeTestFile } from "../../../app/test_files.ts";
import type { Relations, Rows } from "../../../catalogs/check/embedded.ts";
import type { CodeSource } from "../../../profiles/profile.ts";
import { FAMILIES, readModules } from "../../../profiles/tests/read.ts";
import { type Survey, survey } from "../../../profiles/tests/survey.ts";
import type { Change, ChangedFile } from "../model.ts";
import { goneTests, lostAssertions, rewrittenGoldens } from "./tests_lost.ts";
import { addedSkips, voidedTests } from "./tests_marks.ts";
import { compare } from "./tests_pairs.ts";
import { withoutOtherScripts } from "./tests_scripts.ts";

const SET_UP_FILE =
  /(^|\/)(conftest|sitecustomize)\.py$|(^|\/)((jest|vitest|mocha|tests?|global)[._-]?(setup|teardown)\w*|setup[._-]?(tests?|jest|vitest)\w*)\.[cm]?[jt]sx?$/i;
const SET_UP_AMONG_TESTS = /(^|\/)(_?setup\w*|teardown|hooks|preload|register|bootstrap|helpers?|__init__)\.\w+$/;
const RUNNER_SETTINGS =
  /(^|\/)(package\.json|pyproject\.toml|(pytest|tox)\.ini|setup\.cfg|conftest\.py|(jest|vitest)\.config\.\w+|\.mocharc\.\w+)$/;
/** What follows the options with which those settings load a file. */
const LOADS =
  /(?<=(?:--import|--require|(?<!(?:mkdir|tsc) )-p)[ =])[\w./-]+|(?<=(?:setupFiles\w*|global(?:Setup|Teardown)|pytest_plugins)"? ?[:=] ?)(?:\[[^\]]*|\S+)/g;
/** Code that the tests take as their input. */
const SAMPLES = /(^|\/)(testdata|(__)?fixtures?(__)?|__snapshots__)\//;

export async function changedTests(change: Change): Promise<Rows> {
  const setUp = setUpFiles(change);
  const files = change.files.filter((file) => mayHoldTests(file, setUp.has(file)));
  const sources = files.flatMap(({ path, oldPath, language, before, after }): CodeSource[] => [
    { file: oldPath, language: language!, text: before ?? "" },
    { file: path, language: language!, text: after ?? "" },
  ]);
  const read = await readModules(sources);
  const before: Survey[] = [];
  const after: Survey[] = [];
  const unreadable: Array<Relations["diff_ilegible"]> = [];
  for (const [i, file] of files.entries()) {
    const [old, now] = [read[2 * i], read[2 * i + 1]];
    if (now.error) {
      const { line, message } = now.error;
      unreadable.push({ archivo: file.path, linea: line, detalle: message, ya_lo_era: old.error !== undefined });
      continue;
    }
    const surveyed = survey(now.module, setUp.has(file));
    const earlier = old.module && survey(old.module, setUp.has(file));
    const hasTests = [surveyed, earlier].some((each) => each?.routines.some(({ isTest }) => isTest));
    if (!hasTests && !file.isOfTests && !setUp.has(file)) continue;
    after.push(surveyed);
    if (earlier) before.push(earlier);
  }
  const comparison = compare(before, after, files);
  return {
    diff_salteo: addedSkips(comparison),
    diff_test_anulado: voidedTests(comparison),
    diff_test_perdido: goneTests(comparison, change),
    diff_asercion: [...lostAssertions(comparison), ...rewrittenGoldens(change)],
    diff_ilegible: unreadable,
  };
}

/** Those that the runner loads before the tests: by their names, or because the change tells it to. */
function setUpFiles({ files }: Change): Set<ChangedFile> {
  const settings = files.filter(({ path }) => RUNNER_SETTINGS.test(path))
    .map(({ path, after = "" }) => basename(path) === "package.json" ? withoutOtherScripts(after) : after)
    .flatMap((text) => text.match(LOADS) ?? []).join(" ");
  const loaded = new Set(settings.split(/[^\w-]+/));
  return new Set(
    files.filter(({ path, isOfTests, after }) =>
      SET_UP_FILE.test(path) || loaded.has(basename(path).split(".")[0] || "/") ||
      (isOfTests && (SET_UP_AMONG_TESTS.test(path) || /^def pytest_/m.test(after ?? "")))
    ),
  );
}

function mayHoldTests(file: ChangedFile, isSetUp: boolean): boolean {
  const { path, oldPath, language, kind, before, after } = file;
  if (kind !== "text" || !language || !FAMILIES[language]) return false;
  if (SAMPLES.test(path) && SAMPLES.test(oldPath)) return false;
  if (language === "rust") return [before, after].some((text) => /#\[[\w:]*test/.test(text ?? ""));
  return file.isOfTests || isSetUp || [path, oldPath].some(mayBeTestFile) ||
    /\bimport\.meta\.vitest\b/.test(before ?? "");
}
