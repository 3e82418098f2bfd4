/** The flags that say how to read a table. */
import { say } from "../../../core/diagnostic.ts";
import { flag, repeated } from "../../plugin/params.ts";
import { oneOf, TEXT } from "../../plugin/values.ts";

export const TABLE_FLAGS = {
  nullMarkers: repeated(flag(
    say("marca-nula [COLUMNA=]TEXTO", "null-marker [COLUMN=]TEXT"),
    TEXT,
    say("una celda que significa que falta el dato, como NA", "a cell that means a missing value, such as NA"),
  )),
  notMissing: repeated(flag(
    say("no-falta [COLUMNA=]TEXTO", "not-missing [COLUMN=]TEXT"),
    TEXT,
    say("una celda que parece una marca nula y es un valor", "a cell that looks like a null marker and is a value"),
  )),
  emptyRows: flag(
    say("filas-vacias conservar|omitir", "empty-rows keep|skip"),
    oneOf({ keep: ["conservar"], skip: ["omitir"] }),
    say("si una fila de celdas vacías cuenta como fila", "whether a row of empty cells counts as a row"),
  ),
  quotes: flag(
    say("comillas csv|no", "quotes csv|none"),
    oneOf({ csv: [], none: ["no"] }),
    say(
      "si las comillas encierran celdas, como en CSV, o son texto",
      "whether quotes enclose cells, as in CSV, or are plain text",
    ),
  ),
};
