import { basename, join } from "node:path";
import { newFilePath } from "../../app/project/layout.ts";
import { FOLDERS } from "../../app/project/locate.ts";
import { today } from "../../app/system/clock.ts";
import { entryAt, filesUnder, shownPath } from "../../app/system/files.ts";
import { createFiles } from "../../app/system/writing.ts";
import { originKey } from "../../core/corpus/origin.ts";
import type { Lang, Message } from "../../core/diagnostic.ts";
import type { Verdict } from "../../core/engine/evaluate.ts";
import { object } from "../../core/json/write.ts";
import type { Json, JsonObject } from "../../core/value.ts";
import { extensionsOf, printTree } from "../../dsl/document.ts";
import type { Notice } from "../../report/model.ts";

export interface NewCase {
  readonly id: string;
  /** Today, unless given. It is what `hoy()` gives in the case. */
  readonly date?: string;
  readonly measureId: string;
  readonly outcome: Verdict["kind"];
  readonly label?: string;
  readonly provenance: string;
  readonly detectedBy: string;
  readonly title: Message;
  readonly symptom: Message;
  readonly lesson: Message;
  readonly origin?: Readonly<Record<string, Json | undefined>>;
  readonly evidence: JsonObject;
}

export function caseDocument(root: string, made: NewCase, lang: Lang): JsonObject {
  const origin = Object.entries(made.origin ?? {}).map(([key, value]) => [originKey(key, lang), value]);
  return object({
    id: made.id,
    fecha: made.date ?? today(),
    origen: object({ repo: basename(root), ...Object.fromEntries(origin) }),
    procedencia: made.provenance,
    titulo: made.title[lang],
    etiqueta: made.label ?? (made.outcome === "green" ? "verde_correcto" : "falso_verde"),
    espera: made.outcome === "no-evidence" ? "sin_evidencia" : undefined,
    sintoma: made.symptom[lang],
    como_se_detecto: made.detectedBy,
    medida: made.measureId,
    evidencia: made.evidence,
    leccion: made.lesson[lang],
  });
}

/** The file for a case, as path → text. */
export function caseFile(
  root: string,
  group: string,
  document: JsonObject,
  lang: Lang,
  heading = "",
): Record<string, string> {
  const path = newFilePath(root, "case", join(group, `${document.get("id")}`), lang);
  return { [path]: heading + printTree("case", document, new Map(), lang) };
}

export function created(files: Readonly<Record<string, string>>, ...closing: Message[]): Notice {
  return { kind: "notice", exitCode: 0, lines: [...written(files), ...closing] };
}

/** Creates the files, and gives a line for each. */
export function written(files: Readonly<Record<string, string>>): string[] {
  createFiles(files);
  return Object.keys(files).map((path) => `+ ${shownPath(path)}`);
}

/** The first number, counting by `step` from 1, that no case has after `prefix`, nor the `step - 1` after it. */
export function freeNumber(root: string, prefix: string, step = 1): number {
  const folder = join(root, FOLDERS.cases[0]);
  const names = entryAt(folder)
    ? filesUnder(folder, [...extensionsOf("case"), ".json"], []).map((path) => basename(path))
    : [];
  const taken = new Set(
    names.filter((name) => name.startsWith(prefix)).map((name) => parseInt(name.slice(prefix.length))),
  );
  let number = 1;
  while (taken.has(number) || taken.has(number + step - 1)) number += step;
  return number;
}

export function numbered(number: number, ...words: string[]): string {
  return [String(number).padStart(3, "0"), ...words].join("-").replace(/[._-]+/g, "-").replace(/-$/, "");
}

/** `envio.peso_valido` is in the group `envio`, and is called `peso_valido`. */
export function splitId(measureId: string): [group: string, name: string] {
  const [group, ...rest] = measureId.split(".");
  return [group, rest.join(".")];
}
