/** A reporter for `node:test` that gives the results of one top-level group as a tree. */
let current;

export function listen(run) {
  return new Promise((resolve) => current = { run, resolve });
}

// deno-lint-ignore require-yield -- a reporter is a generator, and this one prints nothing
export default async function* (events) {
  /** By depth, the tests that have ended and whose parent has not. */
  const ended = [];
  for await (const { type, data } of events) {
    if (type === "test:diagnostic" && /^(Warning|Error): /.test(data.message)) current.run.troubled(data.message);
    if (type !== "test:pass" && type !== "test:fail") continue;
    const { name, nesting, skip, todo, details } = data;
    const outcome = skip || todo ? "skipped" : type === "test:pass" ? "passed" : "failed";
    const children = ended.splice(nesting + 1)[0] ?? [];
    const node = { name, outcome, children, isSuite: details.type === "suite", error: details.error };
    if (nesting === 0) current.resolve(node);
    else (ended[nesting] ??= []).push(node);
  }
}
