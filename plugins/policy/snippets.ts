/** The checks on source text that is not on disk. Text that does not parse, or lacks the function, is a `Fault`. */
import { join } from "node:path";
import { messages as settingsMessages } from "../../app/settings/messages.ts";
import { entryAt } from "../../app/system/files.ts";
import { Fault } from "../../core/diagnostic.ts";
import { type Check, INSPECTED_LANGUAGES, type InspectedFile, inspectSources } from "../../profiles/inspection.ts";
import { causeOf, type CodeSource } from "../../profiles/profile.ts";
import { messages } from "./messages.ts";
import { redacted } from "./secrets.ts";

/** The member under which ccdd-gate's tool for each check answers, and whether with names or with lines. */
const ANSWERS = {
  purity: ["impurities", "detail"],
  mutable_defaults: ["mutable_defaults", "detail"],
  bare_except: ["bare_except_lines", "line"],
  assert: ["assert_lines", "line"],
  none_eq: ["none_eq_lines", "line"],
} as const;

async function inspected(source: CodeSource): Promise<InspectedFile> {
  if (!INSPECTED_LANGUAGES.includes(source.language)) {
    throw new Fault(settingsMessages.notOneOf("language", source.language, INSPECTED_LANGUAGES));
  }
  const [file] = await inspectSources([source]);
  if (file.error) {
    const cause = causeOf({ ...file.error, message: redacted(file.error.message) });
    throw new Fault(messages.unparsed(`${file.file}:${file.error.line}`, cause));
  }
  return file;
}

/** `line` picks one of several functions of that name. */
export async function checkFunction(
  check: Check,
  source: CodeSource,
  name: string,
  line?: number,
): Promise<Record<string, (string | number)[]>> {
  const named = (await inspected(source)).functions.filter((each) => each.name === name);
  const chosen = named.filter((each) => line === undefined || each.line === line);
  if (named.length === 0) throw new Fault(messages.noSuchFunction(name));
  if (chosen.length !== 1) throw new Fault(messages.whichFunction(name, named.map((each) => each.line)));
  const [member, part] = ANSWERS[check];
  const found = new Set(chosen[0].marks.filter((mark) => mark.check === check).map((mark) => mark[part]));
  return { [member]: [...found].sort((a, b) => a < b ? -1 : 1) };
}

/** The packages that are neither standard, nor allowed, nor a Python module directly under one of `localRoots`. */
export async function unauthorizedImports(
  source: CodeSource,
  allowed: readonly string[] = [],
  localRoots: readonly string[] = [],
): Promise<{ unauthorized: string[] }> {
  const isLocal = (name: string): boolean =>
    source.language === "python" &&
    localRoots.some((root) => [`${name}.py`, `${name}/__init__.py`].some((file) => entryAt(join(root, file))));
  const names = (await inspected(source)).imports.flatMap((each) =>
    each.origin === "computed" ? [`<${each.specifier}>`] : each.origin === "third_party" ? [each.package] : []
  );
  return {
    unauthorized: [...new Set(names)].filter((it) => !allowed.includes(it) && !isLocal(it)).map((it) => redacted(it))
      .sort(),
  };
}
