import type { XmlElement } from "@rgrove/parse-xml";
import type { Row } from "./runner.ts";

export interface JunitCase extends Pick<Row, "line" | "outcome" | "seconds"> {
  /** Where its element starts, if the XML was parsed with offsets. */
  readonly offset: number;
  /** Its `file`, or that of a suite around it. */
  readonly file?: string;
  readonly className: string;
  /** The outermost first. */
  readonly suites: readonly string[];
  readonly name: string;
  /** The `type` and `message` of what went wrong, and its text. */
  readonly summary: string;
  readonly detail: string;
}

// Runners copy these from a test's output, though XML forbids them.
// deno-lint-ignore no-control-regex
export const FORBIDDEN = /\x1b\[[\d;]*m|[\x00-\x08\x0b\x0c\x0e-\x1f]|&#(x0*1[\da-f]|x?0*[0-8]|27);/gi;

/** `text` may hold other output around the XML. Nothing, if it holds no well-formed report. */
export async function junitCases(text: string): Promise<JunitCase[] | undefined> {
  const xml = /<(testsuites?)[\s>][^]*<\/\1>|<testsuites?(\s[^>]*)?\/>/.exec(text)?.[0];
  if (xml === undefined) return undefined;
  const { parseXml, XmlError } = await import("@rgrove/parse-xml");
  try {
    const joined = xml.replace(FORBIDDEN, "").replace(/<\?xml [^>]*>/g, "");
    return casesIn(parseXml(`<all>${joined}</all>`, { ignoreUndefinedEntities: true }).root!, []);
  } catch (error) {
    if (error instanceof XmlError) return undefined;
    throw error;
  }
}

function childrenOf({ children }: XmlElement): XmlElement[] {
  return children.filter((child): child is XmlElement => child.type === "element");
}

export function casesIn(element: XmlElement, suites: readonly string[], inherited?: string): JunitCase[] {
  const { name = "", file = inherited, classname = "", line, time } = element.attributes;
  if (element.name !== "testcase") {
    const inner = element.name === "testsuite" ? [...suites, name] : suites;
    return childrenOf(element).flatMap((child) => casesIn(child, inner, file));
  }
  const [mark] = ["failure", "error", "skipped"].flatMap((kind) =>
    childrenOf(element).filter(({ name }) => name === kind)
  );
  const { type = "", message = "" } = mark?.attributes ?? {};
  const isTypeSaid = mark?.name === "skipped" || message.includes(type);
  return [{
    offset: element.start,
    file,
    className: classname,
    suites,
    name,
    line: Number(line) || undefined,
    outcome: outcomeOf(element, mark),
    summary: isTypeSaid ? message : [type, message].filter(Boolean).join(": "),
    detail: mark?.text ?? "",
    // Surefire groups thousands, and some runners write their locale's decimal comma.
    seconds: Number(time?.includes(".") ? time.replaceAll(",", "") : time?.replace(",", ".")) || 0,
  }];
}

function outcomeOf({ attributes }: XmlElement, mark?: XmlElement): Row["outcome"] {
  if (!mark) return /^(notrun|disabled|skipped)$/.test(attributes.status ?? "") ? "skipped" : "passed";
  if (mark.name === "skipped") return /xfail|todo/.test(mark.attributes.type ?? "") ? "expected_failure" : "skipped";
  return mark.name === "error" ? "error" : "failed";
}
