/** The measures of `catalogs/turn/` on a turn's rows, as lines for the agent and for the user. */
import type { ClaimRow } from "../../app/claims/mod.ts";
import { CallContext } from "../../app/plugin/context.ts";
import { TRUST } from "../../app/plugin/shared_params.ts";
import { decide, standsRed, type Witness, witnessesOf } from "../../app/verdict/decide.ts";
import { CATALOG } from "../../catalogs/turn/embedded.ts";
import { type Message, say } from "../../core/diagnostic.ts";
import { measureName } from "../../core/names.ts";
import { joined } from "../../report/messages.ts";
import { porqueOf } from "../../report/verdict.ts";
import { turnSensor } from "../check/mod.ts";
import type { Call } from "./protocol.ts";
import { words } from "./turn_messages.ts";
import type { Changes, Work } from "./work.ts";

export interface Judged {
  /** Findings, and claims that a run belies. */
  readonly against: readonly Message[];
  /** Why a check must be run first. */
  readonly asks?: Message;
  /** For the agent, on what it may do about them. */
  readonly advice?: readonly Message[];
  readonly notes: readonly Message[];
}

export async function judgeTurn(call: Call, work: Work, changes: Changes, claims: ClaimRow[]): Promise<Judged> {
  const turn = { ...changes, base: await work.pointAt(changes), claims };
  const { observeTurn } = await turnSensor();
  const facts = await contextOf(call, work.root).run((context) => observeTurn(turn, context));
  const witnesses = witnessesOf(decide({ kind: "observation", catalog: CATALOG, facts }));
  const standing = witnesses.filter(({ verdict, notes }) => notes.red !== "warns" && standsRed(verdict));
  const asking = standing.find(({ notes }) => notes.tags.includes("asks-for-a-run"));
  const lines = (some: readonly Witness[], mark: string): Message[] => [
    ...new Map(some.map((each) => joined(mark, lineOf(each))).map((line) => [line.es, line])).values(),
  ];
  const isShown = ({ row }: Witness): boolean =>
    !standing.some((each) => row.detalle && each.row.detalle === row.detalle);
  const claim = claims.find(({ tipo, de_todos }) => tipo === "pasan" || de_todos);
  const failing = facts.turno_fallo?.map(({ test }) => test) ?? [];
  return {
    against: lines(standing.filter((each) => each !== asking), "✗ "),
    asks: asking && porqueOf(asking.verdict),
    advice: [
      ...asking && claim && facts.turno?.[0].fuentes === 0 ? [words.orTakeBack(claim.texto)] : [],
      ...standing.some(({ row }) => row.tipo) && failing.length > 0 ? [words.failing(failing)] : [],
      ...standing.some(({ row }) => row.es_un_test_nuevo) ? [words.ifMeantToFail] : [],
      ...standing.some(({ row }) => row.regla) ? [words.howToAccept] : [],
    ],
    notes: lines(
      witnesses.filter((each) => !standing.includes(each) && isShown(each) && !(asking && each.row.tipo)),
      "· ",
    ),
  };
}

function lineOf({ verdict, notes, row }: Witness): Message {
  if (notes.tags.includes("quotes")) return say(String(row.detalle), String(row.detalle_en));
  if (row.texto === undefined) {
    return joined(porqueOf(verdict), row.test ? `: ${row.test}` : "", " [", measureName(verdict.measure.id), "]");
  }
  const run = row.pasaron === undefined ? "" : words.theRun(Number(row.pasaron), Number(row.fallaron));
  return joined(words.said(String(row.texto)), porqueOf(verdict), run);
}

function contextOf({ lang, open: { runScalars } }: Call, root: string): CallContext {
  const toolchain = { plugins: [], location: "", runScalars };
  const progress = { status: (): void => {}, say: (): void => {} };
  const given = new Map([[TRUST, runScalars !== undefined]]);
  return new CallContext({ toolchain, lang, given }, { root, signal: new AbortController().signal, progress });
}
