/** Tests that live in the file of the code that they test: Rust's, and Vitest's in-source ones. */

interface Block {
  /** The same for one block on both sides. */
  readonly name: string;
  readonly start: number;
  readonly end: number;
}

const RUST = {
  opens: /^[ \t]*(?:#\[.*\]\s*)*?#\[(?:cfg\((?:all\()?test\b|(?:\w+::)*(?:rs)?test(?:_case)?\b)/gm,
  tokens: /\/\/.*|\/\*[^]*?\*\/|\bb?r(#*)"[^]*?"\1|"(?:\\[^]|[^"\\])*"|'(?:\\.[^']*|[^'\\])'|[;{}()[\]]/gu,
};
const SCRIPT = {
  opens: /^if \(import\.meta\.vitest\)/gm,
  tokens: /\/\/.*|\/\*[^]*?\*\/|(["'`])(?:\\[^]|(?!\1)[^\\])*\1|[;{}()[\]]/g,
};

/** `code`, with the tests that `other` holds in place of its own. */
export function withTestsOf(path: string, code: string, other: string): string {
  const syntax = path.endsWith(".rs") ? RUST : /\.[cm]?[jt]sx?$/.test(path) ? SCRIPT : undefined;
  if (!syntax) return code;
  const wanted = Map.groupBy(blocksIn(other, syntax), ({ name }) => name);
  const textOf = (block?: Block): string => block ? other.slice(block.start, block.end) : "";
  let result = "";
  let at = 0;
  for (const { name, start, end } of blocksIn(code, syntax)) {
    result += code.slice(at, start) + textOf(wanted.get(name)?.shift());
    at = end;
  }
  return [result + code.slice(at), ...[...wanted.values()].flat().map(textOf)].join("\n");
}

function blocksIn(text: string, { opens, tokens }: typeof RUST): Block[] {
  const blocks: Block[] = [];
  for (const { index: start } of text.matchAll(opens)) {
    if (start < (blocks.at(-1)?.end ?? 0)) continue;
    const end = start + lengthOfItem(text.slice(start), tokens);
    blocks.push({ name: /\b(?:mod|fn) \w+/.exec(text.slice(start, end))?.[0] ?? "", start, end });
  }
  return blocks;
}

/** Up to its `;` or its closing brace. A field or a variant has neither, and ends with what holds it. */
function lengthOfItem(text: string, tokens: RegExp): number {
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(tokens)) {
    depth += Number("{([".includes(token)) - Number("})]".includes(token));
    if (depth < 0) return 0;
    if (depth === 0 && token === ";") return index + 1;
    if (depth === 0 && token === "}") return index + (text[index + 1] === ";" ? 2 : 1);
  }
  return 0;
}
