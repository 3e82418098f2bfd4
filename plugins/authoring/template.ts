/** `plantilla sensor-prosa`: a project in which a model is the sensor, and a measure judges what it reports. */
import { join } from "node:path";
import type { Context } from "../../app/plugin/plugin.ts";
import { PROJECT_SCHEMA } from "../../app/project/config.ts";
import { standardMacros } from "../../app/project/embedded.ts";
import { absolute } from "../../app/system/files.ts";
import { type Message, say } from "../../core/diagnostic.ts";
import type { Verdict } from "../../core/engine/evaluate.ts";
import { object } from "../../core/json/write.ts";
import { printTree } from "../../dsl/document.ts";
import type { Notice } from "../../report/model.ts";
import { caseDocument, caseFile, created } from "./new_case.ts";

const RELATION = "afirmacion_prosa";
const MEASURE = "prosa.afirmacion_con_respaldo";
const ROW = '{"id": "1", "afirmacion": "…", "respaldo": "…"}';

const PROMPT = say(
  `Leé el informe que sigue. Por cada cosa que dé por hecha, escribí una línea de JSON, y nada más:\n\n${ROW}\n\n` +
    'En "respaldo" copiá, letra por letra, el comando o la salida del informe que la muestra; si no hay, dejalo vacío. No opines si es cierta.\n',
  `Read the report that follows. For each thing that it claims is done, write one line of JSON, and nothing else:\n\n${ROW}\n\n` +
    'In "respaldo", copy letter for letter the command or output in the report that shows it; if there is none, leave it empty. Do not say whether it is true.\n',
);
const BLIND = say(
  "NO ve afirmaciones que el modelo pasó por alto, ni si el respaldo que citó existe",
  "does NOT see claims that the model missed, nor whether the backing that it quoted exists",
);
const UNBACKED = say("una afirmación sin nada que la muestre", "a claim with nothing to show it");
const BACKED = say("una afirmación con su salida", "a claim with its output");
const UNANSWERED = say("el modelo no devolvió filas", "the model gave no rows");
const NEXT = say(
  `Dale prompt.md y un informe a un modelo, y juzgá su respuesta: oracle juzgar --con ${RELATION}=respuesta.jsonl`,
  `Give prompt.md and a report to a model, and judge its reply: oracle judge --with ${RELATION}=reply.jsonl`,
);

export function proseSensorTemplate({ folder }: { folder: string }, { lang }: Context): Notice {
  const root = absolute(folder);
  const fields = ["id", "afirmacion", "respaldo"].map((name) => ["campo", name, "texto", "sin_unidad"]);
  const declaration = ["relacion", RELATION, ["campos", ...fields], ["alcance", BLIND[lang]]];
  const call = [
    "ninguno-requiere",
    MEASURE,
    RELATION,
    "a",
    ["==", ["campo", "a", "respaldo"], ""],
    "",
    "convencion",
    "universal",
    BLIND[lang],
  ];
  const sample = (id: string, outcome: Verdict["kind"], title: Message, backing: string[]): Record<string, string> => {
    const evidence = object({
      [RELATION]: backing.map((respaldo) => object({ id: "1", afirmacion: "tests OK", respaldo })),
    });
    const made = {
      id,
      measureId: MEASURE,
      outcome,
      provenance: "construida",
      detectedBy: "mutacion",
      title,
      symptom: title,
      lesson: BLIND,
      evidence,
    };
    return caseFile(root, "prosa", caseDocument(root, made, lang), lang);
  };
  return created({
    [join(root, "oracle.json")]: `${JSON.stringify({ esquema: PROJECT_SCHEMA, idioma: lang }, null, 2)}\n`,
    [join(root, "prompt.md")]: PROMPT[lang],
    [join(root, "catalogos/prosa", `${MEASURE}.oracle`)]: printTree("measure", call, standardMacros(), lang),
    [join(root, "relaciones", `${RELATION}.relacion`)]: printTree("relation", declaration, new Map(), lang),
    ...sample("001-sin-respaldo", "red", UNBACKED, [""]),
    ...sample("002-con-respaldo", "green", BACKED, ["12 passed"]),
    ...sample("003-sin-respuesta", "no-evidence", UNANSWERED, []),
  }, NEXT);
}
