import { FILES } from "../../catalogs/embedded.ts";
import type { English } from "../../core/measure/english.ts";
import { relationName } from "../../core/names.ts";
import type { SourceText } from "../../dsl/document.ts";
import { loadMacro } from "../../dsl/load.ts";
import type { Macro } from "../../dsl/macro/macro.ts";
import { SHORT_FORMS } from "../../dsl/macro/standard.ts";

/** The files that ship with Oracle under `catalogs/<folder>/`. */
export function embedded(folder: string, ending: string): SourceText[] {
  return Object.entries(FILES)
    .filter(([path]) => path.startsWith(`${folder}/`) && path.endsWith(ending))
    .map(([path, text]) => ({ file: `oracle:${path}`, text }));
}

/** Each is read when it is first called, since most runs call one or two. A file is named after its macro. */
export function standardMacros(): Map<string, Macro> {
  return new Map(
    embedded("macros", ".oracle").map((source) => {
      const name = source.file.replace(/^.*\/|\.oracle$/g, "");
      let macro: Macro | undefined;
      const loaded = (): Macro => macro ??= loadMacro(source, new Map()).value;
      return [name, {
        name,
        isStandard: true,
        shortForm: SHORT_FORMS.get(name),
        get parameters(): Macro["parameters"] {
          return loaded().parameters;
        },
        get guards(): Macro["guards"] {
          return loaded().guards;
        },
        get template(): Macro["template"] {
          return loaded().template;
        },
      }];
    }),
  );
}

/** A measure may carry its prose in English too, in comments, which no tree or hash ever sees. */
export function translationIn(text: string): English {
  const notes = [...text.matchAll(/^ *# en\.(alcance|porque): (.+)/gm)];
  return {
    ...Object.fromEntries(notes.map(([, field, prose]) => [field, prose])),
    isWrittenInEnglish: (relation) => text.includes(relationName(relation).en),
    hasBuiltInColumns: /^(unico|unique|frescura|fresh) /m.test(text),
  };
}
