/** An xlsx or ods workbook: a relation for each sheet. */
// @ts-types="@e965/xlsx"
import XLSX from "@e965/xlsx/dist/xlsx.mini.min.js";
import type { WorkBook } from "@e965/xlsx";
import { Fault } from "../../../core/diagnostic.ts";
import { type Limits, overLimit } from "../../../core/limits.ts";
import type { Intake } from "../intake.ts";
import { messages } from "./messages.ts";
import { readParts } from "./parts.ts";
import { namesAny, readSheet } from "./sheet.ts";
import { Sheet } from "./sheet_cells.ts";

/** What `bookFiles` adds, and what the library's types leave out. */
interface Unpacked extends WorkBook {
  readonly files?: Readonly<Record<string, { readonly content?: Uint8Array }>>;
  readonly Workbook?: WorkBook["Workbook"] & { readonly CalcPr?: { readonly fullCalcOnLoad?: unknown } };
}

/** A formula of numbers, with no value after it. */
const NO_VALUE =
  /<(?:\w+:)?c(?![^>]*t="str")(?: [^>]*)?>\s*<(?:\w+:)?f\b[^<]*(?:<\/(?:\w+:)?f>)?\s*(?:<(?:\w+:)?v\s*(?:\/>|><\/(?:\w+:)?v>)\s*)?<\/(?:\w+:)?c>/;

export async function readWorkbook(path: string, intake: Intake): Promise<void> {
  const book = opened(await Deno.readFile(path), intake.evidence.limits);
  const settings = {
    isFrom1904: Boolean(book.Workbook?.WBProps?.date1904),
    asksToCompute: /^(1|true)$/.test(String(book.Workbook?.CalcPr?.fullCalcOnLoad)),
    lacksValues: Object.entries(book.files ?? {}).some(([name, { content }]) =>
      /worksheets\/[^/]+\.xml$/.test(name) && content &&
      NO_VALUE.test(new TextDecoder().decode(Uint8Array.from(content)))
    ),
    isDateFormat: XLSX.SSF.is_date,
  };
  const sheets = new Map(book.SheetNames.map((name) => {
    if (!book.Sheets[name]) throw new Fault(messages.damaged("xlsx", name));
    return [name, new Sheet(book.Sheets[name], settings)];
  }));
  const parts = [...sheets].map(([name, sheet], i) => ({
    name,
    isAside: Boolean(book.Workbook?.Sheets?.[i]?.Hidden) || sheet.columns.length === 0,
    names: (fields: readonly string[]) => namesAny(sheet, fields),
  }));
  readParts(parts, intake, (name, table) => readSheet(sheets.get(name)!, table, intake));
}

function opened(bytes: Uint8Array, limits: Limits): Unpacked {
  if (unpackedSize(bytes) > limits.bytes_por_documento) {
    throw new Fault(overLimit("bytes_por_documento", limits, "el libro, descomprimido,", "the workbook, unpacked,"));
  }
  // The library prints its doubts about number formats.
  const { error: print } = console;
  console.error = () => {};
  try {
    return XLSX.read(bytes, {
      dense: true,
      cellNF: true,
      cellHTML: false,
      sheetStubs: true,
      nodim: true,
      bookFiles: true,
    });
  } catch (error) {
    // The library throws strings too.
    throw new Fault(messages.notAWorkbook(error instanceof Error ? error.message : String(error)));
  } finally {
    console.error = print;
  }
}

/** By the zip's own directory, since the library unpacks everything before it looks at anything. */
function unpackedSize(bytes: Uint8Array): number {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let end = bytes.length - 22;
  while (end >= 0 && view.getUint32(end, true) !== 0x06054b50) end--;
  if (end < 0) throw new Fault(messages.damaged("xlsx", "zip"));
  let total = 0;
  for (let at = view.getUint32(end + 16, true); at + 46 <= end && view.getUint32(at, true) === 0x02014b50;) {
    const size = view.getUint32(at + 24, true);
    const extra = at + 46 + view.getUint16(at + 28, true);
    // In Zip64 the size is the first thing in the entry's extra field.
    total += size === 0xffffffff && extra + 12 <= end ? Number(view.getBigUint64(extra + 4, true)) : size;
    at = extra + view.getUint16(at + 30, true) + view.getUint16(at + 32, true);
  }
  return total;
}
