"""What one fork would leave to the next, and a new process would not find."""

from __future__ import annotations

import os
import signal
import stat
from contextlib import suppress

# As `app/system/process_tree.ts` marks the processes of this lane. Those of an outer Oracle's have only some of them.
MARKS = [os.fsencode(f"{name}=") for name in os.environ if name.startswith("ORACLE_TREE_")]
MOST_SWEEPS = 200


def processes() -> set[str]:
    """None are known but on Linux."""
    with suppress(OSError):
        return set(os.listdir("/proc"))
    return set()


def end_marked_since(before: set[str]) -> None:
    """Those that left the fork's group. One may fork between being found and being killed."""
    for _ in range(MOST_SWEEPS):
        found = [int(name) for name in processes() - before if is_marked(name)]
        if not found:
            return
        for pid in found:
            with suppress(OSError):
                os.kill(pid, signal.SIGKILL)


def is_marked(name: str) -> bool:
    with suppress(OSError), open(f"/proc/{name}/environ", "rb") as file:
        variables = file.read()
        return bool(MARKS) and all(mark in variables for mark in MARKS)
    return False


class Offsets:
    """Forks share the position in each file that was open before them."""

    def __init__(self) -> None:
        self.offsets: dict[int, int] = {}
        with suppress(OSError):
            for descriptor in map(int, os.listdir("/dev/fd")):
                with suppress(OSError):
                    if stat.S_ISREG(os.fstat(descriptor).st_mode):
                        self.offsets[descriptor] = os.lseek(descriptor, 0, os.SEEK_CUR)

    def rewind(self) -> None:
        for descriptor, offset in self.offsets.items():
            with suppress(OSError):
                os.lseek(descriptor, offset, os.SEEK_SET)
