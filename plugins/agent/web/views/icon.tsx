import type { RunStatus } from "../../serve/wire.ts";

const RING = "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18z";

const PATHS = {
  add: "M12 5v14M5 12h14",
  again: "M4 12a8 8 0 1 0 2.6-5.9L4 8.5M4 4v4.5h4.5",
  alert: "M12 4 2.8 20h18.4L12 4zM12 10v4.5M12 17.3v.2",
  attach: "m19 11-7.3 7.3a4.5 4.5 0 0 1-6.4-6.4l7.8-7.8a3 3 0 0 1 4.3 4.3l-7.7 7.6a1.5 1.5 0 0 1-2.1-2.1L14.5 7",
  check: "m5 12.5 4.5 4.5L19 7.5",
  chevron: "m9 6 6 6-6 6",
  close: "M6 6l12 12M18 6 6 18",
  code: "m8 7-5 5 5 5M16 7l5 5-5 5",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  critique:
    "M2.5 12S6 5.5 12 5.5 21.5 12 21.5 12 18 18.5 12 18.5 2.5 12 2.5 12zM12 9.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5z",
  download: "M12 4v11m-5-4.5 5 5 5-5M5 20h14",
  failed: `${RING}M9 9l6 6m0-6-6 6`,
  file: "M6 3h8l5 5v13H6zM14 3v5h5",
  info: `${RING}M12 11v5.5M12 7.6v.2`,
  leave: "M10 4H5v16h5m5-12 4 4-4 4M9 12h10",
  menu: "M4 7h16M4 12h16M4 17h16",
  moon: "M20 14.5A8.5 8.5 0 1 1 9.5 4 7 7 0 0 0 20 14.5z",
  passed: `${RING}M8 12.3l2.8 2.7L16 9.5`,
  plan: "M9 6h11M9 12h11M9 18h11M4.3 6h.4M4.3 12h.4M4.3 18h.4",
  search: "M11 4a7 7 0 1 0 0 14 7 7 0 0 0 0-14zm5 12 4.5 4.5",
  send: "M12 19V5m-6 6 6-6 6 6",
  skill: "M13 3 5 13.5h6L10.5 21 19 10.5h-6z",
  spinner: "M12 3a9 9 0 1 1-9 9",
  stop: "M7 7h10v10H7z",
  stopped: `${RING}M8.5 12h7`,
  sun:
    "M12 8a4 4 0 1 0 0 8 4 4 0 0 0 0-8zm0-5v1.5m0 15V21m-9-9h1.5m15 0H21M5.6 5.6l1.1 1.1m10.6 10.6 1.1 1.1M5.6 18.4l1.1-1.1M17.3 6.7l1.1-1.1",
  thought: "M4 5h16v11h-9l-4.5 4v-4H4z",
};

export type IconName = keyof typeof PATHS;

export const STATUS_ICONS: Readonly<Record<RunStatus, IconName>> = {
  green: "passed",
  red: "alert",
  error: "failed",
  interrupted: "stopped",
  unfinished: "stopped",
  running: "spinner",
};

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
