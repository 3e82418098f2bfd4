/** The way to each screen, and the search of past runs. */
import { useState } from "preact/hooks";
import type { RunHeading, ServerReply } from "../../serve/wire.ts";
import { complaintOf, signOut } from "../api.ts";
import { useLoaded } from "../loading.ts";
import { useWords } from "../messages.ts";
import { HOME, type Place, runLink, SKILLS } from "../place.ts";
import type { Preferences } from "../preferences.ts";
import { Brand, Complaint, IconButton, Moment, Switches } from "./controls.tsx";
import { Icon, STATUS_ICONS } from "./icon.tsx";

const PAGE = 30;
const LONGEST_TITLE = 200;
const LEAD = 24;

interface Props {
  readonly place: Place;
  readonly pulse: number;
  /** How many skills wait for a person. */
  readonly waiting: number;
  readonly server?: ServerReply;
  readonly preferences: Preferences;
}

export function Sidebar({ place, pulse, waiting, server, preferences }: Props) {
  const words = useWords();
  const current = (screen: Place["screen"]) => place.screen === screen ? "page" : undefined;
  return (
    <nav class="sidebar" aria-label={words.menu}>
      <Brand />
      <a class="destination" href={HOME} aria-current={current("home")}>
        <Icon name="add" />
        {words.sidebar.newRun}
      </a>
      <a class="destination" href={SKILLS} aria-current={current("skills")}>
        <Icon name="skill" />
        {words.sidebar.skills}
        {waiting > 0 && <span class="tag waiting">{words.sidebar.waiting(waiting)}</span>}
      </a>
      <PastRuns shown={place.screen === "run" ? place.id : undefined} pulse={pulse} />
      {server?.archiva === false && <p class="hint">{words.sidebar.unarchived}</p>}
      <footer>
        <Switches preferences={preferences} />
        <IconButton icon="leave" label={words.signIn.leave} onClick={signOut} />
      </footer>
    </nav>
  );
}

/** Finds as one types: inside words where the index allows it, and else by their start. */
function searchOf(typed: string, inSteps: boolean): Record<string, string> {
  const pieces = typed.split(/[\s*]+/).filter(Boolean);
  if (pieces.length === 0) return {};
  const index = inSteps ? "pasos" : "palabras";
  if (typed.includes('"')) return { q: typed, en: index };
  if (!inSteps && pieces.every((piece) => [...piece].length >= 3)) return { q: pieces.join(" "), en: "trozos" };
  return { q: pieces.map((piece) => `${piece}*`).join(" "), en: index };
}

function PastRuns({ shown, pulse }: { shown?: number; pulse: number }) {
  const words = useWords();
  const [typed, setTyped] = useState("");
  const [inSteps, setInSteps] = useState(false);
  const [most, setMost] = useState(PAGE);
  const query = new URLSearchParams({ ...searchOf(typed, inSteps), limite: String(most) });
  const { reply, error } = useLoaded<{ corridas: RunHeading[] }>(`corridas?${query}`, pulse);
  return (
    <>
      <div class="search">
        <Icon name="search" />
        <input
          type="search"
          aria-label={words.sidebar.search}
          placeholder={words.sidebar.search}
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
      </div>
      {typed !== "" && (
        <label class="hint">
          <input type="checkbox" checked={inSteps} onChange={() => setInSteps(!inSteps)} />
          {words.sidebar.inSteps}
        </label>
      )}
      <div class="past-runs">
        <Complaint text={complaintOf(error, "")} />
        <ul aria-label={words.sidebar.runs}>
          {reply?.corridas.map((run) => <PastRun key={run.corrida} run={run} isShown={run.corrida === shown} />)}
        </ul>
        {reply?.corridas.length === 0 && <p class="hint">{typed ? words.sidebar.noMatch : words.sidebar.none}</p>}
        {reply?.corridas.length === most && (
          <button type="button" class="quiet" onClick={() => setMost(most + PAGE)}>{words.sidebar.more}</button>
        )}
      </div>
    </>
  );
}

function PastRun({ run, isShown }: { run: RunHeading; isShown: boolean }) {
  const words = useWords();
  return (
    <li>
      <a href={runLink(run.corrida)} class={run.estado} aria-current={isShown ? "page" : undefined}>
        <Icon name={STATUS_ICONS[run.estado]} />
        <span class="title">{run.objetivo.slice(0, LONGEST_TITLE)}</span>
        {run.extracto && <Excerpt text={run.extracto} />}
        <small>
          {words.statuses[run.estado]} · <Moment at={run.inicio} />
        </small>
      </a>
    </li>
  );
}

/** It starts just before the first match, which would otherwise be cut off. */
function Excerpt({ text }: { text: string }) {
  const [before, ...rest] = text.replace(/\*\*|`/g, "").split(/«(.*?)»/);
  const lead = before.length > LEAD ? `…${before.slice(-LEAD)}` : before;
  return <span class="excerpt">{lead}{rest.map((piece, i) => i % 2 === 0 ? <mark key={i}>{piece}</mark> : piece)}
  </span>;
}
