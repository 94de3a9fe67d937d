"""Ada's own test, which is not her program."""

import subprocess

assert subprocess.check_output(["python3", "tiling.py"], input=b"1\n0 0\n") == b"-1 00\n00 00\n"
