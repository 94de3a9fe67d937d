"""Starting the program, with its modules, its printing and its threads under watch."""

from __future__ import annotations

import _thread
import ast
import atexit
import builtins
import io
import os
import sys
import threading
import tokenize
from importlib.machinery import SourceFileLoader
from types import CodeType, ModuleType, TracebackType

from .hooks import Hooks
from .recorder import Recorder
from .rewriting import HOOKS, Rewriter

# The watcher's own frames, below and above the program's, are fewer than this.
OWN_FRAMES = 100


def compile_watched(recorder: Recorder, path: str, name: str) -> CodeType:
    with open(path, "rb") as file:
        source = file.read()
    encoding, _ = tokenize.detect_encoding(io.BytesIO(source).readline)
    recorder.add_file(path, name, io.TextIOWrapper(io.BytesIO(source), encoding, "replace").read())
    rewriter = Rewriter(recorder.sites, recorder.file_of_path[path])
    tree = rewriter.rewrite_module(ast.parse(source, path))
    code: CodeType = compile(tree, path, "exec", dont_inherit=True)
    return code


def watch_imports(recorder: Recorder, folder: str, shown_folder: str) -> None:
    """Modules are the program's own unless they are Python's or an installed package's."""
    unwatched = SourceFileLoader.get_code

    def get_code(loader: SourceFileLoader, name: str) -> CodeType | None:
        path = str(loader.path)
        if path.startswith(os.path.dirname(os.__file__)) or f"-packages{os.sep}" in path:
            return unwatched(loader, name)
        is_inside = path.startswith(folder + os.sep)
        shown = os.path.join(shown_folder, path[len(folder) + 1 :]) if is_inside else path
        return compile_watched(recorder, path, shown)

    SourceFileLoader.get_code = get_code  # type: ignore[method-assign, assignment]
    # The watcher's own imports must not stand in for the program's modules.
    for name in list(sys.modules):
        if name != "__main__" and os.path.exists(os.path.join(folder, f"{name}.py")):
            del sys.modules[name]


def watch_printing(recorder: Recorder) -> None:
    unwatched = sys.stdout.write

    def write(text: str) -> int:
        length = unwatched(text)
        recorder.safely(recorder.printed, text)
        return length

    sys.stdout.write = write  # type: ignore[method-assign]


def watch_threads(recorder: Recorder) -> None:
    unwatched = threading.excepthook

    def excepthook(failure: threading.ExceptHookArgs) -> None:
        if failure.exc_value and not isinstance(failure.exc_value, SystemExit):
            recorder.crashed(failure.exc_value)
        unwatched(failure)

    threading.excepthook = excepthook


def watch_recursion(recorder: Recorder) -> None:
    """Gives Python room for the watcher's frames. The hooks hold the program to its own limit."""
    unwatched = sys.setrecursionlimit

    def setrecursionlimit(limit: int, /) -> None:
        unwatched(min(limit + OWN_FRAMES, 2**31 - 1))
        recorder.recursion_limit = limit

    setrecursionlimit(recorder.recursion_limit)
    sys.setrecursionlimit = setrecursionlimit
    sys.getrecursionlimit = lambda: recorder.recursion_limit


def own_traceback(step: TracebackType | None) -> TracebackType | None:
    """Without the watcher's frames."""
    steps = []
    while step:
        steps += [step] if step.tb_frame.f_code.co_filename != "<watcher>" else []
        step = step.tb_next
    for outer in reversed(steps):
        outer.tb_next, step = step, outer
    return step


def run(seconds: float, limit: int, searches_own_folder: bool) -> None:
    recorder = Recorder(limit)
    path, folder = os.path.abspath(sys.argv[0]), os.path.dirname(os.path.realpath(sys.argv[0]))
    sys.path[:0] = [folder] * searches_own_folder
    program = ModuleType("__main__")
    vars(program).update(__file__=path, __cached__=None, __builtins__=builtins, __annotations__={})
    sys.modules["__main__"] = program
    setattr(builtins, HOOKS, Hooks(recorder))
    watch_imports(recorder, folder, os.path.dirname(sys.argv[0]))
    watch_printing(recorder)
    watch_threads(recorder)
    watch_recursion(recorder)
    # By then, the program's threads have ended too.
    atexit.register(lambda: recorder.send(recorder.end))
    _thread.start_new_thread(recorder.stop_after, (seconds,))
    try:
        code = compile_watched(recorder, path, sys.argv[0])
        exec(code, vars(program))  # noqa: S102
    except SystemExit as error:
        if error.code:
            recorder.crashed(error)
        elif recorder.end["kind"] == "exit":
            recorder.end["location"] = recorder.raised_at(error)[0]
        raise
    except BaseException as error:  # noqa: BLE001
        traceback = own_traceback(error.__traceback__)
        recorder.crashed(error.with_traceback(traceback))
        sys.excepthook(type(error), error, traceback)
        sys.exit(1)
