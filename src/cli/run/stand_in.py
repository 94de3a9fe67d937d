"""What `import plot_tiles` gives a program that is being graded.

A student may have left in a call that shows their board. Here such calls do nothing, so they cost
no points and no time, and the real package can't be asked for the answer.
"""


class Error(Exception):
    """What the real package raises."""


class _Nothing:
    """Stands for every other function and class of the package, and for all that they return."""

    def __call__(self, *arguments: object, **options: object) -> "_Nothing":
        return self

    def __getattr__(self, name: str) -> "_Nothing":
        return self

    def __iter__(self) -> object:
        return iter(())

    def __str__(self) -> str:
        return ""


show = draw = frames = check = _Nothing()
Animation = Board = Fault = Figure = Finding = Hint = _Nothing
__version__ = "0"


def solve(*arguments: object, **options: object) -> None:
    raise RuntimeError("plot_tiles.solve() gives no answer in grading")
