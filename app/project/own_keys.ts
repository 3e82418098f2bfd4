/** A project could always keep keys of its own in `oracle.json`, and one may have the English name of one of Oracle's. */
import { isLimitLike } from "../../core/limits.ts";
import { nearest } from "../../core/suggest.ts";
import type { Json } from "../../core/value.ts";
import { ENGLISH_KEYS } from "./config_keys.ts";
import { PROFILE_CATALOGS } from "./profiles.ts";

type Test = (value: Json) => boolean;

function textLike(pattern: RegExp): Test {
  return (value) => typeof value === "string" && pattern.test(value);
}

/** One text alone counts as a list of it, so that the slip is reported. */
function someText(passes: (text: string) => boolean): Test {
  return (value) => [value].flat().some((item) => typeof item === "string" && passes(item));
}

function someKey(passes: (key: string) => boolean): Test {
  return (value) => value instanceof Map && [...value.keys()].some(passes);
}

function isAmong(names: readonly string[]): (typed: string) => boolean {
  return (typed) => names.includes(typed) || nearest(typed, names) !== undefined;
}

const isDotted = (name: string): boolean => /^\w+\.\w/.test(name);
const CHECK_KEYS = ["comando", "presupuesto", "exigir_firma"] as const;

/** For each key that another program might use, whether a value was meant for Oracle, even if it is faulty. */
const IS_FOR_ORACLE: Readonly<Record<string, Test>> = {
  schema: textLike(/^oracle\./),
  language: textLike(/^(en|es)$/),
  syntax: textLike(/^\d+\.\d+$/),
  profiles: someText(isAmong(Object.keys(PROFILE_CATALOGS))),
  libraries: someText(isDotted),
  entry_points: someText(() => true),
  sensors: someText(() => true),
  sources: (value) => value instanceof Map,
  limits: someKey(isLimitLike),
  shadows: someKey(isDotted),
  equivalents: someKey(isDotted),
  check: someKey(isAmong(CHECK_KEYS.flatMap((key) => [key, ENGLISH_KEYS[key]]))),
};

export function withoutOwnKeys(data: Json): Json {
  if (!(data instanceof Map)) return data;
  return new Map([...data].filter(([key, value]) => !Object.hasOwn(IS_FOR_ORACLE, key) || IS_FOR_ORACLE[key](value)));
}
