"""The pytest plugin that hands a session to the host. PYTEST_DONT_REWRITE"""

from __future__ import annotations

import atexit
import inspect
import os
import sys
from collections import deque
from collections.abc import Callable, Generator
from contextlib import suppress
from importlib import import_module
from importlib.machinery import SourceFileLoader
from types import FunctionType
from typing import Any

import pytest

from .compiled import remembered
from .host import NO_TEST, Host
from .plain_tests import allows_plain_tests, carry, has_foreign_hooks, is_plain

reporting: Any = import_module(".oracle_pytest", __package__)
host = Host()
JOB = {"keepsSettings": False, "stopsAtFailure": True}


def hold(config: Any) -> None:
    """Forks share what was set up before them, so no plugin may have a thread, or anything to end with the session."""
    if not host.is_held:
        is_shared = has_foreign_hooks(config, ("sessionstart", "sessionfinish", "unconfigure"))
        # It indexes every module's file, which each fork that reports a traceback would do again.
        inspect.getmodule(sys._getframe().f_code)
        host.hold_unloaded(can_fork=not is_shared and len(sys._current_frames()) == 1)


def before_project(config: Any) -> Callable[[str], None]:
    """Holds the runner just before it reads the project's first file. What it gives is told of each test file."""
    loaders: Any = SourceFileLoader
    plain = loaders.get_code

    def reading(path: str) -> None:
        if not host.is_held and path.startswith(host.settings["root"]) and "site-packages" not in path:
            hold(config)

    def get_code(loader: SourceFileLoader, name: str) -> Any:
        reading(os.path.abspath(loader.path))
        return plain(loader, name)

    loaders.get_code = get_code
    return reading


def remember_rewrites(reading: Callable[[str], None]) -> None:
    rewriting: Any = import_module("_pytest.assertion.rewrite")
    plain = rewriting._rewrite_test

    def rewrite(path: Any, config: Any) -> Any:
        reading(str(path))
        source = b"rewritten\0" + path.read_bytes()
        return os.stat(path), remembered(host.settings["compiled"], str(path), source, lambda: plain(path, config)[1])

    rewriting._rewrite_test = rewrite


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_load_initial_conftests(early_config: Any) -> Generator[None, Any, None]:
    reporting.neutralise(early_config.known_args_namespace, JOB)
    early_config._inicache["cache_dir"] = os.path.join(os.environ["TMPDIR"], "cache")
    host.prepare()
    remember_rewrites(before_project(early_config))
    if host.settings["isCautious"]:
        host.hold_unloaded()
    yield


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_cmdline_main(config: Any) -> Generator[None, Any, None]:
    reporting.neutralise(config.option, JOB)
    config._inicache["verbosity_assertions"] = "2"
    # Its header lists every installed plugin, which is slow.
    config.option.no_header = config.option.no_summary = True
    # Each request gives its own order.
    vars(import_module("_pytest.fixtures"))["reorder_items"] = list
    reporter = reporting.Reporter(os.devnull, host.settings["only"])
    reporter.emit = host.emit
    config.pluginmanager.register(reporter)
    yield


@pytest.hookimpl(tryfirst=True)
def pytest_pycollect_makeitem(collector: Any, name: str, obj: object) -> list[Any] | None:
    """Making the cases of every test can take longer than running a few."""
    wanted = host.request.get("functions")
    return [] if wanted and type(obj) is FunctionType and name not in wanted and collector.funcnamefilter(name) else None


@pytest.hookimpl(tryfirst=True)
def pytest_runtestloop(session: Any) -> bool:
    hold(session.config)
    if host.has_failed:
        return True
    chosen = host.hold_collected((reporting.file_of(item), reporting.name_of(item), item) for item in session.items)
    waiting = deque(chosen)
    may_carry = not host.settings["isCautious"] and allows_plain_tests(session.config)
    while waiting and not host.has_failed:
        number, item = waiting.popleft()
        host.carries = may_carry and len(waiting) > 1 and is_plain(item)
        if host.carries:
            carry(host, item, waiting)
        # Laying out a failure takes longer than most tests.
        item.repr_failure = item._repr_failure_py = lambda *_, **__: ""
        host.begin(number)
        item.config.hook.pytest_runtest_protocol(item=item, nextitem=waiting[0][1] if waiting else None)
    host.begin(NO_TEST)
    with suppress(Exception):
        session._setupstate.teardown_exact(None)
    if host.request["kind"] == "warm":
        # The session belongs to the process that collected it.
        host.finish()
    if not has_foreign_hooks(session.config, ("sessionfinish", "terminal_summary", "unconfigure")):
        # All that pytest itself has left to do is to write its summary and its cache.
        atexit._run_exitfuncs()
        host.finish()
    return True


def pytest_exception_interact(call: Any) -> None:
    host.error = host.error or call.excinfo.value


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_unconfigure() -> Generator[None, Any, None]:
    yield
    if host.is_held:
        atexit._run_exitfuncs()
        host.finish()
