/** All that a run tells of itself. The terminal, the archive and a caller's listener read the same stream. */

export type Preset = "coder" | "analyst" | "researcher" | "solver";

/** `refused` is our own refusal, of a call that is malformed, repeated or not allowed; `vetoed` is a hook's. */
export type Outcome = "ok" | "failed" | "refused" | "vetoed";

export type Standing = "active" | "waiting" | "failed" | "untested" | "changed";

export type Happening =
  | { readonly type: "start"; readonly objective: string; readonly preset: Preset; readonly tools: readonly string[] }
  | { readonly type: "recall"; readonly lessons: readonly string[] }
  | { readonly type: "plan"; readonly subtasks: readonly string[] }
  | { readonly type: "subtask"; readonly number: number; readonly text: string }
  | { readonly type: "thought"; readonly text: string }
  | { readonly type: "action"; readonly tool: string; readonly arguments: Readonly<Record<string, unknown>> }
  | { readonly type: "observation"; readonly tool: string; readonly outcome: Outcome; readonly text: string }
  | { readonly type: "compaction"; readonly turns: number }
  | { readonly type: "critique"; readonly verdict: "done" | "continue" | "failed" | "unread"; readonly reason: string }
  | { readonly type: "rewrite"; readonly objections: readonly string[] }
  | { readonly type: "artifact"; readonly path: string; readonly sha256: string }
  | { readonly type: "learnt"; readonly name: string; readonly standing: Standing }
  | { readonly type: "warning"; readonly text: string }
  | { readonly type: "report"; readonly text: string }
  | { readonly type: "end"; readonly status: "green" | "red" | "error" | "interrupted"; readonly detail: string };

/** `depth` is 1 inside a sub-agent. New types may be added, so a listener should pass over those it does not know. */
export type AgentEvent = Happening & { readonly depth: number; readonly at: string };
