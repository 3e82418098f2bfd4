/** A contract's signature and its signed exceptions, beside what they cover as it is now. */
import type { Project } from "../../app/project/project.ts";
import { parsedJson } from "../../app/settings/json.ts";
import { today } from "../../app/system/clock.ts";
import { decodeText } from "../../app/system/encoding.ts";
import { relativePath, shownPath } from "../../app/system/files.ts";
import { filesAt } from "../../app/system/git.ts";
import { sha256 } from "../../app/system/hash.ts";
import { type Statement, TRUSTED_KEYS_FILE, type TrustedKeys, verify } from "../../app/system/signing.ts";
import type { Relations, Rows } from "../../catalogs/gate/embedded.ts";
import { dayNumber } from "../../core/dates.ts";
import { adjustmentsOf, asOf, fileOfAdjustment, isAdjustment } from "./adjustments.ts";
import type { Contract } from "./contract.ts";
import { atKey } from "./facts.ts";
import { exceptionsPath, fingerprint, frozenPaths, isFile, signaturePath, textAt } from "./files.ts";

export const SIGNATURE_PURPOSE = "task-contract";
export const EXCEPTION_PURPOSE = "gate-exception";

/** Who has a say in the terms. */
export interface Authority {
  readonly root: string;
  readonly trusted: TrustedKeys;
  /** Where the work left the base ref. */
  readonly commit?: string;
  readonly project?: Project;
}

/** The contract's hash covers its budget and command; they stand apart too, so that a witness can say what moved. */
export function termsOf(contract: Contract, root: string): Statement {
  return {
    contract: relativePath(root, contract.path),
    contract_sha256: sha256(contract.text.replaceAll("\r\n", "\n")),
    ...Object.fromEntries(Object.entries(contract.budget).map(([key, limit]) => [`budget.${key}`, String(limit)])),
    test_command: contract.testCommand ?? "",
    ...Object.fromEntries(
      frozenPaths(contract, root).map((path) => [`file:${relativePath(root, path)}`, fingerprint(path)]),
    ),
  };
}

/** One is asked of every contract once there is a key to trust, or a sign that there should be. */
export function needsSignature(contract: Contract, { root, trusted }: Authority): boolean {
  return trusted.size > 0 || isFile(signaturePath(contract.path)) || isFile(`${root}/${TRUSTED_KEYS_FILE}`);
}

export async function sealFacts(contract: Contract, authority: Authority): Promise<Rows> {
  const { root, trusted, commit, project } = authority;
  const path = signaturePath(contract.path);
  if (!needsSignature(contract, authority)) {
    return project && commit
      ? adjustmentFacts(contract, authority, "base", adjustmentsOf(await asOf(project, root, commit)))
      : {};
  }
  const { state, signer, statement } = await verify(parsedJson(textAt(path)), SIGNATURE_PURPOSE, trusted);
  const { signed_at: date = "", ...signed } = statement;
  const actual = termsOf(contract, root);
  const seal = {
    archivo: contract.file,
    firma: isFile(path) ? state : "ausente",
    firmante: signer,
    claves_de_confianza: trusted.size,
    fecha: date,
    fecha_en_base: await dateInBase(path, authority),
  };
  const terms = Object.keys({ ...signed, ...actual }).filter((term) => !isAdjustment(term)).map((term) => ({
    ...atKey(contract, ...term.split(".")),
    termino: term,
    firmado: signed[term] ?? "",
    actual: actual[term] ?? "",
  }));
  return {
    contrato_sello: [seal],
    ...date !== "" && { contrato_termino: terms },
    ...adjustmentFacts(contract, authority, "firma", state === "confiable" ? signed : {}),
  };
}

async function dateInBase(path: string, { root, commit, trusted }: Authority): Promise<string> {
  const name = relativePath(root, path);
  const bytes = commit && !name.startsWith("../") && (await filesAt(root, commit, [name])).get(name);
  const earlier = bytes ? await verify(parsedJson(decodeText(bytes)), SIGNATURE_PURPOSE, trusted) : undefined;
  return earlier?.state === "confiable" ? earlier.statement.signed_at ?? "" : "";
}

function adjustmentFacts(contract: Contract, { project }: Authority, source: string, approved: Statement): Rows {
  const actual = adjustmentsOf(project);
  return {
    contrato_ajuste: Object.keys({ ...approved, ...actual }).filter(isAdjustment).map((term) => ({
      contrato: contract.file,
      archivo: fileOfAdjustment(project, term),
      ajuste: term,
      fuente: source,
      aprobado: approved[term] ?? "",
      actual: actual[term] ?? "",
    })),
  };
}

type ExceptionRow = Relations["contrato_excepcion"];
type Excused = Pick<Contract, "path" | "target">;

/** What an exception is tied to: the contract's place and text, and its target; once it is deleted, its place alone. */
export function excusedFingerprint(path: string, root: string, contract?: Excused): string {
  return sha256(JSON.stringify([relativePath(root, path), fingerprint(contract?.path), fingerprint(contract?.target)]));
}

/** What is no JSON reads as null, which verifies as nothing. */
export function storedExceptions(path: string): unknown[] {
  return isFile(exceptionsPath(path)) ? [parsedJson(textAt(exceptionsPath(path))) ?? null].flat() : [];
}

export function exceptionRows(path: string, { root, trusted }: Authority, contract?: Excused): Promise<ExceptionRow[]> {
  const now = dayNumber(today())!;
  return Promise.all(
    storedExceptions(path).map(async (stored) => {
      const { state, signer, statement } = await verify(stored, EXCEPTION_PURPOSE, trusted);
      const { stage = "", reason = "", expires = "", fingerprint = "" } = statement;
      return {
        contrato: shownPath(path),
        etapa: stage,
        firma: state,
        firmante: signer,
        motivo: reason,
        vence: expires,
        dias_restantes: (dayNumber(expires) ?? now - 1) - now,
        huella_firmada: fingerprint,
        huella_actual: excusedFingerprint(path, root, contract),
      };
    }),
  );
}
