"""Loads an agent, then answers each line of JSON with a line that starts with a mark."""

import importlib.util
import inspect
import json
import os
import sys
import traceback
from collections.abc import Callable
from typing import Any


def load(path: str, entry: str) -> Callable[[Any], Any]:
    folder, file = os.path.split(path)
    sys.path.insert(0, folder)
    name = os.path.splitext(file)[0]
    # An agent in json.py must not displace the real module.
    name = "_oracle_agent" if name in sys.modules else name
    spec = importlib.util.spec_from_file_location(name, path)
    if spec is None or spec.loader is None:
        raise ImportError(path)
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    function: Callable[[Any], Any] = getattr(module, entry)
    if not callable(function):
        raise TypeError(f"{entry} is not callable")
    return function


def failure(error: BaseException, path: str) -> str:
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == path]
    place = f" ({os.path.basename(path)}:{lines[-1]})" if lines else ""
    return json.dumps({"error": f"{type(error).__name__}: {error}{place}"})


def main() -> None:
    mark, path, entry = sys.argv[1:]
    sys.argv = [path]
    # The agent keeps its standard streams, and ours are out of its way.
    requests = os.fdopen(os.dup(0), encoding="utf-8")
    replies = os.fdopen(os.dup(1), "w", encoding="utf-8")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)

    def send(reply: str) -> None:
        print(f"\n{mark}{reply}", file=replies, flush=True)

    try:
        function = load(path, entry)
    except BaseException as error:  # noqa: BLE001 - whatever the agent raises is its answer
        return send(failure(error, path))
    send("{}")
    loop = None
    for line in requests:
        try:
            output = function(json.loads(line))
            if inspect.isawaitable(output):
                import asyncio

                loop = loop or asyncio.new_event_loop()
                output = loop.run_until_complete(output)
            plain = json.loads(json.dumps(output, default=str), parse_constant=lambda _: None)
            send(json.dumps({"output": plain}))
        except BaseException as error:  # noqa: BLE001 - whatever the agent raises is its answer
            send(failure(error, path))


if __name__ == "__main__":
    main()
