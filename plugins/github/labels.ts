/** A contract's state as one `ccdd:` label on its issue. Every other label is left alone. */
import type { GitHub } from "./client.ts";
import { type State, STATES } from "./input.ts";
import { messages } from "./messages.ts";
import { issuePath, type Reference, referenceText } from "./reference.ts";

/** What somebody decided after the gate spoke, and so stands while the gate says the same. */
const LATER: Partial<Record<State, readonly State[]>> = {
  "ready": ["escalated", "needs-split"],
  "gate-passed": ["in-review", "escalated"],
};

const labelOf = (state: State): string => `ccdd:${state}`;

export async function labelsOn(github: GitHub, issue: Reference): Promise<string[]> {
  return (await github.list<{ name: string }>(`${issuePath(issue)}/labels`)).map(({ name }) => name);
}

/** `keepsLater` is for a state that was read off the gate. */
export async function setState(github: GitHub, issue: Reference, state: State, keepsLater = false): Promise<void> {
  const present = (await labelsOn(github, issue)).map((name) => name.toLowerCase());
  const where = referenceText(issue);
  const wanted = labelOf((keepsLater && LATER[state]?.find((later) => present.includes(labelOf(later)))) || state);
  const path = `${issuePath(issue)}/labels`;
  // Added first, so that a failure half way never leaves the issue with no state.
  if (present.includes(wanted)) github.note(messages.labelStands(wanted, where));
  else await github.change(messages.labelled(wanted, where), "POST", path, { labels: [wanted] });
  if (!github.isOnline) github.note(messages.otherStatesRemoved(where));
  for (const label of STATES.map(labelOf).filter((each) => each !== wanted && present.includes(each))) {
    await github.change(messages.unlabelled(label, where), "DELETE", `${path}/${encodeURIComponent(label)}`);
  }
}
