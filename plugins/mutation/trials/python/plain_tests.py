"""Runs neighbouring tests that ask nothing of pytest inside one test's set-up, which costs far more than most of them."""

from __future__ import annotations

import inspect
import os
import warnings
from collections import deque
from typing import Any

import pytest

from .host import Host

PER_TEST_HOOKS = (
    "runtest_protocol", "runtest_setup", "runtest_call", "runtest_teardown", "runtest_makereport",
    "runtest_logstart", "runtest_logreport", "runtest_logfinish", "pyfunc_call", "fixture_setup",
)  # fmt: skip


def has_foreign_hooks(config: Any, names: tuple[str, ...]) -> bool:
    """Whether a plugin or a `conftest.py` implements any of them."""
    hooks = [each for name in names for each in getattr(config.hook, f"pytest_{name}").get_hookimpls()]
    return any(str(each.function.__module__).split(".")[0] not in ("_pytest", __package__) for each in hooks)


def allows_plain_tests(config: Any) -> bool:
    """With a filter, what pytest warns of after a test could fail it."""
    has_filters = config.getini("filterwarnings") or config.getoption("pythonwarnings", None)
    return not has_filters and not has_foreign_hooks(config, PER_TEST_HOOKS)


def is_plain(item: Any) -> bool:
    """A function of a module, with no mark and no fixture but its own parameters."""
    if type(item) is not pytest.Function or type(item.parent) is not pytest.Module:
        return False
    fixtures = item._fixtureinfo.name2fixturedefs
    return (
        inspect.isfunction(item.obj)
        and not item.obj.__code__.co_flags & (inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR)
        and all(mark.name == "parametrize" for mark in item.iter_markers())
        and all(name in fixtures and is_parameter(fixtures[name][-1]) for name in item.fixturenames)
    )


def is_parameter(fixture: Any) -> bool:
    return getattr(fixture.func, "__name__", "") == "get_direct_param_fixture_func"


def carry(host: Host, carrier: Any, waiting: deque[tuple[int, Any]]) -> None:
    """Has `carrier` also run the plain tests that wait next. Its report stands for the last that ran."""

    def call(item: Any) -> None:
        os.environ["PYTEST_CURRENT_TEST"] = f"{item.nodeid} (call)".replace("\0", "(null)")
        with warnings.catch_warnings():
            item.obj(**{name: item.callspec.params[name] for name in item._fixtureinfo.argnames})

    def run() -> None:
        call(carrier)
        # The last of a file goes through pytest, which then tears down what the next one does not need.
        while len(waiting) > 1 and waiting[0][1].parent is waiting[1][1].parent is carrier.parent:
            if not is_plain(waiting[0][1]):
                return
            host.note_pass()
            number, item = waiting.popleft()
            host.begin(number)
            call(item)

    carrier.runtest = run
