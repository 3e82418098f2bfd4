import { answerHook } from "../../plugins/hooks/mod.ts";
import type { Report } from "../../report/model.ts";
import { wording } from "../../report/text/terminal.ts";
import type { Invocation } from "../invocation.ts";
import { writeLines } from "../../app/system/output.ts";

export async function run(invocation: Invocation): Promise<Report> {
  const { lang } = invocation, { reply, remark } = await answerHook(standardInput(), lang, invocation.openOptions());
  if (remark) writeLines(Deno.stderr, [wording(remark, lang)], lang);
  return { kind: "notice", exitCode: 0, data: reply && `${JSON.stringify(reply)}\n` };
}

/** Without streams, which take a good part of a hook's time to load. */
function standardInput(): string {
  const decoder = new TextDecoder(), buffer = new Uint8Array(1 << 16);
  let text = "";
  for (let size; !Deno.stdin.isTerminal() && (size = Deno.stdin.readSync(buffer));) {
    text += decoder.decode(buffer.subarray(0, size), { stream: true });
  }
  return text;
}
