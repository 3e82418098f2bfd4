/** The manual, made of the very tables that the code runs on. */
import { embedded, standardMacros, translationIn } from "../../app/project/embedded.ts";
import { PROFILE_CATALOGS } from "../../app/project/profiles.ts";
import {
  CASE_FIELD_MEANINGS,
  MEMBERSHIP_MEANING,
  OPERATORS,
  OTHER_CLAUSES,
  VOCABULARIES,
} from "../../app/vocabulary.ts";
import { type Message, say } from "../../core/diagnostic.ts";
import { DEFAULT_LIMITS } from "../../core/limits.ts";
import { fieldName, measureName, relationName } from "../../core/names.ts";
import { RESERVED_RELATIONS, type Sensors } from "../../core/reflection/relations.ts";
import { BUILT_IN_SCALARS } from "../../core/scalars/built_in.ts";
import { compareText } from "../../core/value.ts";
import { CASE_FIELDS, spelled, type WordKind } from "../../dsl/keywords.ts";
import { loadMeasure } from "../../dsl/load.ts";
import type { Macro, Macros } from "../../dsl/macro/macro.ts";
import { shownLine } from "../../dsl/macro/shown.ts";
import { functionName } from "../../dsl/measure/english.ts";
import { isWritten, templateLines } from "../../dsl/measure/print.ts";
import type { Topic } from "../../report/formats/manual.ts";
import { listed } from "../../report/messages.ts";
import { alcanceOf } from "../../report/verdict.ts";

const VOCABULARY_TOPICS = [
  say("ambito", "scope"),
  say("como_se_detecto", "detected_by"),
  say("espera", "expects"),
  say("etiqueta", "label"),
  say("procedencia", "provenance"),
  say("segun", "by"),
];

function entries(kind: WordKind, meanings: Readonly<Record<string, Message>>): Topic["entries"] {
  return Object.entries(meanings).map(([word, meaning]) => [spelled(kind, word), meaning]);
}

function callBody(macro: Macro, macros: Macros): Message {
  const [es, en] = (["es", "en"] as const).map((lang) =>
    templateLines(macro, macros, lang).filter((line) => isWritten(line, macro)).map(({ text }) =>
      shownLine(macro, text, lang)
    ).join(" / ")
  );
  return say(es, en);
}

/** Each measure that a project can inherit from the base catalog or a profile, with its blind spot. */
function universalMeasures(macros: Macros): Topic["entries"] {
  const folders = new Set(["base", ...Object.values(PROFILE_CATALOGS).flat()]);
  const language = { scalars: BUILT_IN_SCALARS, limits: DEFAULT_LIMITS };
  return [...folders].flatMap((folder) => embedded(folder, ".oracle"))
    .map((source) => ({ measure: loadMeasure(source, macros, language).value, english: translationIn(source.text) }))
    .filter(({ measure }) => measure.ambito !== "del_origen")
    .sort((a, b) => compareText(a.measure.id, b.measure.id))
    .map((each) => [measureName(each.measure.id), alcanceOf(each)]);
}

export function manualTopics(verbs: Topic["entries"]): Topic[] {
  const macros = standardMacros();
  const fields = listed(CASE_FIELDS.map((field) => spelled("caseField", field)));
  return [
    ...VOCABULARY_TOPICS.map((name) => ({ name, entries: entries("value", VOCABULARIES[name.es]) })),
    {
      name: say("aritmetica", "arithmetic"),
      entries: [
        ...[...BUILT_IN_SCALARS.values()].map(({ name, about }) => [functionName(name), about!] as const),
        [spelled("operator", "en"), MEMBERSHIP_MEANING] as const,
      ],
    },
    {
      name: say("casos", "cases"),
      entries: [
        [say("campos, en orden", "fields, in order"), fields] as const,
        ...entries("caseField", CASE_FIELD_MEANINGS),
        ...entries("value", VOCABULARIES.estado_sin_medida),
      ],
    },
    {
      name: say("macros", "macros"),
      entries: [...macros.values()].map((macro) => [spelled("macro", macro.name), callBody(macro, macros)] as const),
    },
    {
      name: say("medidas", "measures"),
      entries: [...entries("clause", { ...OPERATORS, ...OTHER_CLAUSES }), ...universalMeasures(macros)],
    },
    {
      name: say("operadores", "operators"),
      entries: [...entries("clause", OPERATORS), ...entries("value", VOCABULARIES.agregado)],
    },
    {
      name: say("relaciones", "relations"),
      entries: [...RESERVED_RELATIONS].map(([name, all]) =>
        [relationName(name), listed(all.map((field) => fieldName(name, field)))] as const
      ),
    },
    { name: say("verbos", "verbs"), entries: verbs },
  ].sort((a, b) => compareText(a.name.es, b.name.es));
}

export function vocabularySensor(): Sensors {
  return {
    opcion_del_vocabulario: () => {
      const shown = manualTopics([]).flatMap((topic) => topic.entries);
      return Object.entries(VOCABULARIES).flatMap(([vocabulario, meanings]) =>
        Object.entries(meanings).map(([opcion, { es }]) => ({
          vocabulario,
          opcion,
          palabras_del_sentido: es.split(" ").length,
          en_el_manual: shown.some(([term, meaning]) => term.es === opcion && meaning.es === es),
        }))
      );
    },
  };
}
