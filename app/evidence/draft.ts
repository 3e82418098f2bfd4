/** A declaration drafted from rows. It loads, and reads those rows' files again: what they leave open is a comment. */
import { Fault, type Lang, say } from "../../core/diagnostic.ts";
import { DEFAULT_LIMITS } from "../../core/limits.ts";
import { type DeclaredField, FIELD_NAME } from "../../core/relation/declaration.ts";
import type { Table } from "../../core/store/table.ts";
import { valueAt } from "../../core/store/vector.ts";
import type { Json } from "../../core/value.ts";
import { NO_UNIT } from "../../core/vocabulary.ts";
import { printField, printRelation } from "../../dsl/relation/print.ts";
import { seenFields } from "./seen.ts";
import { isUsualMarker, markersOf } from "./table/markers.ts";
import { typeColumns } from "./table/types.ts";
import { writingOf } from "./table/writing.ts";

type Reading = Pick<DeclaredField, "type" | "format">;

/** With one reading and no marker, the field is settled. */
export interface DraftedField {
  readonly name: string;
  /** Each way to read it that all of its values allow. */
  readonly readings: readonly Reading[];
  /** Usual markers of a missing value that stand among its dates or numbers. */
  readonly markers: readonly string[];
}

const DAYS = ["/", "-", "."].flatMap((mark) =>
  ["D/M/YYYY", "M/D/YYYY", "YYYY/M/D", "D/M/YY", "M/D/YY"].map((pattern) => pattern.replaceAll("/", mark))
).concat("MMM D, YYYY", "MMM D YYYY", "D MMM YYYY", "D-MMM-YYYY", "D-MMM-YY", "D [de] MMMM [de] YYYY");
const TIMES = [" H:mm", " H:mm:ss", " h:mm A", " h:mm:ss A"];
const WORDS = {
  or: say("o", "or"),
  with: say("con  --marca-nula", "with  --null-marker"),
  choose: say(
    "# Donde hay más de una lectura, dejá una y quitá el #. Entre comillas va la marca decimal, o el patrón de la fecha.",
    "# Where there is more than one reading, keep one and drop the #. In quotes goes the decimal mark, or the date's pattern.",
  ),
  blindSpot: say(
    "Borrador: nadie dijo todavía qué NO ve este sensor",
    "Draft: nobody has said yet what this sensor does NOT see",
  ),
};

/** The text of a `.relacion`, unless the rows show no field. */
export function draftDeclaration(relation: string, tables: readonly Table[], lang: Lang): string | undefined {
  const fields = draftedFields(tables);
  if (fields.length === 0) return undefined;
  const isOpen = ({ readings, markers }: DraftedField): boolean => readings.length > 1 || markers.length > 0;
  const node = (
    name: string,
    { type, format }: Reading,
  ): Json[] => ["campo", name, type, NO_UNIT, ...format ? [format] : []];
  const lines = fields.flatMap((field, i) => {
    const { name, readings, markers } = field;
    const [first, ...others] = readings.map((reading) => printField(node(name, reading), lang));
    if (!isOpen(field)) return [first];
    const choices = [first, ...others.map((line) => line.slice(line.lastIndexOf(": ") + 2))];
    const comment = `# ${choices.join(`  ${WORDS.or[lang]}  `)}${
      markers.map((each) => `  ${WORDS.with[lang]} ${each}`).join("")
    }`;
    // A declaration needs one field.
    return i === 0 && fields.every(isOpen) ? [comment, printField(node(name, { type: "texto" }), lang)] : [comment];
  });
  const [head, closing] = printRelation(["relacion", relation, ["campos"], ["alcance", WORDS.blindSpot[lang]]], lang);
  if (fields.some(({ readings }) => readings.length > 1)) lines.unshift(WORDS.choose[lang]);
  return [head, ...lines.map((line) => `    ${line}`), closing, ""].join("\n");
}

export function draftedFields(tables: readonly Table[]): DraftedField[] {
  return [...seenFields(tables)].filter(([name]) => FIELD_NAME.test(name)).map(([name, type]) => {
    const plain = { name, readings: [{ type }], markers: [] };
    if (type !== "texto") return plain;
    const all = distinctValues(tables, name);
    const markers = all.filter((cell): cell is string => typeof cell === "string" && isUsualMarker(cell));
    const cells = all.filter((cell) => !markers.includes(cell as string));
    const readings = readingsOf(cells, markers.length > 0);
    return readings.length === 0 ? plain : { name, readings, markers };
  });
}

function distinctValues(tables: readonly Table[], field: string): Json[] {
  const values = new Set<Json>();
  for (const table of tables) {
    const cells = table.vector(field);
    for (let row = 0; row < table.length; row++) values.add(valueAt(cells, row, table.pool));
  }
  values.delete(null);
  return [...values];
}

/** None for words. Bare digits that stayed text are codes, unless a marker is what kept them so. */
function readingsOf(cells: readonly Json[], hasMarkers: boolean): Reading[] {
  if (cells.length === 0 || !cells.every((cell) => typeof cell === "string")) return [];
  const writings = new Set(cells.map(writingOf));
  if (writings.has("other") || writings.has("time")) return [];
  const fitting = (...readings: Reading[]): Reading[] => readings.filter((reading) => fits(cells, reading));
  const firstOf = (...choices: (() => Reading[])[]): Reading[] =>
    choices.reduce((found: Reading[], next) => found.length > 0 ? found : next(), []);
  if (writings.has("amount")) {
    const type = cells.some((cell) => /\p{Sc}|[A-Z]{3}/u.test(cell)) ? "dinero" : "numero";
    if (
      type === "dinero" || cells.some((cell) => /[%(,]/.test(cell)) ||
      cells.some((cell) => /^[1-9]\d{0,2}\.\d{3}$/.test(cell) && !hasMarkers)
    ) {
      return firstOf(() => fitting({ type }), () => fitting({ type, format: "." }, { type, format: "," }));
    }
    const isCode = !hasMarkers || cells.some((cell) => /^(0\d|\+)/.test(cell));
    const hasPoint = cells.some((cell) => /[.,]/.test(cell));
    return isCode ? [] : fitting({ type: hasPoint ? "flotante" : "entero" });
  }
  const hasTime = cells.some((cell) => cell.includes(":"));
  const type = hasTime ? "instante" : "fecha";
  const patterns = hasTime ? DAYS.flatMap((day) => TIMES.map((time) => day + time)) : DAYS;
  // 1.2.10 is more often a version than a day.
  if (cells.every((cell) => /^\d\d?\.\d\d?\.\d\d$/.test(cell)) && cells.some((cell) => cell.length < 8)) return [];
  return firstOf(() => fitting({ type }), () => fitting(...patterns.map((format): Reading => ({ type, format }))));
}

function fits(cells: readonly Json[], reading: Reading): boolean {
  const declared = { name: "", unit: NO_UNIT, ...reading };
  const column = { names: [""], declared, isRead: false, isUsed: false, markers: markersOf([], {}), cells, lines: [] };
  try {
    typeColumns([column], { relation: "", delimiter: ",", limits: DEFAULT_LIMITS });
    return true;
  } catch (error) {
    if (error instanceof Fault) return false;
    throw error;
  }
}
