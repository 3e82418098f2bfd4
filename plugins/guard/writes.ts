/** One write of an agent's: whether it may happen. */
import { join, resolve } from "node:path";
import type { Relations } from "../../catalogs/guard/embedded.ts";
import { isInside, physicalPath, within } from "../../app/system/containment.ts";
import { entryAt } from "../../app/system/files.ts";
import { collecting } from "../../core/diagnostic.ts";
import { frozenUnder } from "../gate/mod.ts";
import { judgeGuard, rowsAgainst } from "./judge.ts";
import { Memory } from "./memory.ts";
import type { Guard } from "./model.ts";
import { baselineAt, frozenHashes } from "./store/baseline.ts";
import { readLedger } from "./store/ledger.ts";
import { LEDGER_FOLDER, stateHome } from "./store/places.ts";
import { SETTINGS_FILES, wiringOf } from "./wiring.ts";

export type Protection = "congelado" | "contrato" | "registro" | "ganchos" | "persona";

export interface Write {
  /** Absolute, and as it was written. */
  readonly path: string;
  /** What the file would hold, where that can be told from its present text. */
  readonly result?: (text: string) => string;
  /** What it held before the tool ran, if the agent says. */
  readonly before?: string;
  /** All that is under it goes too. */
  readonly isRemoval?: boolean;
}

export interface WriteVerdict {
  readonly denied?: { readonly file: string; readonly protection: Protection };
  readonly isDiscovery: boolean;
}

/** `acts` are the commands among them that are a person's to run. */
export async function judgeWrites(
  { root }: Guard,
  writes: readonly Write[],
  acts: readonly string[],
): Promise<WriteVerdict> {
  const memory = new Memory(readLedger(root).entries);
  const { pin, session } = memory;
  const baseline = pin && collecting([], () => baselineAt(root, pin));
  const held = new Map<string, Protection>([
    ...writes.length > 0 ? await heldByContracts(root).catch(() => []) : [],
    ...Object.keys(frozenHashes(baseline, session)).map((path) => [join(root, path), "congelado"] as const),
    [join(root, LEDGER_FOLDER), "registro"],
    [join(stateHome(), "guard"), "registro"],
  ]);
  const guardia_escritura = [
    ...acts.map((archivo) => ({ archivo, proteccion: "persona" })),
    ...writes.map((write) => writeRow(root, write, held, memory.wiring)),
  ];
  const [row] = rowsAgainst(judgeGuard({ guardia_escritura }));
  const denied = row && { file: String(row.archivo), protection: row.proteccion as Protection };
  return { denied, isDiscovery: memory.state === "discovery" && writes.length > 0 };
}

/** A contract that is already amiss holds nothing, or nobody could repair it. If they cannot be read, Stop says so. */
async function heldByContracts(root: string): Promise<Array<readonly [string, Protection]>> {
  const contracts = (await frozenUnder(root, { root })).filter(({ report }) => report.exitCode === 0);
  return contracts.flatMap(({ contract, files, isSigned }) =>
    files.filter((path) => isSigned ? entryAt(`${contract.path}.sig`) : path !== contract.path)
      .map((path) => [path, path.startsWith(contract.path) ? "contrato" : "congelado"] as const)
  );
}

function writeRow(
  root: string,
  write: Write,
  held: ReadonlyMap<string, Protection>,
  wiring: string,
): Relations["guardia_escritura"] {
  // A tool may drop `x/..` before the system sees the path, or not.
  const places = [physicalPath(write.path), physicalPath(resolve(write.path))];
  const identities = places.map(identityOf).filter(Boolean);
  const touches = (path: string): boolean => {
    const real = physicalPath(path);
    return identities.includes(identityOf(real)) ||
      places.some((place) => isInside(real, place) || (write.isRemoval && entryAt(real) && isInside(place, real)));
  };
  const settings = SETTINGS_FILES.filter((name) => touches(join(root, name)));
  if (settings.length > 0 && wiring !== "" && wiring === wiringOf(root)) {
    const unwired = settings.find((name) => {
      const path = join(root, name);
      const text = entryAt(path, true)?.isFile ? Deno.readTextFileSync(path) : "";
      return wiringOf(root, { [name]: write.result?.(text) ?? "" }) !== wiring;
    });
    if (unwired) return { archivo: unwired, proteccion: "ganchos" };
  }
  const [path, proteccion] = [...held].find(([each]) => touches(each)) ?? [places[0], "libre"];
  return { archivo: within(root, path) ?? path, proteccion };
}

/** The same for a hard link, and for another spelling on a disk that ignores case. */
function identityOf(path: string): string {
  const entry = entryAt(path, true);
  return entry?.isFile && entry.ino ? `${entry.dev}:${entry.ino}` : "";
}
