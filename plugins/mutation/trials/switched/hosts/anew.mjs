/** Loads a file of tests again, with all of the project's modules that it imports. Installed packages stay loaded. */
import Module from "node:module";
import { pathToFileURL } from "node:url";
import { marked } from "./anew_hooks.mjs";

const { cache } = Module.createRequire(import.meta.url);
let generation = 0;
let loads = 0;

/** `standIns` maps a specifier to the URL that the project's modules get in its place. */
export function watchImports(standIns = {}) {
  if (!Module.registerHooks) return Module.register("./anew_hooks.mjs", import.meta.url, { data: standIns });
  Module.registerHooks({
    resolve: (specifier, context, next) => marked(next(specifier, context), context, standIns),
  });
}

/** The URL that loads the run's file anew. */
export function urlAnew({ file, request }) {
  if (!request.keepsModules) {
    generation++;
    for (const path in cache) if (!/[\\/]node_modules[\\/]|\.node$/.test(path)) delete cache[path];
  }
  delete cache[file];
  return `${pathToFileURL(file)}?load=${loads++}&oracle=${generation}`;
}
