/** A valibot schema and what a user wrote go in; a typed value comes out, or a `Fault` with every diagnostic. */
import * as v from "valibot";
import { type Diagnostic, diagnosticsOf, Fault, type Lang, type Message, say } from "../../core/diagnostic.ts";
import { forms, messages } from "./messages.ts";

/** Keys and list positions, from the top of the file. */
export type Path = readonly (string | number)[];

export interface Written<Data = unknown> {
  readonly data: Data;
  /** Gives the diagnostic its file, and the line of `path` or else of its nearest parent. */
  locate?(path: Path, diagnostic: Diagnostic): Diagnostic;
}

type Wording = (key: string, value: unknown) => Diagnostic;

/** Valibot's messages are strings. Ours have two languages and a remedy, so they are kept beside the issue. */
const wordings = new WeakMap<object, Wording>();

/** How each key of a checked object is named: as it was written or, if it was left out, in each language. */
const keyNames = new WeakMap<object, ReadonlyMap<string, Message>>();

export function nameKeys(object: object, names: ReadonlyMap<string, Message>): void {
  keyNames.set(object, names);
}

export function checked<Output>(schema: v.GenericSchema<unknown, Output>, written: Written): Output {
  const result = v.safeParse(schema, written.data);
  if (result.success) return result.output;
  throw new Fault(result.issues.map((issue) => {
    const path = pathOf(issue, "es");
    const spanish = diagnosticOf(issue, keyAt(path));
    const english = diagnosticOf(issue, keyAt(pathOf(issue, "en")));
    const help = spanish.help && english.help && say(spanish.help.es, english.help.en);
    const diagnostic = { ...spanish, message: say(spanish.message.es, english.message.en), ...help && { help } };
    return written.locate?.(path, diagnostic) ?? diagnostic;
  }));
}

function pathOf(issue: v.BaseIssue<unknown>, lang: Lang): Path {
  return issue.path?.map(({ input, key }) =>
    keyNames.get(input as object)?.get(key as string)?.[lang] ?? key as string | number
  ) ?? [];
}

function diagnosticOf(issue: v.BaseIssue<unknown>, key: string): Diagnostic {
  const worded = wordings.get(issue)?.(key, issue.input) ?? messages.mustBe(key, forms.like(issue.expected ?? "…"));
  return issue.input === undefined ? messages.missing(key, worded.help ?? worded.message) : worded;
}

/** As in `criteria[1].role` and `sombra["a.b"].cota`. Positions count from 1; a leading one is left to the line. */
function keyAt(path: Path): string {
  const steps = path.map((step, depth) => {
    if (typeof step === "number") return depth === 0 ? "" : `[${step + 1}]`;
    return step.includes(".") ? `["${step}"]` : `.${step}`;
  });
  return steps.join("").replace(/^\./, "");
}

/** The message argument of any valibot schema or action. */
export function saying(wording: Wording): (issue: object) => string {
  return (issue) => {
    wordings.set(issue, wording);
    return "";
  };
}

/** The usual message. A string is the same in both languages. */
export function mustBe(form: Message | string): (issue: object) => string {
  return saying((key) => messages.mustBe(key, typeof form === "string" ? say(form, form) : form));
}

/** A step of a pipe that is plain code. A `Fault` that it throws is put at the value, or at its member `path`. */
export function through<Input, Output>(convert: (value: Input) => Output): v.RawTransformAction<Input, Output> {
  return v.rawTransform(({ dataset, addIssue, NEVER }) => {
    try {
      return convert(dataset.value);
    } catch (error) {
      for (const { path: key, ...diagnostic } of diagnosticsOf(error)) {
        addIssue({ message: saying(() => diagnostic), path: key === undefined ? undefined : memberPath(key) });
      }
      return NEVER;
    }
  });
}

export function memberPath(key: string): [v.UnknownPathItem] {
  return [{ type: "unknown", origin: "value", input: undefined, key, value: undefined }];
}
