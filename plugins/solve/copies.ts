/** Copies of the contract's tree, each with one text in place of the target. */
import { dirname, join } from "node:path";
import { Copy } from "../../app/copies/copy.ts";
import { environmentFor, redirectFolder } from "../../app/copies/environment.ts";
import { readTree } from "../../app/copies/tree.ts";
import { isReallyInside, physicalPath } from "../../app/system/containment.ts";
import { entryAt, relativePath, shownPath, usingFile } from "../../app/system/files.ts";
import { makeFolder } from "../../app/system/writing.ts";
import { Scratch } from "../../app/system/scratch.ts";
import { lookIn } from "../../app/system/tree.ts";
import { Fault } from "../../core/diagnostic.ts";
import { languageOfFile } from "../../profiles/mod.ts";
import { parseContract } from "../gate/mod.ts";
import { messages } from "./messages.ts";
import type { Task, TrialRows } from "./model.ts";

export interface TreeCopy {
  readonly root: string;
  readonly contract: string;
  /** They lead the tests to the copy, where they would find the user's tree. */
  readonly env: Readonly<Record<string, string>>;
  /** The installed packages that the copy links to. */
  readonly installed: readonly string[];
  /** The files of code that are no longer as they were copied. */
  rewritten(): TrialRows["solucion_escritura"];
  /** `text`, naming the user's tree wherever it names the copy. */
  relocated(text: string): string;
}

type WithCopy = <T>(code: string, work: (copy: TreeCopy) => Promise<T>) => Promise<T>;

export function copiesOf({ contract, root: top, language }: Task): WithCopy {
  const root = physicalPath(top);
  const target = relativePath(root, physicalPath(contract.target!));
  const tree = readTree(root, (path) => /[\\/]oracle-(solve|sandbox)-[0-9a-f]+$/.test(path));
  const links = [...tree.entries.values()].flatMap((entry) =>
    entry.kind === "link" && entry.isInstalled ? entry.to : []
  );
  const installed = [...new Set(links.map((path) => path.replace(/([\\/]node_modules)[\\/].*/, "$1")))];
  // What git ignores is left out: a test command may well build it.
  const sources = lookIn([root]).files.filter((path) => languageOfFile(path)).map((path) => relativePath(root, path));

  return async (code, work) => {
    using scratch = new Scratch("oracle-solve-");
    const folder = join(scratch.path, "tree");
    const relocated = (text: string): string =>
      [folder, shownPath(folder)].reduce(
        (said, name) =>
          said.replaceAll(`${name}/`, () => shownPath(join(top, "x")).slice(0, -1)).replaceAll(name, () => top),
        text,
      );
    const stamp = (path: string): string => {
      const { size, ctime, mtime, ino } = entryAt(join(folder, path)) ?? {};
      return [size, ctime?.getTime(), mtime?.getTime(), ino].join(" ");
    };
    new Copy(folder, tree).restore();
    const copied = parseContract(contract.text, join(folder, relativePath(top, contract.path)));
    const named = [join(folder, target), copied.target!, copied.tests ?? folder, copied.testCwd];
    const stray = named.find((path) => !isReallyInside(folder, path));
    if (stray) throw new Fault(messages.outsideTree(shownPath(physicalPath(stray)), top));
    makeFolder(dirname(named[0]));
    usingFile(contract.target!, () => Deno.writeTextFileSync(named[0], code));
    const stamps = sources.map(stamp);
    const rewritten: TreeCopy["rewritten"] = () =>
      sources.map((path, i) => ({ path, antes: stamps[i], despues: stamp(path) }))
        .filter(({ antes, despues }) => antes !== despues)
        .map(({ path, ...seen }) => ({ modificado: shownPath(join(top, path)), ...seen }));
    const env = environmentFor(folder, tree, [{ path: target, language }]);
    const readable = language === "python" ? [...installed, redirectFolder(folder)] : installed;
    return await work({ root: folder, contract: copied.path, env, installed: readable, rewritten, relocated });
  };
}
