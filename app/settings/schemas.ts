/** The parts that settings are made of, each with its wording. */
import * as v from "valibot";
import { type Message, say } from "../../core/diagnostic.ts";
import { didYouMean, suggestEach } from "../../core/suggest.ts";
import { memberPath, mustBe, nameKeys, saying } from "./check.ts";
import { forms, messages } from "./messages.ts";

export type Schema<Output> = v.GenericSchema<unknown, Output>;
export type Mapping = Readonly<Record<string, unknown>>;

export function isMapping(value: unknown): value is Mapping {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export const text: Schema<string> = v.string(mustBe(forms.text));
export const filled: Schema<string> = matching(/\S/, forms.filled);

export function matching(pattern: RegExp, form: Message | string): Schema<string> {
  return v.pipe(v.string(mustBe(form)), v.regex(pattern, mustBe(form)));
}

export function atLeast(least: number): Schema<number> {
  const message = mustBe(forms.atLeast(least));
  return v.pipe(v.number(message), v.finite(message), v.minValue(least, message));
}

export function integer(least: number): Schema<number> {
  const message = mustBe(forms.integer(least));
  return v.pipe(v.number(message), v.integer(message), v.minValue(least, message));
}

export function oneOf<const Choice extends string>(choices: readonly Choice[]): Schema<Choice> {
  const wording = (key: string, value: unknown) =>
    typeof value === "string"
      ? messages.notOneOf(key, value, choices)
      : messages.mustBe(key, forms.like(choices.join(" | ")));
  return v.picklist(choices, saying(wording));
}

/** `oneOf`, whatever the letter case and the spaces around. */
export function wordOf<const Choice extends string>(choices: readonly Choice[]): Schema<Choice> {
  const plain = (value: unknown): unknown => typeof value === "string" ? value.trim().toLowerCase() : value;
  return v.pipe(v.unknown(), v.transform(plain), oneOf(choices));
}

export function listOf<Item>(item: Schema<Item>, form: Message = forms.list): Schema<Item[]> {
  return v.array(item, mustBe(form));
}

/** The members of an object, or of the `Map` that our JSON reader gives. Valibot's own objects would take a list. */
function members(form: Message): Schema<Map<string, unknown>> {
  const pairs = (value: Mapping): [unknown, unknown][] => value instanceof Map ? [...value] : Object.entries(value);
  return v.pipe(
    v.custom<Mapping>(isMapping, mustBe(form)),
    v.transform((value) => new Map(pairs(value).map(([key, member]) => [String(key), member]))),
  );
}

/** An object whose keys the user chooses. */
export function mapOf<Item>(item: Schema<Item>, form: Message = forms.mapping): Schema<Map<string, Item>> {
  return v.pipe(members(form), v.map(v.string(), item));
}

export interface MappingOptions {
  /** What to do with a key that is not among the entries; "refuse" unless given. */
  readonly otherKeys?: "refuse" | "refuse near misses" | "ignore";
  /** Whether a value is as good as leaving its key out. */
  readonly isAbsent?: (value: unknown) => boolean;
  /** What to say that it must be, when it is no object. */
  readonly form?: Message;
  /** The English name of each key that has one. Either name may be written, and the result has the entry's. */
  readonly english?: Readonly<Record<string, string>>;
}

/** An object with known keys. The result has them all, with `undefined` for an optional one that was left out. */
export function mapping<const Entries extends v.ObjectEntries>(
  entries: Entries,
  { otherKeys = "refuse", isAbsent = () => false, form = forms.mapping, english = {} }: MappingOptions = {},
): Schema<v.InferOutput<v.ObjectSchema<Entries, undefined>>> {
  const keys = Object.keys(entries);
  const englishKeys = keys.map((key) => english[key] ?? key);
  return v.pipe(
    members(form),
    v.rawTransform(({ dataset: { value: given }, addIssue }): unknown => {
      for (const [key, value] of otherKeys === "ignore" ? [] : given) {
        const isKnown = keys.includes(key) || englishKeys.includes(key);
        if (isKnown || value === undefined || (value === null && isAbsent(value))) continue;
        const help = didYouMean(key, [...keys, ...englishKeys]) ??
          (otherKeys === "refuse" ? suggestEach(key, keys, englishKeys) : undefined);
        if (help) addIssue({ message: saying((name) => messages.unknownKey(name, help)), path: memberPath(key) });
      }
      // With every key there, the schema of a missing one gets to say what it must be.
      const values: Record<string, unknown> = {};
      const names = new Map<string, Message>();
      keys.forEach((key, at) => {
        const [written, again] = [...new Set([key, englishKeys[at]])].filter((name) => given.has(name));
        if (again) addIssue({ message: saying(() => messages.bothNames(written, again)), path: memberPath(again) });
        values[key] = isAbsent(given.get(written)) ? undefined : given.get(written);
        names.set(key, say(written ?? key, written ?? englishKeys[at]));
      });
      nameKeys(values, names);
      return values;
    }),
    v.object(entries) as Schema<v.InferOutput<v.ObjectSchema<Entries, undefined>>>,
  );
}
