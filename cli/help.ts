import type { Message } from "../core/diagnostic.ts";
import { joined } from "../report/messages.ts";
import type { Flag } from "./flags.ts";

export function flagUsage({ name, short, value }: Flag): Message {
  return joined(short ? `-${short}, --` : "--", name, value ? joined(" ", value) : "");
}
