/** Measures of many shapes, as their clauses with "; " between them. */
import { loadMeasure } from "../../../dsl/load.ts";
import { LANGUAGE, MACROS } from "../../support/language.ts";

export function measureOf(body) {
  const lines = body.split("; ").map((line) =>
    line.replace(/^threshold.*/, "$& by contract").replace(/^(key|aggregate) /, "    $&")
  );
  const text = `measure a.b:\n${[...lines, 'blind_spot "x"'].map((line) => `    ${line}\n`).join("")}`;
  return loadMeasure({ file: "a.oracle", text }, MACROS, LANGUAGE).value;
}

const NONE = "summary count(1); threshold <= 0";
const conditions = (count, joint) => Array.from({ length: count }, (_, i) => `x.v${i} > ${i}`).join(` ${joint} `);

export const RULES = {
  "sixteen conditions": `from r x; where ${conditions(16, "and")}; ${NONE}`,
  "eight alternatives": `from r x; where ${conditions(8, "or")}; ${NONE}; requires r`,
  "nested logic": `from r x; where (x.a > 3 or x.b == "k") and not (x.c and x.d <= 2.5) and x.e != 7; ${NONE}`,
  "arithmetic": `from r x; where x.a * 3 + x.b > x.c * 7 - 1234; ${NONE}`,
  "a tolerance": `from r x; where distance(x.total, x.net * 1.21) > 0.01; ${NONE}`,
  "texts":
    `from r x; where not starts_with(x.url, "https://") or length(x.name) > 63 or contains(x.image, ":latest"); ${NONE}`,
  "a pattern": `from r x; where not matches(x.code, "^[A-Z]{2}-\\\\d{4}(a|b)?$") and lower(x.kind) == "box"; ${NONE}`,
  "days": `from r x; where days_between(x.lent, x.back) > 21 and x.lent >= "2025-03-01"; ${NONE}`,
  "a guard": `from r x; where has(fact(x), "kg"); where x.kg < 0; ${NONE}; requires r`,
  "a count of 500": "from r x; where x.late == true; summary count(1); threshold <= 500",
  "a lower bound": "from r x; where x.a > 1 and x.b < 9; summary count(1); threshold >= 3",
  "the worst": "from r x; where x.age > 90; summary max(x.age); threshold <= 90",
  "a join": `from o o; join d d; where o.depot == d.id and o.kg > d.most; without p p where p.order == o.id; ${NONE}`,
  "three tables":
    `from l l; join o o; join c c; where l.order == o.id and o.buyer == c.id and c.tier == "gold" and l.price < c.floor; ${NONE}`,
  "pairs":
    `from r a; join r b; where a.room == b.room and a.id < b.id and a.start < b.end and b.start < a.end; ${NONE}`,
  "a parent": `from r a; where a.parent != 0; without r b where b.id == a.parent; ${NONE}`,
  "uniqueness": `from r x; group:; key a = x.a; key b = x.b; aggregate n = count(1); where n > 1; ${NONE}`,
  "many groups":
    "from r x; group:; key a = x.a; aggregate n = count(1); where n > 12; summary count(1); threshold <= 5",
  "a spread":
    `from r x; group:; key k = x.k; aggregate hi = max(x.v); aggregate lo = min(x.v); where hi - lo > 40; ${NONE}`,
  "a load": "from o o; join d d; where o.depot == d.id; without c c where c.order == o.id; group:; key depot = d.id; " +
    "aggregate kg = sum(o.kg * o.parcels); where kg > 900; summary max(kg); threshold <= 900; requires d; " +
    "requires o o where o.parcels > 0",
  "two groupings":
    "from r x; group:; key a = x.a; key b = x.b; aggregate n = sum(x.v); where n > 10; group:; key k = a; " +
    `aggregate m = count(1); where m > 2; ${NONE}`,
  "a share in integers":
    `from t t; group:; aggregate total = count(1); aggregate lacking = sum(not has(fact(t), "name")); where lacking * 100 > total * 2; ${NONE}`,
  "a share by division":
    `from t t; group:; key k = t.k; aggregate n = count(1); aggregate bad = sum(t.code >= 500); where n >= 20 and divide(bad, n) > 0.05; ${NONE}`,
  "at most 2%": 'from t t; summary average(not has(fact(t), "name")); threshold <= 0.02; requires t',
  "at least 99.9%": "from t t; where t.kind == 1; summary average(t.ms < 300); threshold >= 0.999; requires t",
  "at most a quarter": "from t t; summary average(t.a > t.b); threshold <= 0.25",
  "a share of one group":
    "from t t; group:; aggregate n = count(1); aggregate m = sum(missing(t.a)); summary max(divide(m, n)); threshold <= 0.02",
  "a mean": "from t t; summary average(t.kg); threshold <= 2.5",
  "a list": `from o o; where o.status not in ["placed", "shipped", "returned"] or o.tier in [1, 2]; ${NONE}`,
  "an optional field": `from o o; where has(o.kg) and (o.kg < 0 or o.kg > 900); ${NONE}; requires o`,
  "a default": `from o o; where or_else(o.kg, 0) > 5 or starts_with(or_else(o.note, ""), "TODO"); ${NONE}`,
  "a conditional": `from o o; where o.kg > if(o.kind == "pallet", 900, 30) + or_else(o.slack, 2); ${NONE}`,
  "today": `from o o; where days_between(o.paid, today()) > 30 and date(o.paid) >= "2025-01-01"; ${NONE}`,
  "written dates": `from o o; where date(o.sent, "DD/MM/YYYY") < date(o.paid, "%m-%d-%Y"); ${NONE}`,
  "a date with words": `from o o; where date(o.sent, "D [de] MMMM YYYY XXX") < date(o.paid, "%-d/%-m/%Y"); ${NONE}`,
  "an open end": `from o o; where or_else(date(o.ends), "9999-12-31") < today(); ${NONE}`,
  "instants": `from j j; where seconds_between(j.start, j.end) > 90 or hours_between(j.queued, j.start) > 1.5; ${NONE}`,
  "written numbers": `from o o; where not is_number(o.price) or number(o.price) > 99.5; ${NONE}`,
  "a tested date": `from o o; where not is_date(o.day, "MMM D, YYYY") or date(o.day, "MMM D, YYYY") > today(); ${NONE}`,
  "distinct values":
    `from o o; group:; key buyer = o.buyer; aggregate cards = count_distinct(o.card); where cards > 3; ${NONE}`,
  "a median": "from r x; summary median(x.ms); threshold <= 200; requires r",
  "a percentile": "from r x; where x.ok; summary percentile(x.ms, 95); threshold <= 300.5",
  "neighbours": `from r a; join r b; where row_number(b) == row_number(a) + 1 and b.at < a.at; ${NONE}`,
  "nested fields":
    `from c c; where not has(c.limits) or or_else(c.limits.cpu, 0) > 4 or or_else(c.security.root, true) == true; ${NONE}`,
  "a nested list": `from c c; where "ALL" not in or_else(c.drop, []); ${NONE}`,
  "a guarded match": `from s s; without k k where has(k.app) and k.app == s.app; ${NONE}`,
};
