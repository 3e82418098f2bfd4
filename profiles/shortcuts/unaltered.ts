/** Which code runs as it did. A sketch has no types, comments or layout, so a change to those alters nothing. */
import type { Sketch, SketchedFile } from "./sketch.ts";
import { bodyOf, enclosing, isAbsent, qualifiedName, under } from "./walk.ts";

export interface Revision {
  readonly before: SketchedFile;
  readonly after: SketchedFile;
}

function shapeOf({ kind, text, parts }: Sketch): string {
  const running = kind === "function" ? parts.toSpliced(3, 1) : parts;
  return `${kind} ${JSON.stringify(text)}(${running.map(shapeOf)})`;
}

function signatureOf({ parts: [parameters, , , , defaults] }: Sketch): string {
  return shapeOf(parameters) + shapeOf(defaults);
}

/** The functions, variables and imported names that other code can use. */
function definitionsIn({ nodes }: SketchedFile): Array<{ name: string; shape: string }> {
  return nodes.flatMap((node) => {
    const { kind, text, parts } = node;
    if (kind === "function") return isAbsent(bodyOf(node)) ? [] : [{ name: text, shape: shapeOf(node) }];
    if (kind === "import") return parts.map((taken) => ({ name: taken.text, shape: `${text} ${taken.text}` }));
    const isShared = kind === "assign" && (parts[0].kind === "member" || !enclosing(node, "function"));
    return isShared ? [{ name: parts[0].text, shape: shapeOf(node) }] : [];
  });
}

/** The names whose old definition is nowhere now. */
export function redefinedNames(revisions: readonly Revision[]): Set<string> {
  const kept = new Set(revisions.flatMap(({ after }) => definitionsIn(after)).map(({ shape }) => shape));
  const lost = revisions.flatMap(({ before }) => definitionsIn(before)).filter(({ shape }) => !kept.has(shape));
  return new Set(lost.map(({ name }) => name).filter(Boolean));
}

/** Whether the signature, function or statement at `line` is as it was, and uses none of the `redefined` names. */
export function isUnaltered({ before, after }: Revision, line: number, redefined: ReadonlySet<string>): boolean {
  const around = after.nodes.filter((node) => node.line <= line && line <= node.lastLine);
  const fn = around.find(({ kind }) => kind === "function");
  const holder = fn ?? around.findLast(({ parent }) => parent?.kind === "block");
  if (!holder) return false;
  // An overload is only a type.
  if (fn?.parts[1].parts.some(({ text }) => text === "overload")) return true;
  const isSignature = fn !== undefined && line < (bodyOf(fn).parts[0]?.line ?? Infinity);
  const read = isSignature ? signatureOf : shapeOf;
  const [name, shape] = [qualifiedName(holder), read(holder)];
  const wasThere = before.nodes.some((old) =>
    old.kind === holder.kind && qualifiedName(old) === name && read(old) === shape
  );
  return wasThere &&
    (isSignature || !under(holder).some(({ kind, text }) => /^(name|member)$/.test(kind) && redefined.has(text)));
}
