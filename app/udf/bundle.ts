/** A module and the files of its folder that it imports, as one JavaScript text that imports nothing. */
import { dirname, join, resolve } from "node:path";
import { transform } from "sucrase";
import { SCALARS_FILE } from "../project/workspace.ts";
import { isInside } from "../system/containment.ts";
import { entryAt, readSource, shownPath, usingFile } from "../system/files.ts";
import { messages as fileMessages } from "../system/messages.ts";
import { diagnosticsOf, Fault } from "../../core/diagnostic.ts";
import { inSource, type SourceText } from "../../dsl/document.ts";
import { messages } from "./messages.ts";
import { analyse, type Dialect } from "./syntax.ts";

export function bundleScalars(root: string): string {
  const entry = join(root, SCALARS_FILE), realRoot = usingFile(root, () => Deno.realPathSync(root));
  if (entryAt(entry)?.isSymlink) throw new Fault(fileMessages.symlink(shownPath(entry)));
  return bundle(realRoot, join(realRoot, SCALARS_FILE), { messages, builtIns: [], read: readSource });
}

/** An expression whose value is the list of modules, each after those that it imports, with the entry last. */
export function bundle(realRoot: string, entry: string, dialect: Dialect): string {
  const ids = new Map<string, number>(), modules: string[] = [];

  const include = (path: string): number => {
    if (ids.has(path)) return ids.get(path)!;
    const id = ids.size, source = dialect.read(path), links: Record<string, number> = {};
    ids.set(path, id);
    const { imports, text } = path.endsWith(".json")
      ? { imports: [], text: `export default JSON.parse(${JSON.stringify(source.text)});` }
      : analyse(source, dialect.messages, dialect.meta?.(path));
    for (const { specifier, span } of imports) {
      if (dialect.builtIns.includes(specifier)) continue;
      try {
        links[specifier] = include(resolveInside(realRoot, path, specifier, dialect));
      } catch (error) {
        throw new Fault(diagnosticsOf(error).map((fault) => fault.span ? fault : inSource(source, { ...fault, span })));
      }
    }
    modules.push(
      `{ id: ${id}, links: ${JSON.stringify(links)}, run: async function (exports, require) {${
        plainScript({ ...source, text })
      }\n} }`,
    );
    return id;
  };
  include(entry);
  return `[${modules.join(",\n")}]`;
}

/** Links are followed before the check, so one that leads out of the project is refused too. */
function resolveInside(realRoot: string, importer: string, specifier: string, { messages }: Dialect): string {
  if (!/^\.\.?\//.test(specifier)) throw new Fault(messages.foreignImport(specifier));
  const written = resolve(dirname(importer), specifier);
  if (!isInside(realRoot, written)) throw new Fault(messages.outsideProject(specifier));
  const found = [written, `${written}.ts`, `${written}.js`].find((path) => entryAt(path, true)?.isFile) ?? written;
  const real = usingFile(found, () => Deno.realPathSync(found));
  if (!isInside(realRoot, real)) throw new Fault(messages.outsideProject(specifier));
  return real;
}

/** Every `import`, dynamic ones too, becomes a call to the `require` that the sandbox passes in. */
function plainScript(source: SourceText): string {
  try {
    return transform(source.text, { transforms: ["typescript", "imports"], disableESTransforms: true }).code;
  } catch (error) {
    throw new Fault({ ...messages.syntax((error as Error).message), file: source.file });
  }
}
