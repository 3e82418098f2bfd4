export { agentNamed, rubricOf, rubricText } from "./rubric.ts";
export { redacted } from "./secrets.ts";
