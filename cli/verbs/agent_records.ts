import { approveSkill, type Listing, listRuns, listSkills, messages, showRun } from "../../plugins/agent/mod.ts";
import type { Notice } from "../../report/model.ts";
import { misuse } from "../../app/plugin/params.ts";
import { FLAGS } from "../flags.ts";
import type { Invocation } from "../invocation.ts";
import { AGENT_FLAGS, SEARCH_FLAGS } from "../tables/agent.ts";

function listingOf(invocation: Invocation): Listing {
  return { dataDir: invocation.value(AGENT_FLAGS.data), isJson: invocation.has(FLAGS.json) };
}

export function runs(invocation: Invocation): Promise<Notice> {
  const isFragment = invocation.has(SEARCH_FLAGS.fragment), isSteps = invocation.has(SEARCH_FLAGS.steps);
  if (isFragment && isSteps) misuse(messages.oneIndex());
  const index = isFragment ? "fragment" : isSteps ? "step" : "word";
  const most = Math.min(invocation.number(SEARCH_FLAGS.most, 1) ?? 10, 1e6);
  return listRuns(listingOf(invocation), invocation.operands.join(" ").trim(), index, most);
}

export function show(invocation: Invocation): Promise<Notice> {
  return showRun(listingOf(invocation), invocation.operands[0]);
}

export function skills(invocation: Invocation): Notice {
  return listSkills(listingOf(invocation), invocation.operands[0]);
}

export function approve(invocation: Invocation): Notice {
  const [name, hash] = invocation.operands;
  return approveSkill(listingOf(invocation), name, hash);
}
