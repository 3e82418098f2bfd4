/** What our reporters for Node's runners share. `own_report.ts` describes the job and the lines. */
const { openSync, readFileSync, writeSync } = require("node:fs");
const process = require("node:process");
const { inspect } = require("node:util");

const job = JSON.parse(readFileSync(process.env.ORACLE_TEST_JOB, "utf8"));
const descriptor = openSync(job.report, "a");
const { stringify } = JSON;

function emit(line) {
  writeSync(descriptor, `${stringify(line)}\n`);
}

function emitBroken(file, message) {
  emit({ file, name: "", outcome: "error", message, seconds: 0 });
}

function withoutTrace(text) {
  return text.replace(/^\s+at .*(:\d+\)?|<anonymous>\)?|\(index \d+\))( \{)?$\n?/gm, "").trim();
}

/** `show` prints a value that an assertion compared. */
function describe(error, show = (value) => inspect(value, { depth: 6, breakLength: Infinity })) {
  if (typeof error?.message !== "string") return typeof error === "string" ? error : inspect(error);
  const text = withoutTrace(`${error.name ?? "Error"}: ${error.message}`);
  if (error.expected === undefined && error.actual === undefined) return text;
  return `${text}\nexpected: ${show(error.expected)}\nactual: ${show(error.actual)}`;
}

module.exports = { job, emit, emitBroken, describe, withoutTrace };
