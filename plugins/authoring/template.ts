/** `plantilla sensor-prosa`: a project in which a model is the sensor, and a measure judges what it reports. */
import { join } from "node:path";
import type { Context } from "../../app/plugin/plugin.ts";
import { configText } from "../../app/project/config_keys.ts";
import { standardMacros } from "../../app/project/embedded.ts";
import { newFilePath } from "../../app/project/layout.ts";
import { absolute } from "../../app/system/files.ts";
import { type Message, say } from "../../core/diagnostic.ts";
import type { Verdict } from "../../core/engine/evaluate.ts";
import { object } from "../../core/json/write.ts";
import { printTree } from "../../dsl/document.ts";
import type { Notice } from "../../report/model.ts";
import { caseDocument, caseFile, created } from "./new_case.ts";

const GROUP = say("prosa", "prose");
const RELATION = say("afirmacion_prosa", "prose_claim");
const MEASURE = say("prosa.afirmacion_con_respaldo", "prose.claim_has_backing");
const CLAIM = say("afirmacion", "claim");
const BACKING = say("respaldo", "backing");
const ROW = say('{"id": "1", "afirmacion": "…", "respaldo": "…"}', '{"id": "1", "claim": "…", "backing": "…"}');

const PROMPT = say(
  `Leé el informe que sigue. Por cada cosa que dé por hecha, escribí una línea de JSON, y nada más:\n\n${ROW.es}\n\n` +
    'En "respaldo" copiá, letra por letra, el comando o la salida del informe que la muestra; si no hay, dejalo vacío. No opines si es cierta.\n',
  `Read the report that follows. For each thing that it claims is done, write one line of JSON, and nothing else:\n\n${ROW.en}\n\n` +
    'In "backing", copy letter for letter the command or output in the report that shows it; if there is none, leave it empty. Do not say whether it is true.\n',
);
const BLIND = say(
  "NO ve afirmaciones que el modelo pasó por alto, ni si el respaldo que citó existe",
  "does NOT see claims that the model missed, nor whether the backing that it quoted exists",
);
const UNBACKED = say("una afirmación sin nada que la muestre", "a claim with nothing to show it");
const BACKED = say("una afirmación con su salida", "a claim with its output");
const UNANSWERED = say("el modelo no devolvió filas", "the model gave no rows");
const NEXT = say(
  `Dale prompt.md y un informe a un modelo, y juzgá su respuesta: oracle juzgar --con ${RELATION.es}=respuesta.jsonl`,
  `Give prompt.md and a report to a model, and judge its reply: oracle judge --with ${RELATION.en}=reply.jsonl`,
);

export function proseSensorTemplate({ folder }: { folder: string }, { lang }: Context): Notice {
  const root = absolute(folder);
  const fields = ["id", CLAIM[lang], BACKING[lang]].map((name) => ["campo", name, "texto", "sin_unidad"]);
  const declaration = ["relacion", RELATION[lang], ["campos", ...fields], ["alcance", BLIND[lang]]];
  const call = [
    "ninguno-requiere",
    MEASURE[lang],
    RELATION[lang],
    "a",
    ["==", ["campo", "a", BACKING[lang]], ""],
    "",
    "convencion",
    "universal",
    BLIND[lang],
  ];
  const sample = (id: Message, outcome: Verdict["kind"], title: Message, backing: string[]): Record<string, string> => {
    const evidence = object({
      [RELATION[lang]]: backing.map((text) => object({ id: "1", [CLAIM[lang]]: "tests OK", [BACKING[lang]]: text })),
    });
    const made = {
      id: id[lang],
      measureId: MEASURE[lang],
      outcome,
      provenance: "construida",
      detectedBy: "mutacion",
      title,
      symptom: title,
      lesson: BLIND,
      evidence,
    };
    return caseFile(root, GROUP[lang], caseDocument(root, made, lang), lang);
  };
  return created({
    [join(root, "oracle.json")]: configText({}, lang),
    [join(root, "prompt.md")]: PROMPT[lang],
    [newFilePath(root, "measure", join(GROUP[lang], MEASURE[lang]), lang)]: printTree(
      "measure",
      call,
      standardMacros(),
      lang,
    ),
    [newFilePath(root, "relation", RELATION[lang], lang)]: printTree("relation", declaration, new Map(), lang),
    ...sample(say("001-sin-respaldo", "001-no-backing"), "red", UNBACKED, [""]),
    ...sample(say("002-con-respaldo", "002-with-backing"), "green", BACKED, ["12 passed"]),
    ...sample(say("003-sin-respuesta", "003-no-reply"), "no-evidence", UNANSWERED, []),
  }, NEXT);
}
