/** Starts the project's Vitest on one file, with `vitest_runner.mjs`, which keeps the worker and is handed our input. */
import { existsSync, readFileSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { createServer } from "node:net";
import { delimiter, dirname, join } from "node:path";
import process from "node:process";
import { fileURLToPath, pathToFileURL } from "node:url";

const { files, socket } = JSON.parse(readFileSync(new URL("settings.json", import.meta.url), "utf8"));
// The project's own, or else one that is installed for all.
const programs = process.env.PATH.split(delimiter).map((folder) => join(folder, "vitest")).filter(existsSync);
const paths = [process.cwd(), ...programs.map((program) => dirname(realpathSync(program)))];
const manifest = createRequire(import.meta.url).resolve("vitest/package.json", { paths });
Object.assign(process.env, { ORACLE_VITEST: manifest, TEST: "true", VITEST: "true" });
process.env.NODE_ENV ??= "test";
const { createVitest, parseCLI } = await import(pathToFileURL(join(dirname(manifest), "dist/node.js")));

// A worker has no standard input of ours.
createServer().listen(socket).once("connection", (worker) => {
  process.stdin.pipe(worker).pipe(process.stdout);
  worker.on("close", () => process.exit());
});

const vitest = await createVitest("test", {
  ...parseCLI(["vitest", ...process.argv.slice(2)]).options,
  run: true,
  watch: false,
  reporter: undefined,
  reporters: [{}],
  coverage: { enabled: false },
  typecheck: { enabled: false },
  disableConsoleIntercept: true,
});
const [{ config }, ...others] = vitest.projects;
const pragmas = new Set(
  files.map((file) => readFileSync(file, "utf8").match(/@(vitest|jest)-environment.*/g)?.join()),
);
const hasOneSetting = others.length === 0 && pragmas.size === 1 && !config.environmentMatchGlobs?.length;
// One worker serves every file.
if (!hasOneSetting || config.runner || config.browser?.enabled) process.exit(1);
config.runner = fileURLToPath(new URL("vitest_runner.mjs", import.meta.url));
config.bail = 0;
vitest.config.snapshotOptions.updateSnapshot = "none";
await vitest.start([files[0]]);
process.exit(1);
