/** The text of a schedule's two systemd units. */

export interface ServiceUnit {
  readonly name: string;
  readonly folder: string;
  readonly command: readonly string[];
  readonly environment: Readonly<Record<string, string>>;
  /** Where the user keeps the keys, which no unit holds. */
  readonly keysFile: string;
}

const MINUTE = 60;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;
const UNITS = [["d", DAY], ["h", HOUR], ["m", MINUTE], ["s", 1]] as const;

export function intervalText(seconds: number): string {
  const [unit, length] = UNITS.find(([, length]) => seconds % length === 0)!;
  return `${seconds / length}${unit}`;
}

/** The `OnCalendar` values that fire at this interval. There are none unless it divides a day, or is a week. */
export function calendarOf(seconds: number): string[] {
  if (seconds === 7 * DAY) return ["weekly"];
  if (seconds === DAY) return ["daily"];
  if (seconds < MINUTE && MINUTE % seconds === 0) return [`*-*-* *:*:0/${seconds}`];
  if (seconds % MINUTE !== 0 || DAY % seconds !== 0) return [];
  if (seconds < HOUR && HOUR % seconds === 0) return [`*-*-* *:0/${seconds / MINUTE}:00`];
  if (seconds % HOUR === 0) return [`*-*-* 0/${seconds / HOUR}:00:00`];
  const times = Array.from({ length: DAY / seconds }, (_, i) => i * seconds);
  return [...Map.groupBy(times, (time) => Math.floor(time / HOUR))].map(([hour, within]) =>
    `*-*-* ${hour}:${within.map((time) => time % HOUR / MINUTE).join(",")}:00`
  );
}

/** `note` is one line, kept as a comment. */
export function timerText(name: string, seconds: number, note: string): string {
  const calendar = calendarOf(seconds);
  // `Persistent`, which makes up a run that was missed while the machine was off, works only with a calendar.
  const when = calendar.length > 0
    ? [...calendar.map((each) => `OnCalendar=${each}`), "Persistent=true"]
    : ["OnActiveSec=60", `OnUnitActiveSec=${seconds}`];
  return [
    `# ${note}`,
    "[Unit]",
    `Description=Oracle agent: ${name}, every ${intervalText(seconds)}`,
    "",
    "[Timer]",
    ...when,
    "AccuracySec=1s",
    "",
    "[Install]",
    "WantedBy=timers.target",
    "",
  ].join("\n");
}

export function serviceText({ name, folder, command: [program, ...args], environment, keysFile }: ServiceUnit): string {
  // systemd expands variables in the arguments, but not in the program.
  const words = [program, ...args.map((word) => word.replaceAll("$", () => "$$"))];
  return [
    "[Unit]",
    `Description=Oracle agent: ${name}`,
    "",
    "[Service]",
    "Type=oneshot",
    `WorkingDirectory=${withoutSpecifiers(folder)}`,
    ...Object.entries(environment).map(([variable, value]) => `Environment=${quotedWord(`${variable}=${value}`)}`),
    `EnvironmentFile=-${withoutSpecifiers(keysFile)}`,
    `ExecStart=${words.map(quotedWord).join(" ")}`,
    "",
  ].join("\n");
}

/** A setting that takes one path has no quotes or escapes. */
export function isWritablePath(path: string): boolean {
  return !/\p{Cc}|[\\ ]$/u.test(path);
}

function withoutSpecifiers(text: string): string {
  return text.replaceAll("%", "%%");
}

/** The escapes of JSON are among those that systemd reads. */
function quotedWord(word: string): string {
  return JSON.stringify(withoutSpecifiers(word));
}
