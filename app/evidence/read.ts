/** Sources in, evidence out. */
import { diagnosticsOf, Fault, type Message } from "../../core/diagnostic.ts";
import { Evidence } from "../../core/store/evidence.ts";
import { refusal, refusing } from "../refusal.ts";
import { Transcoder } from "../system/encoding.ts";
import { entryAt, fileFault, shownPath } from "../system/files.ts";
import type { Selector } from "./documents/select.ts";
import { checkEvidence } from "./checks.ts";
import { formatNamed } from "./format.ts";
import { today } from "../system/clock.ts";
import { filesOf } from "./matching.ts";
import { messages } from "./messages.ts";
import { type FileOptions, type ReadEvidence, readFile } from "./read_file.ts";
import { type Source, sourceOfFlag, STANDARD_INPUT } from "./source.ts";
import { addBelowEmptyLists, checkTypesAgree } from "./whole.ts";

export type { ReadEvidence };

export interface EvidenceOptions extends FileOptions {
  /** Read after the others, each unless those gave its relation. */
  readonly defaults?: readonly Source[];
  /** Hears of each file before it is opened, and throws if the call may not read it. */
  readonly confine?: (path: string) => unknown;
  /** What `hoy()` gives, in place of the clock's day. */
  readonly today?: string;
}

/** A string is what `--con` takes, and is read as `options` say. A `Source` has options of its own. */
export async function readEvidence(
  inputs: ReadonlyArray<string | Source>,
  options: EvidenceOptions,
): Promise<ReadEvidence> {
  const evidence = new Evidence(options.limits);
  const result: ReadEvidence = { evidence, notes: [] };
  evidence.today = options.today ?? today();
  const seen = new Map<string, boolean>();
  const flattened = new Set<string>();
  const read = async (source: Source, closed?: ReadonlySet<string>): Promise<void> => {
    const known = evidence.relations.size;
    await readSource(source, result, options, seen, closed);
    if (source.options.flatten) { for (const name of [...evidence.relations.keys()].slice(known)) flattened.add(name); }
  };
  for (const input of inputs) await read(typeof input === "string" ? sourceOfFlag(input, options) : input);
  const given = new Set(evidence.relations.keys());
  for (const source of options.defaults ?? []) {
    if (source.relation === undefined || !given.has(source.relation)) await read(source, given);
  }
  const { expectations = new Map() } = options;
  addBelowEmptyLists(evidence, flattened, expectations.keys());
  refusing("evidencia_invalida", () => checkTypesAgree(evidence, expectations));
  result.notes.push(...refusing("evidencia_invalida", () => checkEvidence(evidence, expectations)));
  return result;
}

/** `seen` says of each reading so far whether its file was written out. Rows for a relation in `closed` are dropped. */
async function readSource(
  source: Source,
  result: ReadEvidence,
  options: EvidenceOptions,
  seen: Map<string, boolean>,
  closed?: ReadonlySet<string>,
): Promise<void> {
  const { encoding, readAs } = source.options;
  refusing("uso_invalido", () => [new Transcoder(encoding), readAs === undefined || formatNamed(readAs)]);
  const jsonPath = await jsonPathOf(source);
  const rowsBefore = rowCount(result.evidence);
  const files = await filesOf(source, result.notes).catch((error) => {
    throw refusal("evidencia_invalida", error);
  });
  const hasContent = files.some(({ path }) => (entryAt(path, true)?.size ?? 0) > "\r\n".length);
  for (const { path, isNamed } of files) {
    options.confine?.(path);
    const file = path === STANDARD_INPUT ? "stdin" : path;
    const transcoder = new Transcoder(encoding);
    const guess = (): Message[] => transcoder.hasGuessed ? [messages.guessedEncoding(shownPath(file))] : [];
    try {
      const reading = readingOf(path, source);
      if (seen.get(reading) && isNamed && !closed) throw new Fault(messages.givenTwice(path));
      if (seen.has(reading)) continue;
      seen.set(reading, isNamed);
      await readFile(
        { path, source, jsonPath, transcoder, closed, isNamed, isAmongOthers: !isNamed && hasContent },
        result,
        options,
      );
      result.notes.push(...guess());
    } catch (error) {
      const hints = guess().map((message) => ({ message }));
      throw refusal("evidencia_invalida", new Fault([...diagnosticsOf(fileFault(error, file)), ...hints]));
    }
  }
  if (jsonPath?.hint && rowCount(result.evidence) === rowsBefore) result.notes.push(jsonPath.hint);
}

async function jsonPathOf({ selector }: Source): Promise<Selector | undefined> {
  if (!selector?.startsWith("$")) return undefined;
  const { Selector } = await import("./documents/select.ts");
  return refusing("uso_invalido", () => new Selector(selector));
}

function rowCount({ relations }: Evidence): number {
  return [...relations.values()].reduce((sum, table) => sum + table.length, 0);
}

/** The same for two readings that would give the same rows twice. Standard input can be read only once. */
function readingOf(path: string, { relation, selector }: Source): string {
  if (path === STANDARD_INPUT) return path;
  const entry = entryAt(path, true);
  return JSON.stringify([entry?.ino ? [entry.dev, entry.ino] : path, relation, selector]);
}
