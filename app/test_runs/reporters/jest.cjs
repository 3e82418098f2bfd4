const { stripVTControlCharacters } = require("node:util");
const { emit, emitBroken, withoutTrace } = require("./lines.cjs");

const OUTCOMES = { passed: "passed", failed: "failed", todo: "expected_failure" };

/** Without the heading and the lines of source that Jest puts around it. */
function causeIn(text) {
  const plain = withoutTrace(stripVTControlCharacters(text)).replace(/^\s*(● .*|>? *\d* \|.*)$/gm, "");
  const start = plain.search(/^\s*\w*Error: /m);
  return plain.slice(Math.max(start, 0)).replace(/^ {4}/gm, "").replace(/\n{2,}/g, "\n");
}

module.exports = class Reporter {
  onRunStart() {
    emit({ event: "begin" });
  }

  onTestResult({ context }, { testFilePath: file, testResults, testExecError, failureMessage }) {
    const project = context.config.displayName?.name;
    for (const test of testResults) {
      emit({
        file,
        name: [...project ? [`[${project}]`] : [], ...test.ancestorTitles, test.title].join(" > "),
        line: test.location?.line,
        order: test.location?.line,
        outcome: test.failing && test.status === "passed" ? "expected_failure" : OUTCOMES[test.status] ?? "skipped",
        message: test.failureMessages.map(causeIn).join("\n"),
        seconds: (test.duration ?? 0) / 1000,
      });
    }
    if (!testExecError) return;
    if (/child process exceptions|worker process .* (was terminated|crashed)/.test(testExecError.message)) {
      emit({ event: "cut" });
    }
    emitBroken(file, causeIn(failureMessage ?? testExecError.message));
  }

  onRunComplete() {
    emit({ event: "end" });
  }
};
