/** Tells the HTML report what was asked for, and which folders of this machine it must not name. */
import { basename, dirname, isAbsolute, resolve } from "node:path";
import { namedProject, projectAround } from "../app/project/locate.ts";
import { callRoot } from "../app/system/call.ts";
import { environmentVariable } from "../app/system/environment.ts";
import { entryAt } from "../app/system/files.ts";
import { VERSION } from "../app/version.ts";
import type { Lang, Message } from "../core/diagnostic.ts";
import type { VerdictReport } from "../report/formats/checks.ts";
import type { StandIn } from "../report/formats/html/paths.ts";
import { htmlReport } from "../report/formats/html/report.ts";

/** The command line. Only its paths reach the page, since another word may be a password. */
export interface Asked {
  readonly verb?: Message;
  readonly about?: Message;
  readonly project?: string;
  readonly words?: readonly string[];
}

export function pageOf(report: VerdictReport, lang: Lang, { verb, about, project, words = [] }: Asked): string {
  const here = callRoot();
  const root = resolve(here, namedProject(project) ?? projectAround(here) ?? ".");
  // A path may follow `--flag=` or `relation=`.
  const values = words.map((word) => word.replace(/^(?:[\w-]+=)+/, ""));
  // A folder may happen to have one of these names.
  const otherWords = [...[verb?.es, verb?.en].join(" ").split(" "), "html", lang, project];
  const paths = values.filter((word) => !otherWords.includes(word) && isThere(word));
  const variables = (...names: string[]): string[] => names.flatMap((name) => environmentVariable(name) || []);
  const standIns = (folders: readonly string[], shown: string): StandIn[] => folders.map((folder) => [folder, shown]);
  const folders = [
    ...standIns([here, ...variables("PWD")], "."),
    ...standIns([root], `…/${basename(root)}`),
    ...standIns(variables("HOME", "USERPROFILE"), "~"),
    ...standIns([...values.filter(isAbsolute).map(dirname), ...variables("TMPDIR", "TEMP"), "/tmp"], "…"),
  ];
  return htmlReport(report, lang, { verb, about, project: basename(root), paths, folders, version: VERSION });
}

function isThere(word: string): boolean {
  try {
    return entryAt(word) !== undefined;
  } catch {
    return false; // A long text, such as a test command, is no file's name.
  }
}
