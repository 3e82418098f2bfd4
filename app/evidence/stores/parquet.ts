/** A Parquet file: one relation, read a group of rows at a time. */
import { unescape } from "node:querystring";
import { type AsyncBuffer, parquetMetadataAsync, parquetRead, parquetSchema } from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { Fault } from "../../../core/diagnostic.ts";
import { overLimit } from "../../../core/limits.ts";
import { checkSize } from "../bytes.ts";
import type { Intake } from "../intake.ts";
import type { Cell } from "../table/columns.ts";
import { TypedRows } from "../table/typed_rows.ts";
import { messages } from "./messages.ts";
import { asStored, PARSERS, unreadTypeIn, valueReader } from "./parquet_values.ts";

export async function readParquet(path: string, intake: Intake): Promise<void> {
  if (intake.origin.part !== undefined) throw new Fault(messages.onePart(intake.origin.part));
  const table = intake.defaultTable();
  const { limits } = table;
  using opened = Deno.openSync(path);
  const file = bufferOf(opened);
  const metadata = await orDamaged(() => parquetMetadataAsync(file));
  if (metadata.num_rows > limits.filas_por_relacion) {
    throw new Fault(overLimit("filas_por_relacion", limits, "la tabla", "the table"));
  }
  checkSize(metadata.row_groups.reduce((bytes, group) => bytes + Number(group.total_byte_size), 0), limits);

  const nodes = await orDamaged(() => parquetSchema(metadata).children);
  const header = nodes.map(({ element }) => element.name);
  const partitions = new Map([...partitionsOf(intake.file)].filter(([name]) => !header.includes(name)));
  const rows = new TypedRows([...header, ...partitions.keys()], table, intake);
  const readers = nodes.map((node, i) => {
    const type = unreadTypeIn(node);
    if (type && rows.columns[i].rules.isUsed) throw new Fault(messages.unreadType(node.element.name, type));
    return valueReader(node, limits);
  });
  const options = { file, compressors, utf8: false, parsers: PARSERS, metadata: asStored(metadata) };
  let rowStart = 0;
  for (const group of metadata.row_groups) {
    const rowEnd = rowStart + Number(group.num_rows);
    let records: unknown[][] = [];
    await orDamaged(() => parquetRead({ ...options, rowStart, rowEnd, onComplete: (read) => records = read }));
    if (records.length !== rowEnd - rowStart) throw new Fault(messages.damaged("Parquet", `${records.length} rows`));
    for (const record of records) rows.add([...record.map((value, i) => readers[i](value)), ...partitions.values()]);
    rowStart = rowEnd;
  }
  rows.finish();
}

/** Spark and Hive leave a partition's column out of its files, and name a folder `year=2025`. */
function* partitionsOf(path: string): Iterable<[string, Cell]> {
  for (const folder of path.split(/[/\\]/).slice(0, -1)) {
    const [, name, written] = /^(\w+)=(.*)$/.exec(folder) ?? [];
    if (name === undefined) continue;
    const text = unescape(written);
    yield [name, text === "__HIVE_DEFAULT_PARTITION__" ? null : /^-?\d+$/.test(text) ? BigInt(text) : text];
  }
}

/** The library throws plain errors, of every class, at bytes that it does not expect. */
async function orDamaged<T>(read: () => T | Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (error) {
    throw new Fault(messages.damaged("Parquet", (error as Error).message));
  }
}

function bufferOf(file: Deno.FsFile): AsyncBuffer {
  const byteLength = file.statSync().size;
  return {
    byteLength,
    slice(start, end = byteLength) {
      const bytes = new Uint8Array(Math.min(end, byteLength) - start);
      file.seekSync(start, Deno.SeekMode.Start);
      for (let at = 0; at < bytes.length;) at += file.readSync(bytes.subarray(at)) ?? bytes.length;
      return bytes.buffer;
    },
  };
}
