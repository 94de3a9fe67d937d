"""Makes modules of the watcher's sources, which are an argument, and starts it.

python -c THIS SOURCES SECONDS LIMIT FILE [ARGUMENT]...

SOURCES is each module's name and source, parted by NUL, compressed with zlib and in Base64.
"""

import sys

# With -c, a student's `token.py` would be found before the standard library's.
searches_own_folder = sys.path[0] == ""
del sys.path[:searches_own_folder]

import binascii
import zlib

_, packed, seconds, limit, *sys.argv = sys.argv
words = zlib.decompress(binascii.a2b_base64(packed)).decode().split("\0")
for name, source in zip(words[::2], words[1::2]):
    module = sys.modules[f"_watcher.{name}"] = type(sys)(f"_watcher.{name}")
    module.__package__ = "_watcher"
    exec(compile(source, "<watcher>", "exec"), vars(module))  # noqa: S102

module.run(float(seconds), int(limit), searches_own_folder)
