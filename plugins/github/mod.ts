/** Contracts and verdicts on GitHub. Each action can be repeated, and changes only what differs. */
export { GitHub } from "./client.ts";
export { commentOnChange } from "./commands.ts";
export { setState } from "./labels.ts";
export { issueOf } from "./link.ts";
export { openPullRequest, proposeFile } from "./pull.ts";
export type { Reference } from "./reference.ts";
