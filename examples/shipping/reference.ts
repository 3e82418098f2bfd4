export interface Order {
  readonly id: string;
  readonly truck: string;
  readonly kg: number;
  readonly isCancelled?: boolean;
}

/** The second opinion: it loads each truck order by order, and knows nothing of the measure. */
export function fitsTheLift(orders: readonly Order[]): boolean {
  const room = new Map<string, number>();
  for (const { truck, kg, isCancelled } of orders) room.set(truck, (room.get(truck) ?? 900) - (isCancelled ? 0 : kg));
  return [...room.values()].every((left) => left >= 0);
}
