/** The run's steps, as folding cards. */
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { AgentEvent } from "../../events.ts";
import { useWords } from "../messages.ts";
import { type Spotlight, type Step, stepsOf } from "../steps.ts";
import { type Card, cardOf } from "./cards.tsx";
import { Icon } from "./icon.tsx";

/** Within this many pixels of the end, the reader is taken to be following the run. */
const NEAR_END = 80;

export function Work(
  { events, isOn, spotlight }: { events: readonly AgentEvent[]; isOn: boolean; spotlight?: Spotlight },
) {
  const words = useWords();
  const steps = stepsOf(events);
  const list = useRef<HTMLOListElement>(null);
  const isFollowing = useRef(true);
  // By `seq`. A card that the reader has not touched is open if it is the plan or the latest action.
  const [chosen, setChosen] = useState<ReadonlyMap<number, boolean>>(new Map());
  const choose = (seq: number, isOpen: boolean): void => setChosen((earlier) => new Map(earlier).set(seq, isOpen));
  const actions = steps.filter(({ event }) => event.type === "action");
  const lit = spotlight && actions.find(({ observation }) => observation?.number === spotlight.action);
  const isOpen = (step: Step): boolean =>
    chosen.get(step.event.seq) ?? (step.event.type === "plan" || isOn && step === actions.at(-1));
  const areAllOpen = steps.length > 0 && steps.every(isOpen);

  useEffect(() => {
    if (lit) choose(lit.event.seq, true);
  }, [spotlight]);

  useLayoutEffect(() => {
    if (isOn && isFollowing.current) list.current?.scrollTo({ top: list.current.scrollHeight });
  }, [events]);

  function onScroll(): void {
    const { scrollHeight, scrollTop, clientHeight } = list.current!;
    isFollowing.current = scrollHeight - scrollTop - clientHeight < NEAR_END;
  }

  return (
    <section class="work" aria-label={words.work.title}>
      <header>
        <h2>{words.work.title}</h2>
        <small>{actions.length > 0 && words.work.steps(actions.length)}</small>
        <button
          type="button"
          class="quiet"
          onClick={() => setChosen(new Map(events.map(({ seq }) => [seq, !areAllOpen])))}
        >
          {areAllOpen ? words.work.fold : words.work.unfold}
        </button>
      </header>
      <ol ref={list} onScroll={onScroll}>
        {events.length === 1 && isOn && <li class="hint">{words.work.empty}</li>}
        {events.at(1)?.type === "end" && <li class="hint">{words.work.none}</li>}
        {steps.map((step) => {
          const { event } = step;
          const card = cardOf(step, { words, isOn, spotlight: step === lit ? spotlight : undefined });
          if (event.type === "subtask") {
            return (
              <li key={event.seq} class="subtask">
                <small>{words.work.subtask(event.number)}</small>
                {event.text}
              </li>
            );
          }
          return card && (
            <li key={event.seq} class={event.depth > 0 ? "nested" : undefined}>
              <FoldingCard card={card} isOpen={isOpen(step)} onChoose={(opened) => choose(event.seq, opened)} />
            </li>
          );
        })}
      </ol>
    </section>
  );
}

function FoldingCard({ card, isOpen, onChoose }: { card: Card; isOpen: boolean; onChoose(isOpen: boolean): void }) {
  function toggle(event: Event): void {
    event.preventDefault();
    onChoose(!isOpen);
  }
  return (
    <details class={`card ${card.tone ?? ""}`} open={isOpen}>
      <summary onClick={toggle}>
        <Icon name={card.icon} />
        <b>{card.title}</b>
        <span class="preview">{card.preview}</span>
        {card.tag && <span class="tag">{card.tag}</span>}
        <Icon name="chevron" />
      </summary>
      {isOpen && <div class="body">{card.body}</div>}
    </details>
  );
}
