import { problem, say } from "../../../../core/diagnostic.ts";

export const messages = {
  unknownAddress: () =>
    problem(
      "la base de datos no es de SQLite ni de PostgreSQL",
      "the database is neither SQLite nor PostgreSQL",
      say(
        "dá la ruta de un archivo de SQLite, o postgresql://usuario@servidor/base",
        "give the path of a SQLite file, or postgresql://user@host/database",
      ),
    ),
  passwordInFlag: () =>
    problem(
      "la dirección de la base de datos lleva una clave, que cualquiera vería en la lista de procesos",
      "the database's address holds a password, which anyone could see in the list of processes",
      say(
        "poné la clave en PGPASSWORD o ~/.pgpass, o la dirección en ORACLE_DATABASE_URL",
        "put the password in PGPASSWORD or ~/.pgpass, or the address in ORACLE_DATABASE_URL",
      ),
    ),
  superuser: () =>
    problem(
      "el usuario de la base de datos es un superusuario: una transacción de sólo lectura no le impide leer y escribir los archivos del servidor",
      "the database's user is a superuser: a read-only transaction does not keep it from reading and writing the server's files",
      say(
        "creá otro (CREATE ROLE lector LOGIN PASSWORD '…' IN ROLE pg_read_all_data), o poné database.allow_superuser en config.json",
        "create another (CREATE ROLE reader LOGIN PASSWORD '…' IN ROLE pg_read_all_data), or set database.allow_superuser in config.json",
      ),
    ),
  says: (engine: string, detail: string) => problem(`${engine} dice: ${detail}`, `${engine} says: ${detail}`),
  oneStatement: () => problem("va una sola consulta por llamada", "one call takes one query"),
  notAQuery: () =>
    problem(
      "eso no es una consulta, y la base de datos es de sólo lectura",
      "that is no query, and the database is read-only",
    ),
  timedOut: (seconds: number) =>
    problem(`la consulta se detuvo a los ${seconds} s`, `the query was stopped after ${seconds} s`),
  tooLarge: () =>
    problem(
      "el resultado es demasiado grande; pedí menos columnas, o un resumen",
      "the result is too large; ask for fewer columns, or for a summary",
    ),
};

export const replies = {
  rows: (count: number) => say(`(filas: ${count})`, `(rows: ${count})`),
  moreRows: say(
    "(hay más filas, que no se muestran: contá y sumá con SQL)",
    "(there are more rows, which are not shown: count and add up in SQL)",
  ),
  noTable: say(
    "Esta consulta no leyó ninguna tabla, así que no es evidencia.",
    "This query read no table, so it is not evidence.",
  ),
};
