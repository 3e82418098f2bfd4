/** From what a user wrote, in flags or in a file, to a sound contract. An open task can gain terms, and lose none. */
import { isAbsolute, normalize } from "node:path/posix";
import * as v from "valibot";
import { checked, mustBe, type Path, saying, through, type Written } from "../../app/settings/check.ts";
import { forms } from "../../app/settings/messages.ts";
import { listOf, mapping, type Schema, text, wordOf } from "../../app/settings/schemas.ts";
import { readSource } from "../../app/system/files.ts";
import { type Diagnostic, Fault } from "../../core/diagnostic.ts";
import { messages } from "./messages.ts";
import { type Criterion, hashOf, OBLIGATIONS, ROLES, type Sourced, type Task, type TaskType } from "./task.ts";

const FILE = Symbol("the file that a draft began as");

/** Shaped like a task file, and not checked yet. */
export type Draft = Readonly<Record<string, unknown>> & { readonly [FILE]?: Required<Written> };

const TYPES = Object.keys(OBLIGATIONS) as TaskType[];
const BLANKS = { isAbsent: (value: unknown) => value === null || (typeof value === "string" && value.trim() === "") };
const MISSING = saying((key) => messages.missing(key));

const TEXT = v.pipe(text, v.transform((value) => value.trim()));
const PATH: Schema<string> = v.pipe(
  TEXT,
  through((written: string) => {
    const path = normalize(written).replace(/\/+$/, "");
    if (isAbsolute(written) || /^\.\.(\/|$)/.test(path)) throw new Fault(messages.outsideTree(written));
    return path;
  }),
);
const SOURCED = v.optional(listOf(mapping({ path: PATH, source: TEXT }, BLANKS)), []);

const CRITERION = v.pipe(
  mapping({
    id: v.optional(v.pipe(TEXT, v.regex(/^[A-Za-z][\w.-]{0,39}$/, saying((_, id) => messages.badId(String(id)))))),
    role: v.optional(wordOf(ROLES)),
    says: v.optional(TEXT),
    command: v.optional(TEXT),
    gate: v.optional(PATH),
    measure: v.optional(TEXT),
    better: v.optional(TEXT),
    source: v.optional(TEXT),
  }, BLANKS),
  v.transform(({ role, better, ...rest }) => ({
    ...rest,
    role: role ?? (better ? "metric" as const : undefined),
    better,
  })),
  v.forward(v.check(({ gate, command }) => Boolean(gate ?? command), MISSING), ["command"]),
  v.forward(v.check(({ gate, command, measure }) => !gate || !(command ?? measure), saying(messages.twoTies)), [
    "gate",
  ]),
  v.forward(v.check(({ role, source }) => role !== "invariant" || Boolean(source), MISSING), ["source"]),
  v.forward(
    v.check(
      ({ role, better }) => role !== "metric" || /^(lower|higher)$/i.test(better ?? ""),
      mustBe("lower | higher"),
    ),
    ["better"],
  ),
);

/** What the draft leaves out stays as `open` has it. */
function taskSchema(open?: Task) {
  return v.pipe(
    mapping({
      format: v.optional(wordOf(["oracle.tarea/v1"])),
      objective: v.optional(TEXT, open?.objective ?? ""),
      type: v.optional(wordOf(TYPES), open?.type ?? "discovery"),
      criteria: v.optional(listOf(CRITERION), []),
      scope: SOURCED,
      frozen: SOURCED,
      conclusion: v.optional(PATH, open?.conclusion),
    }, BLANKS),
    v.forward(v.check(({ objective }) => objective !== "", MISSING), ["objective"]),
    v.forward(v.check(({ type, conclusion }) => type !== "investigation" || conclusion !== undefined, MISSING), [
      "conclusion",
    ]),
    v.check(
      ({ type, criteria }) => type !== "discovery" || criteria.length === 0,
      saying(() => messages.needsType(TYPES.join("|"))),
    ),
  );
}

export async function readDraft(path: string): Promise<Draft> {
  const written = (await import("../../app/settings/yaml.ts")).yamlIn(readSource(path));
  // Only the criteria that come from flags are given an id.
  const named = v.optional(listOf(mapping({ id: v.pipe(text, v.nonEmpty(MISSING)) }, { otherKeys: "ignore" })));
  const list = v.optional(listOf(v.unknown()));
  const options = {
    isAbsent: (value: unknown) => !value,
    otherKeys: "ignore",
    form: forms.like("objective: …"),
  } as const;
  checked(mapping({ criteria: named, scope: list, frozen: list }, options), written);
  return { ...written.data as Draft, [FILE]: written };
}

/** With `open`, the draft is what to add to it. */
export function taskOf(draft: Draft, open?: Task): Task {
  const locate = (path: Path, diagnostic: Diagnostic) => placed(draft, path, diagnostic);
  const { objective, type, criteria, scope, frozen, conclusion } = checked(taskSchema(open), { data: draft, locate });
  const usualRole = type === "improvement" ? "compatibility" : OBLIGATIONS[type][0] ?? "evidence";
  const task = withoutAbsent({
    objective,
    type,
    criteria: criteria.map(({ id = "", role = usualRole, better, ...rest }): Criterion =>
      withoutAbsent({
        ...rest,
        id,
        role,
        better: role === "metric" ? better?.toLowerCase() as Criterion["better"] : undefined,
      })
    ),
    scope,
    frozen,
    conclusion,
  });
  return open ? amended(open, task) : { ...task, criteria: numbered([], task.criteria) };
}

/** Flags replace a file's texts and add to its lists. A fault in what they gave is not the file's. */
function placed(draft: Draft, path: Path, diagnostic: Diagnostic): Diagnostic {
  const term = (data: unknown): unknown => path.slice(0, 2).reduce((parent, step) => Object(parent)[step], data);
  const file = draft[FILE];
  return file && term(file.data) === term(draft) ? file.locate(path, diagnostic) : diagnostic;
}

function withoutAbsent<Terms extends object>(terms: Terms): Terms {
  return Object.fromEntries(Object.entries(terms).filter(([, value]) => value !== undefined)) as Terms;
}

function amended(open: Task, more: Task): Task {
  const isIn = (list: readonly Sourced[]) => ({ path }: Sourced): boolean => list.some((each) => each.path === path);
  const isDiscovery = open.type === "discovery";
  const isBound = open.scope.length > 0 || open.type === "investigation";
  const loosened = [
    more.objective !== open.objective && "objective",
    !isDiscovery && more.type !== open.type && "type",
    open.conclusion !== undefined && more.conclusion !== open.conclusion && "conclusion",
    isBound && !more.scope.every(isIn(open.scope)) && "scope",
  ].find((term) => term !== false);
  if (loosened) throw new Fault(messages.taskIsOpen(open.objective, loosened));
  return {
    ...more,
    criteria: numbered(open.criteria, more.criteria),
    scope: isBound ? open.scope : more.scope,
    frozen: [...open.frozen, ...more.frozen.filter((each) => !isIn(open.frozen)(each))],
  };
}

/** An id, once given, means one criterion for the life of the task. */
function numbered(earlier: readonly Criterion[], added: readonly Criterion[]): Criterion[] {
  const all = [...earlier];
  for (const each of added) {
    if (all.some((other) => hashOf(other) === hashOf({ ...each, id: each.id || other.id }))) continue;
    if (all.some(({ id }) => id === each.id)) throw new Fault(messages.idTaken(each.id));
    let number = all.length + 1;
    while ([...all, ...added].some(({ id }) => id === `C${number}`)) number++;
    all.push({ ...each, id: each.id || `C${number}` });
  }
  return all;
}
