/** A round's progress on disk: to resume it, to reuse it, and to merge its shards. */
import { dirname } from "node:path";
import { entryAt, readSource, shownPath } from "../../app/system/files.ts";
import { makeFolder, replaceFile } from "../../app/system/writing.ts";
import { sha256 } from "../../app/system/hash.ts";
import { Fault } from "../../core/diagnostic.ts";
import { differences, fingerprint, type Identity } from "./identity.ts";
import { messages } from "./messages.ts";
import type { Plan, Result, Summary } from "./model.ts";
import type { Part } from "./reuse/parts.ts";

const SCHEMA = "oracle.mutacion-codigo/v1";
/** It goes up when something stops counting as a kill. */
const JUDGEMENT = 2;
const OPENING = new RegExp(`^\\{\\s*"esquema":\\s*"${SCHEMA}"`);

export interface Manifest {
  readonly esquema: typeof SCHEMA;
  /** Older manifests lack it. */
  readonly juicio?: number;
  readonly estado: "en_curso" | "completa";
  readonly identidad: Identity;
  readonly huella: string;
  readonly completados: readonly Result[];
  readonly huella_completados: string;
  /** Lists of parts that results share, each under its hash. Older manifests lack it. */
  readonly usos?: Readonly<Record<string, readonly Part[]>>;
  /** Once the round has ended. */
  readonly ronda?: Summary;
  readonly huella_ronda?: string;
}

/** By its first bytes. Manifests are no part of the tree, or each shard's would change the next one's identity. */
export function isManifest(path: string): boolean {
  try {
    using file = Deno.openSync(path);
    const opening = new Uint8Array(100);
    file.readSync(opening);
    return OPENING.test(new TextDecoder().decode(opening));
  } catch {
    return false;
  }
}

export function readManifest(path: string): Manifest {
  const manifest = parsed(readSource(path).text);
  if (!manifest) throw new Fault(messages.badManifest(shownPath(path)));
  return manifest;
}

function parsed(text: string): Manifest | undefined {
  try {
    const manifest: Manifest = JSON.parse(text);
    const { esquema, identidad, huella, completados, huella_completados, ronda, huella_ronda } = manifest;
    const isSound = esquema === SCHEMA && fingerprint(identidad) === huella && Array.isArray(completados) &&
      fingerprint(completados) === huella_completados && (ronda && fingerprint(ronda)) === huella_ronda;
    return isSound ? manifest : undefined;
  } catch {
    return undefined;
  }
}

export type Uses = Map<string, readonly Part[]>;

export interface Earlier {
  readonly same: readonly Result[];
  /** Those of a round that differs, which hold if what each depends on is unchanged. */
  readonly others: readonly Result[];
  readonly uses: Uses;
}

/**
 * The results that may be taken over. A time-out or a crash may have been the machine's doing, so those run again,
 * as do the kills of an Oracle that judged otherwise.
 */
export function earlierResults({ path, mode }: NonNullable<Plan["manifest"]>, identity: Identity): Earlier {
  const isThere = Boolean(entryAt(path, true)?.size);
  if (mode !== "resume" && isThere && !isManifest(path)) throw new Fault(messages.notOurs(shownPath(path)));
  const manifest = mode === "resume"
    ? readManifest(path)
    : mode === "cache" && isThere && parsed(readSource(path).text);
  if (!manifest) return { same: [], others: [], uses: new Map() };
  const uses = new Map(Object.entries(manifest.usos ?? {}).filter(([key, parts]) => key === keyOfParts(parts)));
  const changed = differences(manifest.identidad, identity);
  const judged = manifest.completados.filter(({ timeout, error_arnes, murio }) =>
    !timeout && !error_arnes && (!murio || manifest.juicio === JUDGEMENT)
  );
  if (changed.length === 0) return { same: judged, others: [], uses };
  if (mode === "resume") throw new Fault(messages.otherRound(shownPath(path), changed.join(", ")));
  return { same: [], others: judged.filter(({ clave }) => clave), uses };
}

export function keyOfParts(parts: readonly Part[]): string {
  return sha256(JSON.stringify(parts)).slice(0, 24);
}

/** A function that saves the round so far, atomically. */
export function manifestWriter(
  path: string,
  identidad: Identity,
  uses: Uses,
): (done: readonly Result[], ronda?: Summary) => void {
  const huella = fingerprint(identidad);
  makeFolder(dirname(path));
  return (completados, ronda) => {
    const used = new Set(completados.flatMap(({ usos = [] }) => usos));
    const manifest: Manifest = {
      esquema: SCHEMA,
      juicio: JUDGEMENT,
      estado: ronda ? "completa" : "en_curso",
      identidad,
      huella,
      completados,
      huella_completados: fingerprint(completados),
      usos: used.size > 0 ? Object.fromEntries([...uses].filter(([key]) => used.has(key))) : undefined,
      ronda,
      huella_ronda: ronda && fingerprint(ronda),
    };
    replaceFile(path, `${JSON.stringify(manifest)}\n`);
  };
}
