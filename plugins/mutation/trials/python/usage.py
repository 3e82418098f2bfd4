"""What a process ran and read of the project. A fork inherits what its parent had used."""

from __future__ import annotations

import os
import sys
import threading
from types import FrameType
from typing import Any

# Bound now, before a test can patch them.
getcwd, fsdecode, join, realpath = os.getcwd, os.fsdecode, os.path.join, os.path.realpath
STARTS_A_PROCESS = {"subprocess.Popen", "os.system", "os.exec", "os.posix_spawn", "os.spawn", "os.fork", "os.forkpty"}
# These start one with no audit event.
SPAWNERS = ("multiprocessing.popen_spawn_posix", "multiprocessing.popen_forkserver")
# They read a file only to compile it.
LOADERS = {
    ("importlib._bootstrap_external", "get_code"),
    ("_frozen_importlib_external", "get_code"),
    (f"{__package__}.for_pytest", "rewrite"),
}
# They read the targets to swap their code, and about processes.
OUR_READERS = {(f"{__package__}.swap", "read_source"), (f"{__package__}.leftovers", "is_marked")}
FRAMES_TO_A_LOADER = 8


class Usage:
    def __init__(self, roots: list[str], loaded: list[str]) -> None:
        """Nothing is known of what the files already `loaded` have run, so they count as read."""
        self.roots = [root + os.sep for root in roots]
        self.read = set(loaded)
        self.compiled: set[str] = set()
        self.ran: set[tuple[str, int]] = set()
        self.on_import: dict[str, Any] | None = None
        self.is_blind = sys.gettrace() is not None
        self.paths: dict[str, str] = {}
        if self.is_blind:
            return
        note = self.ran.add

        def trace(frame: FrameType, event: str, _: object) -> None:
            code = frame.f_code
            note((code.co_filename, 0 if code.co_name == "<module>" else code.co_firstlineno))

        self.trace = trace
        threading.settrace(trace)
        sys.settrace(trace)
        sys.addaudithook(self.hear)

    def hear(self, event: str, details: tuple[Any, ...]) -> None:
        if event == "open":
            caller = sys._getframe().f_back
            if isinstance(details[0], int) or (caller and (module_of(caller), caller.f_code.co_name) in OUR_READERS):
                return
            try:
                path = fsdecode(details[0])
                files = self.compiled if is_loading(caller) else self.read
                files.add(path if path.startswith("/") else join(getcwd(), path))
            except (OSError, TypeError):
                self.is_blind = True
        elif event in STARTS_A_PROCESS:
            self.is_blind = self.is_blind or module_of(sys._getframe().f_back) != f"{__package__}.forks"
        elif event == "sys.settrace":
            is_thread_starting = module_of(sys._getframe().f_back) == "threading"
            self.is_blind = self.is_blind or not is_thread_starting

    def end_import(self) -> None:
        self.on_import = self.taken()

    def report(self) -> list[dict[str, Any]] | None:
        """On import, and since. None if something ran out of sight."""
        if self.is_blind or sys.gettrace() is not self.trace or any(name in sys.modules for name in SPAWNERS):
            return None
        if vars(threading).get("_trace_hook") is not self.trace:
            return None
        return [self.on_import, self.taken()] if self.on_import else None

    def taken(self) -> dict[str, Any]:
        noted, read, compiled = self.ran.copy(), self.read.copy(), self.compiled.copy()
        ran = {(path, line) for name, line in noted if (path := self.from_root(name))}
        # A loader may have run it under another name.
        unseen = {self.from_root(name) for name in compiled} - {path for path, _ in ran}
        files = ({self.from_root(name) for name in read} | unseen) - {""}
        for each in (self.ran, self.read, self.compiled):
            each.clear()
        return {"ran": sorted(ran), "read": sorted(files)}

    def from_root(self, name: str) -> str:
        if name not in self.paths:
            real = realpath(name)
            self.paths[name] = next((real[len(root) :] for root in self.roots if real.startswith(root)), "")
        return self.paths[name]


def module_of(frame: FrameType | None) -> object:
    return frame and frame.f_globals.get("__name__")


def is_loading(frame: FrameType | None) -> bool:
    """A module's own code may read a file too, while a loader further out waits for it."""
    for _ in range(FRAMES_TO_A_LOADER):
        if frame is None or frame.f_code.co_name == "<module>":
            break
        if (module_of(frame), frame.f_code.co_name) in LOADERS:
            return True
        frame = frame.f_back
    return False
