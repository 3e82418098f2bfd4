/** Texts that a regular expression matches. A wrong guess does no harm: the measure judges every text tried. */

const TOKEN =
  /\(\?i\)|\(\?:|\[(?:\\[^]|[^\]\\])*\]|\\(?:[pPu]\{[^}]*\}|u[\da-fA-F]{4}|x[\da-fA-F]{2}|[^])|\{\d+(?:,\d*)?\}\??|[*+?]\??|[^]/gu;
const ALPHABET = [..."a1Ax0 -_.@/:", ...Array.from({ length: 95 }, (_, i) => String.fromCharCode(32 + i)), ..."\t\né"];
const MOST_SAMPLES = 12;

/** The shortest text for each alternative of the pattern. */
export function samplesOf(pattern: string): string[] {
  const tokens = [...pattern.match(TOKEN) ?? []].filter((token) => token !== "(?i)");

  const alternatives = (): string[] => {
    const options: string[][] = [[""]];
    for (let token = tokens.shift(); token !== undefined && token !== ")"; token = tokens.shift()) {
      if (token === "|") {
        options.push([""]);
        continue;
      }
      const pieces = token === "(" || token === "(?:" ? alternatives() : [characterFor(token)];
      const times = /^(?:[*+?]|\{\d)/.test(tokens[0] ?? "") ? fewestFor(tokens.shift()!) : 1;
      const longer = options.pop()!.flatMap((start) => pieces.map((piece) => start + piece.repeat(times)));
      options.push(longer.slice(0, MOST_SAMPLES));
    }
    return options.flat();
  };
  return [...new Set(alternatives())];
}

function fewestFor(quantifier: string): number {
  return quantifier[0] === "{" ? Math.min(parseInt(quantifier.slice(1)), 1000) : Number(quantifier[0] === "+");
}

function characterFor(token: string): string {
  if (/^([$^]|\\[bB])$/.test(token)) return "";
  if (!/^(\.|\[.|\\[a-zA-Z])/s.test(token)) return token.replace(/^\\/, "");
  try {
    const test = new RegExp(token, /\\[pPu]\{/.test(token) ? "u" : "");
    return [...ALPHABET, ...token].find((character) => test.test(character)) ?? "";
  } catch {
    return "";
  }
}
