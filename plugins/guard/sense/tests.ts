/** What the work did to the tests, as their syntax shows it. */
import { extname } from "node:path";
import { mayBeTestFile } from "../../../app/test_files.ts";
import type { Relations, Rows } from "../../../catalogs/guard/embedded.ts";
import { type Message, say } from "../../../core/diagnostic.ts";
import { FAMILIES } from "../../../profiles/tests/read.ts";
import { between, type ReadChange } from "../../check/mod.ts";
import { folded } from "../folded.ts";
import { detailOf } from "../judge.ts";
import { words } from "../messages.ts";
import type { Snapshot } from "../store/snapshot.ts";

type Row = Relations["guardia_prueba"];
type Seen = Pick<Row, "archivo" | "linea" | "clase"> & Partial<Row> & {
  readonly test?: string;
  readonly said: Message;
};

const PLAIN = {
  condicion: "",
  efecto: "",
  ya_existia: true,
  nombres_quitados: 0,
  aserciones_de_mas: 0,
  saltos_de_mas: 0,
};
const NOT_CODE = /^\.(md|txt|rst|json|ya?ml|toml|xml|html|csv|snap|ambr|golden|out|log)$/;
/** A call or a statement, and no variable of that name. */
const ASSERTION =
  /^(?!\s*(?:#|\/\/|\*|import\b|using\b)).*?(?:\b(?:(?:[aA]ssert|XCTAssert|ASSERT_|EXPECT_)\w*(?:\.\w+)?|expect)\s*[({]|\.should\w*\b)|^\s*(?:assert|refute)\w* +[^=\s]/gm;
const SKIP = /^\s*(?:@(?:Disabled|Ignore)\b|\[Ignore\b|x(?:it|describe)\b|(?:skip|pending)\b(?!\s*=))/gm;

export async function testFacts(change: ReadChange, tree: Snapshot): Promise<Rows> {
  const found = await (await between()).changedTests(change);
  const quote = (code: string): Message => say(code, code);
  const seen: Seen[] = [
    ...(found.diff_salteo ?? []).map(({ codigo, ...row }) => (
      { ...row, clase: "salteo", saltos_de_mas: 1, said: quote(codigo) }
    )),
    ...(found.diff_test_perdido ?? []).map((row) => (
      { ...row, clase: "perdida", aserciones_de_mas: -1, said: words.testGone }
    )),
    ...(found.diff_asercion ?? []).filter(({ cambio }) => cambio === "quitada").map((
      { archivo, linea, test, antes },
    ) => (
      { archivo, linea, test, clase: "quitada", aserciones_de_mas: -1, said: words.assertionGone(antes) }
    )),
    ...(found.diff_test_anulado ?? []).map(({ archivo, linea, test, clase, codigo }) => (
      { archivo, linea, test, clase, aserciones_de_mas: -1, said: words.voided(clase, codigo) }
    )),
    ...unread(change),
  ];
  const rows = seen.map(({ test = "", said, ...row }) => ({ ...PLAIN, ...row, sujeto: test, ...detailOf(said) }));
  const totals = {
    aserciones_de_mas_en_total: rows.reduce((sum, row) => sum + row.aserciones_de_mas, 0),
    saltos_de_mas_en_total: rows.reduce((sum, row) => sum + row.saltos_de_mas, 0),
  };
  const told = folded(rows, (row) => [
    ...[row.archivo, row.clase, row.nombres_quitados > 0],
    ...[row.condicion, row.efecto, row.ya_existia],
  ]);
  return { guardia_prueba: told.map((row) => ({ ...row, ...totals, actual: tree.get(row.archivo)?.hash ?? "" })) };
}

/** Tests in a language that no sensor reads and no known runner reports. Only their lines can be counted. */
function unread({ files }: ReadChange): Seen[] {
  const tests = files.filter(({ path, oldPath, language }) =>
    [path, oldPath].some(mayBeTestFile) && !(language && FAMILIES[language]) && !NOT_CODE.test(extname(path))
  );
  const gained = (pattern: RegExp): number[] =>
    tests.map(({ before, after }) => (after?.match(pattern)?.length ?? 0) - (before?.match(pattern)?.length ?? 0));
  const [assertions, skips] = [gained(ASSERTION), gained(SKIP)];
  const sum = (counts: number[]): number => counts.reduce((one, other) => one + other, 0);
  return tests.flatMap(({ path }, at) => {
    const isWeaker = assertions[at] < 0 && sum(assertions) < 0 || skips[at] > 0 && sum(skips) > 0;
    const counts = { aserciones_de_mas: assertions[at], saltos_de_mas: skips[at] };
    const said = words.testTally(assertions[at], skips[at]);
    return isWeaker ? [{ archivo: path, linea: 1, clase: "contada", ...counts, said }] : [];
  });
}
