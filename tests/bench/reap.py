"""`reap.py FILE COMMAND...` writes to FILE the processor seconds of the command and of all that it started. Linux only."""

import ctypes
import os
import resource
import subprocess
import sys
from contextlib import suppress

# Else the time of a process that outlives its parent, as a killed worker does, would count for nobody.
PR_SET_CHILD_SUBREAPER = 36
ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
# A launcher that became this process, as pyenv's does, leaves its own children's time.
before = resource.getrusage(resource.RUSAGE_CHILDREN)
code = subprocess.call(sys.argv[2:])
with suppress(ChildProcessError):
    while True:
        os.wait()
used = resource.getrusage(resource.RUSAGE_CHILDREN)
with open(sys.argv[1], "w", encoding="utf-8") as file:
    file.write(str(used.ru_utime + used.ru_stime - before.ru_utime - before.ru_stime))
sys.exit(code)
