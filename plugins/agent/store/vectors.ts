/** Embeddings that were already paid for. Each belongs to the space of one model, and is compared only within it. */
import type { Database } from "./database.ts";

const SPACES_KEPT = 4;
/** The same weights on other hardware, or in a mild quantisation, stay above it. */
const SAME_MODEL = 0.99;

export const VECTOR_TABLES = `
  CREATE TABLE spaces (id INTEGER PRIMARY KEY AUTOINCREMENT, model TEXT NOT NULL, fingerprint BLOB NOT NULL);
  CREATE TABLE vectors (space INTEGER NOT NULL, sha256 TEXT NOT NULL, vector BLOB NOT NULL, PRIMARY KEY (space, sha256));`;

/** Of length 1. */
export type Vector = Float32Array;

export function cosine(a: Vector, b: Vector): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

export class VectorStore {
  constructor(private readonly database: Database) {}

  /** A server may put another model behind a name, so a space is also known by the vector of a fixed text. */
  spaceOf(model: string, fingerprint: Vector): number {
    const { database } = this;
    return database.change(() => {
      const known = database.all<{ id: number; fingerprint: Uint8Array }>("SELECT * FROM spaces WHERE model = ?", model)
        .find((space) => {
          const stored = vectorIn(space.fingerprint);
          return stored.length === fingerprint.length && cosine(stored, fingerprint) >= SAME_MODEL;
        });
      if (known) return known.id;
      const id = database.insert("INSERT INTO spaces (model, fingerprint) VALUES (?, ?)", model, bytesOf(fingerprint));
      database.all("DELETE FROM vectors WHERE space <= ?", id - SPACES_KEPT);
      database.all("DELETE FROM spaces WHERE id <= ?", id - SPACES_KEPT);
      return id;
    });
  }

  /** The vectors that it has of those texts, by their hash. It drops the others, which no lesson needs any more. */
  keepOnly(space: number, hashes: readonly string[]): Map<string, Vector> {
    const { database } = this;
    const wanted = JSON.stringify(hashes);
    database.all(
      "DELETE FROM vectors WHERE space = ? AND sha256 NOT IN (SELECT value FROM json_each(?))",
      space,
      wanted,
    );
    const rows = database.all<{ sha256: string; vector: Uint8Array }>("SELECT * FROM vectors WHERE space = ?", space);
    return new Map(rows.map(({ sha256, vector }) => [sha256, vectorIn(vector)]));
  }

  add(space: number, vectors: ReadonlyMap<string, Vector>): void {
    this.database.change(() => {
      for (const [hash, vector] of vectors) {
        this.database.all("INSERT OR REPLACE INTO vectors VALUES (?, ?, ?)", space, hash, bytesOf(vector));
      }
    });
  }
}

function bytesOf(vector: Vector): Uint8Array {
  return new Uint8Array(vector.buffer, vector.byteOffset, vector.byteLength);
}

function vectorIn(bytes: Uint8Array): Vector {
  return new Float32Array(bytes.slice().buffer, 0, bytes.length >> 2);
}
