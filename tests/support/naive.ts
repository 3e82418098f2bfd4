/**
 * The language, as plainly as it can be written: rows are maps, a join is every pair, and nothing is skipped.
 * It is the yardstick for the engine, and shares no evaluation code with it.
 */
import { displayed } from "../../core/display.ts";

class Refused extends Error {}

function need(condition) {
  if (!condition) throw new Refused();
}

const family = (value) => typeof value === "bigint" ? "number" : typeof value;
const isScalar = (value) => typeof value !== "object";
const isNumeric = (value) => family(value) === "number" || typeof value === "boolean";
const isUsable = (value) => isScalar(value) && (typeof value !== "number" || Number.isFinite(value));
const codePoints = (text) =>
  [...text].map((character) => character.codePointAt(0).toString(16).padStart(6, "0")).join("");
const isBelow = (a, b) => typeof a === "string" ? codePoints(a) < codePoints(b) : a < b;

function sameKey(a, b) {
  if (!isNumeric(a) || !isNumeric(b)) return a === b;
  return (Number.isNaN(a) && Number.isNaN(b)) || (a <= b && a >= b);
}

function compare(comparator, a, b) {
  need(isUsable(a) && isUsable(b) && family(a) === family(b));
  if (comparator === "==" || comparator === "!=") {
    need(typeof a !== "number" && typeof b !== "number");
    return (a === b) === (comparator === "==");
  }
  return { "<": isBelow(a, b), ">": isBelow(b, a), "<=": !isBelow(b, a), ">=": !isBelow(a, b) }[comparator];
}

function arithmetic(name, a, b) {
  if (name === "mas" && typeof a === "string" && typeof b === "string") return a + b;
  if (name === "mas" && Array.isArray(a) && Array.isArray(b)) return [...a, ...b];
  for (const [sequence, times] of name === "por" ? [[a, b], [b, a]] : []) {
    if (!(typeof sequence === "string" || Array.isArray(sequence)) || !["bigint", "boolean"].includes(typeof times)) {
      continue;
    }
    need(sequence.length * Number(times) < 1e6);
    const copies = Array(sequence.length === 0 ? 0 : Math.max(0, Number(times))).fill(sequence);
    return typeof sequence === "string" ? copies.join("") : copies.flat();
  }
  return onNumbers(name, a, b);
}

function onNumbers(name, a, b) {
  need(isNumeric(a) && isNumeric(b));
  const [x, y] = [a, b].map(typeof a === "number" || typeof b === "number" ? Number : BigInt);
  need([a, b].every((value) => typeof value !== "bigint" || typeof x === "bigint" || Number.isFinite(Number(value))));
  if (name === "cerca") return typeof x === "number" ? Math.abs(x - y) : x > y ? x - y : y - x;
  return name === "mas" ? x + y : name === "menos" ? x - y : x * y;
}

export const NAIVE_TODAY = "2026-01-02";

/** Each fact's place in its relation. */
const PLACES = new WeakMap();

/** Tries every way of cutting a dotted path into keys, the longest key first. */
function reached(holder, path) {
  if (!(holder instanceof Map) && !Array.isArray(holder)) return undefined;
  const members = holder instanceof Map ? holder : new Map(holder.map((item, i) => [String(i), item]));
  const keys = [...members.keys()].sort((a, b) => b.length - a.length);
  return keys.map((key) =>
    key === path
      ? members.get(key)
      : path.startsWith(`${key}.`)
      ? reached(members.get(key), path.slice(key.length + 1))
      : undefined
  ).find((found) => found !== undefined);
}

const isComparison = (node) => /^[<>=!]/.test(node[0]);
const isDate = (node) => Array.isArray(node) && ["fecha", "hoy"].includes(node[0]);
const isGuard = (node) =>
  Array.isArray(node) && (["tiene", "falta", "es_fecha", "es_numero"].includes(node[0]) || node.some(isGuard));

function logic(operator, operands, row) {
  const deciding = operator === "o";
  let isDecided = false;
  for (const operand of operands) {
    if (holds(operand, row) === deciding) isDecided = true;
    if (isDecided && isGuard(operand)) break;
  }
  return isDecided === deciding;
}

/** By Temporal, which shares nothing with the engine's reading of dates. */
function instantOf(text) {
  if (typeof text !== "string" || !/^\d{4}-\d\d-\d\d/.test(text)) return undefined;
  try {
    const hasOffset = /T.*[Z+-]/.test(text);
    return hasOffset
      ? Temporal.Instant.from(text)
      : Temporal.PlainDateTime.from(text).toZonedDateTime("UTC").toInstant();
  } catch {
    return undefined;
  }
}

function accepted(result) {
  need(result !== undefined);
  return result;
}

function numberOf(given) {
  if (typeof given !== "string") return isUsable(given) && typeof given !== "boolean" ? given : undefined;
  const digits = /^\$?(\d+|\d{1,3}(,\d{3})+\.\d+|\d+\.\d+)$/.exec(given)?.[1].replaceAll(",", "");
  return digits?.includes(".") ? Number(digits) : digits && BigInt(digits);
}

const PLAIN_FUNCTIONS = {
  "[]": (...items) => items,
  "en-lista": (item, holder) => {
    need(isUsable(item) && (Array.isArray(holder) || holder instanceof Map));
    return (Array.isArray(holder) ? holder : [...holder.keys()]).filter((each) => compare("==", item, each)).length > 0;
  },
  falta: (given) => given === null,
  largo: (given) =>
    BigInt([...accepted(typeof given === "string" || (given && !isScalar(given)) ? given : undefined)].length),
  hoy: () => NAIVE_TODAY,
  fecha: (text) => text === null ? null : accepted(instantOf(text)).toString().replace(/(T00:00:00)?Z$/, ""),
  es_fecha: (text) => instantOf(text) !== undefined,
  segundos_entre: (from, to) => BigInt(accepted(instantOf(from)).until(accepted(instantOf(to))).total("seconds")),
  numero: (given) => given === null ? null : accepted(numberOf(given)),
  es_numero: (given) => numberOf(given) !== undefined,
};

function value(node, row) {
  if (!Array.isArray(node)) return node;
  const [head, ...rest] = node;
  if (head === "col") return row.get("_")?.get(rest[0]) ?? null;
  if (head === "campo" || head === "hecho") {
    need(row.has(rest[0]));
    return head === "hecho" ? row.get(rest[0]) : reached(row.get(rest[0]), rest[1]) ?? null;
  }
  if (head === "y" || head === "o") return logic(head, rest, row);
  if (head === "si") return value(holds(rest[0], row) ? rest[1] : rest[2], row);
  if (head === "si_falta") return value(rest[0], row) ?? value(rest[1], row);
  if (head === "numero_de_fila") return PLACES.get(value(["hecho", rest[0][1]], row));
  if (head === "tiene" && rest.length === 1) {
    const [[kind, alias, field]] = rest;
    if (kind === "col") return value(rest[0], row) !== null;
    const fact = value(["hecho", alias], row);
    return reached(fact, field) !== undefined || [...fact.keys()].some((key) => key.startsWith(`${field}.`));
  }
  if (isComparison(node) && rest.some(isDate)) {
    return compare(head, ...rest.map((operand) => value(["fecha", operand], row)));
  }
  return applied(head, rest.map((operand) => value(operand, row)));
}

function applied(head, operands) {
  const [a, b] = operands;
  if (Object.hasOwn(PLAIN_FUNCTIONS, head)) return PLAIN_FUNCTIONS[head](...operands);
  if (head === "no") {
    need(typeof a === "boolean");
    return !a;
  }
  if (head === "contiene") {
    need(a !== null && b !== null);
    return displayed(a).includes(displayed(b));
  }
  if (head === "tiene") {
    need(a instanceof Map && typeof b === "string");
    return reached(a, b) !== undefined && a.get(b) !== null;
  }
  return /^[a-z]/.test(head) ? arithmetic(head, a, b) : compare(head, a, b);
}

function holds(predicate, row) {
  const result = value(predicate, row);
  need(typeof result === "boolean");
  return result;
}

/** Exact to 400 decimals, then rounded once by the parser. */
function divide(total, count) {
  if (typeof total === "number") return total / count;
  return Number(`${total * 10n ** 400n / BigInt(count)}e-400`);
}

function percentile(values, percent) {
  need(values.every((each) => family(each) === family(0n)));
  const sorted = values.map((each) => onNumbers("por", each, 1.0)).sort((a, b) =>
    Object.is(a, -0) && b === 0 ? -1 : a - b
  );
  const rank = (sorted.length - 1) * percent / 100;
  const [low, high] = [sorted[Math.floor(rank)], sorted[Math.ceil(rank)]];
  const result = Number.isInteger(rank) ? low : low + (high - low) * (rank % 1);
  need(isUsable(result));
  return result;
}

function aggregate([name, expression, percent = 50], rows) {
  if (name === "contar" || rows.length === 0) return BigInt(rows.length);
  const values = rows.map((row) => value(expression, row));
  need(values.every(isUsable));
  if (name === "contar_distintos") {
    return BigInt(values.filter((each, i) => values.findIndex((other) => sameKey(each, other)) === i).length);
  }
  if (name === "mediana" || name === "percentil") return percentile(values, Number(percent));
  if (name === "min" || name === "max") {
    need(values.every((each) => family(each) === family(values[0])));
    return values.reduce((best, each) => (name === "min" ? isBelow(each, best) : isBelow(best, each)) ? each : best);
  }
  need(values.every(isNumeric));
  const total = values.reduce((sum, each) => arithmetic("mas", sum, each), 0n);
  const result = name === "suma" ? total : divide(total, values.length);
  need(isUsable(result));
  return result;
}

function factsOf(evidence, name) {
  need(evidence.has(name));
  return evidence.get(name).filter((element) => element instanceof Map);
}

function sourceRows([head, a, b], evidence) {
  if (head === "de") return factsOf(evidence, a).map((fact) => new Map([[b, fact]]));
  const left = sourceRows(a, evidence), right = sourceRows(b, evidence);
  return left.flatMap((one) =>
    right.map((other) => {
      need([...other.keys()].every((alias) => !one.has(alias)));
      return new Map([...one, ...other]);
    })
  );
}

function applyStep(rows, [head, a, b], evidence) {
  if (head === "donde") return rows.filter((row) => holds(a, row));
  if (head === "sin") {
    const others = sourceRows(a, evidence);
    return rows.filter((row) => !others.map((other) => holds(b, new Map([...row, ...other]))).includes(true));
  }
  const groups = [];
  for (const row of rows) {
    const key = a.map(([, expression]) => value(expression, row));
    need(key.every((part) => part === null || isScalar(part)));
    const group = groups.find((each) => each.key.every((part, i) => sameKey(part, key[i])));
    if (group) group.rows.push(row);
    else groups.push({ key, rows: [row] });
  }
  return groups.map((group) => {
    const keys = a.map(([name], i) => [name, group.key[i]]);
    return new Map([[
      "_",
      new Map([...keys, ...b.map(([name, ...how]) => [name, aggregate(how, group.rows)])]),
    ]]);
  });
}

function validate(evidence) {
  for (const [name, elements] of evidence) {
    const facts = factsOf(evidence, name);
    facts.forEach((fact, i) => PLACES.set(fact, BigInt(i + 1)));
    need(facts.every((fact) => ![...fact.values()].includes(null)));
    if (!Array.isArray(elements[0])) continue;
    const keys = facts.map((fact) => elements[0][1].map((field) => fact.get(field) ?? null));
    need(keys.flat().every(isScalar));
    need(keys.every((key, i) => !keys.slice(0, i).some((other) => other.every((part, j) => sameKey(part, key[j])))));
  }
}

export function naiveOutcome(tree, evidence) {
  const [, , [, source, ...steps], [, ...summary], [, comparator, limit], next] = tree;
  try {
    validate(evidence);
    const met = (next[0] === "requiere" ? next.slice(1) : []).map((entry) => {
      const [, name, alias, condition] = Array.isArray(entry) ? entry : ["filas", entry, "x", true];
      return evidence.has(name) &&
        sourceRows(["de", name, alias], evidence).map((row) => holds(condition, row)).includes(true);
    });
    if (met.includes(false)) return { kind: "no-evidence", value: 0n, witnesses: [] };
    const reached = steps.reduce((rows, step) => applyStep(rows, step, evidence), sourceRows(source, evidence));
    const result = aggregate(summary, reached);
    const isOffender = (row) => holds(summary[1], row) !== comparator.startsWith(">");
    const witnesses = summary[0] === "proporcion" ? reached.filter(isOffender) : reached;
    return { kind: compare(comparator, result, limit) ? "green" : "red", value: result, witnesses };
  } catch (error) {
    if (error instanceof Refused) return { kind: "error" };
    throw error;
  }
}
