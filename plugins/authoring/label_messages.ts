/** What an observed case's label means. `falso_verde` on a correct red reads as a mistake until it is explained. */
import { type Message, say } from "../../core/diagnostic.ts";
import type { Verdict } from "../../core/engine/evaluate.ts";
import { spelled } from "../../dsl/keywords.ts";

type Kind = Verdict["kind"];

export interface Labelled {
  readonly label: string;
  /** What the measure gave. */
  readonly got: Kind;
  /** What the label asks of it. */
  readonly owed: Kind;
}

const ANSWERS: Readonly<Record<Kind, Message>> = {
  "green": say("verde", "green"),
  "red": say("rojo", "red"),
  "no-evidence": say("«sin evidencia»", '"no evidence"'),
};

const MEANINGS: Readonly<Record<string, Message>> = {
  falso_verde: say(
    "la etiqueta nombra el error que el caso previene, que la medida dé verde sobre estos datos",
    "the label names the mistake that the case guards against, which is a green on this data",
  ),
  verde_correcto: say(
    "estos datos están bien, y el caso previene que la medida los dé por malos",
    "this data is sound, and the case guards against a red on it",
  ),
};

const ASKS_FOR_RED = say("la etiqueta le pide un rojo sobre estos datos", "the label asks for a red on this data");

/** What happened, and what the label means. The case keeps these as its lesson. */
export function labelExplained({ label, got, owed }: Labelled): Message[] {
  const name = spelled("value", label);
  const meaning = MEANINGS[label] ?? ASKS_FOR_RED;
  const [gave, should] = [ANSWERS[got], ANSWERS[owed]];
  const outcome = got === owed
    ? say(
      `La medida dio ${gave.es} en una corrida real, y el caso lo guarda como la respuesta correcta.`,
      `The measure gave ${gave.en} in a real run, and the case keeps that as the right answer.`,
    )
    : say(
      `La medida dio ${gave.es} en una corrida real, y el caso dice que se equivocó: debe dar ${should.es}.`,
      `The measure gave ${gave.en} in a real run, and the case says that it was wrong: it should give ${should.en}.`,
    );
  return [outcome, say(`Quedó como ${name.es}: ${meaning.es}.`, `It is labelled ${name.en}: ${meaning.en}.`)];
}

export function afterLabelling({ got, owed }: Labelled): Message {
  if (got !== owed) {
    return say(
      "oracle test va a dar rojo hasta que corrijas la medida.",
      "oracle test will be red until you mend the measure.",
    );
  }
  const opposite = spelled("value", got === "green" ? "falso_verde" : "verde_correcto");
  return say(
    `Si la medida se equivocó, borrá el caso y repetí con --etiqueta ${opposite.es}.`,
    `If the measure was wrong, delete the case and run again with --label ${opposite.en}.`,
  );
}
