import { type Message, problem, say } from "../../core/diagnostic.ts";
import { brief } from "../../core/display.ts";
import { spell } from "../../dsl/keywords.ts";

const JUDGE_LOCALLY = say("juzgalo sin --motor", "judge it without --engine");

export const messages = {
  unknownEngine: () =>
    problem(
      "--motor lleva duckdb, postgresql://usuario@servidor/base o sc://servidor:puerto",
      "--engine takes duckdb, postgresql://user@host/database or sc://host:port",
    ),
  secretInAddress: (variable: string) =>
    problem(
      "la dirección del motor trae una contraseña, que queda a la vista en la lista de procesos",
      "the engine's address holds a password, which anyone can see in the list of processes",
      say(`sacala de ahí y ponela en la variable ${variable}`, `take it out, and put it in the variable ${variable}`),
    ),
  nestedNeedsEngine: (field: string) =>
    problem(
      `el SQL para «${field}» depende de cómo está guardado`,
      `the SQL for "${field}" depends on how it is stored`,
      say("agregá --motor, para que lo averigüe", "add --engine, so that it can be looked up"),
    ),
  noDuckdb: () =>
    problem(
      "no se encuentra el comando duckdb",
      "the duckdb command is not installed",
      say(
        "instalalo con `pip install duckdb-cli`, `brew install duckdb` o desde duckdb.org/install",
        "install it with `pip install duckdb-cli`, `brew install duckdb`, or from duckdb.org/install",
      ),
    ),
  noPsql: () =>
    problem(
      "no se encuentra el comando psql",
      "the psql command is not installed",
      say(
        "instalalo con `apt install postgresql-client` o `brew install libpq`",
        "install it with `apt install postgresql-client` or `brew install libpq`",
      ),
    ),
  noPyspark: (python: string) =>
    problem(
      `${python} no tiene el cliente de Spark Connect`,
      `${python} does not have the Spark Connect client`,
      say(
        "instalalo con `pip install 'pyspark[connect]'`, o nombrá otro Python en ORACLE_PYTHON",
        "install it with `pip install 'pyspark[connect]'`, or name another Python in ORACLE_PYTHON",
      ),
    ),
  cannotConnect: (engine: string, detail: string) =>
    problem(`no se pudo conectar con ${engine}: ${detail}`, `could not connect to ${engine}: ${detail}`),
  lostConnection: (engine: string, detail: string) =>
    problem(`se perdió la conexión con ${engine}: ${detail}`, `the connection to ${engine} was lost: ${detail}`),
  timedOut: (engine: string, seconds: number) =>
    problem(
      `${engine} no terminó en ${seconds} s, y la consulta se canceló`,
      `${engine} did not finish in ${seconds} s, and the query was cancelled`,
      say("dale más con --plazo SEGUNDOS", "give it longer with --timeout SECONDS"),
    ),
  queryFailed: (engine: string, detail: string) => problem(`${engine} dice: ${detail}`, `${engine} says: ${detail}`),
  badEncoding: (encoding: string) =>
    problem(
      `la base está en ${encoding}, donde los textos no se ordenan ni se cuentan por punto de código`,
      `the database is in ${encoding}, where text is not ordered or counted by code point`,
      say("hace falta UTF8 o LATIN1", "it must be in UTF8 or LATIN1"),
    ),
  badTableName: (name: string) =>
    problem(
      `${brief(name)} no es el nombre de una tabla`,
      `${brief(name)} is not the name of a table`,
      say('se escribe ventas.pedidos, o ventas."Pedidos.2024"', 'write sales.orders, or sales."Orders.2024"'),
    ),
  noSuchTable: (engine: string, name: string) =>
    problem(
      `${engine} no tiene la tabla ${brief(name)}`,
      `${engine} has no table ${brief(name)}`,
      say("con este motor, --con lleva RELACION=ESQUEMA.TABLA", "with this engine, --with takes RELATION=SCHEMA.TABLE"),
    ),
  noTablesOfTheseNames: (engine: string, relations: readonly string[]) =>
    problem(
      `${engine} no encuentra una tabla para: ${relations.join(", ")}`,
      `${engine} finds no table for: ${relations.join(", ")}`,
      say(
        `si tiene otro nombre o está en otro esquema, usá --con ${relations[0]}=ESQUEMA.TABLA`,
        `if it has another name or is in another schema, use --with ${relations[0]}=SCHEMA.TABLE`,
      ),
    ),
  noColumns: (name: string) => problem(`${brief(name)} no tiene columnas`, `${brief(name)} has no columns`),
  forbiddenColumn: (table: string, column: string) =>
    problem(
      `este usuario no puede leer la columna «${column}» de ${table}`,
      `this user may not read the column "${column}" of ${table}`,
    ),
  rowSecurity: (name: string) =>
    say(
      `${name} tiene seguridad por filas: sólo se juzgaron las que este usuario puede ver`,
      `${name} has row-level security: only the rows that this user may see were judged`,
    ),
  twoTables: (relation: string) =>
    problem(
      `la relación «${relation}» tiene más de una tabla`,
      `the relation "${relation}" is given more than one table`,
      say("juntalas en una vista", "put them together in a view"),
    ),
  sourceInFiles: (relation: string) =>
    problem(
      `oracle.json toma «${relation}» de archivos, que este motor no lee`,
      `oracle.json takes "${relation}" from files, which this engine does not read`,
      say(`nombrá su tabla: --con ${relation}=TABLA`, `name its table: --with ${relation}=TABLE`),
    ),
  needsRelation: (path: string) =>
    problem(
      `falta decir de qué relación son las filas de ${path}`,
      `nothing says which relation the rows of ${path} belong to`,
      say("escribí --con RELACION=RUTA", "write --with RELATION=PATH"),
    ),
  notWithEngine: (what: string) =>
    problem(`«${what}» no se puede usar con un motor`, `"${what}" cannot be used with an engine`, JUDGE_LOCALLY),
  optionNotWithEngine: (flag: Message) =>
    problem(`este motor no puede respetar --${flag.es}`, `this engine cannot honour --${flag.en}`, JUDGE_LOCALLY),
  badKey: (written: string) =>
    problem(
      `--clave ${written}: va RELACION=CAMPO,CAMPO, sin repetir campos ni relaciones`,
      `--key ${written}: it is RELATION=FIELD,FIELD, with no field or relation twice`,
    ),
  keyOfNothing: (relation: string, help?: Message) =>
    problem(`--clave nombra «${relation}», que no se dio`, `--key names "${relation}", which was not given`, help),
  notAsDeclared: (column: string, type: string, declared: string) =>
    problem(
      `la columna «${column}» es de tipo ${type}, y está declarada como ${declared}`,
      `the column "${column}" is of type ${type}, and is declared as ${spell("value", declared, "en")}`,
      say("convertila en una vista, o cambiá la declaración", "cast it in a view, or change the declaration"),
    ),
  sparkGuessesTypes: (path: string) =>
    problem(
      `Spark adivinaría los tipos de ${path}`,
      `Spark would guess the types of ${path}`,
      say(
        "nombrá una tabla o archivos Parquet, o usá --motor duckdb",
        "name a table or Parquet files, or use --engine duckdb",
      ),
    ),
  oneJsonDocument: (path: string) =>
    problem(
      `DuckDB recibe JSON Lines, y ${path} parece un solo documento JSON`,
      `DuckDB is given JSON Lines, and ${path} looks like a single JSON document`,
      say(
        "juzgalo sin --motor; si tiene una fila por línea, decilo con --leer-como jsonl",
        "judge it without --engine; if it has a row on each line, say so with --read-as jsonl",
      ),
    ),
  notForDuckdb: (path: string) =>
    problem(
      `con DuckDB se leen archivos Parquet, CSV, TSV, JSON Lines y BASE.duckdb#TABLA, y ${path} no es ninguno`,
      `DuckDB is given Parquet, CSV, TSV or JSON Lines files, or DATABASE.duckdb#TABLE, and ${path} is none of them`,
      say(
        "decí su formato con --leer-como, o juzgalo sin --motor",
        "say its format with --read-as, or judge it without --engine",
      ),
    ),
  notUtf8: (path: string) =>
    problem(`DuckDB sólo lee UTF-8, y ${path} no lo es`, `DuckDB reads only UTF-8, and ${path} is not`, JUDGE_LOCALLY),
  unlikeSources: (relation: string) =>
    problem(
      `con un motor, los archivos de «${relation}» deben tener el mismo formato, separador, clave y opciones`,
      `with an engine, the files of "${relation}" must have the same format, delimiter, key and options`,
      JUDGE_LOCALLY,
    ),
  mixedColumn: (column: string, types: string) =>
    problem(
      `la columna «${column}» cambia de tipo entre archivos: ${types}`,
      `the column "${column}" changes its type from file to file: ${types}`,
    ),
  notARow: (relation: string, line: string) =>
    problem(
      `una línea de «${relation}» no es un objeto: ${line}`,
      `a line of "${relation}" is not an object: ${line}`,
    ),
  repeatedJsonKey: (relation: string, line: string) =>
    problem(
      `una línea de «${relation}» repite un campo: ${line}`,
      `a line of "${relation}" has a field twice: ${line}`,
      say("dejá uno solo: no hay forma de saber cuál vale", "keep one: there is no telling which is meant"),
    ),
  unreadableColumn: (engine: string, column: string, cell: string) =>
    problem(
      `${engine} no puede leer la columna «${column}» (${brief(cell)}) como la lee Oracle`,
      `${engine} cannot read the column "${column}" (${brief(cell)}) as Oracle does`,
      JUDGE_LOCALLY,
    ),
  ambiguousPadding: () =>
    problem(
      "hay espacios junto a comillas y también alrededor de celdas, y DuckDB no dice cuáles son parte del texto",
      "there are spaces beside quotes and also around cells, and DuckDB does not tell which are part of the text",
      JUDGE_LOCALLY,
    ),
};
