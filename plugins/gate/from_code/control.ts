/** Whether tests judge a function at all. A file that names `add` may mean a set's, or load another copy of the code. */
import { join } from "node:path";
import { Copy } from "../../../app/copies/copy.ts";
import { environmentFor } from "../../../app/copies/environment.ts";
import { readTree } from "../../../app/copies/tree.ts";
import { isReallyInside, physicalPath } from "../../../app/system/containment.ts";
import { Scratch } from "../../../app/system/scratch.ts";
import { sabotaged } from "../../../profiles/sabotage.ts";
import { parseContract } from "../contract.ts";
import { judged } from "../facts.ts";
import { testFacts } from "../test_run.ts";
import { draftText, type Plan } from "./draft.ts";
import type { Subject } from "./subject.ts";

/** Under a condition, so that no compiler calls the rest of the body unreachable. */
const PANICS: Partial<Record<Subject["language"], string>> = {
  go: 'if true { panic("Oracle control") };',
  java: 'if (true) throw new Error("Oracle control");',
  rust: 'if true { panic!("Oracle control"); }',
};

/** Runs the plan's command in a copy where the function fails. False too where no such copy can be made. */
export async function passesWithoutSubject(plan: Plan, seconds: number | undefined): Promise<boolean> {
  const { files, file, language } = plan.subject;
  const broken = failingText(plan.subject);
  if (broken === undefined) return false;
  using scratch = new Scratch("oracle-control-");
  const tree = readTree(physicalPath(files.root), (path) => path === physicalPath(scratch.path));
  const copy = new Copy(join(scratch.path, "tree"), tree);
  copy.restore();
  // Through a link, the write would reach the user's own file.
  if (!tree.entries.has(file) || !isReallyInside(copy.folder, join(copy.folder, file))) return false;
  copy.write(file, new TextEncoder().encode(broken));
  const text = draftText({ ...plan, path: join(files.root, "control.md") });
  const env = environmentFor(copy.folder, tree, [{ path: file, language }]);
  return judged(await testFacts(parseContract(text, join(copy.folder, "control.md")), { seconds, env })).exitCode === 0;
}

function failingText(subject: Subject): string | undefined {
  const { language, text, found } = subject;
  const panic = PANICS[language];
  if (panic === undefined) return sabotaged(subject, found);
  const lines = text.split("\n");
  const rest = lines.slice(found.line - 1).join("\n");
  const header = found.signature.split(/\s+/).map(RegExp.escape).join("\\s*");
  const broken = rest.replace(new RegExp(`${header}[^{;]*\\{`), (opening) => opening + panic);
  return broken === rest ? undefined : [...lines.slice(0, found.line - 1), broken].join("\n");
}
