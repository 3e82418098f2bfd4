"""Loads the `escalares.py` of the current folder, and calls its functions. `requests.ts` says what is asked of it."""

from __future__ import annotations

import sys

# With the project first on the path, a `json.py` of its own would stand in for the standard library's.
sys.path = [folder for folder in sys.path if folder]

import errno
import inspect
import json
import math
import os
import re
import signal
import site
import struct
import time
import traceback
import types
from collections.abc import Iterable, Iterator
from typing import Any, Callable

Function = Callable[..., Any]
Message = dict[str, Any]

ROOT = os.getcwd()
FILE = os.path.join(ROOT, "escalares.py")
LONGEST_DETAIL = 1000
CHARACTERS_A_REPLY = 1 << 22
PROGRAM_EVENTS = {"subprocess.Popen", "os.system", "os.exec", "os.fork", "os.forkpty", "os.posix_spawn", "os.spawn"}
DENIAL_CODES = {errno.ENOENT, errno.EROFS, errno.ENETUNREACH, errno.ECONNREFUSED}

# What the user's code prints or reads must never be taken for a message.
requests = os.fdopen(os.dup(0), "rb")
replies = os.fdopen(os.dup(1), "wb")
for descriptor in (0, 1, 2):
    os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)

functions: dict[str, Function] = {}
signatures: list[Message] = []
encode_json = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode


class ErrorDeAlgebra(ValueError):
    pass


class BadDeclaration(ErrorDeAlgebra):
    """Oracle words it, from the rule that was broken."""

    def __init__(self, rule: str, name: object) -> None:
        super().__init__(rule, str(name))


def send(reply: Message) -> None:
    header = json.dumps(reply).encode()
    replies.write(struct.pack(">II", len(header) + 4, len(header)) + header)
    replies.flush()


def is_line(text: object) -> bool:
    return isinstance(text, str) and "\n" not in text and "\r" not in text


def arity_of(name: str, function: Function) -> tuple[int, int | None]:
    """The fewest arguments and the most, which is None for any number."""
    fewest = most = 0
    is_variadic = False
    for parameter in inspect.signature(function).parameters.values():
        is_required = parameter.default is parameter.empty
        if parameter.kind in (parameter.POSITIONAL_ONLY, parameter.POSITIONAL_OR_KEYWORD):
            fewest += is_required
            most += 1
        elif parameter.kind is parameter.KEYWORD_ONLY and is_required:
            raise BadDeclaration("keyword", name)
        is_variadic = is_variadic or parameter.kind is parameter.VAR_POSITIONAL
    return fewest, None if is_variadic else most


def escalar(nombre: Any, unidad: Any = "", *, unidades_argumentos: Any = ()) -> Callable[[Function], Function]:
    if callable(nombre):
        raise BadDeclaration("bare", getattr(nombre, "__name__", "f"))
    if not isinstance(nombre, str) or not re.fullmatch("[a-z][a-z0-9_]*", nombre):
        raise BadDeclaration("name", nombre)
    if not is_line(unidad):
        raise BadDeclaration("unit", nombre)

    def declare(function: Function) -> Function:
        if nombre in functions or nombre in FIXED_SCALARS:
            raise BadDeclaration("taken", nombre)
        fewest, most = arity_of(nombre, function)
        units = unidades_argumentos
        are_lines = isinstance(units, tuple) and all(is_line(unit) and unit.strip() for unit in units)
        if not are_lines or (units and len(units) != most):
            raise BadDeclaration("units", nombre)
        about = (inspect.getdoc(function) or "") if inspect.isfunction(function) else ""
        functions[nombre] = function
        signatures.append({
            "name": nombre,
            "fewest": fewest,
            "most": most,
            "unit": unidad,
            "argumentUnits": units,
            "about": about.split("\n")[0],
        })
        return function

    return declare


FIXED_SCALARS: dict[str, Function] = {
    "mas": lambda a, b: a + b,
    "menos": lambda a, b: a - b,
    "por": lambda a, b: a * b,
    "cerca": lambda a, b: abs(a - b),
    "contiene": lambda text, part: str(part) in str(text),
}


def supply(name: str, members: dict[str, Any]) -> None:
    module = sys.modules.setdefault(name, types.ModuleType(name))
    vars(module).update(members, __path__=[])
    parent, _, child = name.rpartition(".")
    if parent:
        supply(parent, {child: module})


def supply_modules() -> None:
    """Each name under which projects import the decorator and the fixed functions, with nothing installed."""
    declaring = {"escalar": escalar, "ErrorDeAlgebra": ErrorDeAlgebra}
    supply("oracle_metalenguaje", declaring)
    for package in ("", "oracle_metalenguaje."):
        supply(package + "nucleo.algebra", declaring)
        supply(package + "catalogos.escalares", FIXED_SCALARS)


def refuse_programs(event: str, arguments: tuple[Any, ...]) -> None:
    """The sandbox confines these too. `import ctypes` opens the interpreter itself, which is no library."""
    if event in PROGRAM_EVENTS or event == "ctypes.dlsym" or (event == "ctypes.dlopen" and arguments[0]):
        raise PermissionError(event + " is not available in escalares.py")


def place_in(frames: list[tuple[str | None, int | None]]) -> Message | None:
    """The innermost of these files and lines that is the project's own."""
    for file, line in reversed(frames):
        path = os.path.normpath(file or "")
        if line and path.startswith(os.path.join(ROOT, "")) and "site-packages" not in path:
            return {"file": os.path.relpath(path, ROOT), "line": line}
    return None


def places_of(frames: Iterable[tuple[types.FrameType, int]]) -> list[tuple[str | None, int | None]]:
    return [(frame.f_code.co_filename, line) for frame, line in frames]


def failure(error: BaseException) -> Message:
    if isinstance(error, MemoryError):
        return {"fatal": "memory"}
    frames = places_of(traceback.walk_tb(error.__traceback__))
    if isinstance(error, BadDeclaration):
        return {"threw": error.args[1], "rule": error.args[0], "place": place_in(frames)}
    detail = str(error)
    if isinstance(error, SyntaxError):
        frames.append((error.filename, error.lineno))
        detail = error.msg
    return {
        "threw": ": ".join(filter(None, [type(error).__name__, detail]))[:LONGEST_DETAIL],
        "place": place_in(frames),
        "mayBeDenial": isinstance(error, (ImportError, PermissionError))
        or (isinstance(error, OSError) and error.errno in DENIAL_CODES),
    }


def time_out(_number: int, frame: types.FrameType | None) -> None:
    send({"fatal": "time", "place": place_in(places_of(traceback.walk_stack(frame))[::-1])})
    os._exit(1)


def load() -> Message:
    # Started only now, so that what a `sitecustomize` prints goes nowhere.
    site.main()
    sys.path.append(ROOT)
    supply_modules()
    sys.addaudithook(refuse_programs)
    module = sys.modules["escalares"] = types.ModuleType("escalares")
    module.__file__ = FILE
    with open(FILE, "rb") as source:
        # Without this file's own `__future__` import.
        code = compile(source.read(), FILE, "exec", dont_inherit=True)
    exec(code, vars(module))  # noqa: S102 - running the trusted file is the job
    return {"signatures": signatures}


def json_of(result: Any) -> str:
    kind = type(result)
    if kind is bool:
        return "true" if result else "false"
    if kind is int or (kind is float and math.isfinite(result)):
        return repr(result)
    text = encode_json(result)
    text.encode()  # Half a surrogate pair is no text.
    return text


def describe_result(result: object) -> str:
    if inspect.iscoroutine(result):
        result.close()
    return repr(result) if isinstance(result, float) else type(result).__name__


def outcome_of(function: Function, arguments: list[Any]) -> str | Message:
    """The JSON of the result, or the reply that says why there is none."""
    try:
        result = function(*arguments)
    except BaseException as error:  # noqa: BLE001 - the function may exit, or time out
        return failure(error)
    try:
        return json_of(result)
    except (TypeError, ValueError, RecursionError):
        return {"returned": describe_result(result)}


def answers(function: Function, rows: list[list[Any]], seconds_a_reply: float) -> Iterator[Message]:
    """Replies, each with the next rows' results, so that the time limit is on a call and not on a batch of them."""
    results: list[str] = []
    size = 0
    deadline = time.monotonic() + seconds_a_reply
    for count, arguments in enumerate(rows, 1):
        outcome = outcome_of(function, arguments)
        has_failed = isinstance(outcome, dict)
        if isinstance(outcome, str):
            results.append(outcome)
            size += len(outcome)
        is_due = has_failed or count == len(rows) or size > CHARACTERS_A_REPLY or time.monotonic() > deadline
        if results and is_due:
            yield {"results": "[" + ",".join(results) + "]"}
            results = []
            size = 0
            deadline = time.monotonic() + seconds_a_reply
        if isinstance(outcome, dict):
            yield outcome


def serve() -> None:
    seconds = float(sys.argv[1])
    seconds_a_reply = float(sys.argv[2])
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(max(int(sys.argv[3]), sys.int_info.str_digits_check_threshold))
    signal.signal(signal.SIGALRM, time_out)
    pending: Iterator[Message] = iter(())
    while length := requests.read(4):
        request = json.loads(requests.read(struct.unpack(">I", length)[0]))
        signal.setitimer(signal.ITIMER_REAL, seconds + seconds_a_reply)
        try:
            if request["do"] == "call":
                pending = answers(functions[request["name"]], request["rows"], seconds_a_reply)
            reply = {} if request["do"] == "greet" else load() if request["do"] == "load" else next(pending)
        except BaseException as error:  # noqa: BLE001 - every failure becomes the reply
            reply = failure(error)
        signal.setitimer(signal.ITIMER_REAL, 0)
        send(reply)
    # A thread that the user's code started would keep the process alive.
    os._exit(0)


serve()
