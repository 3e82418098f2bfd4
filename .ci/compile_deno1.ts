/**
 * `DENO1=/path/to/deno deno task compile:deno1`: a real executable where Deno 2's runtime for `deno compile` cannot
 * be had. It is built with Deno 1.37, and then made to do the main job. It is a check, not a release.
 */
import { isBuiltin } from "node:module";
import { bundle, resolvePackage } from "./bundle.ts";

/** What Oracle uses and that runtime lacks. */
const SHIMS = `
import { Buffer as ShimBuffer } from "node:buffer";
import shimProcess from "node:process";
import { createRequire as shimRequire } from "node:module";
import * as shimStream from "node:stream";
const require = (name) => name === "node:stream" ? shimStream.default : shimRequire("file:///")(name);
Object.assign(globalThis, { Buffer: ShimBuffer, process: shimProcess });
Deno.FsFile.prototype[Symbol.dispose ?? Symbol.for("Symbol.dispose")] ??= Deno.FsFile.prototype.close;
for (const stream of [Deno.stdout, Deno.stderr]) Object.getPrototypeOf(stream).isTerminal = () => Deno.isatty(stream.rid);
`;

/** Its `node:worker_threads` cannot share memory, and a web Worker can. */
const THREADS = `
export class Worker extends globalThis.Worker {
  constructor(url, { workerData }) {
    const body = decodeURIComponent(url.href).replace(/^.*?worker_threads";/, "");
    const script = \`const parentPort = { on: (_, listener) => self.onmessage = ({ data }) => listener(data) };
      self.onmessage = ({ data: workerData }) => { \${body} };\`;
    super("data:text/javascript," + encodeURIComponent(script), { type: "module" });
    this.postMessage(workerData);
  }
  unref() {}
}`;

const deno1 = Deno.env.get("DENO1");
if (!deno1) throw new Error("Set DENO1 to a Deno 1.37 executable: micromamba create -p DIR -c conda-forge deno=1.37.2");

await bundle("./main.ts", "dist/deno1/oracle.js", {
  target: "chrome118",
  minify: false,
  banner: { js: SHIMS },
  define: { "Deno.build.standalone": "true" },
  plugins: [{
    name: "packages",
    setup(builder) {
      builder.onResolve({ filter: /^node:worker_threads$/ }, ({ path }) => ({ path, namespace: "shim" }));
      builder.onLoad({ filter: /^/, namespace: "shim" }, () => ({ contents: THREADS }));
      // Imported by name, a function that the runtime lacks would stop every command at the start.
      builder.onLoad(
        { filter: /^/, namespace: "built-in" },
        ({ path }) => ({ contents: `module.exports = require(${JSON.stringify(path)});` }),
      );
      builder.onResolve({ filter: /^[^./]/ }, ({ path, importer, namespace }) => {
        if (!isBuiltin(path)) return { path: resolvePackage(path, importer) };
        const name = path.replace(/^(node:)?/, "node:");
        return namespace === "built-in" ? { path: name, external: true } : { path: name, namespace: "built-in" };
      });
    },
  }],
});
const args = ["compile", "--no-check", "--no-config", "--unstable", "-A", "--output", "oracle", "oracle.js"];
if (!(await new Deno.Command(deno1, { args, cwd: "dist/deno1" }).spawn().status).success) Deno.exit(1);
Deno.removeSync("dist/deno1/oracle.js");

const checks = new URL("../tests/support/main_job.ts", import.meta.url).href;
await (await import(checks)).doMainJob([Deno.realPathSync("dist/deno1/oracle")]);
console.log("dist/deno1/oracle ran init, juzgar, test and a function of escalares.ts");
