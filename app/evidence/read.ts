import { diagnosticsOf, Fault, type Message } from "../../core/diagnostic.ts";
import type { Limits } from "../../core/limits.ts";
import { Evidence } from "../../core/store/evidence.ts";
import { refusal, refusing } from "../refusal.ts";
import { Transcoder } from "../system/encoding.ts";
import { entryAt, fileFault, shownPath } from "../system/files.ts";
import { type ByteSource, checkSize, peeked, type Pieces, textPieces } from "./bytes.ts";
import { formatOf, splitName } from "./format.ts";
import { splitInput } from "./input.ts";
import { Intake, type ReadOptions } from "./intake.ts";
import { readJsonEvidence } from "./json/read.ts";
import { messages } from "./messages.ts";

const SAMPLE_BYTES = 1 << 16;
const STANDARD_INPUT = "-";

export interface EvidenceOptions extends ReadOptions {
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

/** Each of `inputs` is a path, `-`, or either after `relation=`. */
export async function readEvidence(inputs: readonly string[], options: EvidenceOptions): Promise<ReadEvidence> {
  const result: ReadEvidence = { evidence: new Evidence(options.limits), notes: [] }, seen = new Set<string>();
  for (const input of inputs) {
    const { name: given, path } = splitInput(input);
    const transcoder = refusing("uso_invalido", () => new Transcoder(options.encoding));
    try {
      const entry = path === STANDARD_INPUT ? undefined : entryAt(path, true);
      const identity = entry?.ino ? `${entry.dev}:${entry.ino}` : path;
      if (seen.has(identity)) throw new Fault(messages.givenTwice(path));
      seen.add(identity);
      checkSize(entry?.size ?? 0, options.limits);
      const file = path === STANDARD_INPUT ? undefined : Deno.openSync(path);
      try {
        const origin = file
          ? { file: shownPath(path), size: entry?.size ?? 0, ...splitName(path) }
          : { file: "stdin", size: 0, extension: "" };
        const source = file ?? (options.standardInput ? sourceOf(options.standardInput) : Deno.stdin);
        const onRead = (bytes: number) => options.onProgress?.(origin.file, bytes, origin.size);
        await readInto(result, textPieces(source, transcoder, options.limits, onRead), { ...origin, given }, options);
        if (transcoder.hasGuessed) result.notes.push(messages.guessedEncoding(origin.file));
      } finally {
        file?.close();
      }
    } catch (error) {
      const file = path === STANDARD_INPUT ? "stdin" : path;
      const guess = transcoder.hasGuessed ? [{ message: messages.guessedEncoding(shownPath(file)) }] : [];
      throw refusal("evidencia_invalida", new Fault([...diagnosticsOf(fileFault(error, file)), ...guess]));
    }
  }
  return result;
}

export interface Origin {
  readonly file: string;
  readonly size: number;
  readonly extension: string;
  readonly stem?: string;
  readonly given?: string;
}

async function readInto(
  result: ReadEvidence,
  pieces: Pieces,
  origin: Origin,
  options: EvidenceOptions,
): Promise<void> {
  const { limits } = options, intake = new Intake(result.evidence, origin.file, origin, options, result.notes);
  const { head, isWhole, all } = await peeked(pieces, SAMPLE_BYTES);
  const sample = new TextDecoder().decode(head.subarray(0, SAMPLE_BYTES));
  if (isWhole && sample.trim() === "") throw new Fault(messages.empty());
  const format = formatOf(origin.extension, head, sample, origin.given !== undefined, limits);
  if (format === "document" || format === "lines") return readJsonEvidence(all, intake, format);
  if (format === "yaml") return (await import("./yaml.ts")).readYaml(all, intake);
  const wholeLines = isWhole ? sample : sample.slice(0, sample.lastIndexOf("\n") + 1) || sample;
  await (await import("./table/read.ts")).readTable(wholeLines, all, intake, format === "tsv" ? "\t" : ",");
}
