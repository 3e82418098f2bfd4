"""`python -m unittest`, writing a JSON line for each test. `own_report.ts` describes the job and the lines.

A process that forks can call `run` with a suite that it has loaded.
"""

from __future__ import annotations

import json
import os
import sys
import time
import unittest
from collections.abc import Iterator
from typing import Any

RANK = ["passed", "skipped", "expected_failure", "error", "failed"]
# Tests may replace these while they run.
write, dumps, clock = os.write, json.dumps, time.perf_counter
START = os.getcwd()


def describe(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}"


def cases_in(suite: Any) -> Iterator[Any]:
    if isinstance(suite, unittest.TestSuite):
        for each in suite:
            yield from cases_in(each)
    else:
        yield suite


def file_of_module(name: str) -> str:
    """Without importing it, since it may be one that does not load."""
    loaded = getattr(sys.modules.get(name), "__file__", None)
    stems = [os.path.join(folder, *name.split(".")) for folder in sys.path]
    paths = [stem + ending for stem in stems for ending in (".py", os.sep + "__init__.py")]
    return os.path.join(START, loaded or next(filter(os.path.isfile, paths), name))


def identify(test: Any) -> dict[str, Any]:
    if type(test).__module__ == "unittest.loader":
        return {"file": file_of_module(test._testMethodName), "name": ""}
    if hasattr(test, "_dt_test"):
        return {"file": os.path.join(START, test._dt_test.filename), "name": test._dt_test.name}
    method = getattr(test, "_testMethodName", "")
    code = getattr(getattr(test, method, None), "__code__", None)
    file = file_of_module(type(test).__module__)
    line = code.co_firstlineno if code and os.path.join(START, code.co_filename) == file else None
    return {"file": file, "name": f"{type(test).__name__}::{method}", "line": line}


class Reporter(unittest.TextTestResult):
    descriptor: int
    cases: list[Any]
    row: dict[str, Any] | None = None

    def emit(self, **line: object) -> None:
        write(self.descriptor, (dumps(line) + "\n").encode())

    def startTest(self, test: Any) -> None:
        super().startTest(test)
        self.row = {**identify(test), "outcome": "passed", "message": "", "seconds": clock()}

    def stopTest(self, test: Any) -> None:
        super().stopTest(test)
        # It is also called while an interrupt is on its way out.
        if self.row and not isinstance(sys.exc_info()[1], KeyboardInterrupt):
            self.emit(**{**self.row, "seconds": clock() - self.row["seconds"]})
        self.row = None

    def note(self, test: Any, outcome: str, message: str) -> None:
        if self.row is None:
            self.note_outside(test, outcome.replace("failed", "error"), message)
        elif self.row["name"] == "" and outcome == "failed":
            self.row.update(outcome="error", message=message.strip().splitlines()[-1])
        elif RANK.index(outcome) > RANK.index(self.row["outcome"]):
            self.row.update(outcome=outcome, message=message)

    def note_outside(self, test: Any, outcome: str, message: str) -> None:
        """A class's or a module's fixture is called `setUpClass (module.Class)`, and stands for all its tests."""
        fixture, _, owner = test.id().rstrip(")").partition(" (")
        owned = [case for case in self.cases if case is test or case.id().startswith(owner + ".")]
        for case in owned[:1] if fixture.startswith("tearDown") else owned:
            name = {"name": f"{owner.split('.')[-1]}::{fixture}"} if fixture.startswith("tearDown") else {}
            self.emit(**{**identify(case), **name}, outcome=outcome, message=message, seconds=0)

    def addError(self, test: Any, err: Any) -> None:
        super().addError(test, err)
        self.note(test, "failed", describe(err[1]))

    def addFailure(self, test: Any, err: Any) -> None:
        super().addFailure(test, err)
        self.note(test, "failed", describe(err[1]))

    def addSubTest(self, test: Any, subtest: Any, err: Any) -> None:
        super().addSubTest(test, subtest, err)
        if err:
            self.note(test, "failed", f"{describe(err[1])}\n{subtest._subDescription()}")

    def addSkip(self, test: Any, reason: str) -> None:
        super().addSkip(test, reason)
        if not hasattr(test, "_subDescription"):
            self.note(test, "skipped", reason)

    def addExpectedFailure(self, test: Any, err: Any) -> None:
        super().addExpectedFailure(test, err)
        self.note(test, "expected_failure", describe(err[1]))

    def addUnexpectedSuccess(self, test: Any) -> None:
        super().addUnexpectedSuccess(test)
        self.note(test, "failed", "unexpected success")


def run(suite: Any, report: str, only: dict[str, list[str]] | None, stops_at_failure: bool) -> bool:
    """`only` has the names wanted of each absolute path, where "" is the whole file."""
    wanted = {path: set(names) for path, names in (only or {}).items()}

    def is_wanted(case: Any) -> bool:
        row = identify(case)
        names = wanted.get(row["file"], set())
        return bool(names) and (row["name"] == "" or "" in names or row["name"] in names)

    Reporter.cases = [case for case in cases_in(suite) if only is None or is_wanted(case)]
    Reporter.descriptor = os.open(report, os.O_WRONLY | os.O_APPEND | os.O_CREAT)
    write(Reporter.descriptor, b'{"event": "begin"}\n')
    result_class: Any = Reporter
    runner = unittest.TextTestRunner(resultclass=result_class, failfast=stops_at_failure)
    result = runner.run(unittest.TestSuite(Reporter.cases))
    write(Reporter.descriptor, b'{"event": "end"}\n')
    return result.wasSuccessful()


class Loader(unittest.TestLoader):
    def loadTestsFromName(self, name: str, module: Any = None) -> Any:
        """Of a module that it is told to load, unittest survives only an `ImportError`."""
        try:
            suite = super().loadTestsFromName(name, module)
        except (Exception, SystemExit) as error:  # noqa: BLE001 - it becomes the file's row
            suite, _ = vars(unittest.loader)["_make_failed_test"](name, error, self.suiteClass, "")
        for case in cases_in(suite):
            # It keeps only the last part of the name, which does not lead to the file.
            if type(case).__module__ == "unittest.loader":
                setattr(case, name, getattr(case, case._testMethodName))
                case._testMethodName = name
        return suite


class Program(unittest.TestProgram):
    def runTests(self) -> None:
        """Only its reading of the arguments is wanted."""


def main() -> None:
    with open(os.environ.pop("ORACLE_TEST_JOB"), encoding="utf-8") as file:
        job = json.load(file)
    # As under `-m`, the current folder takes the place of this script's.
    if sys.path[0] == os.path.dirname(os.path.abspath(__file__)):
        sys.path[0] = START
    program: Any = Program(module=None, argv=["unittest", *sys.argv[1:]], testLoader=Loader())
    sys.exit(not run(program.test, job["report"], job["only"], job["stopsAtFailure"]))


if __name__ == "__main__":
    main()
