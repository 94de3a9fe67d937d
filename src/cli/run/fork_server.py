"""Forks a run of a program for each request. `fork.rs` describes what is sent.

python -c THIS FILE

The server never runs the program's own code, so no run sees what another did. If anything goes
wrong here, the server just ends, and the runs are made plainly.
"""

import sys

# With -c, a student's `types.py` in the current folder would be found before Python's own.
SEARCHES_OWN_FOLDER = sys.path[0] == ""
if SEARCHES_OWN_FOLDER:
    del sys.path[0]
MODULES_AT_START = set(sys.modules)

import _socket
import atexit
import builtins
import gc
import os
import weakref
from importlib.machinery import SourceFileLoader
from types import CodeType, ModuleType

# These are imported once for all runs, if the program names them. They are slow to import, and
# neither print nor read when they are. Any other module is imported by each run.
SHARED_MODULES = (
    "argparse",
    "collections",
    "copy",
    "dataclasses",
    "enum",
    "fileinput",
    "functools",
    "itertools",
    "json",
    "logging",
    "math",
    "matplotlib",
    "matplotlib.pyplot",
    "numpy",
    "pandas",
    "pathlib",
    "pprint",
    "random",
    "re",
    "string",
    "threading",
    "typing",
)
MAX_MESSAGE_BYTES = 4096
STREAM_COUNT = 3
DESCRIPTOR_BYTES = 4

FILE = sys.argv[1]
PATH = os.path.join(os.getcwd(), FILE)
FOLDER = os.path.dirname(os.path.realpath(FILE))


def compile_file(path: str) -> CodeType:
    with open(path, "rb") as file:
        return compile(file.read(), path, "exec")


def collect_names(code: CodeType, names: "set[str]") -> None:
    """Adds the names in the code, in its functions, and in the modules beside it that it names."""
    for name in set(code.co_names) - names:
        names.add(name)
        path = os.path.join(FOLDER, name + ".py")
        if os.path.isfile(path):
            collect_names(compile_file(path), names)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            collect_names(constant, names)


def import_shared_modules(code: CodeType) -> None:
    names: set[str] = set()
    collect_names(code, names)
    wanted = [name for name in SHARED_MODULES if name in names]
    # NumPy imports this part only when it is first used.
    if "numpy" in names and "random" in names:
        wanted.append("numpy.random")
    for name in wanted:
        __import__(name)

    # A plain run would import the student's `random.py`, and not the module that is loaded here.
    loaded = {name.partition(".")[0] for name in set(sys.modules) - MODULES_AT_START}
    for name in loaded:
        path = os.path.join(FOLDER, name)
        if os.path.exists(path + ".py") or os.path.exists(os.path.join(path, "__init__.py")):
            sys.exit(1)


def send_number(number: int) -> None:
    os.write(0, number.to_bytes(4, "big"))


def serve() -> "list[str]":
    """Forks for each request. Returns only in a child, with the arguments of its run."""
    socket = _socket.socket(fileno=os.dup(0))
    space_for_pipes = _socket.CMSG_SPACE(STREAM_COUNT * DESCRIPTOR_BYTES)
    send_number(0)
    while True:
        message, attachments, _, _ = socket.recvmsg(MAX_MESSAGE_BYTES, space_for_pipes)
        if not message:
            sys.exit(0)
        _, _, descriptors = attachments[0]
        pipes = memoryview(descriptors).cast("i")
        child = os.fork()
        if child == 0:
            break
        # The group must exist before the id is sent, whichever of the two processes runs first.
        try:
            os.setpgid(child, child)
        except OSError:
            pass
        for pipe in pipes:
            os.close(pipe)
        send_number(child)
        _, status = os.waitpid(child, 0)
        send_number(status)

    os.setpgid(0, 0)
    socket.close()
    for stream, pipe in enumerate(pipes):
        os.dup2(pipe, stream)
        os.close(pipe)
    return [os.fsdecode(argument) for argument in message.split(b"\0")[1:]]


class QuickExit:
    """Ends a run that went well, without the time that Python takes to unload the shared modules."""

    def __init__(self) -> None:
        self.has_run_succeeded = False
        self.shared_module_count = 0
        # As the first handler, it is called last: after the program's threads and handlers.
        atexit.register(self.exit)

    def exit(self) -> None:
        if not self.has_run_succeeded:
            return
        self.flush_streams()
        # Only the program's globals hold its loader, so that is freed when they are.
        loader = weakref.ref(sys.modules["__main__"].__loader__)
        # Freeing them calls each `__del__`, and flushes the files that were left open. If something
        # still holds them, such as an exit handler, Python's own way of ending must do it.
        while len(sys.modules) > self.shared_module_count:
            sys.modules.popitem()
        gc.collect()
        if loader() is None:
            self.flush_streams()
            os._exit(0)

    @staticmethod
    def flush_streams() -> None:
        for stream in sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__:
            if stream is not None and not getattr(stream, "closed", False):
                stream.flush()


def make_main_module() -> ModuleType:
    """Returns an empty module like that of `python FILE`, and makes it `__main__`."""
    module = ModuleType("__main__")
    vars(module).update(
        __annotations__={},
        __builtins__=builtins,
        __cached__=None,
        __file__=PATH,
        __loader__=SourceFileLoader("__main__", PATH),
    )
    sys.modules["__main__"] = module
    return module


def run(code: CodeType) -> None:
    """Runs the program. If it fails, this raises `SystemExit` with its status."""
    # `random` takes a new seed after a fork by itself, but NumPy does not.
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed()
    try:
        exec(code, vars(make_main_module()))  # noqa: S102
    except SystemExit as error:
        if error.code is not None and not (isinstance(error.code, int) and error.code == 0):
            raise
    except BaseException as error:  # noqa: BLE001
        # The traceback's first frame is this function's.
        traceback = error.__traceback__.tb_next if error.__traceback__ else None
        sys.excepthook(type(error), error.with_traceback(traceback), traceback)
        sys.exit(1)


def main() -> None:
    quick_exit = QuickExit()
    code = compile_file(PATH)
    import_shared_modules(code)
    # The program's modules, with its own `__main__`, then come last in `sys.modules`.
    del sys.modules["__main__"]
    quick_exit.shared_module_count = len(sys.modules)
    if SEARCHES_OWN_FOLDER:
        sys.path.insert(0, FOLDER)
    quick_exit.flush_streams()
    # A collection in a child would otherwise touch, and so copy, every page of the shared modules.
    gc.freeze()

    sys.argv = [FILE, *serve()]
    run(code)
    quick_exit.has_run_succeeded = True


main()
