"""The pytest plugin that hands a session to the host. PYTEST_DONT_REWRITE"""

from __future__ import annotations

import atexit
import os
from collections.abc import Generator
from contextlib import suppress
from importlib import import_module
from typing import Any

import pytest

from .compiled import remembered
from .host import NO_TEST, Host

reporting: Any = import_module(".oracle_pytest", __package__)
host = Host()
JOB = {"keepsSettings": False, "stopsAtFailure": True}


def remember_rewrites() -> None:
    rewriting: Any = import_module("_pytest.assertion.rewrite")
    plain = rewriting._rewrite_test

    def rewrite(path: Any, config: Any) -> Any:
        source = b"rewritten\0" + path.read_bytes()
        return os.stat(path), remembered(host.settings["compiled"], str(path), source, lambda: plain(path, config)[1])

    rewriting._rewrite_test = rewrite


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_load_initial_conftests(early_config: Any) -> Generator[None, Any, None]:
    reporting.neutralise(early_config.known_args_namespace, JOB)
    early_config._inicache["cache_dir"] = os.path.join(os.environ["TMPDIR"], "cache")
    remember_rewrites()
    host.hold_unloaded()
    yield


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_cmdline_main(config: Any) -> Generator[None, Any, None]:
    reporting.neutralise(config.option, JOB)
    config._inicache["verbosity_assertions"] = "2"
    # Its header lists every installed plugin, which is slow.
    config.option.no_header = config.option.no_summary = True
    reporter = reporting.Reporter(os.devnull, host.settings["only"])
    reporter.emit = host.emit
    config.pluginmanager.register(reporter)
    yield


@pytest.hookimpl(tryfirst=True)
def pytest_runtestloop(session: Any) -> bool:
    if host.has_failed:
        return True
    chosen = host.hold_collected((reporting.file_of(item), reporting.name_of(item), item) for item in session.items)
    items = [item for _, item in chosen]
    for (number, item), following in zip(chosen, [*items[1:], None]):
        # Laying out a failure takes longer than most tests.
        item.repr_failure = item._repr_failure_py = lambda *_, **__: ""
        host.begin(number)
        item.config.hook.pytest_runtest_protocol(item=item, nextitem=following)
        if host.has_failed:
            break
    host.begin(NO_TEST)
    with suppress(Exception):
        session._setupstate.teardown_exact(None)
    if host.request["kind"] == "warm":
        # The session belongs to the process that collected it.
        host.finish()
    return True


def pytest_exception_interact(call: Any) -> None:
    host.error = host.error or call.excinfo.value


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_unconfigure() -> Generator[None, Any, None]:
    yield
    atexit._run_exitfuncs()
    host.finish()
