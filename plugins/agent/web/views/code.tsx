/** Code and output. Both are a model's doing, so they reach the page as text and never as markup. */
import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import Prism from "prismjs";
import "prismjs/components/prism-python.js";
import "prismjs/components/prism-typescript.js";
import { CopyButton } from "./controls.tsx";

Prism.manual = true;

const LONGEST_COLOURED = 30_000;
/** Those that reorder or hide text, which could make code that is being approved read as other code. */
const INVISIBLE = /[\u200b\u202a-\u202e\u2060-\u2069\ufeff]|\r(?!\n)/g;

const spelledOut = (mark: string): string => `‹U+${mark.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}›`;

function coloured(tokens: Prism.TokenStream): ComponentChildren {
  if (typeof tokens === "string") return tokens;
  if (Array.isArray(tokens)) return tokens.map(coloured);
  return <span class={`token-${tokens.type}`}>{coloured(tokens.content)}</span>;
}

export function Code({ text, language = "" }: { text: string; language?: string }) {
  const content = useMemo(() => {
    const shown = text.trimEnd().replace(INVISIBLE, spelledOut);
    const isKnown = /^(py|python|ts|typescript|js|javascript|html)$/.test(language) && text.length < LONGEST_COLOURED;
    return isKnown ? coloured(Prism.tokenize(shown, Prism.languages[language])) : shown;
  }, [text, language]);
  return (
    <div class="code">
      <pre tabIndex={0}><code>{content}</code></pre>
      <CopyButton text={text} />
    </div>
  );
}

/** A new `spotlight` scrolls to its line again, even if that is the same one. */
export function Output({ text, spotlight }: { text: string; spotlight?: { readonly line: number } }) {
  const marked = useRef<HTMLElement>(null);
  useEffect(() => {
    marked.current?.focus({ preventScroll: true });
    marked.current?.scrollIntoView({ block: "center" });
  }, [spotlight]);
  const lines = spotlight ? text.split(/(?<=\n)/) : [];
  const at = (spotlight?.line ?? 0) - 1;
  if (lines[at] === undefined) return <pre class="output" tabIndex={0}>{text}</pre>;
  return (
    <pre class="output" tabIndex={0}>
      {lines.slice(0, at).join("")}
      <mark ref={marked} tabIndex={-1}>{lines[at]}</mark>
      {lines.slice(at + 1).join("")}
    </pre>
  );
}
