/** What is left of an IBAN after dividing it by 97, as its check digits are defined. A valid one leaves 1. */
export function iban_remainder(iban: string): number {
  const compact = iban.replaceAll(" ", "");
  const digits = [...compact.slice(4), ...compact.slice(0, 4)].map((character) => parseInt(character, 36));
  return Number(BigInt(digits.join("")) % 97n);
}
iban_remainder.escalar = { unidad: "sin_unidad", unidadesArgumentos: ["sin_unidad"] };
