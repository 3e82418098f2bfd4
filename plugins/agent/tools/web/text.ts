/** A download as text that is fit to show a model. */
// @ts-types="@types/html-to-text"
import { convert, type FormatCallback, type HtmlToTextOptions } from "html-to-text";
import { Transcoder } from "../../../../app/system/encoding.ts";
import { collecting, Fault } from "../../../../core/diagnostic.ts";
import { oneLine } from "../../loose.ts";
import { messages } from "./messages.ts";
import type { Reply } from "./request.ts";

const TEXT_TYPE = /^text\/|[/+](?:json|xml|javascript|yaml|x-ndjson|csv)$|^$/;
const UNSEEN = ["script", "style", "template", "svg", "img", "nav", "[hidden]", "[aria-hidden=true]"]
  .concat(
    ["display:none", "display: none", "visibility:hidden", "visibility: hidden"].map((style) => `[style*="${style}"]`),
  );
const HEADINGS = ["h1", "h2", "h3", "h4", "h5", "h6"];
const STRUCK = { prefix: "~~", suffix: "~~" };
/** Bare, 10<sup>3</sup> would read 103, and a figure that was struck out would stand. */
const SURROUNDED = { sup: { prefix: "^" }, sub: { prefix: "_" }, s: STRUCK, del: STRUCK, td: { suffix: " | " } };
/** Terminal controls, and characters that no reader sees: they can turn text around, or spell a hidden message. */
const INVISIBLE = /[^\P{Cc}\n\t]|[\u200b\u202a-\u202e\u2060-\u2069\ufeff\u{e0000}-\u{e007f}]/gu;

export const visible = (text: string): string => text.replace(/\r\n?|[\u2028\u2029]/g, "\n").replace(INVISIBLE, "");

function optionsFor(base?: URL): HtmlToTextOptions {
  const link: FormatCallback = (element, walk, builder) => {
    walk(element.children, builder);
    const href: string = element.attribs.href ?? "#";
    const target = base && !href.startsWith("#") ? URL.parse(href, base) : null;
    if (target?.protocol.startsWith("http")) builder.addInline(` <${target.href}>`);
  };
  return {
    wordwrap: false,
    limits: { maxDepth: 200 },
    baseElements: { selectors: ["html"] },
    formatters: { link },
    selectors: [
      ...UNSEEN.map((selector) => ({ selector, format: "skip" })),
      ...HEADINGS.map((selector) => ({ selector, options: { uppercase: false } })),
      ...Object.entries(SURROUNDED).map(([selector, options]) => ({ selector, format: "inlineSurround", options })),
      { selector: "th", format: "inlineSurround", options: SURROUNDED.td },
      ...["tr", "title", "dt", "dd", "caption"].map((selector) => ({
        selector,
        format: "block",
        options: { leadingLineBreaks: 1, trailingLineBreaks: 1 },
      })),
      { selector: "a", format: "link" },
    ],
  };
}

/** With a `base`, each link is followed by its whole address. */
export const textOfHtml = (html: string, base?: URL): string => convert(html, optionsFor(base));

function decoded({ body, contentType, isCut }: Reply): string {
  const asUtf8 = new TextDecoder();
  const head = asUtf8.decode(body.subarray(0, 2048));
  const named = /charset=["']?([\w-]+)/i.exec(contentType) ?? /<meta[^>]+charset=["']?([\w-]+)/i.exec(head);
  // A page with a stray byte, or a wrong label, is still worth reading.
  return asUtf8.decode(collecting([], () => new Transcoder(named?.[1]).convert(body, !isCut)) ?? body);
}

export function textOfReply(reply: Reply, url: URL): string {
  const type = reply.contentType.split(";")[0].trim().toLowerCase();
  const text = TEXT_TYPE.test(type) || type === "application/octet-stream" ? decoded(reply) : "\0";
  if (text.includes("\0")) throw new Fault(messages.notText(oneLine(visible(type), 60) || "?"));
  const isHtml = type.includes("html") || type === "" && /^\s*<(?:!doctype )?html/i.test(text);
  return visible(isHtml ? textOfHtml(text, url) : text).split("\n").map((line) => line.trimEnd()).join("\n").replace(
    /\n{3,}/g,
    "\n\n",
  ).trim();
}

/** Between words, or else, as in JSON with no spaces, after a mark that no number holds, or else after a comma. */
const PLACES_TO_CUT = [/^[^]*\s/, /^[^]*[^\w.,+\-\ud800-\udbff]/, /^[^]*,/];

/** Of `most` characters or fewer. It neither starts nor ends inside a number, since half of one is another number. */
export function partOf(text: string, start: number, most: number): string {
  const part = text.slice(start, start + most);
  const cuts = start + most < text.length ? PLACES_TO_CUT.map((place) => place.exec(part)?.[0] ?? "") : [];
  const whole = cuts.find((cut) => cut.length > most / 2) ?? part;
  const before = text.slice(Math.max(0, start - 2), start);
  const restOfNumber = /^(?:\d*(?:,\d{3}(?!\d))*(?:\.\d+|,\d\d?(?![\d,]))?)/.exec(whole)![0];
  const isInside = /\d\.?$/.test(before) || /\d,$/.test(before) && /^\d{1,3}(?!\d)/.test(whole);
  return isInside ? "…".repeat(restOfNumber.length) + whole.slice(restOfNumber.length) : whole;
}
