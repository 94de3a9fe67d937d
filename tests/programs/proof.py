"""Measures `plot-tiles debug` against the oracle, on correct programs, slips and mutants."""

from __future__ import annotations

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import corpus
import mutator
import oracle
from containers import Write
from corpus import Line, Program
from oracle import Problem, Run

# The shares of runs that must have the right first wrong write, the slip's line among those quoted,
# and that line first.
TARGET = 0.95
QUOTED_TARGET = 0.85
FIRST_TARGET = 0.5
MAX_QUOTED = 8
PROBLEMS = [Problem(n, (r, c)) for n in (1, 2, 3) for r in range(2**n) for c in range(2**n)]
# Not the hints: what was watched may outrank what `check` infers.
CHECK_FIELDS = ("verdict", "rows", "cols", "hole", "faults", "fault_count")
WATCHER = Path(__file__).parents[2] / "src/cli/run/watch/watcher"
MODULES = (
    "values",
    "grids",
    "sites",
    "calls",
    "containers",
    "flow",
    "recorder",
    "hooks",
    "rewriting",
    "start",
)

Json = dict[str, Any]


@dataclass
class Tally:
    title: str
    required: float
    total: int = 0
    misses: list[str] = field(default_factory=list)

    def add(self, hit: bool, miss: str) -> None:
        self.total += 1
        if not hit:
            self.misses.append(miss)

    @property
    def hits(self) -> int:
        return self.total - len(self.misses)

    @property
    def passes(self) -> bool:
        return self.hits >= self.required * self.total

    def __str__(self) -> str:
        share = f"{self.hits / self.total:.1%}" if self.total else "-"
        verdict = "" if self.passes else f"  FAILS: needs {self.required:.0%}"
        return f"{self.hits:4} of {self.total:<4} {share:>6}  {self.title}{verdict}"


def names(finding: Json, write: Write) -> bool:
    """A write at row -1 may be named by that row, or by the one that it landed on."""
    cell = tuple(finding.get("cell") or ())
    return cell in [write.cell, *write.landed] and write.line in finding["lines"]


def quoted_lines(finding: Json) -> list[Line]:
    return [Line(Path(quote["file"]).name, quote["line"]) for quote in finding.get("origin", [])]


def execute(
    command: list[str], stdin: str = "", env: dict[str, str] | None = None
) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        command, input=stdin, env=env, capture_output=True, text=True, timeout=120, check=False
    )


def watch(file: str, problem: Problem) -> subprocess.CompletedProcess[str]:
    """`debug` shows nothing of what a watched run prints, so the watcher is started here too."""
    env = dict(os.environ)
    for name in MODULES:
        env[f"PLOT_TILES_WATCHER_{name.upper()}"] = (WATCHER / f"{name}.py").read_text()
    load = (WATCHER / "load.py").read_text()
    command = [sys.executable, "-c", load, ",".join(MODULES), "60", "100000", file]
    return execute(command, problem.input, env)


class Proof:
    def __init__(self, binary: str, folder: Path) -> None:
        self.binary, self.folder = binary, folder
        self.found = Tally("first wrong writes are the oracle's", TARGET)
        self.cleared = Tally("right runs are not accused", 1)
        self.unblamed = Tally("failing runs with no wrong write have no write blamed", 0)
        self.same = Tally("results are the same watched and unwatched", 1)
        self.quoted = Tally("failing runs quote the slip's own line", QUOTED_TARGET)
        self.first = Tally("failing runs quote it first", FIRST_TARGET)

    def ask(self, command: list[str], problem: Problem, stdin: str = "") -> Json:
        flags = ["-n", str(problem.n), "--hole", "{},{}".format(*problem.hole), "--json"]
        done = execute([self.binary, *command, *flags], stdin)
        if not done.stdout:
            sys.exit(f"no result from {' '.join(done.args)}:\n{done.stderr}")
        result: Json = json.loads(done.stdout)
        return result

    def measure(self, program: Program, problem: Problem, run: Run) -> None:
        file = str(program.save(self.folder))
        timeout = "2" if run.ending == "endless" else "30"
        result = self.ask(
            ["debug", file, "--python", sys.executable, "--timeout", timeout], problem
        )
        finding = result["first_wrong"] or {}

        case = "{} -n {} --hole {},{}".format(program.name, problem.n, *problem.hole)
        if slip := program.slip:
            case += f"\n    slip:   {slip.file}:{slip.number}: {program.text(slip).strip()}"
        said = [finding.get(key) for key in ("cell", "lines", "message")]
        miss = case + "\n    debug:  cell {}, lines {}: {}".format(*said)

        if run.ending != "endless":
            self.compare_unwatched(file, problem, run, result, case)
        if oracle.tiles_rightly(run, problem):
            self.cleared.add(not finding, miss)
            return
        # A statement that is dropped leaves no line to quote.
        if slip and program.text(slip).strip() != "pass":
            quoted = quoted_lines(result["finding"] or {})
            self.quoted.add(slip in quoted[:MAX_QUOTED], case)
            self.first.add(quoted[:1] == [slip], case)
        if wrong := oracle.first_wrong(run, problem, program.interleaved):
            truth = ", ".join(f"{write.cell} at line {write.line}" for write in wrong.writes[:4])
            hit = any(names(finding, write) for write in wrong.writes)
            self.found.add(hit, f"{miss}\n    oracle: {wrong.reason}: {truth}")
        elif program.board:
            self.unblamed.add(not any(names(finding, write) for write in run.writes), miss)

    def compare_unwatched(
        self, file: str, problem: Problem, run: Run, watched: Json, case: str
    ) -> None:
        plain = execute([sys.executable, "-B", file], problem.input)
        if (plain.stdout, plain.returncode == 0) != (run.output, run.ending == "finished"):
            sys.exit(f"the oracle's board changed the run of {case}")
        expected: Json = {"verdict": "crashed"}
        if plain.returncode == 0:
            checked = self.ask(["check"], problem, plain.stdout)
            expected = {key: checked.get(key) for key in CHECK_FIELDS}
        differences = [
            f"\n    {key}: {watched.get(key)} watched, {value} unwatched"
            for key, value in expected.items()
            if watched.get(key) != value
        ]
        under_watch = watch(file, problem)
        if (under_watch.stdout, under_watch.returncode) != (plain.stdout, plain.returncode):
            differences.append(f"\n    watched, it prints {under_watch.stdout!r}")
        self.same.add(not differences, case + "".join(differences))

    def report(self, all_misses: bool) -> bool:
        tallies = [self.found, self.cleared, self.same, self.unblamed, self.quoted, self.first]
        for tally in tallies:
            if tally.misses and (all_misses or tally not in (self.quoted, self.first)):
                print(f"Misses of: {tally.title}", *tally.misses, sep="\n  ", end="\n\n")
        print(*tallies, sep="\n")
        return all(tally.passes for tally in tallies)


def first_failure(program: Program, problems: list[Problem]) -> tuple[Problem, Run]:
    """The first run that fails, or else the last one."""
    for problem in problems:
        run = oracle.run(program, problem)
        if not oracle.tiles_rightly(run, problem):
            break
    return problem, run


def cases(style: Program, seed: int, mutants: int) -> Iterator[tuple[Program, Problem, Run]]:
    rng = random.Random(f"{seed} {style.name}")
    for n in (1, 2, 4):
        problem = Problem(n, (rng.randrange(2**n), rng.randrange(2**n)))
        run = oracle.run(style, problem)
        if not oracle.tiles_rightly(run, problem):
            sys.exit(f"{style.name} should be correct, but fails on {problem}")
        yield style, problem, run
    for program in corpus.slips(style):
        yield program, *first_failure(program, PROBLEMS)
    # The smallest failure is often a 2x2 board, so every other mutant gets a random one.
    for i, program in enumerate(mutator.mutants(style, mutants, rng)):
        problems = rng.sample(PROBLEMS, len(PROBLEMS)) if i % 2 else PROBLEMS
        yield program, *first_failure(program, problems)


def main() -> int:
    styles = corpus.styles()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", help="the plot-tiles to measure")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--mutants", type=int, default=12, help="for each style (default: 12)")
    parser.add_argument("--style", action="append", choices=styles, metavar="NAME")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="leave the programs in DIR")
    parser.add_argument("--all-misses", action="store_true", help="also list slips not quoted")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        proof = Proof(args.binary, args.keep or Path(scratch))
        for name in args.style or styles:
            for case in cases(styles[name], args.seed, args.mutants):
                proof.measure(*case)
    return 0 if proof.report(args.all_misses) else 1


if __name__ == "__main__":
    sys.exit(main())
