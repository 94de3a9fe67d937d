"""Makes modules of the watcher's sources, and starts it.

python -c THIS MODULES SECONDS LIMIT FILE [ARGUMENT]...

MODULES is their names, parted by commas. The source of the module `flow` is in the environment
variable PLOT_TILES_WATCHER_FLOW, which is removed before the program starts.
"""

import sys

# With -c, a student's `token.py` would be found before the standard library's.
searches_own_folder = sys.path[0] == ""
del sys.path[:searches_own_folder]

import os

_, names, seconds, limit, *sys.argv = sys.argv
for name in names.split(","):
    source = os.environ.pop(f"PLOT_TILES_WATCHER_{name.upper()}")
    module = sys.modules[f"_watcher.{name}"] = type(sys)(f"_watcher.{name}")
    module.__package__ = "_watcher"
    exec(compile(source, "<watcher>", "exec"), vars(module))  # noqa: S102

module.run(float(seconds), int(limit), searches_own_folder)
