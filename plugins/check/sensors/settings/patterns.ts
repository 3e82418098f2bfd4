/** Which files a tool's patterns name. */
import picomatch from "picomatch";
import type { Setting } from "./tools.ts";
import { pathIn } from "./tree.ts";

export type Matcher = (path: string) => boolean;

function regexMatcher(pattern: string): Matcher {
  const source = pattern.startsWith("(?x)") ? pattern.slice("(?x)".length).replace(/#.*|\s/g, "") : pattern;
  try {
    const regex = new RegExp(source.replace("<rootDir>", "^"));
    return (path) => regex.test(path) || regex.test(`/${path}`) || regex.test(path.replace(/.*\//, ""));
  } catch {
    // The tool's dialect may allow what JavaScript's does not.
    return (path) => path.includes(source);
  }
}

/** A folder stands for all that is under it, and a pattern with no `/` holds at any depth, as in most tools. */
function globMatcher(pattern: string, folder: string, starCrossesFolders: boolean): Matcher {
  const glob = pathIn("", pattern.replace(/^(<rootDir>|\$\{configDir\})?\/|<rootDir>|(::.*|\/\.\.\.)$/g, ""));
  const isBare = !pattern.replace(/\/$/, "").includes("/") && !/^\.*$/.test(glob);
  const globs = [isBare ? `**/${glob}` : glob];
  if (starCrossesFolders) globs.push(glob.replace(/^\*\//, "**/"));
  if (/^\w+(\.\w+)+$/.test(glob)) globs.push(`**/${glob.replaceAll(".", "/")}{,.py}`);
  const whole = globs.map((each) => pathIn(folder, each)).flatMap((each) => each ? [each, `${each}/**`] : "**");
  const regexes = whole.map((each) => picomatch.makeRe(each, { dot: true, bash: starCrossesFolders }));
  return (path) => regexes.some((regex) => regex.test(path));
}

/** The last pattern that matches decides, and one that starts with `!` says no. */
export function matcher(patterns: readonly string[], folder: string, syntax?: Setting["syntax"]): Matcher {
  const rules = patterns.map((written) => {
    const pattern = written.replace(/^!+(?!\()/, "");
    const inFolder = syntax === "regex" ? regexMatcher(pattern) : (path: string) => path.includes(pathIn("", pattern));
    const matches = syntax === "regex" || syntax === "substring"
      ? (path: string) => inFolder(folder ? path.slice(folder.length + 1) : path)
      : globMatcher(pattern, folder, syntax === "fnmatch");
    return { matches, says: pattern === written };
  });
  const otherwise = rules.length > 0 && rules.every(({ says }) => !says);
  return (path) => rules.findLast(({ matches }) => matches(path))?.says ?? otherwise;
}
