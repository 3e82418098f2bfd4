/** Takes the place of `node --test`. Each file's tests run under a group of the real `node:test`. */
import Module from "node:module";
import process from "node:process";
import { forgetModules, importFile, watchImports } from "./anew.mjs";
import { serve, SUBTESTS } from "./board.mjs";
import { listen } from "./node_reporter.mjs";
import standIn, { runDeclared } from "./node_stand_in.mjs";

watchImports({ "node:test": new URL("node_stand_in.mjs", import.meta.url).href });
const { require } = Module.prototype;
Module.prototype.require = function (id) {
  return id === "node:test" ? standIn : require.call(this, id);
};

await serve(async (run) => {
  forgetModules();
  process.argv[1] = run.file;
  const reported = listen(run);
  const started = await runDeclared(run, () => importFile(run.file));
  const group = await reported;

  const report = (node, titles, unit) => {
    for (const child of node.children) report(child, [...titles, child.name], unit);
    const index = unit.index + unit.reported++ / SUBTESTS;
    run.report({ index, titles, outcome: node.outcome, hits: unit.hits, seconds: unit.seconds }, node.error?.cause);
  };
  const walk = (node, titles) => {
    if (node.isSuite) {
      if (node.error && node.error.failureType !== "subtestsFailed") run.troubled(node.error);
      for (const child of node.children) walk(child, [...titles, child.name]);
    } else if (started[0]?.name === node.name) report(node, titles, { ...started.shift(), reported: 0 });
    else if (node.error) run.troubled(node.error);
  };
  walk(group, []);
});
process.exit();
