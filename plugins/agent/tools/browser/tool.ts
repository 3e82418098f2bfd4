import { arrayOf, NUMBER, objectOf, STRING } from "../../../../app/plugin/schema.ts";
import type { AgentTool } from "../../session.ts";
import { FailedChecks } from "./failures.ts";

const STEPS =
  "In order, each {action, ...}: click {selector}; fill {selector, text}; press {key}; wait {ms}; reload; " +
  "assert_visible, assert_hidden {selector}; assert_text {selector, equals|contains}; assert_count {selector, equals}; " +
  "assert_js {expression, equals}; eval {expression}. Selectors are CSS";

export function browserTool(): AgentTool {
  const failures = new FailedChecks();
  return {
    name: "verify_web",
    description:
      "Tests a web page in a browser with no network. Give one of: path (a workspace or delivered file), html, url (from serve_web). A script error fails it.",
    inputSchema: objectOf({}, {
      path: STRING,
      html: STRING,
      url: STRING,
      steps: { ...arrayOf({ type: "object" }), description: STEPS },
      timeout_ms: NUMBER,
    }),
    kind: "navegador",
    run: async (args, session) => await (await import("./verify.ts")).verifyWeb(args, session, failures),
  };
}
