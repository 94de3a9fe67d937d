"""Makes modules of the watcher's sources, which are arguments, and starts it.

python -c THIS NAME SOURCE [NAME SOURCE]... -- SECONDS LIMIT FILE [ARGUMENT]...
"""

import sys

# With -c, a student's `token.py` would be found before the standard library's.
searches_own_folder = sys.path[0] == ""
del sys.path[:searches_own_folder]

end = sys.argv.index("--")
for name, source in zip(sys.argv[1:end:2], sys.argv[2:end:2]):
    module = sys.modules[f"_watcher.{name}"] = type(sys)(f"_watcher.{name}")
    module.__package__ = "_watcher"
    exec(compile(source, "<watcher>", "exec"), vars(module))  # noqa: S102

seconds, limit, *sys.argv = sys.argv[end + 1 :]
module.run(float(seconds), int(limit), searches_own_folder)
