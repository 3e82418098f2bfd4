/** Numbers as people write them: `$1,234.50`, `1.234,5 €`, `(2.5)`, `USD 12`. */
export type DecimalMark = "." | ",";

const SYMBOL = String.raw`(?:[A-Z]{1,3}\$|\$U?|\p{Sc})`;
/** A closed list, since any three capitals would take `SKU 12` and `12 MIL` for money. */
const CODES =
  "AED ARS AUD BOB BRL CAD CHF CLP CNY COP CRC CZK DKK DOP EUR GBP GTQ HKD HUF IDR ILS INR JPY KRW MXN MYR " +
  "NGN NOK NZD PEN PHP PLN PYG RON RUB SAR SEK SGD THB TRY TWD UAH USD UYU VES ZAR kr zł Kč S/";
export const CURRENCY = `(?:${SYMBOL}|${CODES.replaceAll(" ", "|")})`;
const AMOUNT = new RegExp(
  String.raw`^(?<sign>[+-])? ?(?<before>${CURRENCY} ?)?(?<lateSign>[+-])?` +
    String.raw`(?<digits>[\d.,](?:[\d.,' ]*[\d.,])?)(?<exponent>[eE][+-]?\d+)?(?<after> ?${CURRENCY})?$`,
  "u",
);
/** In threes, or in India's twos before the last three. */
const GROUPED = /^[1-9]\d{0,2}([.,' ])(?:\d{3}\1)*\d{3}$|^[1-9]\d?(?:,\d\d)+,\d{3}$/;
const LONGEST = 4400;

/**
 * An integer unless the text has decimals or an exponent. With no `mark` it is the point, and a comma is taken only
 * before one, since `1,234` alone could mean either.
 */
export function numberIn(text: string, mark?: DecimalMark): bigint | number | undefined {
  if (text.length > LONGEST) return undefined;
  const plain = text.trim().replace(/\s/g, " ").replace("\u2212", "-").replaceAll("\u2019", "'");
  const isBracketed = plain.startsWith("(") && plain.endsWith(")");
  const found = AMOUNT.exec(isBracketed ? plain.slice(1, -1).trim() : plain)?.groups;
  if (!found || (found.before && found.after)) return undefined;
  const signs = [found.sign, found.lateSign, isBracketed ? "-" : undefined].filter((sign) => sign !== undefined);
  if (signs.length > 1) return undefined;
  return numberOf(signs[0] === "-" ? "-" : "", found.digits, found.exponent, mark);
}

function numberOf(
  sign: string,
  digits: string,
  exponent: string | undefined,
  mark: DecimalMark | undefined,
): bigint | number | undefined {
  const [whole, decimals, ...extra] = digits.split(mark ?? ".");
  if (extra.length > 0 || !/\d/.test(digits)) return undefined;
  if (!(/^\d*$/.test(whole) || GROUPED.test(whole)) || !/^\d*$/.test(decimals ?? "")) return undefined;
  if (mark === undefined && decimals === undefined && whole.includes(",")) return undefined;
  const integer = sign + whole.replace(/\D/g, "");
  if (decimals === undefined && exponent === undefined) return BigInt(integer);
  const float = Number(`${integer}.${decimals || 0}${exponent ?? ""}`);
  return Number.isFinite(float) ? float : undefined;
}
