/** One file, to the reader of its format. */
import { join } from "node:path";
import { Fault, type Message } from "../../core/diagnostic.ts";
import type { Limits } from "../../core/limits.ts";
import type { Evidence } from "../../core/store/evidence.ts";
import { suggest } from "../../core/suggest.ts";
import type { Transcoder } from "../system/encoding.ts";
import { entryAt, fromRoot, shownPath } from "../system/files.ts";
import { appendToFile } from "../system/writing.ts";
import { Scratch } from "../system/scratch.ts";
import { type ByteSource, checkSize, peeked, type Pieces, plainPieces, transcoded } from "./bytes.ts";
import type { Selector } from "./documents/select.ts";
import { type Format, formatByMagic, formatByName, formatNamed, splitName } from "./format.ts";
import { Intake, type Origin, type ReadOptions } from "./intake.ts";
import { messages } from "./messages.ts";
import type { TextInput } from "./reader.ts";
import { formatOfText, refuseUnreadable } from "./sniff.ts";
import { type Source, STANDARD_INPUT } from "./source.ts";

const SAMPLE_BYTES = 1 << 16;
const MAGIC_BYTES = 32;

export interface FileOptions extends ReadOptions {
  readonly limits: Limits;
  /** What `-` stands for, in place of our own standard input. */
  readonly standardInput?: Uint8Array;
  /** `total` is 0 for a pipe. */
  readonly onProgress?: (file: string, bytes: number, total: number) => void;
}

/** The evidence, and remarks on how it was read. */
export interface ReadEvidence {
  readonly evidence: Evidence;
  readonly notes: Message[];
}

interface FileToRead {
  readonly path: string;
  readonly source: Source;
  /** The source's selector, if it is a JSONPath. */
  readonly jsonPath?: Selector;
  readonly transcoder: Transcoder;
  readonly closed?: ReadonlySet<string>;
  /** It was written out, not found by a search. */
  readonly isNamed: boolean;
  /** A search found it, and also a file that is not empty. */
  readonly isAmongOthers: boolean;
}

/** A file's bytes, unzipped. `path` is where they can be read again, which a pipe's cannot. */
interface Content {
  readonly pieces: Pieces;
  readonly isZipped: boolean;
  readonly path?: string;
}

export async function readFile(
  toRead: FileToRead,
  { evidence, notes }: ReadEvidence,
  { limits, expectations, purpose, standardInput, onProgress }: FileOptions,
): Promise<void> {
  const { path, source, closed } = toRead;
  const isPipe = path === STANDARD_INPUT;
  const entry = isPipe ? undefined : entryAt(path, true);
  const size = entry?.size ?? 0;
  checkSize(size, limits);
  using opened = isPipe ? undefined : Deno.openSync(fromRoot(path));
  const file = isPipe ? "stdin" : shownPath(path);
  const onRead = (read: number) => onProgress?.(file, read, size);
  const options = { ...source.options, expectations, purpose, closed, onRead };
  const intake = new Intake(evidence, file, originOf(toRead, size), options, notes);

  const bytes = opened ?? (standardInput ? sourceOf(standardInput) : Deno.stdin);
  const content = { ...await plainPieces(bytes, limits, onRead), path: entry?.isFile ? fromRoot(path) : undefined };
  await readContent(toRead, content, intake);
  await intake.convertDeclared(async (...what) => (await import("./table/retype.ts")).retyped(...what));
  intake.finish(closed);
}

function originOf({ path, source, jsonPath, closed, isNamed }: FileToRead, size: number): Origin {
  return {
    given: source.relation,
    size,
    isAlone: source.relation === undefined && isNamed && !closed,
    stem: path === STANDARD_INPUT ? undefined : splitName(path).stem,
    part: jsonPath ? undefined : source.selector,
  };
}

async function readContent(toRead: FileToRead, { pieces, isZipped, path }: Content, intake: Intake): Promise<void> {
  const { source: { options: { readAs } }, jsonPath, transcoder, isAmongOthers } = toRead;
  const start = await peeked(pieces, MAGIC_BYTES);
  const named = readAs === undefined ? formatByName(toRead.path) : formatNamed(readAs);
  const binary = formatByMagic(start.head, named);
  if (binary && jsonPath) throw new Fault(messages.noSelectors(binary.name));
  if (binary) return readBinary(binary, isZipped || path === undefined ? start.all : path, intake);
  refuseUnreadable(start.head);
  if (named?.magic) throw new Fault(start.head.length === 0 ? messages.empty() : messages.notOfFormat(named.name));
  const { head, isWhole, all } = await peeked(transcoded(start.all, transcoder), SAMPLE_BYTES);
  const sample = new TextDecoder().decode(head.subarray(0, SAMPLE_BYTES));
  if (isWhole && sample.trim() === "" && !(isAmongOthers && named?.mayBeEmpty)) throw new Fault(messages.empty());
  const format = textFormat(toRead, named, sample, intake.options);
  await readText(format, { pieces: all, head, sample, isWhole, path }, jsonPath, intake);
}

function textFormat(
  { path, source, jsonPath }: FileToRead,
  named: Format | undefined,
  sample: string,
  options: ReadOptions,
): Format {
  if (options.readAs !== undefined) return named!;
  const isRaw = { json: jsonPath !== undefined || options.flatten === true, xml: jsonPath !== undefined };
  const known = [...options.expectations?.values() ?? []].flatMap((
    { read, declared },
  ) => [...read, ...declared.keys()]);
  return formatOfText({ path, named, sample, isRaw, known, hasRelation: source.relation !== undefined });
}

async function readText(
  format: Format,
  input: TextInput,
  jsonPath: Selector | undefined,
  intake: Intake,
): Promise<void> {
  const reader = await format.load();
  const { part } = intake.origin;
  if (part !== undefined && !reader.parts?.includes(part)) {
    throw new Fault(
      reader.parts ? messages.noSuchPart(part, suggest(part, reader.parts)) : messages.notAJsonPath(part),
    );
  }
  if (jsonPath === undefined && reader.readText) return reader.readText(input, intake);
  if (!reader.parse) throw new Fault(messages.noSelectors(format.name));
  await (await import("./documents/rows.ts")).readDocuments(reader, input.pieces, intake, jsonPath);
}

/** `content` is a path, or the bytes of what has none. */
async function readBinary(format: Format, content: string | Pieces, intake: Intake): Promise<void> {
  const reader = await format.load();
  if (typeof content === "string") return reader.readFile!(content, intake);
  using scratch = new Scratch("oracle-input-");
  const copy = join(scratch.path, "input");
  for await (const piece of content) appendToFile(copy, piece);
  await reader.readFile!(copy, intake);
}

function sourceOf(bytes: Uint8Array): ByteSource {
  let left = bytes;
  return {
    readSync(into) {
      const piece = left.subarray(0, into.length);
      into.set(piece);
      left = left.subarray(piece.length);
      return piece.length || null;
    },
  };
}
