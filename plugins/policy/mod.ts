export { agentNamed, rubricOf, rubricText } from "./rubric.ts";
export { newSecretsIn, redacted } from "./secrets.ts";
