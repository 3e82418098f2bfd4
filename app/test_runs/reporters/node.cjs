const { resolve } = require("node:path");
const { describe, emit, emitBroken, withoutTrace } = require("./lines.cjs");

function outcomeOf(type, { skip, todo, details }) {
  if (skip !== undefined && skip !== false) return "skipped";
  if (todo !== undefined && todo !== false) return "expected_failure";
  if (type === "test:pass") return "passed";
  return /^(hookFailed|cancelledByParent)$/.test(details.error?.failureType) ? "error" : "failed";
}

/** Node prints an uncaught error after the line that threw it. */
function causeIn(printed) {
  const text = withoutTrace(printed).replace(/\n*Node\.js v[\d.]+\s*$/, "");
  const start = text.search(/^\w*(Error|Exception)\b/m);
  return start < 0 ? text : text.slice(start).replace(/\n\s+(code|generatedMessage): [^]*/, "");
}

/** Emits the row of a test, a group or a file that has ended, and gives what to print of it. */
function* finished(type, data, { names, printed, entry }) {
  const { error, duration_ms, type: kind } = data.details;
  const outcome = outcomeOf(type, data);
  const cause = error ? describe(error.cause ?? error) : "";
  if (data.nesting === 0 && resolve(data.name) === data.file) {
    if (!error) yield `✔ ${data.name}\n`;
    if (error?.signal) emit({ event: "cut" });
    if (error && error.failureType !== "subtestsFailed") {
      emitBroken(data.file, causeIn(printed.get(data.file) ?? "") || cause);
    }
    return;
  }
  // A group is a row only for what its tests do not show: that it was skipped, or failed by itself.
  if (kind === "suite" && (outcome === "passed" || error?.failureType === "subtestsFailed")) return;
  const name = [...names.slice(0, data.nesting), data.name].join(" > ");
  const message = [data.skip, data.todo].find((reason) => typeof reason === "string") ?? cause;
  const file = entry ?? data.file ?? "";
  emit({
    file,
    name,
    line: data.file === file ? data.line : undefined,
    outcome,
    message,
    seconds: duration_ms / 1000,
  });
  yield `${outcome}: ${name}\n${error ? `${cause}\n` : ""}`;
}

module.exports = async function* report(events) {
  const names = [];
  const printed = new Map();
  let entry;
  emit({ event: "begin" });
  for await (const { type, data } of events) {
    if (type === "test:stdout" && data.message.startsWith("oracle: next file")) entry = resolve(data.file);
    else if (type === "test:stdout" || type === "test:stderr") yield data.message;
    if (type === "test:stderr") printed.set(resolve(data.file), (printed.get(resolve(data.file)) ?? "") + data.message);
    if (type === "test:diagnostic") {
      if (entry && data.message.startsWith("Error: ")) printed.set(entry, data.message);
      yield `ℹ ${data.message}\n`;
    }
    if (type === "test:start") names.splice(data.nesting, Infinity, data.name);
    if (type !== "test:pass" && type !== "test:fail") continue;

    yield* finished(type, data, { names, printed, entry });
  }
  emit({ event: "end" });
};
