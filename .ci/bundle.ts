/**
 * `deno task bundle [FILE]`: all of Oracle as one JavaScript file that needs no package and no network.
 * The tree-sitter grammars go in a folder beside it.
 * One file is parsed whole and loads its imports at once, so what a run may not need is kept from costing it time.
 */
import { createRequire, isBuiltin } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build, type BuildOptions, type Plugin, stop } from "esbuild";
import { GRAMMAR_FOLDER, WASM_FILES, wasmOf } from "../app/system/grammars.ts";
import { unicodeEscape } from "../core/display.ts";
import { DEFINED, inChunks, OUTSIDE_A_MODULE, packed } from "./chunks.ts";
import { precompile } from "./precompile.ts";

const root = fileURLToPath(new URL("..", import.meta.url));
const SETTINGS: BuildOptions = { absWorkingDir: root, bundle: true, target: "esnext", legalComments: "eof" };
const ALWAYS_LOADED = ["commander", "path-browserify", "portable-events"];

/** The modules of each share their dependencies, so they go in as one text: the module of ours that lists what we use. */
const SDKS = { "@modelcontextprotocol/sdk/": "plugins/mcp/sdk.ts", "@ai-sdk/": "app/providers/sdk.ts" };
/** A hook loads it after each edit. */
const UNPACKED = /@babel[\\/]parser/;

/** Every run needs these two. Deno's take a tenth of a short run to load, and the ports of Node's next to nothing. */
const PORTS: Readonly<Record<string, string>> = {
  "node:events": 'require("portable-events")',
  "node:path": 'Deno.build.os === "windows" ? process.getBuiltinModule("node:path") : require("path-browserify")',
};

/** The argument parser imports these for features that we do not use. */
const LOADED_ON_TOUCH = ["node:child_process", "node:fs", "node:process", "node:util"];

/** Packages live in Deno's cache, where esbuild's own search for `node_modules` finds nothing. */
export function resolvePackage(specifier: string, importer: string): string {
  const isOurs = importer.startsWith(root) && !importer.includes("/npm/");
  const path = isOurs ? fileURLToPath(import.meta.resolve(specifier)) : createRequire(importer).resolve(specifier);
  // A UMD wrapper hides its imports from esbuild. The packages that have one keep plain modules beside it.
  return path.replace(/([\\/]lib[\\/])umd(?=[\\/])/, "$1esm");
}

function builtInModule(name: string, isProduct: boolean): string {
  const load = `globalThis.process.getBuiltinModule(${JSON.stringify(name)})`;
  const onTouch = `new Proxy({}, { get: (_, key) => key === "__esModule" ? undefined : ${load}[key] })`;
  // A port lacks Node's newer functions, so the real module stands behind it.
  if (isProduct && name in PORTS) return `module.exports = Object.setPrototypeOf({ ...${PORTS[name]} }, ${onTouch});`;
  return `module.exports = ${LOADED_ON_TOUCH.includes(name) ? `Object.create(${onTouch})` : load};`;
}

/** Both SDKs check with zod, whose messages in some fifty languages are never asked for. */
const ENGLISH_ZOD: Plugin = {
  name: "english-zod",
  setup(builder) {
    builder.onLoad({ filter: /[\\/]zod[\\/].*locales[\\/]index\.c?js$/ }, () => ({ contents: "" }));
  },
};

/** A package as a compressed string that is compiled on first use, which costs far less to skip than code. */
async function packageAsText(path: string): Promise<string> {
  const { outputFiles } = await build({
    ...SETTINGS,
    entryPoints: [path],
    format: "cjs",
    minify: true,
    write: false,
    logOverride: { "direct-eval": "silent", "package.json": "silent" },
    define: OUTSIDE_A_MODULE,
    plugins: [ENGLISH_ZOD, lazily(false)],
  });
  const { text } = outputFiles![0];
  return UNPACKED.test(path)
    ? `((module) => {${text}\n})(module);`
    : `new Function("module", "exports", ${packed(text)})(module, exports);`;
}

function lazily(isProduct: boolean): Plugin {
  return {
    name: "lazily",
    setup(builder) {
      builder.onResolve({ filter: /^[^./]/ }, ({ path, importer, kind, namespace }) => {
        if (kind === "entry-point") return undefined;
        if (isBuiltin(path)) return { path: path.replace(/^(node:)?/, "node:"), namespace: "built-in" };
        const file = resolvePackage(path, ["built-in", "chunk"].includes(namespace) ? root : importer);
        const [, sdk] = Object.entries(SDKS).find(([start]) => path.startsWith(start)) ?? [];
        if (isProduct && sdk) return { path: `${root}${sdk}.cjs`, namespace: "text" };
        return isProduct && !ALWAYS_LOADED.includes(path) ? { path: `${file}.cjs`, namespace: "text" } : { path: file };
      });
      builder.onLoad(
        { filter: /^/, namespace: "built-in" },
        ({ path }) => ({ contents: builtInModule(path, isProduct) }),
      );
      builder.onLoad(
        { filter: /^/, namespace: "text" },
        async ({ path }) => ({ contents: await packageAsText(path.slice(0, -4)) }),
      );
    },
  };
}

/** Every run checks oracle.json with it. Taken in as our own code, only the few functions that we call are kept. */
const SHAKEN: Plugin = {
  name: "shaken",
  setup(builder) {
    builder.onResolve(
      { filter: /^valibot$/ },
      ({ path }) => ({ path: resolvePackage(path, root), sideEffects: false }),
    );
  },
};

export async function bundle(entry: string, outfile: string, options: BuildOptions = {}): Promise<void> {
  await build({
    ...SETTINGS,
    entryPoints: [entry],
    outfile,
    format: "esm",
    minify: true,
    define: DEFINED,
    plugins: options.plugins ?? [await inChunks(entry, { ...SETTINGS, plugins: [SHAKEN] }), lazily(true)],
    ...options,
  });
  await stop();
  // esbuild leaves regular expressions as they are, and one wide character doubles what V8 has to read.
  Deno.writeTextFileSync(outfile, Deno.readTextFileSync(outfile).replace(/[\u0080-\uffff]/g, unicodeEscape));
  // A build with plugins of its own is for another runtime.
  if (!options.plugins) await precompile(outfile);
}

/** Inside the bundle, they would be read at every start. */
export function copyGrammars(outfile: string): void {
  const folder = join(dirname(outfile), GRAMMAR_FOLDER);
  Deno.mkdirSync(folder, { recursive: true });
  for (const name of Object.keys(WASM_FILES)) Deno.writeFileSync(join(folder, `${name}.wasm`), wasmOf(name));
}

if (import.meta.main) {
  const outfile = Deno.args[0] ?? `${root}dist/oracle.js`;
  await bundle(`${root}main.ts`, outfile);
  copyGrammars(outfile);
}
