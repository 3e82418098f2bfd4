/** The numbers that a model wrote itself. One that a program then prints was not computed, however it was printed. */

export type Language = "python" | "typescript";

export function languageOf(path: string): Language | undefined {
  return path.endsWith(".py") ? "python" : /\.[cm]?[jt]s$/.test(path) ? "typescript" : undefined;
}

const QUOTED = String.raw`"(?:[^"\\\n]|\\[^])*"|'(?:[^'\\\n]|\\[^])*'`;
const NUMBER = String.raw`(?<![\w.])(?:0[xob][\da-f_]+|(?:\d[\d_]*(?:\.\d[\d_]*)?|\.\d+)(?:e[-+]?\d+)?)`;
const TOKENS: Readonly<Record<Language, RegExp>> = {
  python: new RegExp(String.raw`(#.*)|((?:\b[rbf]{1,2})?(?:"""[^]*?"""|'''[^]*?'''|${QUOTED}))|${NUMBER}`, "gi"),
  typescript: new RegExp(String.raw`((?<!:)//.*|/\*[^]*?\*/)|(\x60(?:[^\x60\\]|\\[^])*\x60|${QUOTED})|${NUMBER}`, "gi"),
};

/** What any program is full of, as an index, a step or a scale, and what a true count often equals by chance. */
const COMMONPLACE = /^(?:\d\d?|1000?)(?:\.0)?$/;
const REACH = 200;

/** The strings of a program, and those of its numbers that could reach its output unchanged, a line each. */
export function literalsOf(code: string, language: Language): string {
  return Array.from(code.matchAll(TOKENS[language]), ({ 0: token, 1: comment, 2: string, index }) => {
    if (comment) return "";
    if (string) return inString(string, language);
    const end = index + token.length;
    const before = code.slice(Math.max(0, index - REACH), index);
    const isIncidental = COMMONPLACE.test(token) && !isStated(code, before, code.slice(end, end + REACH));
    if (isCompared(before) || isIncidental) return "";
    const plain = token.replaceAll("_", "");
    const value = /^0[xob]/i.test(plain) ? String(Number(plain)) : plain;
    // The leading zero keeps 1.234 from being read as thousands.
    return ["", "-"].map((sign) => sign + value.replace(/^(?=\d*\.)/, "0")).join("\n");
  }).filter(Boolean).join("\n");
}

/** Whether a program calls, compares or works out anything, beside printing. */
export function computes(code: string): boolean {
  const bare = code.replace(TOKENS.python, (token, comment, string) => {
    if (!string) return comment ? "" : token;
    return /^r?f/i.test(token) ? token.match(/\{[^{}]*\}/g)?.join(" ") ?? "" : "";
  });
  return /(?<!\b(?:print|log|str|String|int|float))\(|[\w)\]] ?(?:[-+*/%<>]|[=!]=)+ ?[\w(]/.test(bare);
}

function inString(token: string, language: Language): string {
  const holes = token[0] === "`" ? /\$\{([^{}]*)\}/g : /^r?fr?["']/i.test(token) ? /\{([^{}]*)\}/g : undefined;
  const inner: string[] = [];
  const text = !holes ? token : token.replace(holes, (_, code: string) => {
    inner.push(literalsOf(`print(${code.replace(/:[^:\]]*$/, "")})`, language));
    return " ";
  });
  const plain = text.replace(/^\w*["'`]+|["'`]+$/g, "").replace(/\\[nrt]/g, "\n");
  const withoutFormats = plain.replace(/%[-+0 ]*\d*(?:\.\d+)?[dfsge]|\{\w*:[^{}]*\}|\{\d\}|^[,_]?\.\d+[fge%]$/g, " ");
  return [withoutFormats, ...inner].join("\n");
}

/** `assert total == 391` tests a result, and does not produce it. */
function isCompared(before: string): boolean {
  return /(?:[=!]==?\s*|\b(?:assert\w*|[eE]qual|toBe|toEqual)\(.+,\s*)-?$/.test(before);
}

/** Printed as it is, put in a list or an object, given to a name that nothing changes, or the only thing returned. */
function isStated(code: string, before: string, after: string): boolean {
  if (!/^[ \t]*(?:[,;)\]}#\r\n]|\/\/|$)/.test(after)) return false;
  const lead = before.replace(/\s*-?$/, "");
  const opener = openerOf(lead);
  if (/[(,]$/.test(lead) && /\b(?:print|log|str|String|int|float|write)\($/.test(opener)) return true;
  if (/[[,]$/.test(lead) && /(?:^|[^\w)\]])\[$/.test(opener) || lead.endsWith(":") && opener.endsWith("{")) return true;
  const name = /(?:^|[\n;{]|\b(?:const|let|var) )\s*(\w+)(?:: *\w+)? *=$/.exec(lead)?.[1];
  if (name) {
    return code.match(new RegExp(`\\b${name}\\s*(?:[-+*/%|:]*=(?!=)|\\+\\+|--|,[\\w, ]+=(?!=))`, "g"))?.length === 1;
  }
  return /\breturn$/.test(lead) && code.match(/\breturn\b/g)?.length === 1;
}

/** The text up to the bracket that is still open at its end. */
function openerOf(text: string): string {
  let depth = 0;
  for (let at = text.length - 1; at >= 0; at--) {
    depth += Number(")]}".includes(text[at])) - Number("([{".includes(text[at]));
    if (depth < 0) return text.slice(0, at + 1);
  }
  return "";
}
