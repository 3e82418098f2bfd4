/** Every function of Python's standard library, and of any folders in METRICS_TREES, through both tools. */
import { readSource } from "../../app/system/files.ts";
import { filesIn } from "../../app/system/tree.ts";
import { metricsRow, readCode } from "../../profiles/read.ts";
import { isInstalled, run } from "../support/command.ts";
import { original, sampled } from "./original.ts";

const PACKAGES = ["ccdd-gate==0.1.0", "tree_sitter", "tree_sitter_typescript"];
const THEIRS = `
import json, runners, sys
sys.path.insert(0, list(runners.__path__)[0])
import metrics, metrics_treesitter, metrics_backends
print(json.dumps([metrics_backends.functions_metrics(text, language) for language, text in json.load(sys.stdin)]))`;

export async function standardLibrary() {
  const { stdout } = await run([original("python"), "-c", "import os; print(os.path.dirname(os.__file__))"]);
  return filesIn([stdout.trim()]).filter((path) => path.endsWith(".py") && !path.includes("site-packages"));
}

export async function compareMetrics() {
  if (!await isInstalled(original("python"), "-c", "import runners, tree_sitter_typescript")) {
    await run([original("pip"), "install", "--quiet", ...PACKAGES]);
  }
  const trees = Deno.env.get("METRICS_TREES")?.split(":") ?? [];
  const { sensed } = await readCode([
    ...sampled(await standardLibrary()),
    ...filesIn(trees).filter((path) => /\.(py|[jt]sx?)$/.test(path)),
  ]);
  const files = sensed.filter(({ error }) => !error), counts = {}, differences = [];
  const stdin = JSON.stringify(files.map(({ language, file }) => [language, readSource(file).text]));
  const { code, stdout, stderr } = await run([original("python"), "-c", THEIRS], { stdin });
  if (code !== 0) throw new Error(stderr);
  JSON.parse(stdout).forEach((theirs, i) => {
    const { file, language, functions } = files[i];
    // Outside Python, names and parameter counts differ on purpose; docs/profiles.md says how.
    const key = (row) =>
      JSON.stringify(Object.values(language === "python" ? row : { ...row, function: "", parameter_count: 0 }));
    // It lists neither a lambda of Python nor a static block, which are of our second edition.
    const left = theirs.map(key), extra = [];
    for (const ours of functions.filter(({ edition }) => !edition).map(metricsRow).map(key)) {
      left.includes(ours) ? left.splice(left.indexOf(ours), 1) : extra.push(ours);
    }
    counts[`${language} functions`] = (counts[`${language} functions`] ?? 0) + theirs.length;
    if (left.length + extra.length > 0) {
      differences.push(`${file}: theirs ${left.slice(0, 2)}; ours ${extra.slice(0, 2)}`);
    }
  });
  return { counts, differences };
}
