"""Notices a test that starts a Python which is not led to the copy, and so would import the user's own tree."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Callable
from typing import Any

IGNORES_VARIABLES = re.compile(r"(^|\s)-[bBdqsSuO]*[IE]")


def watch_children(report: Callable[[], object]) -> None:
    ours = {folder for folder in os.environ["PYTHONPATH"].split(os.pathsep) if folder.endswith(".python")}
    programs = os.path.dirname(sys.executable)

    def hear(event: str, details: tuple[Any, ...]) -> None:
        if event != "subprocess.Popen":
            return
        _, args, _, env = details
        line = " ".join(map(str, args)) if isinstance(args, (list, tuple)) else str(args)
        is_python = "python" in line or (sys.prefix != sys.base_prefix and programs in line)
        path = str((os.environ if env is None else env).get("PYTHONPATH", "")).split(os.pathsep)
        is_led = ours.issubset(path) and not IGNORES_VARIABLES.search(re.split(r" -[cm] |\.py\b", line)[0])
        if is_python and not is_led and any(getattr(finder, "is_needed", False) for finder in sys.meta_path):
            report()

    sys.addaudithook(hear)
