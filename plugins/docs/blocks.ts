/** Markdown as a list of blocks, each with its line. */
import { Lexer, type Token } from "marked";
import { Fault } from "../../core/diagnostic.ts";
import type { SourceText } from "../../dsl/document.ts";
import { messages } from "./messages.ts";

/** The parser calls itself for each level, and would run out of stack. */
const DEEPEST = 100;

export interface Block {
  readonly token: Token;
  readonly line: number;
}

/** `text` has LF line ends, and starts at `firstLine` of its file. */
export function blocksOf({ file, text }: SourceText, firstLine = 1): Block[] {
  let offset = 0;
  let line = firstLine;
  return new ShallowLexer({ file, text }, firstLine).lex(text).map((token) => {
    // A repeated definition of a link leaves no token, so each block is looked for.
    const start = Math.max(offset, text.indexOf(token.raw, offset));
    const block = { token, line: line + breaksIn(text.slice(offset, start)) };
    line = block.line + breaksIn(token.raw);
    offset = start + token.raw.length;
    return block;
  });
}

export function breaksIn(text: string): number {
  return text.split("\n").length - 1;
}

class ShallowLexer extends Lexer {
  private depth = 0;

  constructor(private readonly source: SourceText, private readonly firstLine: number) {
    super({ gfm: true });
  }

  override blockTokens(text: string, tokens: Token[] = [], isClipped?: boolean): ReturnType<Lexer["lex"]> {
    return this.deeper(text, () => super.blockTokens(text, tokens, isClipped) as ReturnType<Lexer["lex"]>);
  }

  override inlineTokens(text: string, tokens?: Token[]): Token[] {
    return this.deeper(text, () => super.inlineTokens(text, tokens));
  }

  private deeper<T>(inner: string, read: () => T): T {
    if (++this.depth > DEEPEST) {
      const { file, text } = this.source;
      const before = text.slice(0, Math.max(0, text.indexOf(inner.split("\n", 1)[0])));
      const span = { line: this.firstLine + breaksIn(before), column: 1, length: 1 };
      throw new Fault({ ...messages.tooDeep(DEEPEST), file, span });
    }
    const result = read();
    this.depth--;
    return result;
  }
}

export interface Section {
  readonly title: string;
  readonly line: number;
  /** As written, up to the next heading of its level or above. */
  readonly text: string;
}

export function sectionsOf(source: SourceText, level: number): Section[] {
  const lines = source.text.split("\n");
  const headings = blocksOf(source).flatMap(({ token, line }) =>
    token.type === "heading" && token.raw.trimStart().startsWith("#") && token.depth <= level
      ? [{ title: String(token.text), depth: Number(token.depth), line }]
      : []
  );
  return headings.flatMap(({ title, depth, line }, at) => {
    const end = headings.at(at + 1)?.line ?? lines.length + 1;
    return depth === level ? [{ title, line, text: lines.slice(line, end - 1).join("\n") }] : [];
  });
}
