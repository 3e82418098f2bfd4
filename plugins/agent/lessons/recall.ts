/** A run's dealings with the lessons of earlier ones. They advise its planning and acting, and are never evidence. */
import { today } from "../../../app/system/clock.ts";
import { Fault } from "../../../core/diagnostic.ts";
import { worded } from "../../../report/messages.ts";
import { type Session, tell } from "../session.ts";
import { type Lesson, shownLesson } from "../store/lessons.ts";
import { chooseLessons, type Likeness } from "./choose.ts";
import { likenessByMeaning } from "./meaning.ts";
import { messages } from "./messages.ts";
import type { EmbedderSource } from "./source.ts";
import { likenessByWords } from "./words.ts";

export interface Recall {
  /** For the planner; empty if there is no lesson. */
  readonly advice: string;
  /** Keeps the run's own lesson, and credits those that it was given. */
  settle(lesson: string, status: string): void;
}

/** With no lesson to compare, no model is asked. */
export async function recall(session: Session, objective: string, source?: EmbedderSource): Promise<Recall> {
  const { archive } = session;
  const living = archive?.lessons.living(today()) ?? [];
  const meaning = living.length > 0 && source ? await byMeaning(session, objective, living, source) : undefined;
  const given = chooseLessons(living, meaning?.likeness ?? likenessByWords(objective)).map(({ lessons }) => lessons[0]);
  const lessons = given.map(shownLesson);
  if (lessons.length > 0) tell(session, { type: "recall", lessons, embeddingModel: meaning?.model });
  return {
    advice: lessons.length > 0 ? `Lessons of past runs (advice, not evidence):\n${lessons.join("\n")}` : "",
    settle(lesson, status) {
      archive?.keepLesson(lesson);
      archive?.lessons.settle({ id: archive.current, objective, status, lesson }, given.map(({ id }) => id), today());
    },
  };
}

/** Nothing, and a warning with the cause, if there are no embeddings to be had. */
async function byMeaning(
  session: Session,
  objective: string,
  lessons: readonly Lesson[],
  source: EmbedderSource,
): Promise<{ likeness: Likeness; model: string } | undefined> {
  const { signal, lang } = session.settings;
  try {
    const embedder = await source(signal);
    const likeness = await likenessByMeaning(objective, lessons, { embedder, store: session.archive!.vectors, signal });
    return { likeness, model: embedder.model };
  } catch (error) {
    if (!(error instanceof Fault) || signal?.aborted) throw error;
    tell(session, { type: "warning", text: messages.byWords(worded(error.diagnostics[0]))[lang] });
    return undefined;
  }
}
