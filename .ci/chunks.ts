/**
 * Our own code for the bundle, split where it is loaded on use. What judging needs stays code. The rest travels as
 * compressed text, a piece for each area, which costs far less to skip.
 */
import { basename } from "node:path";
import { brotliCompressSync } from "node:zlib";
import { build, type BuildOptions, type Metafile, type Plugin, transform } from "esbuild";

const ALWAYS_READY = ["main.ts", "plugins/measures/judge.ts", "app/evidence/documents/json.ts"];
/** Unpacking would take a fifth of a hook's time, or of judging a million rows. These wait as functions. */
const OFTEN_NEEDED = [
  "app/evidence/fast/csv.ts",
  "app/evidence/fast/json.ts",
  "plugins/hooks/answer.ts",
  "plugins/hooks/agents/claude.ts",
  "plugins/hooks/post_tool_use.ts",
  "profiles/typescript/sense.ts",
  "profiles/python/sense.ts",
];

/** The first touch of `process` loads it, which is slow. */
export const DEFINED = { "process.cwd": "Deno.cwd" };
export const OUTSIDE_A_MODULE = { "import.meta.url": "Deno.mainModule" };

interface Chunk {
  /** As the others import it. */
  readonly name: string;
  readonly text: string;
  readonly output: Metafile["outputs"][string];
}

/** An expression whose value is `code`. */
export function packed(code: string): string {
  const bytes = `Uint8Array.fromBase64("${brotliCompressSync(code).toString("base64")}")`;
  return `globalThis.process.getBuiltinModule("node:zlib").brotliDecompressSync(${bytes}).toString()`;
}

export async function inChunks(entry: string, settings: BuildOptions): Promise<Plugin> {
  const { outputFiles, metafile } = await build({
    ...settings,
    entryPoints: { entry },
    format: "esm",
    splitting: true,
    packages: "external",
    outdir: "chunks",
    write: false,
    metafile: true,
  });
  const chunks = new Map(outputFiles.map(({ path, text }): [string, Chunk] => {
    const name = `./${basename(path)}`;
    return [name, { name, text, output: metafile.outputs[`chunks/${basename(path)}`] }];
  }));
  const kept = neededBy(ALWAYS_READY, chunks), unpacked = neededBy(OFTEN_NEEDED, chunks).difference(kept);
  const seldom = [...chunks.values()].filter((chunk) => !kept.has(chunk) && !unpacked.has(chunk));
  const modules = new Map([
    ["./start.js", 'import "./loader.js"; import "./entry.js";'],
    ["./loader.js", await loader([...kept], [...unpacked], seldom)],
    ...[...kept].map(({ name, text }): [string, string] => [
      name,
      `import { loadChunk } from "./loader.js";\n${
        text.replace(/\bimport\(("\.\/[^"]+")\)/g, "Promise.resolve($1).then(loadChunk)")
      }`,
    ]),
  ]);
  return {
    name: "chunks",
    setup(builder) {
      builder.onResolve({ filter: /^/ }, ({ path, kind, namespace }) => {
        const name = kind === "entry-point" ? "./start.js" : path;
        return modules.has(name) && (name !== path || namespace === "chunk")
          ? { path: name, namespace: "chunk" }
          : undefined;
      });
      builder.onLoad({ filter: /^/, namespace: "chunk" }, ({ path }) => ({ contents: modules.get(path) }));
    },
  };
}

/** The chunks of these modules, with what they import at once. */
function neededBy(modules: readonly string[], chunks: ReadonlyMap<string, Chunk>): Set<Chunk> {
  const needed = new Set(modules.map((module) => {
    const chunk = [...chunks.values()].find(({ output }) => output.entryPoint === module);
    if (!chunk) throw new Error(`.ci/chunks.ts names ${module}, and no chunk starts there`);
    return chunk;
  }));
  for (const { output } of needed) {
    for (const { path, kind, external } of output.imports) {
      if (!external && kind === "import-statement") needed.add(chunks.get(`./${basename(path)}`)!);
    }
  }
  return needed;
}

/** A module with a `require` of its own, over the chunks that are code, those that are text, and the packages. */
async function loader(kept: readonly Chunk[], unpacked: readonly Chunk[], seldom: readonly Chunk[]): Promise<string> {
  const shared = kept.filter(({ name }) => name !== "./entry.js"), quoted = JSON.stringify;
  const packages = new Set(
    [...unpacked, ...seldom].flatMap(({ output }) =>
      output.imports.filter(({ external }) => external).map(({ path }) => path)
    ),
  );
  const areas = [...Map.groupBy(seldom, areaOf).values()];
  const texts = await Promise.all(
    areas.map(async (area) => packed(`return {${(await Promise.all(area.map(asMethod))).join(",")}}`)),
  );
  return `${shared.map(({ name }, i) => `import * as chunk${i} from ${quoted(name)};`).join("\n")}
    const ready = () => ({
      ${
    shared.map(({ name, output }, i) =>
      `${quoted(name)}: () => ({ ${output.exports.map((each) => `${each}: chunk${i}.${each}`)} }),`
    ).join("\n")
  }
      ${[...packages].map((name) => `${quoted(name)}: () => require(${quoted(name)}),`).join("\n")}
    });
    const areas = () => [${
    areas.map((area, i) => `[${quoted(area.map(({ name }) => name).join(""))}, () => ${texts[i]}]`)
  }];
    const modules = {}, makers = {${(await Promise.all(unpacked.map(asMethod))).join(",")}};
    let known;
    export function loadChunk(name) {
      if (name in modules) return modules[name].exports;
      if (name in (known ??= ready())) return (modules[name] = { exports: known[name]() }).exports;
      if (!(name in makers)) Object.assign(makers, new Function(areas().find(([names]) => names.includes(name))[1]())());
      makers[name](modules[name] = {exports: {}}, loadChunk);
      return modules[name].exports;
    }`;
}

function areaOf({ output }: Chunk): string {
  const [path = ""] = [...Object.keys(output.inputs), output.entryPoint ?? ""];
  return path.split("/").slice(0, -1).slice(0, 2).join("/");
}

async function asMethod({ name, text }: Chunk): Promise<string> {
  const { code } = await transform(text, {
    format: "cjs",
    minify: true,
    define: { ...DEFINED, ...OUTSIDE_A_MODULE },
    supported: { "dynamic-import": false },
  });
  return `${JSON.stringify(name)}(module, require) {"use strict";${code}}`;
}
