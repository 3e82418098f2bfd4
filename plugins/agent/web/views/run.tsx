/** One run: the objective and the answer in the chat, and the work beside it. */
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { complaintOf } from "../api.ts";
import { useRun } from "../loading.ts";
import { useWords } from "../messages.ts";
import { activityOf, type EventOf, type Spotlight } from "../steps.ts";
import { Answer } from "./answer.tsx";
import { Complaint, IconButton, Moment } from "./controls.tsx";
import { Icon } from "./icon.tsx";
import { Work } from "./work.tsx";

interface Props {
  readonly id: number;
  /** Shown under a failure, which a missing model may explain. */
  readonly setup: ComponentChildren;
  onEnd(): void;
  onFailure(): void;
  onReuse(objective: string): void;
}

export function RunScreen({ id, setup, onEnd, onFailure, onReuse }: Props) {
  const words = useWords();
  const { events, result, refusal } = useRun(id, words.lang);
  const [spotlight, setSpotlight] = useState<Spotlight>();
  const start = events.find((event) => event.type === "start");
  const isOn = start !== undefined && !result && !refusal && events.at(-1)?.type !== "end";
  useEffect(() => {
    if (result) onEnd();
    if (result?.estado === "error") onFailure();
  }, [result]);
  return (
    <>
      <section class="chat" aria-label={words.run.chat}>
        <div class="column">
          <header>
            <h1>{words.run.title(id)}</h1>
            {start && <Moment at={start.at} />}
            {start && <IconButton icon="again" label={words.run.reuse} onClick={() => onReuse(start.objective)} />}
          </header>
          {start && <Objective start={start} />}
          <Complaint text={refusal && complaintOf(refusal, words.unreachable)} />
          <p role="status" class={isOn ? "activity" : "unseen"}>
            {isOn && <Icon name="spinner" />}
            {isOn ? activityOf(events, words) : result && words.statuses[result.estado]}
          </p>
          {result && <Answer run={result} onSpotlight={setSpotlight} />}
          {result?.estado === "error" && setup}
        </div>
      </section>
      <Work events={events} isOn={isOn} spotlight={spotlight} />
    </>
  );
}

function Objective({ start: { objective, attachments = [] } }: { start: EventOf<"start"> }) {
  return (
    <div class="objective">
      <p>{objective}</p>
      {attachments.length > 0 && (
        <ul class="chips">
          {attachments.map((name) => (
            <li key={name}>
              <Icon name="file" />
              <span>{name}</span>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
