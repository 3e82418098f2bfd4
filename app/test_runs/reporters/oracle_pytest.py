"""A pytest plugin that writes a JSON line for each test. `own_report.ts` describes the job and the lines.

Loaded with `-p`, it takes its job from `$ORACLE_TEST_JOB`. A process that forks can instead register a `Reporter`.
"""

from __future__ import annotations

import json
import os
from collections.abc import Generator
from typing import Any

import pytest

# Taken out, so that a test which starts pytest does not write to this report.
JOB_PATH = os.environ.pop("ORACLE_TEST_JOB", None)

# Tests must run in this process for it to report them.
IN_PROCESS: dict[str, object] = {"numprocesses": 0, "dist": "no", "looponfail": False, "usepdb": False}
# Options of pytest and of its common plugins that reorder or stop tests, measure them, or write to the tree.
NEUTRAL: dict[str, object] = {
    "continue_on_collection_errors": True,
    "stepwise": False,
    "xmlpath": None,
    "htmlpath": None,
    "cov_source": [],
    "randomly_reorganize": False,
    "random_order_enabled": False,
    "random_order_bucket": "none",
    "update_snapshots": False,
    "snapshot_update": False,
    "force_regen": False,
    "regen_all": False,
}
RANK = ["passed", "skipped", "expected_failure", "error", "failed"]
# Tests may replace these while they run.
write, dumps, getpid = os.write, json.dumps, os.getpid


def describe(error: BaseException) -> str:
    """The exception's type and text, from under the wrappers of pytest and doctest."""
    if type(error).__name__ in ("CollectError", "ConftestImportFailure") and (error.__cause__ or error.__context__):
        error = error.__cause__ or error.__context__ or error
    found: Any = getattr(error, "failures", [error])[0] if type(error).__name__ == "MultipleDoctestFailures" else error
    if type(found).__name__ == "DocTestFailure":
        return f"DocTestFailure: {found.example.source.strip()}\nexpected: {found.example.want}actual: {found.got}"
    if type(found).__name__ == "FixtureLookupError":
        return f"FixtureLookupError: {found.msg or found.argname}"
    if type(found).__name__ == "UnexpectedException":
        error = found.exc_info[1]
    # `pytest.warns` reports a missing warning even when a missing name is what stopped the block.
    cause = error.__context__ if isinstance(error.__context__, (NameError, AttributeError, ImportError)) else None
    try:
        return f"{type(error).__name__}: {error}" + (f"\nafter {type(cause).__name__}: {cause}" if cause else "")
    except Exception:  # noqa: BLE001 - its `__str__` is the project's code
        return type(error).__name__


def name_of(node: Any) -> str:
    return str(node.nodeid.partition("::")[2] or node.name)


def file_of(node: Any) -> str:
    return str(getattr(node, "path", None) or node.fspath)


def reason_of(report: Any) -> str:
    text = str(report.longrepr[2] if isinstance(report.longrepr, tuple) else report.longrepr)
    return text[len("Skipped: ") :] if text.startswith("Skipped: ") else text  # noqa: FURB188 - Python 3.8


class Reporter:
    """`only` has the names wanted of each absolute path, where "" is the whole file."""

    def __init__(self, report: str, only: dict[str, list[str]] | None = None) -> None:
        self.descriptor = os.open(report, os.O_WRONLY | os.O_APPEND | os.O_CREAT)
        self.pid = getpid()
        self.only = None if only is None else {path: set(names) for path, names in only.items()}
        self.row: dict[str, Any] = {}
        self.cause = ""
        self.is_cut = False
        self.left = 0

    def emit(self, **line: object) -> None:
        if getpid() == self.pid:
            write(self.descriptor, (dumps(line) + "\n").encode())

    def is_wanted(self, item: Any) -> bool:
        names = {""} if self.only is None else self.only.get(file_of(item), set())
        return "" in names or name_of(item) in names

    def leads_to_wanted(self, path: str) -> bool:
        return self.only is None or any(each == path or each.startswith(path + os.sep) for each in self.only)

    def pytest_collection(self) -> None:
        self.emit(event="begin")

    @pytest.hookimpl(hookwrapper=True)
    def pytest_make_collect_report(self, collector: Any) -> Generator[None, Any, None]:
        is_wanted = self.leads_to_wanted(file_of(collector))
        is_file = isinstance(collector, pytest.File) and not file_of(collector).endswith("__init__.py")
        if is_file and not is_wanted:
            collector.collect = list
        elif is_file:
            collector.collect = guarded(collector.collect)
        report = (yield).get_result()
        if report.passed or not is_wanted:
            return
        failure = getattr(getattr(report, "call", None), "excinfo", None)
        message = describe(failure.value) if report.failed and failure else reason_of(report)
        outcome = "error" if report.failed else "skipped"
        self.emit(file=file_of(collector), name="", outcome=outcome, message=message, seconds=0)

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items: list[Any]) -> None:
        items[:] = [item for item in items if self.is_wanted(item)]

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtestloop(self, session: Any) -> Generator[None, Any, None]:
        self.left = 0 if session.config.option.collectonly else len(session.items)
        yield

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_protocol(self, item: Any) -> Generator[None, Any, None]:
        declared_in, line, _ = item.location
        is_own = os.path.basename(declared_in) == os.path.basename(file_of(item))
        self.row = {"file": file_of(item), "name": name_of(item), "outcome": None, "message": "", "seconds": 0}
        self.row["line"] = line + 1 if is_own and isinstance(line, int) else None
        was_interrupted = (yield).excinfo is not None
        if self.row["outcome"] and not was_interrupted:
            self.left -= 1
            self.emit(**self.row)

    # The outermost wrapper, which sees a report after `xfail` has changed it.
    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self, call: Any) -> Generator[None, Any, None]:
        report = (yield).get_result()
        self.cause = describe(call.excinfo.value) if call.excinfo and report.failed else ""

    def pytest_runtest_logreport(self, report: Any) -> None:
        if not self.row or report.outcome == "rerun":
            return
        is_subtest = hasattr(report, "context")
        self.row["seconds"] += 0 if is_subtest else getattr(report, "duration", 0)
        if report.failed:
            outcome = "failed" if report.when == "call" else "error"
            message = self.cause or reason_of(report)
        elif is_subtest or (report.passed and report.when != "call"):
            return
        elif hasattr(report, "wasxfail"):
            outcome, message = "expected_failure", report.wasxfail
        else:
            outcome, message = report.outcome, reason_of(report) if report.skipped else ""
        if self.row["outcome"] is None or RANK.index(outcome) > RANK.index(self.row["outcome"]):
            self.row.update(outcome=outcome, message=message)

    def pytest_keyboard_interrupt(self, excinfo: Any) -> None:
        self.is_cut = excinfo.typename != "Interrupted"

    def pytest_sessionfinish(self, session: Any, exitstatus: int) -> None:
        is_broken = exitstatus in (pytest.ExitCode.INTERNAL_ERROR, pytest.ExitCode.USAGE_ERROR)
        if not (self.is_cut or is_broken or (self.left > 0 and not session.shouldfail)):
            self.emit(event="end")


def guarded(collect: Any) -> Any:
    """A file that calls `sys.exit` as it loads would end the whole session."""

    def collect_or_fail() -> list[Any]:
        try:
            return list(collect())
        except SystemExit as error:
            raise pytest.Collector.CollectError(describe(error)) from error

    return collect_or_fail


def neutralise(options: Any, job: Any) -> None:
    others = {} if job["keepsSettings"] else {**NEUTRAL, "maxfail": int(job["stopsAtFailure"])}
    for name, value in {**IN_PROCESS, **others}.items():
        if hasattr(options, name):
            setattr(options, name, value)
    if getattr(options, "randomly_seed", None) in ("default", "last"):
        options.randomly_seed = 0


def read_job() -> Any:
    with open(JOB_PATH or "", encoding="utf-8") as file:
        return json.load(file)


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_load_initial_conftests(early_config: Any) -> Generator[None, Any, None]:
    if JOB_PATH is None:
        yield
        return
    job = read_job()
    neutralise(early_config.known_args_namespace, job)
    # Not `-o cache_dir`, which a strict project that has no cache would refuse.
    early_config._inicache["cache_dir"] = os.path.join(job["scratch"], "cache")
    failure = (yield).excinfo
    if failure and hasattr(failure[1], "path"):
        reporter = Reporter(job["report"])
        reporter.emit(file=str(failure[1].path), name="", outcome="error", message=describe(failure[1]), seconds=0)
        reporter.emit(event="end")


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_cmdline_main(config: Any) -> Generator[None, Any, None]:
    if JOB_PATH is not None:
        job = read_job()
        neutralise(config.option, job)
        # Else pytest shortens the values that an assertion compared.
        config._inicache["verbosity_assertions"] = "2"
        config.pluginmanager.register(Reporter(job["report"], job["only"]))
    yield
