import type { Lang } from "../../core/diagnostic.ts";
import { LAYER_NAMES } from "../messages.ts";
import { type Check, realPlace } from "./checks.ts";
import { markup } from "./page.ts";
import { resultsOf } from "./witness.ts";

const WITNESSES_SHOWN = 20;
const OUTCOMES = { pass: "", advice: "", warning: "skipped", fail: "failure", error: "error" };

export function junit(checks: readonly Check[], lang: Lang): string {
  const count = (status: Check["status"]): number => checks.filter((check) => check.status === status).length;
  const names = unique(checks.map((check) => markup(caseName(check, lang))));
  const cases = checks.map((check, i) => testCase(check, names[i], lang)).join("");
  const totals = `name="oracle" tests="${checks.length}" failures="${count("fail")}" errors="${count("error")}"`;
  const suite = `  <testsuite ${totals} skipped="${count("warning")}">\n${cases}  </testsuite>\n`;
  return `<?xml version="1.0" encoding="UTF-8"?>\n<testsuites ${totals}>\n${suite}</testsuites>\n`;
}

/** A dashboard follows a case by its name, so the name holds no line, and does not depend on what else failed. */
function caseName({ name, isFault, place, layer, verdict }: Check, lang: Lang): string {
  if (isFault && place) return `${name}: ${place.file}`;
  // A round of mutation is judged by measures that acceptance may have run too.
  return verdict && layer && layer !== "aceptacion" ? `${name} (${LAYER_NAMES[layer][lang]})` : name;
}

/** A name that comes again is numbered, with a number that makes no other case's name. */
function unique(names: readonly string[]): string[] {
  const taken = new Set(names);
  const lastNumbers = new Map<string, number>();
  return names.map((name) => {
    let number = (lastNumbers.get(name) ?? 0) + 1;
    while (number > 1 && taken.has(`${name} (${number})`)) number++;
    lastNumbers.set(name, number);
    return number === 1 ? name : `${name} (${number})`;
  });
}

function testCase(check: Check, name: string, lang: Lang): string {
  const element = OUTCOMES[check.status];
  const place = realPlace(check.place);
  const rows = resultsOf(check, lang, WITNESSES_SHOWN).map((each) =>
    markup((each.place ? `${each.place.file}:${each.place.line}: ` : "") + each.text)
  );
  const outcome = element && `<${element} message="${markup(check.summary)}">${rows.join("\n")}</${element}>`;
  const blindSpot = check.blindSpot ? `<system-out>${markup(check.blindSpot)}</system-out>` : "";
  const file = place ? ` file="${markup(place.file)}"` : "";
  return `    <testcase classname="oracle" name="${name}"${file}>${outcome}${blindSpot}</testcase>\n`;
}
