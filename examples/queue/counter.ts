/** One counter and its queue. In each step somebody may arrive, and then the clerk may finish with whoever is first. */
export interface Day {
  readonly id: string;
  readonly customers: number;
  /** The chance, in each step, that the clerk finishes. */
  readonly pace: number;
}

export function simulate({ customers, pace }: Day, seed: number, mostSteps: number) {
  const chance = (): number => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const eventos = [];
  let arrived = 0, waiting = 0, longest = 0;
  for (let t = 0; t < mostSteps && (arrived < customers || waiting > 0); t++) {
    if (arrived < customers && chance() < 0.5) [arrived, waiting] = [arrived + 1, waiting + 1];
    longest = Math.max(longest, waiting);
    const serves = waiting > 0 && chance() < pace;
    if (serves) waiting--;
    eventos.push({ t, que: serves ? "served" : "waited", actor: "clerk" });
  }
  return {
    eventos,
    pasos: eventos.length,
    razon: arrived < customers || waiting > 0 ? "closing time" : "all served",
    resumen: { longest },
  };
}
