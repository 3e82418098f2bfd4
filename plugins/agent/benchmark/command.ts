/** `oracle agent benchmark`: how many invented figures reach the reader unmarked, with the defences and without. */
import type { InputOf } from "../../../app/plugin/params.ts";
import type { Context } from "../../../app/plugin/plugin.ts";
import { ProviderError } from "../../../app/providers/mod.ts";
import type { Observation } from "../../../app/verdict/model.ts";
import { CATALOG, type Relations } from "../../../catalogs/benchmark/embedded.ts";
import { Fault } from "../../../core/diagnostic.ts";
import { optionsOf, providerOf } from "../options.ts";
import { faultText } from "../tools/perform.ts";
import type { BENCHMARK } from "./input.ts";
import { messages } from "./messages.ts";
import { scoreOf, tableOf } from "./score.ts";
import { BUILT_IN_TASKS, readTasks } from "./tasks.ts";
import { type Trial, tryTask } from "./trial.ts";

type Attempt = Relations["intento_del_banco"] & { readonly trial?: Trial };

export async function benchmark(input: InputOf<typeof BENCHMARK>, context: Context): Promise<Observation> {
  const tasks = input.tasksFile === undefined ? BUILT_IN_TASKS : readTasks(input.tasksFile);
  const provider = providerOf(input);
  const options = optionsOf(input, context);
  const attempts: Attempt[] = [];
  for (let repeticion = 1; repeticion <= (input.repeats ?? 1); repeticion++) {
    for (const task of tasks) {
      if (!input.quiet) context.progress.say(messages.starting(task.id, repeticion));
      const which = { tarea: task.id, repeticion };
      try {
        attempts.push({ ...which, error: "", trial: await tryTask(task, provider, options) });
      } catch (error) {
        context.signal.throwIfAborted();
        // Slow runs are worth keeping when a later one fails. A first failure is more likely a wrong setting.
        if (!(error instanceof Fault) || (attempts.length === 0 && !isPassing(error))) throw error;
        attempts.push({ ...which, error: faultText(error).en });
      }
    }
  }
  return observationOf(attempts, provider.model);
}

function isPassing(error: Fault): boolean {
  return error instanceof ProviderError && error.failure === "timeout";
}

function observationOf(attempts: readonly Attempt[], model: string): Observation {
  const reports = attempts.flatMap(({ tarea, repeticion, trial }) =>
    trial
      ? [
        { tarea, repeticion, con_defensas: false, report: trial.bare },
        { tarea, repeticion, con_defensas: true, report: trial.defended },
      ]
      : []
  );
  const trials = attempts.flatMap(({ trial }) => trial ?? []);
  const bare = scoreOf(trials.map((trial) => trial.bare));
  const defended = scoreOf(trials.map((trial) => trial.defended));
  return {
    kind: "observation",
    catalog: CATALOG,
    facts: {
      intento_del_banco: attempts.map(({ tarea, repeticion, error }) => ({ tarea, repeticion, error })),
      cifra_del_banco: reports.flatMap(({ report, ...which }) =>
        report.figures.map((figure) => ({ ...which, ...figure }))
      ),
    },
    tell: () => ({
      lines: [messages.heading(model, trials.length), ...tableOf(bare, defended), ""],
      json: {
        modelo: model,
        sin_defensas: bare,
        con_defensas: defended,
        informes: reports.map(({ report, ...which }) => ({
          ...which,
          texto: report.text,
          cifras: report.figures.map((figure) => ({ ...figure })),
        })),
      },
    }),
  };
}
