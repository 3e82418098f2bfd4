/** From what a user wrote, in flags or in a file, to a sound contract. An open task can gain terms, and lose none. */
import { isAbsolute, normalize } from "node:path/posix";
import { readSource } from "../../app/system/files.ts";
import { type Diagnostic, failIfAny, Fault } from "../../core/diagnostic.ts";
import { didYouMean } from "../../core/suggest.ts";
import { messages } from "./messages.ts";
import {
  type Criterion,
  hashOf,
  OBLIGATIONS,
  type Role,
  ROLES,
  type Sourced,
  type Task,
  type TaskType,
} from "./task.ts";

/** Shaped like a task file, and not checked yet. */
export type Draft = Readonly<Record<string, unknown>>;

const TASK_KEYS = ["format", "objective", "type", "criteria", "scope", "frozen", "conclusion"];
const CRITERION_KEYS = ["id", "role", "says", "command", "gate", "measure", "better", "source"];
const FORMAT = "oracle.tarea/v1";

export async function readDraft(path: string): Promise<Draft> {
  const { file, text } = readSource(path), { parseDocument } = await import("yaml");
  const document = parseDocument(text.replace(/\r\n?/g, "\n"), { schema: "failsafe" }), [error] = document.errors;
  if (error) {
    const span = { line: error.linePos?.[0].line ?? 1, column: error.linePos?.[0].col ?? 1, length: 1 };
    throw new Fault({ ...messages.badYaml(error.message.split(/ at line|\n/)[0]), file, span });
  }
  const draft = document.toJS();
  if (draft?.constructor !== Object) throw new Fault({ ...messages.wrongShape(file, "objective: …"), file });
  const unnamed = [draft.criteria ?? []].flat().findIndex((each) => !each?.id);
  if (draft.criteria && unnamed >= 0) throw new Fault({ ...messages.missing(`criteria[${unnamed + 1}].id`), file });
  return draft;
}

class Reader {
  readonly faults: Diagnostic[] = [];

  texts(value: unknown, keys: readonly string[], where: string, lists: string[] = []): Record<string, string> {
    if (value?.constructor !== Object) this.faults.push(messages.wrongShape(where, `{ ${keys.join(", ")} }`));
    const given = Object.entries(value?.constructor === Object ? value : {});
    return Object.fromEntries(given.flatMap(([key, each]) => {
      if (each === undefined || each === null || lists.includes(key)) return [];
      if (!keys.includes(key)) this.faults.push(messages.unknownKey(`${where}${key}`, didYouMean(key, keys)));
      else if (typeof each !== "string") this.faults.push(messages.wrongShape(`${where}${key}`, '"…"'));
      return typeof each === "string" && each.trim() ? [[key, each.trim()]] : [];
    }));
  }

  list(value: unknown, where: string): unknown[] {
    if (value && !Array.isArray(value)) this.faults.push(messages.wrongShape(where, "[…]"));
    return Array.isArray(value) ? value : [];
  }

  oneOf<T extends string>(written: string, choices: readonly T[], where: string): T {
    const value = written.toLowerCase();
    if (!choices.includes(value as T)) this.faults.push(messages.notOneOf(where, value, choices.join(", ")));
    return choices.includes(value as T) ? value as T : choices[0];
  }

  need(value: string | undefined, where: string): string {
    if (!value) this.faults.push(messages.missing(where));
    return value ?? "";
  }

  path(written: string): string {
    const path = normalize(written).replace(/\/+$/, "");
    if (isAbsolute(written) || /^\.\.(\/|$)/.test(path)) this.faults.push(messages.outsideTree(written));
    return path;
  }

  sourced(value: unknown, name: string): Sourced[] {
    return this.list(value, name).map((each, i) => {
      const where = `${name}[${i + 1}].`, { path, source } = this.texts(each, ["path", "source"], where);
      return { path: this.path(this.need(path, `${where}path`)), source: this.need(source, `${where}source`) };
    });
  }

  criterion(value: unknown, type: TaskType, where: string): Criterion {
    const { role: written, better, gate, ...rest } = this.texts(value, CRITERION_KEYS, where);
    const usual: Role = type === "improvement" && !better ? "compatibility" : OBLIGATIONS[type][0] ?? "evidence";
    const role = this.oneOf(written ?? (better ? "metric" : usual), ROLES, `${where}role`);
    if (!gate) this.need(rest.command, `${where}command`);
    else if (rest.command || rest.measure) this.faults.push(messages.twoTies(where));
    if (role === "invariant") this.need(rest.source, `${where}source`);
    if (rest.id && !/^[A-Za-z][\w.-]{0,39}$/.test(rest.id)) this.faults.push(messages.badId(rest.id));
    return {
      ...rest,
      id: rest.id ?? "",
      role,
      ...gate && { gate: this.path(gate) },
      ...role === "metric" && { better: this.oneOf(better ?? "", ["lower", "higher"] as const, `${where}better`) },
    };
  }
}

/** With `open`, the draft is what to add to it. */
export function taskOf(draft: Draft, open?: Task): Task {
  const reader = new Reader(), given = reader.texts(draft, TASK_KEYS, "", ["criteria", "scope", "frozen"]);
  const types = Object.keys(OBLIGATIONS) as TaskType[], written = given.conclusion ?? open?.conclusion;
  const type = reader.oneOf(given.type ?? open?.type ?? "discovery", types, "type");
  reader.oneOf(given.format ?? FORMAT, [FORMAT], "format");
  const task = {
    objective: reader.need(given.objective ?? open?.objective, "objective"),
    type,
    criteria: reader.list(draft.criteria, "criteria").map((each, i) =>
      reader.criterion(each, type, `criteria[${i + 1}].`)
    ),
    scope: reader.sourced(draft.scope, "scope"),
    frozen: reader.sourced(draft.frozen, "frozen"),
    ...(written || type === "investigation") && { conclusion: reader.path(reader.need(written, "conclusion")) },
  };
  if (type === "discovery" && task.criteria.length > 0) reader.faults.push(messages.needsType(types.join("|")));
  failIfAny(reader.faults);
  return open ? amended(open, task) : { ...task, criteria: numbered([], task.criteria) };
}

function amended(open: Task, more: Task): Task {
  const isIn = (list: readonly Sourced[]) => ({ path }: Sourced): boolean => list.some((each) => each.path === path);
  const isDiscovery = open.type === "discovery", isBound = open.scope.length > 0 || open.type === "investigation";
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
