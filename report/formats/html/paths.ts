/** Keeps the folders of the sender's machine out of the page. */
import type { Place } from "../checks.ts";

const ABSOLUTE = /^([/\\]|[A-Za-z]:[/\\])/;
/** The folders of a path that starts where systems keep programs and people's files, as in a stack trace. */
const SYSTEM_FOLDERS =
  /(?:file:\/\/|(?<![\w.~…/-]))\/(?:home|Users|root|usr|opt|var|private|mnt|srv|nix|Volumes)\/(?:[^\s/"']+\/)*|\b[A-Z]:\\(?:[^\s\\"']+\\)+/g;

/** An absolute folder, and what stands for it. */
export type StandIn = readonly [folder: string, shown: string];

export class Paths {
  readonly #all: (text: string) => string;
  readonly #deep: (text: string) => string;

  constructor(standIns: readonly StandIn[]) {
    const folders = standIns.map(([folder, shown]): StandIn => [folder.replace(/[/\\]+$/, ""), shown])
      .filter(([folder]) => ABSOLUTE.test(folder));
    this.#all = replacer(folders);
    this.#deep = replacer(folders.filter(([folder]) => /.[/\\]./.test(folder)));
  }

  /** For what Oracle says. */
  inWording(text: string): string {
    return this.#all(text).replace(SYSTEM_FOLDERS, "…/");
  }

  /** For users' rows and code, where a folder of one name, such as `/app`, is as likely a route as a path. */
  inData(text: string): string {
    return this.#deep(text);
  }

  /** One that lies in no known folder keeps its name alone. */
  file(path: string): string {
    if (!ABSOLUTE.test(path)) return path;
    const shown = this.#all(path).replace(/^\.[/\\]/, "");
    return ABSOLUTE.test(shown) ? `…/${shown.split(/[/\\]/).at(-1)}` : shown;
  }

  place({ file, line }: Place): string {
    return `${this.file(file)}:${line}`;
  }
}

function replacer(standIns: readonly StandIn[]): (text: string) => string {
  if (standIns.length === 0) return (text) => text;
  // Where a folder is given twice, the first stand-in wins.
  const shown = new Map(standIns.toReversed());
  const longestFirst = [...shown.keys()].sort((a, b) => b.length - a.length);
  const escaped = longestFirst.map(RegExp.escape);
  const folders = new RegExp(`(?:file://)?(?<![\\w.~-])(${escaped.join("|")})(?![\\w-]|\\.\\w)`, "g");
  return (text) => /[/\\]/.test(text) ? text.replace(folders, (_, folder) => shown.get(folder)!) : text;
}
