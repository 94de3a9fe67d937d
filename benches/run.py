"""Times whole processes, plot-tiles beside the scripts it replaces, and prints Markdown tables.

usage: python3 benches/run.py [PART]...

The parts are baselines, ratios, cores, sizes, scaling, animations, features, class, grade, debug
and worst. Without a name, all of them run. grade-2000 takes minutes, and runs only when named.

Needs Linux or macOS. numpy, Pillow and matplotlib are installed under target/ on the first run.
PLOT_TILES names a binary to time in place of a fresh release build.
"""

import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
import venv
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
TOOL = os.environ.get("PLOT_TILES", str(ROOT / "target/release/plot-tiles"))


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    cpu_seconds: float

    def __str__(self) -> str:
        return f"{duration(self.seconds)}, {self.megabytes:.0f} MB"


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{1000 * seconds:.3g} ms"


def once(command: list[str]) -> Cost:
    start = time.perf_counter()
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    seconds = time.perf_counter() - start
    child.returncode = os.waitstatus_to_exitcode(status)
    # These end with 1 on a broken board.
    if child.returncode not in (
        (0, 1) if {"check", "grade", "sweep", "debug"} & set(command) else (0,)
    ):
        sys.exit(f"failed: {' '.join(command)}")
    megabytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    return Cost(seconds, megabytes, usage.ru_utime + usage.ru_stime)


def measure(*command: str) -> Cost:
    """The median of 3 to 31 runs after one to warm up, or one run if that takes over 3 s."""
    first = once(list(command))
    if first.seconds > 3:
        return first
    return median([once(list(command)) for _ in range(max(3, min(31, int(1 / first.seconds))))])


def in_turn(ours: list[str], rival: list[str]) -> tuple[Cost, Cost]:
    """The medians of 3 to 31 rounds of both, so that a machine's slow spell hits them alike."""
    first = once(ours).seconds + once(rival).seconds
    rounds = []
    for _ in range(max(3, min(31, int(10 / first)))):
        # Our runs are so short that the first would mostly time the caches that the rival emptied.
        once(ours)
        rounds.append((once(ours), once(rival)))
    return median([pair[0] for pair in rounds]), median([pair[1] for pair in rounds])


def median(costs: list[Cost]) -> Cost:
    """With the greatest memory of any."""
    return sorted(costs)[len(costs) // 2]._replace(megabytes=max(cost.megabytes for cost in costs))


def tool(words: str) -> Cost:
    return measure(TOOL, *words.split())


def size(name: str) -> str:
    return f"{Path(name).stat().st_size / 1e3:,.0f} kB"


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def table(*headings: str) -> None:
    print()
    row(*headings)
    print("|---" * len(headings) + "|")


def board(n: int, hole: str = "1,1") -> str:
    name = f"board{n}-{hole}.txt"
    if not Path(name).exists():
        with open(name, "w") as file:
            subprocess.run([TOOL, "solve", "-n", str(n), "--hole", hole], stdout=file, check=True)
    return name


def broken(source: str, name: str) -> str:
    """The board with two cells swapped in each row."""
    with open(source) as lines, open(name, "w") as file:
        for index, line in enumerate(lines):
            cells = line.split()
            col = 7 * index % (len(cells) - 3)
            cells[col], cells[col + 3] = cells[col + 3], cells[col]
            print(*cells, file=file)
    return name


def pillow_python() -> str:
    python = ROOT / "target/bench-venv/bin/python"
    if not python.exists():
        venv.create(python.parent.parent, with_pip=True)
    subprocess.run(
        [python, "-m", "pip", "-q", "install", "numpy", "Pillow", "matplotlib"], check=True
    )
    return str(python)


def baselines() -> None:
    python = pillow_python()
    table("Work", "plot-tiles", "Pillow", "Speed-up", "matplotlib")
    for n, cell, out, words in [
        (3, 64, "out.png", "draw --dividers"),
        (10, 4, "out.png", "draw --dividers"),
        (5, 16, "out.gif", "frames --sequence tiles"),
    ]:
        rival = [python, str(ROOT / "benches/with_pillow.py"), board(n), str(cell), f"p{out}"]
        flags = f"{words} {board(n)} --cell {cell} --margin 0 -o {out}"
        ours, pillow = in_turn([TOOL, *flags.split()], rival)
        cells = [
            f"{2**n}×{2**n}, `{words} --cell {cell}`, {out[4:].upper()}",
            f"{ours}, {size(out)}",
            f"{pillow}, {size(f'p{out}')}",
            f"{pillow.seconds / ours.seconds:.1f}×",
            "",
        ]
        if out.endswith(".png"):
            script = str(ROOT / "benches/with_matplotlib.py")
            cells[-1] = f"{measure(python, script, board(n), str(cell), out)}, {size(out)}"
        row(*cells)
    ours = tool(f"draw {board(12)} --cell 2 -o out.png")
    row("4096×4096, `draw --cell 2`, PNG", f"{ours}, {size('out.png')}", "", "", "")


def cores() -> None:
    counts = [1, 2, 8, 64]
    table("Threads", *map(str, counts))
    for name, words in [
        ("1024×1024, PNG", f"draw --dividers {board(10)} --cell 4 --margin 0 -o out.png"),
        ("32×32, GIF", f"frames --sequence tiles {board(5)} --cell 16 --margin 0 -o out.gif"),
    ]:
        commands = (["env", f"RAYON_NUM_THREADS={count}", TOOL] for count in counts)
        row(name, *(measure(*command, *words.split()) for command in commands))


def sizes() -> None:
    table("File", "Size", "Time and memory")
    for words in [
        *(f"-n 6 --palette {name} -o a.png" for name in ["distinct", "level", "orientation"]),
        *(f"frames -n {n} --sequence tiles -o a.pdf" for n in [5, 6, 7]),
        *(f"frames -n 6 --sequence tiles -o a.{kind}" for kind in ["gif", "apng", "html"]),
        "frames -n 6 --sequence tiles --captions -o a.gif",
        *(f"frames -n 3 --motion -o a.{kind}" for kind in ["gif", "apng", "html"]),
    ]:
        cost = tool(f"{words} --hole 1,2")
        row(f"`{words}`", size(words.split()[-1]), cost)


def ratios() -> None:
    """Each job beside the plain one that it is held to."""
    tiles = "frames -n 6 --hole 1,2 --sequence tiles"
    calls = "frames -n 3 --hole 1,2 --sequence calls --motion"
    large = "-n 10 --hole 1,2"
    holes = "frames -n 6 --sequence holes"
    table("Job", "Cost", "Plain job", "Cost", "Ratio", "Goal")
    for words, plain_words, goal in [
        (f"{tiles} --captions -o a.gif", f"{tiles} -o b.gif", 10),
        (f"{calls} --explode=3 -o a.gif", f"{calls} -o b.gif", 4),
        (f"{large} -o a.svg", f"{large} -o b.png", 4),
        (f"{large} -o a.pdf", f"{large} -o b.png", 3),
        (f"{holes} --only 0 -o a.png", "-n 6 --hole 0,0 -o b.png", 3),
    ]:
        cost, plain = in_turn([TOOL, *words.split()], [TOOL, *plain_words.split()])
        ratio = f"{cost.seconds / plain.seconds:.1f}×"
        row(f"`{words}`", cost, f"`{plain_words}`", plain, ratio, f"{goal}×")


def features() -> None:
    """The other features, each on a board for a lecture and on a large one."""
    table("With `--hole 1,2`", "n = 3", "n = 6")
    for words in [
        "--labels --axes -o a.png",
        "--explode=all --dividers=all -o a.png",
        "frames -o folder/",
        "frames --sheet --captions -o a.png",
        "frames --sequence levels --motion -o a.gif",
        "frames --tree --duration 10 -o a.gif",
        "frames --motion --captions -o a.apng",
        "frames --zoom --motion --captions --size 480 -o a.gif",
        "frames --motion --explode -o a.html",
        "frames --sequence holes --duration 2 -o a.gif",
    ]:
        row(f"`{words}`", *(tool(f"{words} -n {n} --hole 1,2") for n in [3, 6]))


def scaling() -> None:
    orders = [8, 10, 12]
    table("ns per cell", *(f"n = {n}" for n in orders))
    bad = {n: broken(board(n), f"broken{n}.txt") for n in orders}
    work: dict[str, Callable[[int], str]] = {
        "solve": lambda n: f"solve -n {n} --hole 1,1",
        "read (and draw one cell)": lambda n: f"{board(n)} --crop 0,0:0,0",
        "check": lambda n: f"check {board(n)}",
        "check, broken": lambda n: f"check {bad[n]}",
        "draw": lambda n: f"{board(n)} --cell 2 -o out.png",
        "draw, broken": lambda n: f"{bad[n]} --cell 2 -o out.png",
    }
    for name, words in work.items():
        row(name, *(f"{tool(words(n)).seconds * 1e9 / 4**n:.0f}" for n in orders))


def animations() -> None:
    table("Board", "Frames", "Canvas", "GIF", "ns per changed pixel")
    for n, cell in [(5, 16), (6, 16), (7, 16), (5, 32), (5, 64)]:
        cost = tool(f"frames {board(n)} --sequence tiles --cell {cell} --margin 0 -o out.gif")
        # The first frame paints every pixel, and the tiles paint each once more.
        side = cell * 2**n
        per_pixel = f"{cost.seconds * 1e9 / (2 * side**2):.0f}"
        row(f"{2**n}×{2**n}", 4**n // 3 + 2, f"{side} px", duration(cost.seconds), per_pixel)


def whole_class() -> None:
    """Every second board has one wrong cell."""
    rival = [pillow_python(), str(ROOT / "benches/with_pillow.py"), board(3), "64", "p.png"]
    table("Outputs of 16×16", "`check --report`", "Report", "In 8×8 pictures by Pillow")
    chance = random.Random(1)
    for count in [100, 500]:
        os.makedirs(f"class{count}")
        for index in range(count):
            rows = [line.split() for line in Path(board(4, "10,10")).read_text().splitlines()]
            if index % 2:
                chance.choice(rows)[chance.randrange(16)] = f"{chance.randrange(85):02}"
            Path(f"class{count}/{index}.txt").write_text("\n".join(map(" ".join, rows)) + "\n")
        ours, pillow = in_turn([TOOL, "check", f"class{count}", "--report", "out.html"], rival)
        row(count, ours, size("out.html"), f"{ours.seconds / pillow.seconds:.1f}")


def grade(count: int) -> None:
    """Every fourth student has a bug. Beside `grade`, xargs starts the same runs and no more."""
    cases = (ROOT / "examples/gradescope/cases.csv").read_text().splitlines()
    for index, case in enumerate(cases[1:]):
        Path(f"{index}.in").write_text("{}\n{} {}\n".format(*case.split(",")[1:4]))
    table("Students", "`grade`", "Report", "Starting the programs alone", "Our share")
    os.makedirs(f"programs{count}")
    for index in range(count):
        name = "student.py" if index % 4 else "buggy.py"
        shutil.copy(ROOT / "examples" / name, f"programs{count}/{index}.py")
    ours = tool(
        f"grade programs{count} --cases {ROOT}/examples/gradescope/cases.csv "
        f"--python {sys.executable} --report out.csv --report out.html"
    )
    runs = f"for case in *.in; do {sys.executable} $0 <$case; done"
    script = f"ls programs{count}/* | xargs -n 1 -P {os.cpu_count()} sh -c '{runs}'"
    alone = once(["sh", "-c", script]).seconds
    row(count, ours, size("out.html"), duration(alone), f"{1 - alone / ours.seconds:.0%}")


def debug() -> None:
    """`debug` forks its 340 runs. `sweep` starts the same runs plainly."""
    python = pillow_python()
    source = (ROOT / "examples/student.py").read_text()
    table("A right program", "`debug`", "Starting each run", "Speed-up")
    for name, ending in [("plain Python", ""), ("imports NumPy", "import numpy\n")]:
        Path("right.py").write_text(source + ending)
        forked = tool(f"debug right.py --python {python}")
        plain = tool(f"sweep -- {python} right.py")
        speed_up = f"{plain.seconds / forked.seconds:.1f}×"
        row(name, duration(forked.seconds), duration(plain.seconds), speed_up)


def worst() -> None:
    table("1024×1024", "`check`", "`check -o` PNG", "`draw` PNG", "`draw` PDF")
    for name, step in [("all one label", 0), ("all different labels", 1)]:
        with open("worst.txt", "w") as file:
            for line in range(1024):
                print(*(7 + step * (1024 * line + col) for col in range(1024)), file=file)
        commands = ["check", "check -o out.png", "draw -o out.png", "draw -o out.pdf"]
        row(name, *(tool(f"{words} worst.txt") for words in commands))


def main() -> None:
    parts: dict[str, Callable[[], None]] = {
        "baselines": baselines,
        "ratios": ratios,
        "cores": cores,
        "sizes": sizes,
        "scaling": scaling,
        "animations": animations,
        "features": features,
        "class": whole_class,
        "grade": lambda: grade(200),
        "debug": debug,
        "worst": worst,
    }
    names = sys.argv[1:] or list(parts)
    parts["grade-2000"] = lambda: grade(2000)
    if not set(names) <= set(parts):
        sys.exit(__doc__)
    if "PLOT_TILES" not in os.environ:
        subprocess.run(["cargo", "build", "--quiet", "--release"], cwd=ROOT, check=True)
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for name in names:
            print(f"\n{name}:")
            parts[name]()


if __name__ == "__main__":
    main()
