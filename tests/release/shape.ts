/** Programs branch on the values of these members, so those are pinned along with the keys. */
const DECIDING = new Set([
  "ok",
  "verdict",
  "veredicto",
  "stage",
  "estado",
  "conclusion",
  "error",
  "esquema",
  "schema",
  "decision",
  "permissionDecision",
  "hookEventName",
]);

/** Each key path of a JSON value, with its type: `.rows[].id: string`. */
export function shapeOf(document) {
  return [...new Set(statementsAt("", document))].sort();
}

function statementsAt(path, value) {
  if (value === null) return [`${path}: null`];
  if (Array.isArray(value)) return [`${path}: array`, ...value.flatMap((item) => statementsAt(`${path}[]`, item))];
  if (typeof value !== "object") return [`${path}: ${typeof value}`];
  const members = Object.entries(value).flatMap(([key, member]) => {
    const isWord = typeof member === "boolean" || (typeof member === "string" && /^[\w./-]+$/.test(member));
    const decided = DECIDING.has(key) && isWord ? [`${path}.${key} = ${member}`] : [];
    return [...statementsAt(`${path}.${key}`, member), ...decided];
  });
  return [`${path || "."}: object`, ...members];
}
