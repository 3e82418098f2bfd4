/** Which scripts of a `package.json` run tests. */
import { checkNamed, kindNamed, programOf } from "./settings/programs.ts";

const CALLED_SCRIPT = /(?<=\b(?:run|run-script|yarn|pnpm) +(?:-\S+ +)*)\w[\w:.-]*/g;

function speaksOfTests(word: string): boolean {
  const kind = checkNamed(programOf(word))?.kind ?? kindNamed(word);
  return kind === "tests" || kind === "cobertura" || /\b(specs?|cucumber)\b/.test(word);
}

/** The manifest without the scripts that run no tests; whole if it cannot be read. */
export function withoutOtherScripts(text: string): string {
  let manifest: { scripts?: object } | null;
  try {
    manifest = JSON.parse(text);
  } catch {
    return text;
  }
  const scripts = new Map(Object.entries(manifest?.scripts ?? {}).map(([name, script]) => [name, String(script)]));
  const kept = new Map(
    [...scripts].filter(([name, script]) => [name, ...script.split(/[\s;&|()"']+/)].some(speaksOfTests)),
  );
  // The loop also visits the scripts that it adds.
  for (const script of kept.values()) {
    for (const name of script.match(CALLED_SCRIPT) ?? []) kept.set(name, scripts.get(name) ?? "");
  }
  return JSON.stringify({ ...manifest, scripts: [...kept.values()] }, null, 1);
}
