/** The runs that the API can show: this server's latest, and the archive's. */
import type { AgentEvent } from "../events.ts";
import { runsMatching } from "../listings.ts";
import { messages } from "../messages.ts";
import type { LiveRun } from "../service/live_run.ts";
import type { RunRequest, RunService } from "../service/service.ts";
import type { Index } from "../store/archive.ts";
import { HttpError, refusingWith } from "./http.ts";
import type { RunHeading, RunStatus } from "./wire.ts";

/** With no archive, these are all that is left of past runs. */
const KEPT_IN_MEMORY = 20;

export interface FoundRun {
  readonly id: number;
  readonly objective: string;
  readonly events: readonly AgentEvent[];
  /** Only while it is on, in this process. */
  readonly live?: LiveRun;
}

export class Runs {
  #latest: LiveRun[] = [];

  constructor(private readonly service: RunService) {}

  start(request: RunRequest): LiveRun {
    const run = this.service.start(request);
    if (!this.service.options.archive) this.#latest = [run, ...this.#latest].slice(0, KEPT_IN_MEMORY);
    return run;
  }

  async find(written: string): Promise<FoundRun> {
    const id = /^\d{1,15}$/.test(written) ? Number(written) : 0;
    const { current } = this.service;
    if (current?.id === id) return { id, objective: current.objective, events: current.events, live: current };
    using archive = await this.service.openArchive();
    const past = archive?.run(id) ?? this.#latest.find((run) => run.id === id);
    if (!past) throw new HttpError(404, messages.noSuchRun(written).message);
    return { id, objective: past.objective, events: past.events };
  }

  async headings(query: string, index: Index, most: number): Promise<RunHeading[]> {
    using archive = await this.service.openArchive();
    const archived = refusingWith(400, () => runsMatching(archive, query, index, most));
    const found = archived.map(({ id, objective, started, status, excerpt }): RunHeading => (
      { corrida: id, objetivo: objective, inicio: started, estado: status as RunStatus, extracto: excerpt }
    ));
    return [...this.#unarchived(query).slice(0, most), ...found].map((heading) =>
      heading.corrida === this.service.current?.id ? { ...heading, estado: "running" } : heading
    );
  }

  /** Nothing indexes these, so a search reads their objectives alone. */
  #unarchived(query: string): RunHeading[] {
    const words = query.toLowerCase().split(/[\s"*]+/);
    return this.#latest.flatMap(({ objective, events }) => {
      if (events.length === 0 || !words.every((word) => objective.toLowerCase().includes(word))) return [];
      const estado = events.find((event) => event.type === "end")?.status ?? "unfinished";
      return [{ corrida: events[0].run, objetivo: objective, inicio: events[0].at, estado }];
    });
  }
}
