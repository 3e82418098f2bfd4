/** Verbs and tools that are not yet declared as plugins declare them. */
import { EVIDENCE } from "../app/evidence/input.ts";
import { flag, operand, type Param, type Params, repeated, required, toggle } from "../app/plugin/params.ts";
import type { Command, Context, Tool } from "../app/plugin/plugin.ts";
import * as shared from "../app/plugin/shared_params.ts";
import { PATH, TEXT } from "../app/plugin/values.ts";
import { PROVIDER } from "../app/providers/input.ts";
import { say } from "../core/diagnostic.ts";
import { joined } from "../report/messages.ts";
import { type Flag, FLAGS } from "./flags.ts";
import { Invocation } from "./invocation.ts";
import type { Tool as OldTool } from "./tools/tool.ts";
import type { Verb } from "./verb.ts";

const params = new Map<Flag, Param>([
  [FLAGS.project, shared.PROJECT],
  [FLAGS.trust, shared.TRUST],
  [FLAGS.limit, shared.ON_A_PROJECT.limits],
  [FLAGS.watch, shared.WATCH],
  [FLAGS.format, shared.FORMAT],
  [FLAGS.with, EVIDENCE.evidence],
  [FLAGS.nullAbsent, EVIDENCE.nullIsAbsent],
  [FLAGS.flatten, EVIDENCE.flatten],
  [FLAGS.decimal, EVIDENCE.decimal],
]);

function paramOf(old: Flag): Param {
  const same = Object.values(PROVIDER).find(({ about }) => about!.en === old.about.en);
  const one = old.value ? flag(joined(old.name, " ", old.value), TEXT, old.about) : toggle(old.name, old.about);
  if (!params.has(old)) params.set(old, same ?? { ...old.repeats ? repeated<unknown>(one) : one, short: old.short });
  return params.get(old)!;
}

export function legacyParams(flags: readonly Flag[]): Params {
  return Object.fromEntries(flags.map((each) => [each.name.en, paramOf(each)]));
}

export function invocationOf(context: Context, operands: string[] = []): Invocation {
  const flags = new Map([...params].flatMap(([old, param]) => {
    const { value } = context.given({ value: param });
    return value === param.absent ? [] : [[old, [value].flat().map(String)] as const];
  }));
  return new Invocation(context, { operands, flags });
}

export function legacyCommands(verbs: readonly Verb[]): Command[] {
  return verbs.map((verb) => {
    const operands = (verb.operands?.es.split(" ") ?? []).map((es, i) => {
      const bare = (text: string): string => text.replace(/^\[|\]$|\.\.\./g, "");
      const one = operand(say(bare(es), bare(verb.operands!.en.split(" ")[i])), PATH);
      const many: Param = es.includes("...") ? repeated(one) : one;
      return es.startsWith("[") ? many : required(many);
    });
    return {
      ...verb,
      input: { ...Object.fromEntries(operands.entries()), ...legacyParams(verb.flags) },
      async load() {
        const { run } = await verb.load();
        return (input, context) => run(invocationOf(context, operands.flatMap((_, i) => input[i] as string ?? [])));
      },
    };
  });
}

export function legacyTools(tools: readonly OldTool[], set: string): Tool[] {
  return tools.map((old) => ({
    ...old,
    set,
    run: (args, context, exact) =>
      old.run(args as never, {
        root: context.root,
        lang: context.lang,
        signal: context.signal,
        provider: context.given(PROVIDER),
        context,
        exact: exact!,
        inside: (path) => context.inside(path),
        project: () => context.project(),
        projectIfAny: () => context.projectIfAny(),
      }),
  }));
}
