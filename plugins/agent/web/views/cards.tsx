/** What the card of each kind of step says. */
import type { ComponentChildren } from "preact";
import type { Words } from "../messages.ts";
import { SKILLS } from "../place.ts";
import { type EventOf, type Spotlight, type Step, toolName } from "../steps.ts";
import { Code, Output } from "./code.tsx";
import type { IconName } from "./icon.tsx";

export interface Card {
  readonly icon: IconName;
  readonly title: string;
  /** What shows while it is folded. */
  readonly preview?: string;
  readonly tag?: string;
  readonly tone?: "green" | "red" | "waiting";
  readonly body: ComponentChildren;
}

interface Setting {
  readonly words: Words;
  readonly isOn: boolean;
  readonly spotlight?: Spotlight;
}

const LONGEST_PREVIEW = 120;

const previewOf = (text: string): string => text.trim().slice(0, LONGEST_PREVIEW).split("\n")[0];
const items = (texts: readonly string[]): ComponentChildren => texts.map((text) => <li key={text}>{text}</li>);

function textCard(icon: IconName, title: string, text: string): Card {
  return { icon, title, preview: previewOf(text), body: <p>{text}</p> };
}

/** Nothing for a step that has no card. */
export function cardOf({ event, observation }: Step, setting: Setting): Card | undefined {
  const { words } = setting;
  const { work } = words;
  switch (event.type) {
    case "plan":
      return {
        icon: "plan",
        title: work.plan,
        preview: previewOf(event.subtasks[0]),
        body: <ol>{items(event.subtasks)}</ol>,
      };
    case "recall":
      return { icon: "info", title: work.lessons, body: <ul>{items(event.lessons)}</ul> };
    case "start":
      return event.depth > 0 ? textCard("plan", work.subAgent, event.objective) : undefined;
    case "thought":
      return textCard("thought", work.thought, event.text);
    case "action":
      return actionCard(event, observation, setting);
    case "observation":
      return {
        ...textCard("code", toolName(event.tool, words), event.text),
        tag: work.outcomes[event.outcome],
        tone: "red",
      };
    case "critique":
      return {
        icon: "critique",
        title: work.critique,
        preview: previewOf(event.reason),
        tag: work.critiques[event.verdict],
        tone: event.verdict === "done" ? "green" : event.verdict === "failed" ? "red" : "waiting",
        body: <p>{event.reason || work.noReason}</p>,
      };
    case "rewrite":
      return {
        icon: "again",
        title: work.rewrite,
        tone: "waiting",
        body: (
          <>
            <p>{work.rewriteWhy}</p>
            <ul>{items(event.objections.map((id) => words.checks.get(id) ?? id))}</ul>
          </>
        ),
      };
    case "learnt":
      return {
        icon: "skill",
        title: work.learnt,
        tag: words.skills.standings[event.standing],
        tone: event.standing === "active" ? "green" : "waiting",
        body: (
          <p>
            <a href={SKILLS}>{event.name}</a>
          </p>
        ),
      };
    case "warning":
      return { ...textCard("alert", work.warning, event.text), tone: "waiting" };
  }
}

function actionCard(
  { tool, arguments: given }: EventOf<"action">,
  observation: EventOf<"observation"> | undefined,
  { words, isOn, spotlight }: Setting,
): Card {
  const { code, command, content, ...others } = given;
  const source = [code, command, content].find((each) => typeof each === "string");
  const rest = Object.entries(source === undefined ? given : others);
  const language = String(given.language ?? /^execute_(\w+)$/.exec(tool)?.[1] ?? String(given.path).split(".").at(-1));
  const subject = [given.path, given.name, command, observation?.text, source].find((each) => typeof each === "string");
  // A delegation is numbered after the actions inside it, which would read as out of order.
  const number = tool === "delegate" ? undefined : observation?.number;
  const outcome = observation?.outcome ?? (isOn ? undefined : "cut");
  return {
    icon: outcome === undefined ? "spinner" : "path" in given ? "file" : "code",
    title: `${number ? `${number}. ` : ""}${toolName(tool, words)}`,
    preview: previewOf(subject ?? ""),
    tag: outcome && outcome !== "ok" ? words.work.outcomes[outcome] : undefined,
    tone: outcome && outcome !== "ok" ? "red" : undefined,
    body: (
      <>
        {rest.length > 0 && (
          <dl>
            {rest.map(([name, value]) => (
              <div key={name}>
                <dt>{name}</dt>
                <dd>{typeof value === "string" ? value : JSON.stringify(value)}</dd>
              </div>
            ))}
          </dl>
        )}
        {source !== undefined && <Code text={source} language={language} />}
        {observation && <small class="label">{words.work.output}</small>}
        {observation && <Output text={observation.text} spotlight={spotlight} />}
      </>
    ),
  };
}
