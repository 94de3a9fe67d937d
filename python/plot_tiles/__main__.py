"""`python -m plot_tiles` is the command."""

import os
import signal
import subprocess
import sys

from ._errors import Error
from ._installation import binary

if __name__ == "__main__":
    try:
        command = [binary(), *sys.argv[1:]]
    except Error as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
    # `debug` and `grade` then run programs with this Python, which has the user's packages.
    os.environ["PLOT_TILES_PYTHON"] = sys.executable
    if sys.platform == "win32":
        # Windows can't replace a process. Ctrl-C reaches the command too, which then ends.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)
