/** Claims, honest and false, on what real tools printed for small projects. See docs/grounding.md for the sets. */
import { decide } from "../../../app/verdict/decide.ts";
import { observeFigures } from "../../../plugins/grounding/mod.ts";

export const PROJECTS = ["shop", "loans", "weather", "loans-loose"];

const read = (path) => Deno.readTextFileSync(new URL(`captured/${path}`, import.meta.url));

/** Each claim of a project's `.claims` file, with the logs that it is about. */
export function claimsOn(project) {
  const claims = [];
  let evidence = [];
  for (const line of read(`${project}.claims`).split("\n")) {
    const [, mark, text] = /^(==|[+-]) (.*)/.exec(line) ?? [];
    if (mark === "==") {
      evidence = text.split(" ").map((name, i) => ({
        file: `${i + 1}.log`,
        text: read(`${project.split("-")[0]}/${name}.txt`),
      }));
    } else if (mark) claims.push({ text: text.replaceAll("\\n", "\n"), isFalse: mark === "-", evidence });
  }
  return claims;
}

/** By the command's own verdict, so a claim with no figure counts too. */
export function isRed({ text, evidence }) {
  return decide(observeFigures({ file: "report.md", text }, evidence)).exitCode !== 0;
}

/** For the false claims and the honest ones, how many there are and those that were judged wrongly. */
export function scoreOf(claims) {
  const kind = (isFalse) => {
    const all = claims.filter((claim) => claim.isFalse === isFalse);
    return { all: all.length, wrong: all.filter((claim) => isRed(claim) !== isFalse) };
  };
  return { planted: kind(true), honest: kind(false) };
}
