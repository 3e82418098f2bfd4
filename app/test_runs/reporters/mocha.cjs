const { realpathSync } = require("node:fs");
const { createRequire } = require("node:module");
const { resolve } = require("node:path");
const process = require("node:process");
const { describe, emit, emitBroken, job } = require("./lines.cjs");

const Mocha = createRequire(realpathSync(process.argv[1]))("mocha");
const loadFiles = Mocha.prototype.loadFilesAsync;

// One at a time, since Mocha gives up at the first that does not load.
Mocha.prototype.loadFilesAsync = async function (...args) {
  emit({ event: "begin" });
  const files = this.files;
  for (const file of files) {
    this.files = [file];
    await loadFiles.apply(this, args).catch((error) => emitBroken(resolve(file), describe(error)));
  }
  this.files = files;
};

function report(test, outcome, message) {
  const name = test.titlePath().join(" > ");
  emit({ file: test.file ?? test.parent?.file ?? "", name, outcome, message, seconds: (test.duration ?? 0) / 1000 });
}

module.exports = class Reporter extends Mocha.reporters.Spec {
  constructor(runner, options) {
    const reported = new Set();
    const failedHooks = [];
    const note = (test, outcome, message = "") => {
      reported.add(test.retriedTest?.() ?? test);
      report(test, outcome, message);
    };
    runner.on("pass", (test) => note(test, "passed"));
    runner.on("pending", (test) => note(test, "skipped"));
    runner.on("fail", (test, error) => {
      if (test.type === "hook") failedHooks.push([test, describe(error)]);
      else note(test, test.type === "test" ? "failed" : "error", describe(error));
    });
    runner.once("end", () => {
      // A hook's failure belongs to the tests that it kept from running, if there are any.
      for (const [hook, message] of failedHooks) {
        const left = [];
        if (!job.stopsAtFailure) hook.parent.eachTest((test) => reported.has(test) || left.push(test));
        for (const test of left.length > 0 ? left : [hook]) note(test, "error", message);
      }
      emit({ event: "end" });
    });
    // Last, since Mocha's own listener turns an error's values into text.
    super(runner, options);
  }
};
