/** The secrets among a document's values, each read as its format has it and paired with what names it. */
import { childOf, type Found, pathTo } from "../../../app/evidence/documents/found.ts";
import type { Step } from "../../../app/evidence/documents/lines.ts";
import { formatNamed } from "../../../app/evidence/format.ts";
import type { Parsed } from "../../../app/evidence/reader.ts";
import { Fault } from "../../../core/diagnostic.ts";
import { DEFAULT_LIMITS } from "../../../core/limits.ts";
import type { Json } from "../../../core/value.ts";
import type { Match, Setting } from "./model.ts";
import { tellingOf } from "./names.ts";
import { parseProperties } from "./properties.ts";
import { mayHoldToken, ruleSetMatches } from "./rule_set.ts";
import { matchesInLines } from "./text.ts";
import { isOpaque, isSecretValue, isStandIn, SHORTEST } from "./values.ts";

export interface DocumentSecrets {
  readonly matches: readonly Match[];
  /** Values that their place shows to be something else, which a search by lines cannot know. */
  readonly cleared: ReadonlySet<string>;
}

/** `{ name: DB_PASSWORD, value: … }`, and Terraform's `variable "password" { default = … }`. */
const VALUE_MEMBER = /^(value|default|default_?value|parameter_?value|current_?value|#text)$/i;
const NAME_MEMBER = /^@?(name|key|parameter_?key|parameter_?name|id|variable)$/i;
/** Under these, a name is a package's, or a value is sealed. */
const NO_SECRETS_UNDER = /^(\w*[dD]ependencies|require(-dev)?|resolutions|overrides|encryptedData|sops)$/;
/** What a Kubernetes Secret holds beside its secrets. */
const PUBLIC_ENTRY = /(user(name)?|host|port|name|namespace|url|id|crt|cert|pub)$/i;
const COLLECTION = /^(secrets|passwords|tokens|(api|access)[_-]?(keys|tokens))$/i;
const BASE64 = /^[A-Za-z0-9+/]+$/;

/** Nothing for a text that is not valid in its format, as a template is not. */
export async function documentSecrets(
  format: string,
  text: string,
  setting: Setting,
): Promise<DocumentSecrets | undefined> {
  const parsed = await parsedAs(format, text);
  if (!parsed) return undefined;
  const lines = text.split("\n");
  const matches: Match[] = [];
  const cleared = new Set<string>();
  for (const scalar of scalarsOf(parsed)) {
    const value = String(scalar.value).trim();
    if (value.length < SHORTEST) continue;
    const isExempt = pathTo(scalar).some((step) => NO_SECRETS_UNDER.test(String(step)));
    const settled = isExempt ? [] : await secretsOfEncoded(scalar, value);
    if (settled) cleared.add(value);
    const found = settled ?? [...secretsOfScalar(scalar, value, setting)];
    matches.push(...found.map((match) => ({ ...match, line: lineHolding(match, scalar.line, lines) })));
  }
  return { matches, cleared };
}

async function parsedAs(format: string, text: string): Promise<Parsed | undefined> {
  if (format === "properties") return parseProperties(text);
  const reader = await formatNamed(format).load();
  try {
    return await reader.parse!(text, DEFAULT_LIMITS);
  } catch (error) {
    // A reader that recurses runs out of stack on a document that is deep enough.
    if (error instanceof Fault || error instanceof RangeError) return undefined;
    throw error;
  }
}

function* scalarsOf(parsed: Parsed): Iterable<Found> {
  const waiting: Found[] = parsed.documents.map(({ value, line }, i) => ({ value, line, document: i + 1, keys: [] }));
  // A YAML alias is the same value again.
  const seen = new Set<Json>();
  for (const found of waiting) {
    const { value } = found;
    if (typeof value === "string" || typeof value === "bigint") yield found;
    if (!(value instanceof Map || Array.isArray(value)) || seen.has(value)) continue;
    seen.add(value);
    for (const step of value.keys()) waiting.push(childOf(found, step, parsed));
  }
}

/** A value of several lines, or one that starts under its key, has the secret further down. */
function lineHolding({ value, line }: Match, first: number, lines: readonly string[]): number {
  const start = value.split("\n")[0];
  const inBlock = first + line;
  const likely = line === 1 ? [first, inBlock, inBlock + 1] : [inBlock, inBlock - 1, inBlock + 1];
  return likely.find((each) => lines[each - 1]?.includes(start)) ?? first;
}

/** The lines of its matches count from the value's first. */
function* secretsOfScalar(scalar: Found, value: string, setting: Setting): Iterable<Match> {
  const { names, looseNames } = namesOf(scalar);
  if (
    (secretSectionOf(scalar) === "stringData" && isSecretEntry(String(scalar.step), value)) ||
    names.some((name) => isSecretValue(name, value, setting)) ||
    looseNames.some((name) => isSecretValue(name, value, setting, "doubtful"))
  ) yield { kind: "assignment", value, line: 1 };
  // A script, a notebook's cell, a file in a ConfigMap, or Compose's `NAME=value`.
  const inner = setting === "translations" ? setting : isInCodeCell(scalar) ? "code" : "prose";
  for (const match of matchesInLines(value.split("\n"), inner)) if (match.kind !== "private-key") yield match;
}

function isInCodeCell({ parent, value }: Found): boolean {
  const isCode = (holder?: Found): boolean => holder?.value instanceof Map && holder.value.get("cell_type") === "code";
  return !/^\s*[%!]/.test(String(value)) && (isCode(parent) || isCode(parent?.parent));
}

function namesOf({ parent, step }: Found): { names: string[]; looseNames: string[] } {
  const holderName = nameOf(parent);
  if (typeof step === "number") {
    // A command's words: `["--password", "…"]`.
    const flag = String((parent!.value as Json[])[step - 1]).match(/^--?[\w-]+$/) ?? [];
    return { names: [], looseNames: [holderName, ...flag] };
  }
  if (step === undefined) return { names: [], looseNames: [] };
  if (!VALUE_MEMBER.test(step)) {
    const isOneOfSeveral = COLLECTION.test(holderName) && typeof parent!.step === "string" && !PUBLIC_ENTRY.test(step);
    return { names: [step], looseNames: isOneOfSeveral ? [holderName] : [] };
  }
  const members = [...parent!.value as Map<string, Json>];
  const given = members.flatMap(([key, name]) => NAME_MEMBER.test(key) && typeof name === "string" ? name : []);
  return { names: given.length > 0 ? given : [holderName], looseNames: [] };
}

/** An item goes by its list's name. */
function nameOf(found: Found | undefined): string {
  return typeof found?.step === "number" ? nameOf(found.parent) : found?.step ?? "";
}

/** The member of a Kubernetes Secret that holds the value: `data` or `stringData`. */
function secretSectionOf({ parent }: Found): Step | undefined {
  const object = parent?.parent?.value;
  return object instanceof Map && object.get("kind") === "Secret" ? parent!.step : undefined;
}

/** Whatever its name, an entry of a Secret is one if it looks it. */
function isSecretEntry(name: string, value: string): boolean {
  if (tellingOf(name)) return isSecretValue("PASSWORD", value, "settings");
  return !PUBLIC_ENTRY.test(name) && isOpaque(value) && !isStandIn(value);
}

/** A Secret's `data` and a kubeconfig's key are in Base64. Nothing for any other value. */
async function secretsOfEncoded(scalar: Found, written: string): Promise<Match[] | undefined> {
  const name = String(scalar.step);
  const digits = written.replace(/[\s=]/g, "");
  const isEncoded = secretSectionOf(scalar) === "data" || name === "client-key-data";
  if (!isEncoded || !BASE64.test(digits) || digits.length % 4 === 1) return undefined;
  const text = atob(digits).trim();
  const [inner] = [
    ...matchesInLines(text.split("\n"), "settings"),
    ...mayHoldToken(text) ? await ruleSetMatches(name, text) : [],
  ];
  const isRawKey = /[^\s!-~]/.test(text) && text.length >= 16 && !PUBLIC_ENTRY.test(name);
  const kind = inner?.kind ?? (isRawKey || isSecretEntry(name, text) ? "assignment" : undefined);
  return kind ? [{ kind, value: written, line: 1 }] : [];
}
