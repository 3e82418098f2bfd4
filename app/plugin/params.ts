/** A command's input, declared once. Its flags, its help, its completion and its JSON Schema all come from this. */
import { type Diagnostic, type Message, say } from "../../core/diagnostic.ts";
import { Refusal } from "../refusal.ts";
import { messages } from "./messages.ts";
import { BOOLEAN, type ValueType } from "./values.ts";

export interface Param<T = unknown> {
  /** An `argument` is a tool's alone. */
  readonly place: "flag" | "operand" | "argument";
  /** A flag's name and what its value is called, as in `baseline FILE`; for an operand, the second alone. */
  readonly usage: Message;
  readonly about?: Message;
  /** Of one value, if it repeats. */
  readonly type: ValueType<unknown>;
  /** Its value when it is not given. */
  readonly absent: T;
  readonly isRequired?: boolean;
  readonly repeats?: boolean;
  /** A repeated flag that also takes every word up to the next flag, as a shell's glob gives them. */
  readonly takesMany?: boolean;
  /** One letter, as in `-j`. */
  readonly short?: string;
}

export type Params = Readonly<Record<string, Param>>;

export type InputOf<P extends Params> = { readonly [Key in keyof P]: P[Key]["absent"] };

/** The values that were given. */
export type Given = ReadonlyMap<Param, unknown>;

export function flag<T>(usage: Message, type: ValueType<T>, about: Message): Param<T | undefined> {
  return { place: "flag", usage, type, about, absent: undefined };
}

/** A flag that takes no value. */
export function toggle(name: Message, about: Message): Param<boolean> {
  return { place: "flag", usage: name, type: BOOLEAN, about, absent: false };
}

export function operand<T>(placeholder: Message, type: ValueType<T>, about?: Message): Param<T | undefined> {
  return { place: "operand", usage: placeholder, type, about, absent: undefined };
}

/** `description` is for a model to read, so in English. */
export function argument<T>(type: ValueType<T>, description?: string): Param<T | undefined> {
  const about = description === undefined ? undefined : say(description, description);
  return { place: "argument", usage: say("", ""), type, about, absent: undefined };
}

export function repeated<T>(param: Param<T | undefined>): Param<readonly T[]> {
  return { ...param, repeats: true, absent: [] };
}

export function variadic<T>(param: Param<T | undefined>): Param<readonly T[]> {
  return { ...repeated(param), takesMany: true };
}

export function required<T>(param: Param<T | undefined>): Param<T> {
  return { ...param as Param<T>, isRequired: true };
}

export function inputOf<P extends Params>(params: P, given: Given): InputOf<P> {
  const entries = Object.entries(params).map(([key, param]) => [key, given.get(param) ?? param.absent]);
  return Object.fromEntries(entries) as InputOf<P>;
}

/** Without the dashes. Both languages' names always work. */
export function nameOf({ usage }: Param): Message {
  return say(usage.es.split(" ")[0], usage.en.split(" ")[0]);
}

export function placeholderOf({ place, usage }: Param): Message {
  return place === "flag" ? say(usage.es.replace(/^\S+ ?/, ""), usage.en.replace(/^\S+ ?/, "")) : usage;
}

/** As the help shows it: `--baseline FILE`, `[FOLDER]`, `PATH...`. */
export function usageOf({ place, usage, short, repeats, isRequired }: Param): Message {
  const shown = (text: string): string => {
    if (place === "flag") return short ? `-${short}, --${text}` : `--${text}`;
    const words = repeats ? `${text}...` : text;
    return isRequired ? words : `[${words}]`;
  };
  return say(shown(usage.es), shown(usage.en));
}

export function misuse(diagnostic: Diagnostic): never {
  throw new Refusal("uso_invalido", diagnostic);
}

export function missingFlag(param: Param): never {
  misuse(messages.missing(usageOf(param), param.about));
}
