"""Loads an agent, then answers each line of JSON with a line that starts with a mark."""

import importlib.util
import json
import os
import sys
import time
from collections.abc import Awaitable, Callable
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


def plain(value: Any) -> Any:
    """Libraries give their messages and tool calls as Pydantic models or dataclasses."""
    import dataclasses

    if hasattr(value, "model_dump") and not isinstance(value, type):
        return value.model_dump()
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    return sorted(value, key=str) if isinstance(value, (set, frozenset)) else str(value)


STRICT = json.JSONEncoder(default=plain, allow_nan=False)


def encoded(reply: dict[str, Any]) -> str:
    try:
        return STRICT.encode(reply)
    except ValueError:  # NaN and the infinities, which become null
        return json.dumps(json.loads(json.dumps(reply, default=plain), parse_constant=lambda _: None))


def failure(error: BaseException, path: str, ms: int = 0) -> str:
    import traceback

    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == path]
    place = f" ({os.path.basename(path)}:{lines[-1]})" if lines else ""
    return json.dumps({"error": f"{type(error).__name__}: {error}{place}", "ms": ms})


def milliseconds_since(began: float) -> int:
    return round((time.perf_counter() - began) * 1000)


def main() -> None:
    mark, path, entry = sys.argv[1:]
    sys.argv = [path]
    # The agent keeps its standard streams, and ours are out of its way.
    requests = os.fdopen(os.dup(0), encoding="utf-8")
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)

    def send(reply: str) -> None:
        replies.write(f"\n{mark}{reply}\n".encode())
        replies.flush()

    try:
        function = load(path, entry)
    except BaseException as error:  # noqa: BLE001 - whatever the agent raises is its answer
        return send(failure(error, path))
    send("{}")
    loop = None
    for line in requests:
        began = time.perf_counter()
        try:
            output = function(json.loads(line))
            if type(output) is not dict and isinstance(output, Awaitable):
                import asyncio

                loop = loop or asyncio.new_event_loop()
                output = loop.run_until_complete(output)
            send(encoded({"output": output, "ms": milliseconds_since(began)}))
        except BaseException as error:  # noqa: BLE001 - whatever the agent raises is its answer
            send(failure(error, path, milliseconds_since(began)))


if __name__ == "__main__":
    main()
