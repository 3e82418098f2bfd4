"""A forked process under limits, which tells what it did in lines of JSON. What it started is ended with it."""

from __future__ import annotations

import fcntl
import json
import os
import resource
import select
import signal
import time
from contextlib import suppress
from typing import Any

from .leftovers import end_marked_since, processes

# Bound now, before a test can patch them.
write, dumps, leave, clock, sleep = os.write, json.dumps, os._exit, time.perf_counter, time.sleep
CHECK_EVERY_SECONDS = 0.1
BYTES_HEARD_AT_ONCE = 2000
PAUSE_SECONDS = 0.003


def send(descriptor: int, value: object) -> None:
    data = dumps(value).encode() + b"\n"
    while data:
        data = data[write(descriptor, data) :]


class Fork:
    """As with `os.fork`, both processes go on from here. The child has a `pid` of 0."""

    def __init__(self) -> None:
        self.reading, self.writing = os.pipe()
        lifeline, self.lifeline = os.pipe()
        self.older = processes()
        self.pid = os.fork()
        if self.pid:
            os.close(self.writing)
            os.close(lifeline)
            return
        os.close(self.reading)
        os.close(self.lifeline)
        os.setpgid(0, 0)
        # However the parent dies, its end of the pipe closes, and SIGIO ends the child's whole group.
        fcntl.fcntl(lifeline, fcntl.F_SETOWN, -os.getpid())
        fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)

    def tell(self, **event: object) -> None:
        send(self.writing, event)

    def watch(self, limits: dict[str, float]) -> dict[str, Any]:
        """In the parent: waits for the child's end."""
        began = clock()
        told = b""
        ending = ""
        ended, status = 0, 0
        while not ending:
            if select.select([self.reading], [], [], 0 if ended else CHECK_EVERY_SECONDS)[0]:
                chunk = os.read(self.reading, 1 << 16)
                told += chunk
                if not chunk or told.endswith(b'{"finished": true}\n'):
                    break
                # Waking for each of many quick tests costs more than they do.
                if len(told) > BYTES_HEARD_AT_ONCE:
                    sleep(PAUSE_SECONDS)
            elif ended:
                break
            else:
                # A process that it started may hold the pipe open.
                ended, status = os.waitpid(self.pid, os.WNOHANG)
            if clock() - began >= CHECK_EVERY_SECONDS:
                ending = self.limit_passed(limits, clock() - began)
        with suppress(OSError):
            os.killpg(self.pid, signal.SIGKILL)
        if not ended:
            with suppress(OSError):
                os.kill(self.pid, signal.SIGKILL)
            status = os.waitpid(self.pid, 0)[1]
        end_marked_since(self.older)
        os.close(self.reading)
        os.close(self.lifeline)
        events = [json.loads(line) for line in told.split(b"\n")[:-1]]
        code = os.WEXITSTATUS(status) if os.WIFEXITED(status) else -1
        return {"limit": ending, "events": events, "code": code, "seconds": clock() - began}

    def limit_passed(self, limits: dict[str, float], seconds: float) -> str:
        """Processor time does not stretch on a busy machine, so it stops an endless loop sooner. Linux alone tells it."""
        if seconds > limits["seconds"]:
            return "timeout"
        with suppress(OSError), open(f"/proc/{self.pid}/stat", "rb") as file:
            fields = file.read().rpartition(b")")[2].split()
            if 0 < limits["memoryBytes"] < int(fields[21]) * resource.getpagesize():
                return "memory"
            if (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK") > limits["processorSeconds"]:
                return "timeout"
        return ""
