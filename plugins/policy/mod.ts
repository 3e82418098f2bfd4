export { type Hider, hiderOf } from "./hider.ts";
export { agentNamed, rubricOf, rubricText } from "./rubric.ts";
export { newSecretsIn, redacted, redactedSource, redactorOf } from "./secrets.ts";
export type { Searched } from "./secrets/find.ts";
