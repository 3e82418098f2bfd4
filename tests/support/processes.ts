/** A zombie has ended; it only waits for a parent to notice. */
export function isAlive(pid) {
  try {
    return !/\) Z /.test(Deno.readTextFileSync(`/proc/${pid}/stat`));
  } catch {
    return false;
  }
}

/** Waits until `condition` holds. One that throws does not hold yet. */
export async function eventually(condition) {
  for (let tries = 0; tries < 3000; tries++) {
    if (await Promise.resolve().then(condition).catch(() => false)) return;
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  throw new Error(`never came true: ${condition}`);
}

/** The ids of the processes that work in a folder, which only Linux tells. */
export function processesIn(folder) {
  const worksThere = ({ name }) => {
    try {
      return Deno.readLinkSync(`/proc/${name}/cwd`).startsWith(folder.path);
    } catch {
      return false;
    }
  };
  return Deno.build.os === "linux" ? [...Deno.readDirSync("/proc")].filter(worksThere).map(({ name }) => name) : [];
}
