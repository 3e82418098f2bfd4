"""Holds a test runner at two points, and forks it for each request on standard input. `lane.ts` types the requests.

The first point is just before any of the project's code loads, so a fork from there is as a new process. The second is
after the tests were collected. A child holds that one, and is passed the `warm` requests.
"""

from __future__ import annotations

import gc
import json
import os
import sys
import traceback
from collections.abc import Callable, Iterable
from typing import Any, BinaryIO, NoReturn

from .compiled import remember_imports
from .forks import Fork, clock, leave, send, write
from .leftovers import Offsets
from .strays import watch_children
from .swap import loaded_files, module_files
from .usage import Usage

NO_TEST = -1
FRAMES_KEPT = 20


def lines_of(descriptor: int) -> BinaryIO:
    """A fork that dropped a file which owns its descriptor would warn, and a strict project fails a test for that."""
    return os.fdopen(descriptor, "rb", closefd=False)


class Host:
    def __init__(self) -> None:
        with open(os.environ.pop("ORACLE_WARM"), encoding="utf-8") as file:
            self.settings: dict[str, Any] = json.load(file)
        self.tests: list[tuple[str, str]] = [(file, name) for file, name in self.settings["tests"]]
        self.numbers = {test: number for number, test in enumerate(self.tests)}
        self.requests = lines_of(os.dup(0))
        self.replies = os.dup(1)
        self.request: dict[str, Any] = {}
        self.fork: Fork
        self.is_held = False
        self.running = NO_TEST
        self.began = clock()
        # Whether the runner's test in progress also runs others.
        self.carries = False
        self.error: BaseException | None = None
        self.has_failed = False
        self.sink: int | None = None
        self.seen: list[set[int]] = []
        self.usage: Usage | None = None

    def prepare(self) -> None:
        """Before the runner captures any output."""
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        self.output = os.open(self.settings["output"], os.O_WRONLY | os.O_CREAT | os.O_APPEND)
        os.dup2(self.output, 1)
        os.dup2(self.output, 2)
        remember_imports(self.settings["compiled"])
        if self.settings["tracedRoots"]:
            self.usage = Usage(self.settings["tracedRoots"], module_files())

    def hold_unloaded(self, can_fork: bool = True) -> None:
        """Returns in each fork, which goes on to collect the tests."""
        self.is_held = True
        names = {os.path.basename(path) for path in self.settings["targets"]}
        loaded = {os.path.realpath(path) for path in module_files() if os.path.basename(path) in names}
        self.reply(json.dumps(can_fork and loaded.isdisjoint(self.settings["targets"])).encode() + b"\n")
        passed_on, to_collected = os.pipe()
        from_collected: BinaryIO | None = None
        gc.freeze()
        for line in self.requests:
            self.request = json.loads(line)
            os.ftruncate(self.output, 0)
            if self.request["kind"] == "warm" and from_collected:
                send(to_collected, self.request)
                self.reply(from_collected.readline() or b"null\n")
                continue
            self.fork = Fork()
            if self.fork.pid == 0:
                if self.request["kind"] == "collect":
                    self.requests = lines_of(passed_on)
                elif self.request.get("records"):
                    self.record()
                return
            if self.request["kind"] == "collect":
                os.close(passed_on)
                from_collected = lines_of(self.fork.reading)
                self.reply(from_collected.readline() or b"null\n")
            else:
                self.reply(json.dumps(self.fork.watch(self.request)).encode() + b"\n")
        leave(0)

    def reply(self, line: bytes) -> None:
        data = self.settings["prefix"].encode() + line
        data = b"\n" + data
        while data:
            data = data[write(self.replies, data) :]

    def hold_collected(self, collected: Iterable[tuple[str, str, Any]]) -> list[tuple[int, Any]]:
        """Takes each test after its file and name. Returns in each fork, with the tests to run after their numbers."""
        found: dict[int, Any] = {}
        repeats: dict[tuple[str, str], int] = {}
        for file, name, test in collected:
            count = repeats[file, name] = repeats.get((file, name), 0) + 1
            found[self.numbers.get((file, name if count == 1 else f"{name} (#{count})"), NO_TEST)] = test
        if self.usage:
            self.usage.end_import()
        if self.request["kind"] == "collect":
            self.serve_collected()
        if not all(number in found for number in self.request["tests"]):
            self.give_up()
        self.fork.tell(collected=True)
        return [(number, found[number]) for number in self.request["tests"]]

    def serve_collected(self) -> None:
        files = loaded_files(self.settings["targets"])
        replies = self.fork.writing
        # A fork has no thread but the one that made it.
        send(replies, len(sys._current_frames()) == 1)
        offsets = Offsets()
        gc.freeze()
        for line in self.requests:
            self.request = json.loads(line)
            change = self.request.get("change")
            if change:
                files[change["path"]].study()
            offsets.rewind()
            self.fork = Fork()
            if self.fork.pid == 0:
                os.close(replies)
                if change and not files[change["path"]].swap(change["first"], change["last"]):
                    self.give_up()
                return
            send(replies, self.fork.watch(self.request))
        leave(0)

    def give_up(self) -> NoReturn:
        self.fork.tell(unable=True)
        self.finish()

    def finish(self) -> NoReturn:
        if self.usage:
            self.fork.tell(usage=self.usage.report())
        self.fork.tell(finished=True)
        leave(0)

    def record(self) -> None:
        """The probes of this process write once for each test. Those of any other process write to the same file."""
        sink = self.sink = os.open(self.settings["sink"], os.O_WRONLY | os.O_CREAT | os.O_APPEND)

        def probe_for(label: bytes) -> Callable[[int], None]:
            seen: set[int] = set()
            self.seen.append(seen)

            def probe(number: int) -> None:
                if number not in seen:
                    seen.add(number)
                    write(sink, b"%s%d\n" % (label, number))

            return probe

        sys.__dict__["_oracle_probe_for"] = probe_for
        watch_children(lambda: write(sink, b"strayed\n"))

    def begin(self, number: int) -> None:
        self.running = number
        self.began = clock()
        self.error = None
        if self.sink is not None:
            write(self.sink, b"#%d\n" % number)
            for seen in self.seen:
                seen.clear()

    def note_pass(self) -> None:
        """Of a test that the reporter does not hear of."""
        name = self.tests[self.running][1]
        self.fork.tell(number=self.running, name=name, outcome="passed", message="", seconds=clock() - self.began, trace=[])

    def emit(self, **row: Any) -> None:
        """Takes the place of a reporter's `emit`."""
        if "outcome" not in row or not self.is_held or self.request["kind"] == "collect":
            return
        if self.running != NO_TEST and self.carries:
            row.update(name=self.tests[self.running][1], seconds=max(clock() - self.began, 0))
        number = self.numbers.get((row["file"], row["name"]), NO_TEST) if self.running == NO_TEST else self.running
        failed = row["outcome"] in ("failed", "error")
        self.has_failed = self.has_failed or failed
        frames = traceback.walk_tb(self.error.__traceback__) if failed and self.error else iter(())
        trace = [(frame.f_code.co_filename, line, frame.f_code.co_name) for frame, line in frames]
        own = [frame for frame in trace if frame[0].startswith(self.settings["root"])]
        self.fork.tell(**row, number=number, trace=own[-FRAMES_KEPT:])
