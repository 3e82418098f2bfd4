"""`python -m unittest`, handed to the host."""

from __future__ import annotations

import atexit
import io
import sys
import unittest
from importlib import import_module
from typing import Any

from .host import NO_TEST, Host

reporting: Any = import_module(".oracle_unittest", __package__)
host = Host()
numbers: dict[int, int] = {}


class Result(reporting.Reporter):  # type: ignore[misc]
    emit = staticmethod(host.emit)

    def startTest(self, test: Any) -> None:
        host.begin(numbers.get(id(test), NO_TEST))
        super().startTest(test)

    def stopTest(self, test: Any) -> None:
        super().stopTest(test)
        host.begin(NO_TEST)

    def _exc_info_to_string(self, err: Any, test: Any) -> str:
        host.error = host.error or err[1]
        return ""


def main() -> None:
    host.prepare()
    host.hold_unloaded()
    program = reporting.Program(module=None, argv=["unittest", *sys.argv[1:]], testLoader=reporting.Loader())
    rows = [(reporting.identify(case), case) for case in reporting.cases_in(program.test)]
    files = {file for file, _ in host.tests}
    # What stands for a file that did not load fails with the reason when it is run.
    cases = [case for row, case in rows if row["name"] == "" and row["file"] in files]
    if not cases:
        chosen = host.hold_collected((row["file"], row["name"], case) for row, case in rows)
        numbers.update((id(case), number) for number, case in chosen)
        cases = [case for _, case in chosen]
    Result.cases = cases
    host.begin(NO_TEST)
    unittest.TextTestRunner(io.StringIO(), resultclass=Result, failfast=True).run(unittest.TestSuite(cases))
    if host.request["kind"] != "warm":
        atexit._run_exitfuncs()
    host.finish()


if __name__ == "__main__":
    main()
