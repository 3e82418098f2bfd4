import assert from "node:assert/strict";
import { dateReader } from "../../core/date_pattern.ts";
import { isoDate } from "../../core/dates.ts";
import { compareText } from "../../core/value.ts";
import { Random } from "../support/random.ts";

Deno.test("isoDate() gives one form for each moment, and nothing for what is no moment", () => {
  const table = {
    "2025-10-02": "2025-10-02",
    " 2025-10-02 ": "2025-10-02",
    "2025-10-02T00:00:00.000Z": "2025-10-02",
    "2025-10-02 10:00": "2025-10-02T10:00:00",
    "2025-10-02T10:00:00-05:00": "2025-10-02T15:00:00",
    "2025-10-02 10:00:00+05:45": "2025-10-02T04:15:00",
    "2025-10-02 10:00:00+00": "2025-10-02T10:00:00",
    "2025-10-02 10:00:00 -0300": "2025-10-02T13:00:00",
    "2025-10-02 10:00:00 UTC": "2025-10-02T10:00:00",
    "2025-12-31t23:30:00,250-01:00": "2026-01-01T00:30:00.25",
    "0001-01-01": "0001-01-01",
    "2024-02-29": "2024-02-29",
    "2025-02-29": undefined,
    "2025-13-01": undefined,
    "0000-00-00": undefined,
    "2025-10-02T24:00:00": undefined,
    "2025-10-02T10:00:00+25:00": undefined,
    "2025-10-02T10:00:00 EST": undefined,
    "9999-12-31T23:00:00-05:00": undefined,
    "10/2/2025": undefined,
    "": undefined,
  };
  assert.deepEqual(Object.fromEntries(Object.keys(table).map((text) => [text, isoDate(text)])), table);
});

Deno.test("dates in the one form order as their instants do", () => {
  const random = new Random(1);
  const instant = () =>
    `2025-12-31T${random.pick(["00", "01", "23"])}:00:00${random.pick(["", ".5", ".50", ".05", ".000"])}${
      random.pick(["Z", "+01:00", "-01:00"])
    }`;
  for (let i = 0; i < 500; i++) {
    const [a, b] = [instant(), instant()];
    assert.equal(Math.sign(compareText(isoDate(a), isoDate(b))), Temporal.Instant.compare(a, b), `${a} ${b}`);
    assert.equal(isoDate(isoDate(a)), isoDate(a));
  }
});

Deno.test("dateReader() reads what fits its pattern, and nothing else", () => {
  for (
    const [pattern, text, date] of [
      ["MM/DD/YYYY", "9/28/2025", "2025-09-28"],
      ["DD/MM/AAAA", "10/2/2025", "2025-02-10"],
      ["dd.MM.yyyy HH:mm", "02.10.2025  7:05", "2025-10-02T07:05:00"],
      ["%d/%m/%y", "01/02/69", "1969-02-01"],
      ["%d/%m/%y", "01/02/68", "2068-02-01"],
      ["%F %T", "2025-10-02 01:02:03", "2025-10-02T01:02:03"],
      ["%d/%b/%Y:%H:%M:%S %z", "02/Oct/2025:10:00:00 -0500", "2025-10-02T15:00:00"],
      ["ddd, D MMM YYYY HH:mm:ss Z", "Thu, 2 Oct 2025 10:00:00 GMT", "2025-10-02T10:00:00"],
      ["MMM D, YYYY [at] h:mm A", "Sept. 3, 2025 at 12:30\u202fAM", "2025-09-03T00:30:00"],
      ["M/D/YYYY h:mm a", "9/3/2025 12:30 p. m.", "2025-09-03T12:30:00"],
      ["dddd D 'de' MMMM 'de' AAAA", "Miércoles 3 de septiembre de 2025", "2025-09-03"],
      ["YYYYMMDDTHHmmss.SSS", "20251002T010203.040", "2025-10-02T01:02:03.04"],
      ["unix", "1759363200.5", "2025-10-02T00:00:00.5"],
      ["unix_ms", "1759363200007", "2025-10-02T00:00:00.007"],
      ["excel", "45932.75", "2025-10-02T18:00:00"],
      ["DD/MM/YYYY", "9/28/2025", undefined],
      ["DD/MM/YYYY", "31/04/2025", undefined],
      ["DD/MM/YYYY", "1/2/25", undefined],
      ["DD/MM/YYYY", "1/2/2025 10:00", undefined],
      ["DD.MM.YYYY", "01-02-2025", undefined],
      ["YYYYMMDD", "2025111", undefined],
      ["D MMM YYYY", "1 Foo 2025", undefined],
      ["M/D/YYYY h:mm A", "9/3/2025 13:30 PM", undefined],
      ["unix", "1759363200000", undefined],
      ["unix", "", undefined],
      ["excel", "60", undefined],
    ]
  ) assert.equal(dateReader(pattern)(text), date, `${pattern} on ${text}`);
});

Deno.test("a pattern that cannot name a day is refused", () => {
  for (
    const pattern of ["", "DD/MM", "dd/mm/yyyy", "YYYY-MM-DD HH:MM", "YYYY-MM-DD mm", "%Y-%M-%d", "YYYY-QQ-DD", "%j"]
  ) {
    assert.throws(() => dateReader(pattern), /patrón/, pattern);
  }
});
