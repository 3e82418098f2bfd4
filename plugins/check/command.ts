/** `oracle check`: observes a change, and judges it by the rules of its base. */
import type { InputOf } from "../../app/plugin/params.ts";
import type { Context } from "../../app/plugin/plugin.ts";
import { decide } from "../../app/verdict/decide.ts";
import { factsNotice } from "../../app/verdict/facts.ts";
import type { Facts, Observation, Row } from "../../app/verdict/model.ts";
import { CATALOG, type Rows } from "../../catalogs/check/embedded.ts";
import type { Report } from "../../report/model.ts";
import { redactorOf } from "../policy/mod.ts";
import { readAcceptances } from "./acceptances.ts";
import { accept } from "./accepting.ts";
import { baseProject } from "./base_project.ts";
import { type ReadChange, readChange } from "./change.ts";
import { findFork } from "../../app/system/fork.ts";
import type { CHECK_INPUT } from "./input.ts";
import type { Judged } from "./judged.ts";
import type { Change } from "./model.ts";
import { tellOf } from "./report.ts";
import type { RunSettings } from "./runs/mod.ts";
import { SENSORS } from "./sensors/mod.ts";
import { searchedOf } from "./sensors/secrets.ts";
import { isAskedFor, watchedRoot } from "./turn/results.ts";
import { isLeftOut, TURN_HEAD } from "../../app/system/git_trees.ts";

export async function checkChange(input: InputOf<typeof CHECK_INPUT>, context: Context): Promise<Report> {
  const watched = watchedRoot(context.root);
  const base = input.base ?? (watched && isAskedFor(watched) ? TURN_HEAD : undefined);
  const judge = (): Promise<Judged> => judgeChange({ ...input, base, isTurnAssumed: base !== input.base }, context);
  const judged = watched && !input.isQuick
    ? await (await import("./turn/recording.ts")).recording(judge, { ...input, base }, context)
    : await judge();
  const { decision, facts } = judged;
  if (input.facts) return { ...factsNotice(facts), exitCode: decision.exitCode };
  if (input.format !== "html") return decision;
  const change = await (await import("./page/shown.ts")).shownChange(judged, input.isQuick);
  return { ...decision, sensed: { ...decision.sensed, change } };
}

export interface Request extends RunSettings {
  readonly base?: string;
  readonly isQuick: boolean;
  readonly isTurnAssumed?: boolean;
  readonly isVerbose?: boolean;
}

export async function judgeChange(input: Request, context: Context): Promise<Judged> {
  const { root, base, fork, isSnapshot } = await findFork(context.root, input.base);
  const whole = await readChange(context.inside(root), base, fork, isSnapshot);
  const change = isSnapshot ? withoutLeftOut(whole) : whole;
  using project = await baseProject(change, context);
  const settings = project?.config.check;
  const [acceptances, ...read] = await Promise.all([
    readAcceptances(change),
    ...SENSORS.map((sensor) => sensor(change, project)),
  ]);
  // A turn that changed nothing may still have said that the tests pass.
  const runs = !input.isQuick && (change.files.length > 0 || isSnapshot);
  const run = { test: input.test ?? settings?.command, budget: input.budget ?? settings?.budget, jobs: input.jobs };
  const ran = runs ? await (await import("./runs/mod.ts")).runChange(change, run, context) : [];
  const all = await withoutSecrets(merged([...read, ...ran]), change);
  const observation: Observation = {
    kind: "observation",
    catalog: CATALOG,
    facts: all,
    without: [...hasSettled(all) ? ["until-run"] : [], ...isSnapshot ? ["needs-a-change"] : []],
  };
  const { facts, accepted } = accept(observation, acceptances, project);
  const { isQuick, isTurnAssumed, isVerbose } = input;
  const tell = tellOf({ change, facts, accepted, isQuick, isSnapshot, isTurnAssumed, isVerbose });
  const decision = decide({ ...observation, facts, tell }, project);
  return { decision, facts: { ...facts, ...observation.facts }, change, command: run.test, accepted };
}

/** What a snapshot leaves out is not new for that. */
function withoutLeftOut(change: ReadChange): ReadChange {
  const files = change.files.filter(({ path, before }) => !isLeftOut(change.root, path, before === undefined));
  return { ...change, files };
}

/** Whether the runs left nothing out, so that what the syntax only suggests need not be said. */
function hasSettled(rows: Rows): boolean {
  const { diff_suite = [], diff_test_roto = [], diff_fallo_acallado = [], diff_presupuesto = [] } = rows;
  return diff_suite.length > 0 && diff_suite.every(({ pasaron }) => pasaron > 0) &&
    [...diff_test_roto, ...diff_fallo_acallado].every(({ nombre_quitado }) => nombre_quitado === "") &&
    diff_presupuesto.every(({ sin_probar }) => sin_probar === 0);
}

function merged(all: readonly Rows[]): Facts {
  const facts: Record<string, Row[]> = {};
  for (const [relation, rows] of all.flatMap((each) => Object.entries(each))) {
    facts[relation] = [...facts[relation] ?? [], ...rows];
  }
  return facts;
}

/** A row may quote a line on which the secrets sensor found one. */
async function withoutSecrets(facts: Facts, { files }: Change): Promise<Facts> {
  const secrets = (facts as Rows).diff_secreto?.filter(({ aspecto }) => aspecto !== "relleno") ?? [];
  if (secrets.length === 0) return facts;
  const holders = files.filter(({ path }) => secrets.some(({ archivo }) => archivo === path));
  const redacted = await redactorOf(holders.map(searchedOf));
  // Measures and acceptances match paths and plain words, which a password such as "failed" must not alter.
  const hidden = (row: Row): Row =>
    Object.fromEntries(
      Object.entries(row).map(([field, value]) => {
        const isQuoted = typeof value === "string" && field !== "archivo" && !/^[a-z_-]*$/.test(value);
        return [field, isQuoted ? redacted(value) : value];
      }),
    );
  return Object.fromEntries(Object.entries(facts).map(([relation, rows]) => [relation, rows.map(hidden)]));
}
