/**
 * The report's Markdown, built from its tokens as elements of our own choosing. HTML in it stays text, and an image
 * is never fetched.
 */
import { Lexer, type MarkedToken, type Token, type Tokens } from "marked";
import { type ComponentChildren, h } from "preact";
import { useErrorBoundary, useMemo } from "preact/hooks";
import type { FigureReply } from "../../serve/wire.ts";
import { Code } from "./code.tsx";

interface Props {
  readonly text: string;
  readonly figures: readonly FigureReply[];
  showFigure(figure: FigureReply): ComponentChildren;
}

/** A kind of token that has none is shown as it was written. */
type Views = { [Type in MarkedToken["type"]]?: (token: Extract<MarkedToken, { type: Type }>) => ComponentChildren };

/** A figure's place is held by its index between two characters of private use, so that it survives the parser. */
const SLOT_OR_MARK = /\ue000(\d+)\ue001|\[⚠ ([^\]\n]+)\]/;
const SLOT = /\ue000(\d+)\ue001/g;

const ENTITIES: Readonly<Record<string, string>> = { amp: "&", lt: "<", gt: ">", quot: '"', nbsp: "\u00a0" };

/** Numeric ones stay as written: they could spell a figure that no check saw. */
function withoutEntities(text: string): string {
  return text.replace(/&(amp|lt|gt|quot|nbsp);/g, (_, name) => ENTITIES[name]);
}

function withSlots(text: string, figures: readonly FigureReply[]): string {
  const lines = text.replace(/[\ue000\ue001]/g, "\ufffd").split("\n");
  // From the right, so that one slot does not move the next.
  for (
    const [index, { linea, columna, largo }] of [...figures.entries()].sort(([, a], [, b]) => b.columna - a.columna)
  ) {
    const line = lines[linea - 1] ?? "";
    const start = columna - 1;
    const emphasis = line.slice(start, start + largo).match(/\*\*(?!\d)|`/g)?.join("") ?? "";
    lines[linea - 1] = `${line.slice(0, start)}\ue000${index}\ue001${emphasis}${line.slice(start + largo)}`;
  }
  return lines.join("\n");
}

/** Markdown that is nested too deep to parse is shown as it was written. */
export function Report(props: Props) {
  const [failure] = useErrorBoundary();
  return failure
    ? (
      <div class="report">
        <pre>{props.text}</pre>
      </div>
    )
    : <Markdown {...props} />;
}

function Markdown({ text, figures, showFigure }: Props) {
  const tokens = useMemo(() => Lexer.lex(withSlots(text, figures), { gfm: true, breaks: true }), [text, figures]);
  const restored = (slotted: string): string => slotted.replace(SLOT, (_, index) => figures[index].texto);
  const all = (inner: readonly Token[]): ComponentChildren => inner.map((token) => shown(token as MarkedToken));

  /** `split` gives plain text, a slot's index and a mark's words, in turn. */
  function prose(slotted: string): ComponentChildren {
    return slotted.split(SLOT_OR_MARK).map((piece: string | undefined, i) => {
      if (piece === undefined || i % 3 === 0) return piece;
      return i % 3 === 1 ? showFigure(figures[Number(piece)]) : <span key={i} class="mark">⚠ {restored(piece)}</span>;
    });
  }

  function row(cells: readonly Tokens.TableCell[]): ComponentChildren {
    return (
      <tr>
        {cells.map(({ header, align, tokens }) =>
          h(header ? "th" : "td", { style: { textAlign: align } }, all(tokens))
        )}
      </tr>
    );
  }

  function link({ href, raw, tokens }: Tokens.Link): ComponentChildren {
    if (!/^https?:\/\//i.test(href)) return prose(raw);
    const address = restored(href);
    return <a href={address} title={address} target="_blank" rel="noopener noreferrer">{all(tokens)}</a>;
  }

  const wrapped = ({ type, tokens }: { type: string; tokens: Token[] }): ComponentChildren =>
    h(type, null, all(tokens));
  const views: Views = {
    space: () => null,
    text: ({ tokens, text }) => tokens ? all(tokens) : prose(withoutEntities(text)),
    escape: ({ text }) => text,
    paragraph: ({ tokens }) => <p>{all(tokens)}</p>,
    heading: ({ depth, tokens }) => h(depth <= 2 ? "h3" : "h4", null, all(tokens)),
    strong: wrapped,
    em: wrapped,
    del: wrapped,
    blockquote: wrapped,
    br: () => <br />,
    hr: () => <hr />,
    codespan: ({ text }) => <code>{prose(text)}</code>,
    code: ({ text, lang }) => SLOT_OR_MARK.test(text) ? <pre>{prose(text)}</pre> : <Code text={text} language={lang} />,
    list: ({ ordered, start, items }) => ordered ? <ol start={Number(start)}>{all(items)}</ol> : <ul>{all(items)}</ul>,
    list_item: ({ tokens }) => <li>{all(tokens)}</li>,
    table: ({ header, rows }) => (
      <div class="table">
        <table>
          <thead>{row(header)}</thead>
          <tbody>{rows.map(row)}</tbody>
        </table>
      </div>
    ),
    link,
  };

  function shown(token: MarkedToken): ComponentChildren {
    const view = views[token.type] as ((token: MarkedToken) => ComponentChildren) | undefined;
    return view ? view(token) : <span class="verbatim">{prose(token.raw)}</span>;
  }

  return <div class="report">{all(tokens)}</div>;
}
