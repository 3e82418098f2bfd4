/** Ed25519 signatures on flat statements, and the keys that make and vouch for them. It observes; measures judge. */
import { join } from "node:path";
import { leadsInside } from "./containment.ts";
import { userConfigFolder } from "./user_folders.ts";
import { Fault } from "../../core/diagnostic.ts";
import { compareText } from "../../core/value.ts";
import type { SourceText } from "../../dsl/document.ts";
import { decodeText } from "./encoding.ts";
import { environmentVariable } from "./environment.ts";
import { entryAt, fromRoot, readSource, shownPath } from "./files.ts";
import { createFile } from "./writing.ts";
import { commitOf, filesAt } from "./git.ts";
import { messages as systemMessages } from "./messages.ts";
import { messages } from "./signing_messages.ts";

/** Where a repository keeps its trusted keys. They count only as a commit has them, never as the tree does. */
export const TRUSTED_KEYS_FILE = ".oracle/trusted_keys";
const FORMAT = "oracle.firma/v1";

export type Statement = Readonly<Record<string, string>>;

/** What is stored, as JSON. */
export interface Signed {
  readonly format: typeof FORMAT;
  /** Signed too, so that a signature made for one use is no good for another. */
  readonly purpose: string;
  readonly statement: Statement;
  readonly key: string;
  readonly signature: string;
}

export interface Signer {
  readonly publicKey: string;
  sign(purpose: string, statement: Statement): Promise<Signed>;
}

/** The name of each public key. */
export type TrustedKeys = ReadonlyMap<string, string>;

export interface Verified {
  /** `ilegible`: not a signature for this purpose. `falsa`: it does not verify. `ajena`: it does, with an untrusted key. */
  readonly state: "ilegible" | "falsa" | "ajena" | "confiable";
  /** The trusted key's name, or else the key. */
  readonly signer: string;
  /** Empty unless the signature verifies. */
  readonly statement: Statement;
}

const toBase64 = (bytes: ArrayBuffer): string => btoa(String.fromCharCode(...new Uint8Array(bytes)));
const fromBase64 = (text: string): Uint8Array<ArrayBuffer> => Uint8Array.from(atob(text), (char) => char.charCodeAt(0));

function signedBytes(purpose: string, statement: Statement): Uint8Array<ArrayBuffer> {
  const entries = Object.entries(statement).sort(([a], [b]) => compareText(a, b));
  return new TextEncoder().encode(JSON.stringify([FORMAT, purpose, entries]));
}

export function defaultKeyPath(): string {
  const named = environmentVariable("ORACLE_SIGNING_KEY");
  if (named) return named;
  const folder = userConfigFolder();
  if (!folder) throw new Fault(messages.noHome());
  return join(folder, "oracle", "signing_key");
}

function refuseInside(root: string | undefined, path: string): void {
  if (root !== undefined && leadsInside(root, path)) throw new Fault(messages.privateKeyInside(shownPath(path), root));
}

/** Writes `path` and `path.pub`, over nothing and never under `root`, and returns the line of the second. */
export async function generateKey(path: string, name: string, root: string | undefined): Promise<string> {
  refuseInside(root, path);
  const taken = [path, `${path}.pub`].find((each) => entryAt(each));
  if (taken) throw new Fault(systemMessages.exists(shownPath(taken)));
  const pair = await crypto.subtle.generateKey("Ed25519", true, ["sign", "verify"]) as CryptoKeyPair;
  const secret = toBase64(await crypto.subtle.exportKey("pkcs8", pair.privateKey));
  const line = `ed25519 ${toBase64(await crypto.subtle.exportKey("raw", pair.publicKey))} ${name.replace(/\s+/g, " ")}`;
  const pem = ["-----BEGIN", "-----END"].map((mark) => `${mark} PRIVATE KEY-----\n`).join(`${secret}\n`);
  createFile(path, pem, 0o600);
  try {
    createFile(`${path}.pub`, `${line.trim()}\n`);
  } catch (error) {
    // Alone, it would be of no use, and would stop the next try.
    Deno.removeSync(fromRoot(path));
    throw error;
  }
  return line.trim();
}

/** A key under `root` is refused. */
export async function loadSigner(path: string, root: string | undefined): Promise<Signer> {
  refuseInside(root, path);
  if (!entryAt(path, true)) throw new Fault(messages.noPrivateKey(shownPath(path)));
  const pem = readSource(path).text.replace(/-----[A-Z ]+-----|\s/g, "");
  try {
    const secret = await crypto.subtle.importKey("pkcs8", fromBase64(pem), "Ed25519", true, ["sign"]);
    const key = `${(await crypto.subtle.exportKey("jwk", secret)).x!.replaceAll("-", "+").replaceAll("_", "/")}=`;
    return {
      publicKey: key,
      async sign(purpose, statement) {
        const signature = toBase64(await crypto.subtle.sign("Ed25519", secret, signedBytes(purpose, statement)));
        return { format: FORMAT, purpose, statement, key, signature };
      },
    };
  } catch {
    throw new Fault(messages.badPrivateKey(shownPath(path)));
  }
}

/** `stored` is any parsed JSON. */
export async function verify(stored: unknown, purpose: string, trusted: TrustedKeys): Promise<Verified> {
  if (!isSigned(stored) || stored.purpose !== purpose) return { state: "ilegible", signer: "", statement: {} };
  const { key, signature, statement } = stored, signer = trusted.get(key) || key;
  try {
    const publicKey = await crypto.subtle.importKey("raw", fromBase64(key), "Ed25519", false, ["verify"]);
    if (await crypto.subtle.verify("Ed25519", publicKey, fromBase64(signature), signedBytes(purpose, statement))) {
      return { state: trusted.has(key) ? "confiable" : "ajena", signer, statement };
    }
  } catch {
    // A key or a signature of the wrong shape verifies nothing.
  }
  return { state: "falsa", signer, statement: {} };
}

function isSigned(stored: unknown): stored is Signed {
  const { format, key, signature, statement } = Object(stored);
  return format === FORMAT && typeof statement === "object" && statement !== null &&
    [key, signature, ...Object.values(statement)].every((each) => typeof each === "string");
}

export interface Trust {
  /** The tree under judgement. */
  readonly root: string;
  /** A file of keys outside it; else `$ORACLE_TRUSTED_KEYS`. */
  readonly keysFile?: string;
  /** A git ref whose `.oracle/trusted_keys`, from `root`, counts too. */
  readonly base?: string;
}

/** Empty only when no file is named and the ref has none. */
export async function trustedKeys({ root, keysFile, base }: Trust): Promise<TrustedKeys> {
  const named = keysFile ?? environmentVariable("ORACLE_TRUSTED_KEYS"), sources: SourceText[] = [];
  if (named !== undefined) {
    if (leadsInside(root, named)) throw new Fault(messages.trustedKeysInside(shownPath(named)));
    sources.push(readSource(named));
  }
  if (base !== undefined) {
    const bytes = (await filesAt(root, await commitOf(root, base), [TRUSTED_KEYS_FILE])).get(TRUSTED_KEYS_FILE);
    if (bytes) sources.push({ file: `${base}:${TRUSTED_KEYS_FILE}`, text: decodeText(bytes) });
  }
  return new Map(sources.flatMap(keysIn));
}

function keysIn({ file, text }: SourceText): [string, string][] {
  const keys = text.split("\n").flatMap((line, i): [string, string][] => {
    if (/^\s*(#|$)/.test(line)) return [];
    const found = /^ed25519\s+([A-Za-z0-9+/]{43}=)(?:\s+(.*))?$/.exec(line.trim());
    // The line is not quoted, since it may be a private key given by mistake.
    if (!found) throw new Fault({ ...messages.badPublicKey(), file, span: { line: i + 1, column: 1, length: 1 } });
    return [[found[1], found[2] ?? ""]];
  });
  if (keys.length === 0) throw new Fault(messages.noKeys(file));
  return keys;
}
