"""Loads the operator's hooks.py, and answers one JSON line for each that comes on standard input."""

from __future__ import annotations

import json
import os
import runpy
import signal
import sys


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    replies = os.fdopen(os.dup(1), "w", encoding="utf-8")
    # What a hook prints must not be taken for a reply.
    os.dup2(2, 1)
    sys.path.insert(0, os.path.dirname(sys.argv[1]))
    hooks: dict[str, object] | None = None
    for line in sys.stdin:
        request = json.loads(line)
        try:
            hooks = hooks or runpy.run_path(sys.argv[1], run_name="hooks")
            reply = answer(hooks, request["names"], request["args"])
        except BaseException as error:  # noqa: BLE001 - any failure of a hook is a veto
            reply = {"error": f"{type(error).__name__}: {error}"}
        print(json.dumps(reply), file=replies, flush=True)


def answer(hooks: dict[str, object], names: list[str], args: list[object] | None) -> dict[str, object]:
    found = [hooks[name] for name in names if name in hooks]
    if not found or args is None:
        return {"found": bool(found)}
    hook = found[0]
    if not callable(hook):
        raise TypeError(f"{hook!r} is not callable")
    reason = hook(*args)
    return {"found": True, "reason": None if reason is None else str(reason)}


if __name__ == "__main__":
    main()
