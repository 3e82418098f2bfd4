export function price(kg: number): number {
  if (kg > 30) {
    const surcharge = (kg - 30) * 2;
    return 20 + surcharge;
  }
  return 20;
}
