"""The command `walkbake`. It stands outside the package so that it starts without loading NumPy."""

import os
import signal
import sys

PROGRAM = os.path.join(os.path.dirname(__file__), "walkbake", "walkbake.exe" if os.name == "nt" else "walkbake")


def main() -> None:
    command = [PROGRAM, *sys.argv[1:]]
    if os.name != "nt":
        os.execv(PROGRAM, command)

    # Windows cannot replace a process. Ctrl-C reaches both, and is the program's to handle.
    import subprocess

    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))
