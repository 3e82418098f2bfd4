import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { readEvidence } from "../../../app/evidence/read.ts";
import { Transcoder } from "../../../app/system/encoding.ts";
import { DEFAULT_LIMITS } from "../../../core/limits.ts";
import { Folder } from "../../support/command.ts";
import { rule } from "../../support/project.ts";

/** Windows-1251 has А to я in order, from 0xC0. */
const cyrillic = (text) => Uint8Array.from(text, (letter) => letter.charCodeAt(0) - (letter < "А" ? 0 : 0x350));
const TABLE = "city\nМосква\n";

async function read(name, content, encoding) {
  using folder = new Folder({ [name]: content });
  const { evidence, notes } = await readEvidence([folder.at(name)], { limits: DEFAULT_LIMITS, encoding });
  return { city: evidence.relations.get("t").fact(0).get("city"), notes };
}

const saying = (pattern) => ({ diagnostics }) =>
  pattern.test(diagnostics.map(({ message, help }) => `${message.en} ${help?.en}`).join("\n"));

Deno.test("every reader takes the encoding that is named, unless the file has a BOM", async () => {
  for (
    const [name, content] of [
      ["t.csv", cyrillic(TABLE)],
      ["t.csv.gz", gzipSync(cyrillic(TABLE))],
      ["t.json", cyrillic('[{"city": "Москва"}]')],
      ["t.jsonl", cyrillic('{"city": "Москва"}\n')],
      ["t.yaml", cyrillic("- city: Москва\n")],
      ["t.csv", `\ufeff${TABLE}`],
      ["t.csv", new Uint8Array(Uint16Array.from(`\ufeff${TABLE}`, (letter) => letter.charCodeAt(0)).buffer)],
    ]
  ) assert.deepEqual(await read(name, content, "cp1251"), { city: "Москва", notes: [] }, name);
});

Deno.test("a character of two bytes may be cut between pieces", () => {
  const transcoder = new Transcoder("shift_jis");
  const pieces = [
    transcoder.convert(Uint8Array.of(97, 98, 99, 0x93), false),
    transcoder.convert(Uint8Array.of(0x8c), true),
  ];
  assert.equal(pieces.map((piece) => new TextDecoder().decode(piece)).join(""), "abc東");
});

Deno.test("a Windows-1251 table whose encoding is not named gets a message that names --encoding", async () => {
  const late = cyrillic(`city\n${"Paris\n".repeat(100_000)}Москва\n`);
  for (const content of [cyrillic(TABLE), late]) assert.match((await read("t.csv", content)).notes[0].en, /--encoding/);
  await assert.rejects(
    read("t.csv", cyrillic("city,n\nМосква,1\na,1,2\n")),
    saying(/read as Windows-1252.*--encoding/),
  );
  await assert.rejects(read("t.csv", Uint8Array.of(...cyrillic("city\nМосква Г"), 0xb8)), saying(/--encoding/));
  using folder = new Folder({ ...rule("envio.ciudad", "t", 'p.city == "Москва"'), "t.csv": cyrillic(TABLE) });
  for (const command of ["judge --with t.csv", "case observe envio.ciudad --with t.csv"]) {
    assert.match((await folder.oracle(`${command} --lang en`)).stdout, /t.csv is not UTF-8.*--encoding/);
  }
});

Deno.test("an unknown name, or a file that is not in the named encoding, is refused", async () => {
  await assert.rejects(read("t.csv", TABLE, "cyrilic"), saying(/no encoding "cyrilic".*--encoding.*windows-1251/));
  await assert.rejects(read("t.csv", cyrillic(TABLE), "utf8"), saying(/not in utf-8.*--encoding/));
});

Deno.test("a file that mixes encodings is refused at the line where it does", async () => {
  const [narrow, wide, far] = ["a\xf1o\n", "a\xc3\xb1o\n", `${"x".repeat(999)}\n`.repeat(1500)];
  for (
    const [rows, line] of [
      [wide + narrow, 3],
      [narrow + wide, 2],
      [wide + far + narrow + wide, 1503],
      [narrow + far + wide + narrow, 1503],
      [wide + far + "a\xc3", 1503],
    ]
  ) {
    const bytes = Uint8Array.from(`city\n${rows}`, (letter) => letter.charCodeAt(0));
    await assert.rejects(read("t.csv", bytes), ({ diagnostics: [{ message, span }] }) => {
      assert.match(message.en, /mixes UTF-8/);
      assert.equal(span.line, line);
      return true;
    });
  }
});
