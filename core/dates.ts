/** Days since 1970 of a real `YYYY-MM-DD` date. */
export function dayNumber(text: string): number | undefined {
  const time = /^\d{4}-\d\d-\d\d$/.test(text) ? Date.parse(text) : NaN;
  // The parser would take the 31st of February for a day in March.
  return !Number.isNaN(time) && new Date(time).toISOString().startsWith(text) ? time / 86_400_000 : undefined;
}
