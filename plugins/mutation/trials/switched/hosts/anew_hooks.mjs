/** A module is cached by its URL. These hooks hand the mark in an importer's URL down to what it imports. */
let registered;

export function initialize(standIns) {
  registered = standIns;
}

export async function resolve(specifier, context, next) {
  return marked(await next(specifier, context), context, registered);
}

export function marked(resolved, { parentURL = "" }, standIns) {
  const { url } = resolved;
  const mark = /[?&](oracle=\d+)/.exec(parentURL)?.[1];
  if (!mark) return resolved;
  if (Object.hasOwn(standIns, url)) return { url: standIns[url], format: "module", shortCircuit: true };
  if (!url.startsWith("file:") || url.includes("/node_modules/") || url.includes(mark)) return resolved;
  return { ...resolved, url: `${url}${url.includes("?") ? "&" : "?"}${mark}` };
}
