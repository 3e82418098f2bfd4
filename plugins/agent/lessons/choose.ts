/** Which lessons a run is given. */
import type { Lesson } from "../store/lessons.ts";

const LESSONS_RECALLED = 3;
/** Merging compares each with the others, so only the nearest take part. */
const MOST_CANDIDATES = 200;

/** A way to compare texts. */
export interface Likeness {
  /** How much a lesson bears on the objective, up to 1; 0 if too little to be recalled. */
  bearing(lesson: Lesson): number;
  /** Whether two lessons say the same. */
  isRepeat(a: Lesson, b: Lesson): boolean;
}

/** Lessons that repeat each other. */
export interface Merged {
  /** The latest comes first. It speaks for all, so that a correction replaces what it corrects. */
  readonly lessons: readonly Lesson[];
  readonly score: number;
}

export function chooseLessons(lessons: readonly Lesson[], likeness: Likeness): Merged[] {
  const bearings = new Map(lessons.map((lesson) => [lesson, likeness.bearing(lesson)]));
  const candidates = lessons.filter((lesson) => bearings.get(lesson)! > 0)
    .sort((a, b) => bearings.get(b)! - bearings.get(a)! || b.run - a.run).slice(0, MOST_CANDIDATES)
    .sort((a, b) => b.run - a.run);
  const groups: Lesson[][] = [];
  for (const lesson of candidates) {
    const group = groups.find(([latest]) => latest.text === lesson.text || likeness.isRepeat(latest, lesson));
    if (group) group.push(lesson);
    else groups.push([lesson]);
  }
  return groups.map((group) => {
    const strength = group.reduce((sum, lesson) => sum + lesson.strength, 0);
    const bearing = Math.max(...group.map((lesson) => bearings.get(lesson)!));
    // Strength at most doubles a fresh lesson's score, so no favourite crowds out what bears more on the objective.
    return { lessons: group, score: bearing * strength / (strength + 1) };
  }).sort((a, b) => b.score - a.score).slice(0, LESSONS_RECALLED);
}
