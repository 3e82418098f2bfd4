/** Loads a file of tests again, with all of the project's modules that it imports. Installed packages stay loaded. */
import Module from "node:module";
import { pathToFileURL } from "node:url";
import { marked } from "./anew_hooks.mjs";

const { cache } = Module.createRequire(import.meta.url);
let generation = 0;

/** `standIns` maps a specifier to the URL that the project's modules get in its place. */
export function watchImports(standIns = {}) {
  if (!Module.registerHooks) return Module.register("./anew_hooks.mjs", import.meta.url, { data: standIns });
  Module.registerHooks({
    resolve: (specifier, context, next) => marked(next(specifier, context), context, standIns),
  });
}

/** What is imported after this is loaded anew. */
export function forgetModules() {
  generation++;
  for (const path in cache) if (!/[\\/]node_modules[\\/]|\.node$/.test(path)) delete cache[path];
}

export function importFile(path) {
  return import(`${pathToFileURL(path)}?oracle=${generation}`);
}
