/** Contracts and verdicts on GitHub. Each action can be repeated, and changes only what differs. */
export { GitHub } from "./client.ts";
export { keepComment, marker } from "./comment.ts";
export { draftFromGitHub, draftFromJson } from "./draft.ts";
export { labelsOn, setState, type State, STATES } from "./labels.ts";
export { decompose, issueOf, link } from "./link.ts";
export { messages } from "./messages.ts";
export { openPullRequest, proposeFile } from "./pull.ts";
export { isSame, parseReference, type Reference, referenceIn, referenceText } from "./reference.ts";
export { commentText } from "./verdict.ts";
