"""Keeps compiled code between forks, by the text that it came from. No bytecode is written where Python would look."""

from __future__ import annotations

import marshal
import os
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from importlib.machinery import SourceFileLoader
from io import FileIO
from types import CodeType
from typing import Any

replace, getpid = os.replace, os.getpid


def remembered(folder: str, path: str, source: bytes, make: Callable[[], CodeType]) -> CodeType:
    kept = f"{folder}/{sha256(path.encode(errors='replace') + source).hexdigest()}"
    with suppress(OSError), FileIO(kept) as file:
        code: CodeType = marshal.loads(file.readall())
        return code
    code = make()
    with suppress(OSError):
        with FileIO(f"{kept}.{getpid()}", "w") as file:
            file.write(marshal.dumps(code))
        replace(f"{kept}.{getpid()}", kept)
    return code


def remember_imports(folder: str) -> None:
    plain: Any = SourceFileLoader.source_to_code

    def source_to_code(loader: SourceFileLoader, data: Any, path: Any, *more: Any, **options: Any) -> Any:
        if options or not isinstance(data, bytes):
            return plain(loader, data, path, *more, **options)
        return remembered(folder, str(path), data, lambda: plain(loader, data, path, *more))

    SourceFileLoader.source_to_code = source_to_code  # type: ignore[assignment, method-assign]
